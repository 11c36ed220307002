"""Each kind of prerequisite: how it reads, and when it is met."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from chargen.games.modern.book.entries import SAVE_NAMES, Prerequisites
from chargen.games.modern.rules.casting import caster_level, highest_spell_level
from chargen.games.modern.rules.progress import Progress
from chargen.games.modern.rules.weapons import is_of_kind, weapon_named
from chargen.text.english import listed


class Requirement(Protocol):
    """One thing that must hold. As text it follows "needs". Where it lists several, one will do."""

    def is_met(self, progress: Progress) -> bool: ...


class Score(NamedTuple):
    least: Mapping[str, int]

    def is_met(self, progress: Progress) -> bool:
        return any(progress.scores[ability] >= score for ability, score in self.least.items())

    def __str__(self) -> str:
        return listed([f"{ability} {score}" for ability, score in self.least.items()], "or")


class Ranks(NamedTuple):
    """A bare "Craft" among the skills stands for any of its specialties."""

    least: Mapping[str, int]

    def is_met(self, progress: Progress) -> bool:
        return any(
            progress.ranks(skill) >= ranks
            for name, ranks in self.least.items()
            for skill in progress.book.specialties([name])
        )

    def __str__(self) -> str:
        if len(amounts := set(self.least.values())) == 1:
            return f"{listed(self.least, 'or')} {amounts.pop()} ranks"
        return listed([f"{skill} {ranks} ranks" for skill, ranks in self.least.items()], "or")


class Feat(NamedTuple):
    names: Sequence[str]

    def is_met(self, progress: Progress) -> bool:
        return any(name in progress.feats for name in self.names)

    def __str__(self) -> str:
        return listed(self.names, "or")


class Talent(NamedTuple):
    names: Sequence[str]

    def is_met(self, progress: Progress) -> bool:
        stand_ins = [held.perk.counts_as for held in progress.features.values()]
        return any(name in progress.talents or name in stand_ins for name in self.names)

    def __str__(self) -> str:
        return listed(self.names, "or")


class TalentTree(NamedTuple):
    trees: Sequence[str]

    def is_met(self, progress: Progress) -> bool:
        return any(held.perk.tree in self.trees for held in progress.talents.values())

    def __str__(self) -> str:
        return f"a talent from the {listed(self.trees, 'or')} tree"


class WeaponFeat(NamedTuple):
    feat: str
    kind: str

    def is_met(self, progress: Progress) -> bool:
        weapons = (weapon_named(progress, name) for name in progress.picks_of(self.feat))
        return any(is_of_kind(progress, weapon, self.kind) for weapon in weapons)

    def __str__(self) -> str:
        return f"{self.feat} in a weapon that is {self.kind}"


class Spells(NamedTuple):
    tradition: str
    level: int

    def is_met(self, progress: Progress) -> bool:
        return highest_spell_level(progress, self.tradition) >= self.level

    def __str__(self) -> str:
        return f"{self.tradition} spells" + (f" of level {self.level}" if self.level else "")


class Feature(NamedTuple):
    """`name` is "turning" or "spell mastery"."""

    name: str

    def is_met(self, progress: Progress) -> bool:
        if self.name == "spell mastery":
            return bool(progress.feature_picks("Spell Mastery"))
        return self.name in progress.effects

    def __str__(self) -> str:
        return f"the class feature {self.name}"


class BaseBonus(NamedTuple):
    """`column` is one of a class's table."""

    column: str
    least: int

    def is_met(self, progress: Progress) -> bool:
        return progress.base[self.column] >= self.least

    def __str__(self) -> str:
        return f"base {SAVE_NAMES.get(self.column, 'attack')} +{self.least}"


class Level(NamedTuple):
    least: int

    def is_met(self, progress: Progress) -> bool:
        return progress.level >= self.least

    def __str__(self) -> str:
        return f"character level {self.least}"


class FirstLevel:
    def is_met(self, progress: Progress) -> bool:
        return progress.level == 1

    def __str__(self) -> str:
        return "to be taken at level 1"


class CasterLevel(NamedTuple):
    least: int

    def is_met(self, progress: Progress) -> bool:
        return any(caster_level(progress, entry) >= self.least for entry in progress.classes)

    def __str__(self) -> str:
        return f"caster level {self.least}"


class Languages(NamedTuple):
    least: int

    def is_met(self, progress: Progress) -> bool:
        return len({*progress.spoken, *progress.read}) >= self.least

    def __str__(self) -> str:
        return f"{self.least} languages"


class CheckedLater(NamedTuple):
    """An age, an allegiance or a weapon, which is asked afterward. That question checks it."""

    text: str

    def is_met(self, progress: Progress) -> bool:
        return True

    def __str__(self) -> str:
        return self.text


def requirements(requires: Prerequisites) -> Iterator[Requirement]:
    """All that an entry's `requires` table asks, one requirement at a time."""
    if "age" in requires:
        yield CheckedLater(f"age {requires['age']}")
    yield from _of_figures(requires)
    yield from _of_skills(requires)
    yield from _of_perks(requires)
    yield from _of_magic(requires)
    if requires.get("proficient"):
        yield CheckedLater("proficiency with the weapon")
    if "allegiance" in requires:
        yield CheckedLater(allegiance_text(requires["allegiance"]))


def _of_figures(requires: Prerequisites) -> Iterator[Requirement]:
    for ability, score in requires.get("abilities", {}).items():
        yield Score({ability: score})
    if "any_abilities" in requires:
        yield Score(requires["any_abilities"])
    if "base_attack" in requires:
        yield BaseBonus("base_attack", requires["base_attack"])
    if "base_fort" in requires:
        yield BaseBonus("fort", requires["base_fort"])
    if "base_ref" in requires:
        yield BaseBonus("ref", requires["base_ref"])
    if "level" in requires:
        yield Level(requires["level"])
    if requires.get("first_level"):
        yield FirstLevel()


def _of_skills(requires: Prerequisites) -> Iterator[Requirement]:
    for skill, ranks in requires.get("skills", {}).items():
        yield Ranks({skill: ranks})
    if "any_skills" in requires:
        yield Ranks(requires["any_skills"])
    for choice in requires.get("any_skill", ()):
        yield Ranks(dict.fromkeys(choice["of"], choice["ranks"]))
    if "languages" in requires:
        yield Languages(requires["languages"])


def _of_perks(requires: Prerequisites) -> Iterator[Requirement]:
    for feat in requires.get("feats", ()):
        yield Feat([feat])
    if "any_feat" in requires:
        yield Feat(requires["any_feat"])
    for feat, kind in requires.get("feat_weapon", {}).items():
        yield WeaponFeat(feat, kind)
    for talent in requires.get("talents", ()):
        yield Talent([talent])
    if "any_talent" in requires:
        yield Talent(requires["any_talent"])
    if "any_tree" in requires:
        yield TalentTree(requires["any_tree"])


def _of_magic(requires: Prerequisites) -> Iterator[Requirement]:
    for tradition, level in requires.get("spells", {}).items():
        yield Spells(tradition, level)
    if "caster_level" in requires:
        yield CasterLevel(requires["caster_level"])
    if "feature" in requires:
        yield Feature(requires["feature"])
    if requires.get("turning"):
        yield Feature("turning")


def allegiance_text(accepted: Collection[str]) -> str:
    if "any" in accepted:
        return "an allegiance"
    cause = "a neighborhood or city group" if "urban" in accepted else listed(accepted, "or")
    return f"an allegiance to {cause}"
