"""A character's spells: those of each casting class, and those that a race or feat grants."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from chargen.games.modern.book.entries import Casting, Spell
from chargen.games.modern.model.hero import Hero
from chargen.games.modern.rules.casting import (
    caster_level,
    casters,
    row_at,
    spells_a_day,
    spells_to_hand,
)
from chargen.games.modern.rules.progress import Held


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


class Gift(NamedTuple):
    """A spell or power that needs no slot."""

    spell: Spell
    source: str
    per_day: int
    save_dc: int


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
            )
        )
    return found


def focus(hero: Hero, spell: Spell) -> int:
    """What feats and race add to this spell's save DC."""
    key = spell.school or spell.ability
    return hero.progress.pick_bonus["dc", key] + hero.race.school_bonus.get(key, 0)


def gifts(hero: Hero) -> list[Gift]:
    spells = hero.book.spells
    found = [
        _gift(hero, spells[name], hero.race.name, n) for name, n in hero.race.spell_like.items()
    ]
    return found + [gift for held in hero.progress.everything() for gift in _gifts_of(hero, held)]


def scrolls(hero: Hero) -> list[int]:
    """An Occultist's free scrolls, by spell level from 1."""
    levels = hero.progress.class_levels
    return [n for entry in hero.progress.classes for n in row_at(entry.scrolls, levels[entry.name])]


def _gifts_of(hero: Hero, held: Held) -> Iterator[Gift]:
    perk, book = held.perk, hero.book
    for entries, granted in ((book.spells, perk.spells), (book.powers, perk.powers)):
        yield from (_gift(hero, entries[name], perk.owner, n) for name, n in granted.items())
    if tradition := perk.cantrips.get("list"):
        levels = [c.level for c in caster_classes(hero) if c.casting.tradition == tradition]
        per_day = perk.cantrips["per_day"] * max(levels, default=1)
        entries = book.powers if tradition == "psionic" else book.spells
        ability = {"arcane": "INT", "divine": "WIS"}.get(tradition, "")
        yield from (_gift(hero, entries[name], perk.name, per_day, ability) for name in held.picks)


def _gift(hero: Hero, spell: Spell, source: str, per_day: int, ability: str = "") -> Gift:
    dc = 10 + min(spell.levels.values()) + hero.modifier(spell.ability or ability or "CHA")
    return Gift(spell, source, per_day, dc + focus(hero, spell))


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
