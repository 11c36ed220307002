"""Skill totals."""

from functools import singledispatch

from chargen.games.modern.book.entries import Skill
from chargen.games.modern.model import tools
from chargen.games.modern.model.hero import Hero, Parts, dealing_bonus

_DEALINGS = ("Diplomacy", "Gather Information")
# These take the armor penalty only from armor that the wearer is not proficient in.
_MOVING = ("Drive", "Pilot", "Ride")
_POUNDS_A_POINT = 5


def rolled_skills(hero: Hero) -> list[Skill]:
    return [skill for skill in hero.book.skills.values() if not skill.language]


@singledispatch
def can_use(hero: Hero, skill: Skill) -> bool:
    progress = hero.progress
    is_open = not skill.trained_only or "Jack of All Trades" in progress.feats
    return is_open or progress.ranks(skill.name) > 0


@singledispatch
def skill_parts(hero: Hero, skill: Skill) -> Parts:
    progress, name = hero.progress, skill.name
    other = progress.pick_bonus["skill", name]
    if name == "Hide":
        other += hero.size.hide
    if name in _DEALINGS:
        other += dealing_bonus(progress)
    return {
        "ranks": progress.ranks(name),
        skill.ability: hero.modifier(skill.ability),
        "other": other,
        "gear": tools.gear_bonus(hero.load, skill),
        "no kit": tools.kit_penalty(hero.load, skill),
        "load": _load_penalty(hero, skill),
        "wounds": hero.penalties.hand_skills if skill.hands else 0,
    }


def skill_total(hero: Hero, skill: Skill) -> int:
    return sum(skill_parts(hero, skill).values())


def trained_skills(hero: Hero) -> dict[str, int]:
    """The totals of the skills with ranks."""
    trained = (skill for skill in rolled_skills(hero) if hero.progress.ranks(skill.name))
    return {skill.name: skill_total(hero, skill) for skill in trained}


def _load_penalty(hero: Hero, skill: Skill) -> int:
    load = hero.load
    if skill.name == "Swim":
        return -int(load.weight // _POUNDS_A_POINT)
    if skill.armor_penalty:
        return load.armor_penalty + load.penalty
    return load.untrained_penalty if skill.name in _MOVING else 0
