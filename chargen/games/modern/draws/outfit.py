"""Gear that suits a character: what a hero shops for, and what an NPC is given."""

from collections.abc import Iterator, Sequence

from chargen.dice.dealer import Dealer
from chargen.games.modern.book.entries import Item
from chargen.games.modern.book.tables import table
from chargen.games.modern.draws.choices import Draws, loosely
from chargen.games.modern.model.load import Possession, load_limits, weight_of
from chargen.games.modern.rules import wealth
from chargen.games.modern.rules.wealth import Purse
from chargen.games.modern.rules.weapons import is_proficient

_KITS = 3
_NEST_EGG = 3  # no purchase but the first weapon leaves less Wealth than this


class Outfitter:
    def __init__(self, draws: Draws) -> None:
        self.draws, self.progress, self.book = draws, draws.progress, draws.book
        self._era = draws.aims.era
        self._size = self.book.sizes[self.progress.race.size]
        self._wants: list[list[str]] | None = None

    def purchase(self, purse: Purse, owned: Sequence[Possession], dealer: Dealer) -> str | None:
        """The next thing on the list that is affordable and keeps the load light."""
        if self._wants is None:
            self._wants = list(map(self._era.things, self._shopping_list(dealer)))
        names = {thing.item.name for thing in owned}
        room = self._room(owned)
        latest = self.book.weapons.get(owned[-1].item.name) if owned else None
        if latest and latest.ammo:
            self._wants.insert(0, [f"{latest.ammo} ammunition"])
        while self._wants:
            choices = self._wants[0]
            for item in () if names.intersection(choices) else map(self.book.items.get, choices):
                is_light = item and weight_of(item, self._size) <= room
                if item and is_light and self._is_affordable(item, purse, not owned):
                    return item.name
            del self._wants[0]
        return None

    def issue(self, dealer: Dealer) -> list[str]:
        """The role's gear, or for an NPC without one the first choices of a hero's list."""
        progress, book = self.progress, self.book
        usual = [
            name
            for name in self._era.things(self.draws.aims.role.gear)
            if name not in book.weapons or is_proficient(progress, book.weapons[name])
        ]
        if not self.draws.aims.role.gear:
            wants = map(self._era.things, self._shopping_list(dealer))
            usual = [choices[0] for choices in wants if choices][: 4 + progress.heroic]
        picked = [name for name in progress.picks_of("Weapon Focus") if name in book.weapons]
        given: list[Possession] = []
        for name in dict.fromkeys([*picked, *usual]):
            item = book.item(name) or Item(name)
            if weight_of(item, self._size) <= self._room(given):
                given.append(Possession(item, name))
        return [thing.text for thing in given]

    def _shopping_list(self, dealer: Dealer) -> Iterator[list[str]]:
        """Each want lists the things that would meet it, the best first."""
        progress, book, outfits = self.progress, self.book, table("outfits")
        weapons = [book.weapons[n] for n in self.draws.weapons(dealer) if n in book.weapons]
        for use in dict.fromkeys(weapon.use for weapon in weapons):
            yield [weapon.name for weapon in weapons if weapon.use == use]
        if not any(entry.casting and entry.casting.armor_failure for entry in progress.classes):
            suits = [book.armor[name] for name in outfits["armor"]]
            nimble = [suit for suit in suits if suit.max_dex >= progress.modifier("DEX")]
            yield [suit.name for suit in nimble if suit.feat in progress.feats or suit.bonus == 1]
        skilled = sorted(outfits["kits"], key=progress.ranks, reverse=True)[:_KITS]
        yield from (outfits["kits"][skill] for skill in skilled if progress.ranks(skill))
        yield from (loosely(dealer, choices) for choices in outfits["everyday"])

    def _room(self, owned: Sequence[Possession]) -> float:
        """The pounds that can be added to a light load."""
        light = load_limits(self.progress.scores["STR"], self._size)["light"]
        return light - sum(weight_of(thing.item, self._size) for thing in owned)

    def _is_affordable(self, item: Item, purse: Purse, is_first: bool) -> bool:
        """By taking 10, and with the license if it needs one."""
        if item.dc is None or (purse.level == 0 and not wealth.is_old_world(item)):
            return False
        left = purse.wealth
        prices = [wealth.as_sold(item, self._size.armor_dc).dc or 0]
        if item.restriction and item.restriction not in purse.licenses:
            prices.insert(0, wealth.restriction(item.restriction)["license_dc"])
        for dc in prices:
            if dc > left + (15 if is_first else 10) or (left <= 0 and dc >= 10):
                return False
            left -= wealth.loss(self.book, left, dc).highest
        return left == purse.wealth or left >= (1 if is_first else _NEST_EGG)
