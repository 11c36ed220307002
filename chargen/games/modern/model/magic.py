"""A character's spells: those of each casting class, and those that a race or feat grants."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from chargen.games.modern.book.entries import Casting, Spell
from chargen.games.modern.model.hero import Hero
from chargen.games.modern.rules.casting import (
    caster_level,
    casters,
    row_at,
    slot_name,
    spells_a_day,
    spells_to_hand,
)
from chargen.games.modern.rules.progress import Held
from chargen.games.modern.rules.psionics import manifesters


class Caster(NamedTuple):
    """One casting class. `slots` and `save_dcs` run by spell level from 0."""

    name: str
    casting: Casting
    level: int
    slots: list[int]
    save_dcs: list[int]
    to_hand: Mapping[str, int]
    prepared: Mapping[str, int]
    failure: int
    cast: Mapping[str, int]

    def slots_left(self, level: int) -> int:
        """For one who prepares spells, those of that level which are still in mind."""
        if self.casting.style != "prepared":
            return max(0, self.slots[level] - self.cast.get(slot_name(level), 0))
        return sum(self.left_of(name) for name, own in self.to_hand.items() if own == level)

    def left_of(self, spell: str) -> int:
        return max(0, self.prepared.get(spell, 0) - self.cast.get(spell, 0))


class Gift(NamedTuple):
    """A spell or power that needs no slot."""

    spell: Spell
    source: str
    per_day: int
    save_dc: int
    caster_level: int


def caster_classes(hero: Hero) -> list[Caster]:
    progress, found = hero.progress, []
    for name, casting in casters(progress).items():
        slots = spells_a_day(progress, name, casting, hero.scores)
        found.append(
            Caster(
                name,
                casting,
                caster_level(progress, hero.book.classes[name]),
                slots,
                [10 + level + hero.modifier(casting.save_ability) for level in range(len(slots))],
                spells_to_hand(progress, name, casting),
                hero.prepared.get(name, {}),
                _spell_failure(hero, casting),
                hero.state.used.spells.get(name, {}),
            )
        )
    return found


def focus(hero: Hero, spell: Spell) -> int:
    """What feats and race add to this spell's save DC."""
    key = spell.school or spell.ability
    bonuses = hero.progress.pick_bonus
    own = bonuses["dc", spell.name] if spell.ability else 0
    return bonuses["dc", key] + own + hero.race.school_bonus.get(key, 0)


def gifts(hero: Hero) -> list[Gift]:
    found = [
        _gift(hero, hero.book.spells[name], hero.race.name, per_day, hero.level)
        for name, per_day in hero.race.spell_like.items()
    ]
    return found + [gift for held in hero.progress.everything() for gift in _gifts_of(hero, held)]


def uses_left(hero: Hero, spell: Spell) -> int:
    """Of a gift, from all of its sources."""
    per_day = sum(gift.per_day for gift in gifts(hero) if gift.spell is spell)
    return max(0, per_day - hero.state.used.gifts.get(gift_key(spell), 0))


def gift_key(spell: Spell) -> str:
    """A spell and a power may share a name."""
    return f"{spell.name} (power)" if spell.ability else spell.name


def scrolls(hero: Hero) -> list[int]:
    """An Occultist's free scrolls, by spell level from 1."""
    levels = hero.progress.class_levels
    return [n for entry in hero.progress.classes for n in row_at(entry.scrolls, levels[entry.name])]


def _gifts_of(hero: Hero, held: Held) -> Iterator[Gift]:
    perk, book, class_levels = held.perk, hero.book, hero.progress.class_levels
    for name, per_day in perk.spells.items():
        yield _gift(hero, book.spells[name], perk.owner, per_day, class_levels[perk.owner])
    for name, per_day in perk.powers.items():
        yield _gift(hero, book.powers[name], perk.owner, per_day, class_levels[perk.owner])
    tradition, per_day = perk.cantrips.get("list"), perk.cantrips.get("per_day", 0)
    if tradition == "psionic":
        level = max((class_levels[name] for name in manifesters(hero.progress)), default=1)
        yield from (
            _gift(hero, book.powers[name], perk.name, per_day, level) for name in held.picks
        )
    elif tradition:
        levels = [c.level for c in caster_classes(hero) if c.casting.tradition == tradition]
        level, ability = max(levels, default=1), "INT" if tradition == "arcane" else "WIS"
        for name in held.picks:
            yield _gift(hero, book.spells[name], perk.name, per_day * level, level, ability)


def _gift(
    hero: Hero, spell: Spell, source: str, per_day: int, level: int, ability: str = ""
) -> Gift:
    dc = 10 + min(spell.levels.values()) + hero.modifier(spell.ability or ability or "CHA")
    return Gift(spell, source, per_day, dc + focus(hero, spell), max(1, level))


def _spell_failure(hero: Hero, casting: Casting) -> int:
    """The chance in percent that armor spoils a spell with gestures."""
    if not casting.armor_failure:
        return 0
    return sum(
        casting.armor_failure[piece.category][not hero.load.is_trained(piece)]
        if piece.category in casting.armor_failure and not piece.spell_failure
        else piece.spell_failure
        for piece in hero.load.worn
    )
