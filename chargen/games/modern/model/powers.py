"""A character's psionic powers, and what is left of the day's points."""

from typing import NamedTuple

from chargen.games.modern.book.entries import Spell
from chargen.games.modern.model.hero import Hero
from chargen.games.modern.model.magic import focus
from chargen.games.modern.rules import psionics


class Power(NamedTuple):
    """One that a class knows. `refusal` says why it cannot be manifested yet."""

    spell: Spell
    owner: str
    level: int
    manifester_level: int
    save_dc: int
    refusal: str | None

    @property
    def cost(self) -> int:
        return psionics.power_cost(self.level)


def power_of(hero: Hero, owner: str, name: str) -> Power:
    spell = hero.book.powers[name]
    level = spell.levels[owner]
    return Power(
        spell,
        owner,
        level,
        hero.progress.class_levels[owner],
        10 + level + hero.modifier(spell.ability) + focus(hero, spell),
        psionics.score_refusal(hero.scores, spell, level),
    )


def known_powers(hero: Hero) -> list[Power]:
    """The lowest first."""
    learned = hero.progress.powers.items()
    powers = [power_of(hero, owner, name) for owner, names in learned for name in names]
    return sorted(powers, key=lambda power: (power.level, power.spell.name))


def power_points(hero: Hero) -> int:
    return psionics.power_points(hero.progress, hero.scores)


def points_left(hero: Hero) -> int:
    return max(0, power_points(hero) - hero.state.used.power_points)


def free_left(hero: Hero) -> int:
    return max(0, psionics.free_powers(hero.progress) - hero.state.used.free_powers)
