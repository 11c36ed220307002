"""What a character owns and wears, and how much that slows them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from chargen.games.modern.book.entries import Size
from chargen.games.modern.book.equipment import Armor, Item
from chargen.games.modern.book.tables import Book, table
from chargen.games.modern.rules.progress import Progress

_LINE = re.compile(r"(.+?)(?:\s+[x×]\s?(\d{1,4}))?(\s*\(stored\))?", re.IGNORECASE | re.DOTALL)
_CRAWL = 5


class Possession(NamedTuple):
    """`text` is how the sheet lists it, and `key` is its entry in `purchases`, if it was bought."""

    item: Item
    text: str
    number: int = 1
    carried: bool = True
    key: str = ""


def possession(book: Book, line: str) -> Possession:
    """A line of `gear`: 'Knife', 'Knife x3', 'Plate mail (stored)', or anything else."""
    found = _LINE.fullmatch(line)
    name, number, stored = found.groups() if found else (line, None, None)
    return Possession(book.item(name) or Item(name), line, int(number or 1), not stored)


class Load:
    """The first body armor and the first shield that are carried are in use."""

    def __init__(self, progress: Progress, strength: int, owned: Sequence[Possession]) -> None:
        book, self._progress = progress.book, progress
        size = book.sizes[progress.race.size]
        self.carried = [thing for thing in owned if thing.carried]
        self.owned_names = {thing.item.name for thing in owned}
        pieces = [piece for thing in self.carried if (piece := book.armor_of(thing.item))]
        self.armor = next((piece for piece in pieces if piece.category != "shield"), None)
        shield = next((piece for piece in pieces if piece.category == "shield"), None)
        self.worn = [piece for piece in (self.armor, shield) if piece]
        self.helpful = [
            item
            for item, *_ in self.carried
            if item.is_helpful and (not item.armor or item.armor in self.worn)
        ]
        self.weight = sum(t.number * weight_of(t.item, size) for t in self.carried)
        loads = table("equipment")["loads"]
        self.limits = load_limits(strength, size)
        fitting = [name for name, limit in self.limits.items() if self.weight <= limit]
        self.name = fitting[0] if fitting else "overloaded"
        self._rules = loads.get(self.name, loads["heavy"])

    def is_trained(self, piece: Armor) -> bool:
        return piece.feat in self._progress.feats

    def bonus_of(self, piece: Armor) -> int:
        return piece.bonus if self.is_trained(piece) else piece.nonproficient

    @property
    def defense(self) -> int:
        return sum(map(self.bonus_of, self.worn))

    @property
    def max_dex(self) -> int:
        """The load's cap on the Dexterity modifier. Armor's cap applies only to Defense."""
        return int(self._rules.get("max_dex", 99))

    @property
    def armor_penalty(self) -> int:
        return sum(piece.penalty for piece in self.worn)

    @property
    def untrained_penalty(self) -> int:
        """That of armor worn without its feat, which also hampers attacks and all movement."""
        return sum(piece.penalty for piece in self.worn if not self.is_trained(piece))

    @property
    def penalty(self) -> int:
        return int(self._rules["penalty"])

    def slowed(self, speed: int) -> int:
        if self.name == "overloaded":
            return _CRAWL
        if self._progress.race.steady_speed:
            return speed
        in_armor = 5 * round(speed * (self.armor.speed if self.armor else 30) / 150)
        rows = [row for row in self._rules.get("speeds", ()) if row[0] <= max(speed, 20)]
        under_load = speed - (rows[-1][0] - rows[-1][1]) if rows else speed
        return max(_CRAWL, min(in_armor, under_load))


def best_bonus(amounts: Iterable[int]) -> int:
    """Bonuses from gear do not add up, but a curse's penalty still counts against the best."""
    amounts = [0, *amounts]
    return max(amounts) + min(amounts)


@cache
def load_limits(strength: int, size: Size) -> Mapping[str, int]:
    """The most pounds of a light, a medium and a heavy load."""
    loads = table("equipment")["loads"].items()
    return {name: int(_limit(load["limits"], strength) * size.load) for name, load in loads}


def weight_of(item: Item, size: Size) -> float:
    if item.category == "clothing" and item.name.endswith(("outfit", "Fatigues", "Uniform")):
        return 0  # the clothes that one wears are no burden
    return item.weight * (size.armor_weight if item.category == "armor" else 1)


def _limit(limits: Sequence[int], strength: int) -> int:
    return limits[strength - 1] if strength <= len(limits) else 4 * _limit(limits, strength - 10)
