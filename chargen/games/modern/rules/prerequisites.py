"""What a character still lacks for a class, feat, talent or occupation."""

from collections.abc import Collection, Iterator
from typing import Any

from chargen.games.modern.book.entries import SAVE_NAMES, HeroClass, Prerequisites
from chargen.games.modern.rules.casting import caster_level, highest_spell_level
from chargen.games.modern.rules.progress import Progress
from chargen.games.modern.rules.weapons import is_of_kind, weapon_named
from chargen.text.english import listed


def refusal(
    progress: Progress, name: str, requires: Prerequisites, promised: Collection[str] = ()
) -> str | None:
    """`promised` are feats taken at the same level, which count whatever their order."""
    lacking = [
        lack for key, value in requires.items() for lack in _lacks(progress, key, value, promised)
    ]
    return f"{name} needs {listed(lacking)}" if lacking else None


def class_refusal(progress: Progress, entry: HeroClass) -> str | None:
    """Why the next level cannot be in this class."""
    levels = progress.class_levels.get(entry.name, 0)
    if levels >= entry.highest_level:
        return f"{entry.name} has only {entry.highest_level} levels"
    if entry.is_basic or levels:
        return None
    if not progress.heroic:
        return f"{entry.name} is closed to ordinaries, who keep to the basic classes"
    return refusal(progress, entry.name, entry.requires)


def requirements_text(requires: Prerequisites) -> str:
    """All of the prerequisites, for looking up."""
    return listed(text for key, value in requires.items() for text in _wording(key, value))


def _lacks(progress: Progress, key: str, value: Any, promised: Collection[str]) -> Iterator[str]:
    for part in _parts(key, value):
        if not _is_met(progress, key, part, promised):
            yield from _wording(key, part)


def _parts(key: str, value: Any) -> list[Any]:
    """A requirement split into those that must each be met."""
    if key in ("abilities", "skills", "feat_weapon"):
        return [{name: least} for name, least in value.items()]
    return [[part] for part in value] if key in ("feats", "talents", "any_skill") else [value]


def _is_met(progress: Progress, key: str, part: Any, promised: Collection[str]) -> bool:
    match key:
        case "abilities" | "any_abilities":
            return any(progress.scores[ability] >= least for ability, least in part.items())
        case "skills" | "any_skills":
            return any(progress.ranks(skill) >= least for skill, least in part.items())
        case "any_skill":
            skills = progress.book.specialties(part[0]["of"])
            return any(progress.ranks(skill) >= part[0]["ranks"] for skill in skills)
        case "feats" | "any_feat":
            return any(feat in progress.feats or feat in promised for feat in part)
        case "talents" | "any_talent":
            stand_ins = [held.perk.counts_as for held in progress.features.values()]
            return any(talent in progress.talents or talent in stand_ins for talent in part)
        case "any_tree":
            return any(held.perk.tree in part for held in progress.talents.values())
        case "feat_weapon":
            return any(
                is_of_kind(progress, weapon_named(progress, weapon), kind)
                for feat, kind in part.items()
                for weapon in progress.picks_of(feat)
            )
        case "spells":
            return any(highest_spell_level(progress, kind) >= least for kind, least in part.items())
        case "feature" if part == "spell mastery":
            return bool(progress.feature_picks("Spell Mastery"))
        case "feature" | "turning":
            return "turning" in progress.effects
        case "first_level":
            return progress.level == 1
    return _figure(progress, key) >= part if type(part) is int else True


def _figure(progress: Progress, key: str) -> float:
    match key:
        case "level":
            return progress.level
        case "languages":
            return len({*progress.spoken, *progress.read})
        case "caster_level":
            return max((caster_level(progress, entry) for entry in progress.classes), default=0)
        case "age":
            # Age is asked last, and that question checks it against the occupation.
            return float("inf")
    return progress.base[key if key == "base_attack" else key.removeprefix("base_")]


def _wording(key: str, value: Any) -> list[str]:
    match key:
        case "abilities" | "skills" | "any_abilities" | "any_skills":
            unit = " ranks" if key.endswith("skills") else ""
            each = [f"{name} {least}{unit}" for name, least in value.items()]
            return [listed(each, "or")] if key.startswith("any") else each
        case "any_skill":
            return [f"{listed(part['of'], 'or')} {part['ranks']} ranks" for part in value]
        case "feats" | "talents":
            return list(value)
        case "any_feat" | "any_talent":
            return [listed(value, "or")]
        case "any_tree":
            return [f"a talent from the {listed(value, 'or')} tree"]
        case "feat_weapon":
            return [f"{feat} in a weapon that is {kind}" for feat, kind in value.items()]
        case "spells":
            return [f"{kind} spells{f' of level {n}' if n else ''}" for kind, n in value.items()]
        case "allegiance":
            return [allegiance_text(value)]
        case "base_fort" | "base_ref":
            return [f"base {SAVE_NAMES[key.removeprefix('base_')]} +{value}"]
        case "same_choice":
            return []
    return [_PLAIN_WORDING[key].format(value)]


_PLAIN_WORDING = {
    "base_attack": "base attack +{}",
    "level": "character level {}",
    "caster_level": "caster level {}",
    "languages": "{} languages",
    "age": "age {}",
    "feature": "the class feature {}",
    "turning": "the class feature turning",
    "first_level": "to be taken at level 1",
    "proficient": "proficiency with the weapon",
}


def allegiance_text(accepted: Collection[str]) -> str:
    if "any" in accepted:
        return "an allegiance"
    cause = "a neighborhood or city group" if "urban" in accepted else listed(accepted, "or")
    return f"an allegiance to {cause}"
