"""What a character still lacks for a class, feat, talent or occupation."""

from collections.abc import Collection, Sequence

from chargen.games.modern.book.entries import HeroClass, Prerequisites
from chargen.games.modern.rules.progress import Progress
from chargen.games.modern.rules.requirements import Feat, Requirement, WeaponFeat, requirements
from chargen.text.english import listed


def lacking(
    progress: Progress, requires: Prerequisites, promised: Collection[str] = ()
) -> list[Requirement]:
    """`promised` are feats taken at the same level, which count whatever their order."""
    return [
        need
        for need in (requirements(requires) if requires else ())
        if not need.is_met(progress)
        and not (isinstance(need, Feat) and any(name in promised for name in need.names))
    ]


def refusal(
    progress: Progress, name: str, requires: Prerequisites, promised: Collection[str] = ()
) -> str | None:
    needs = lacking(progress, requires, promised)
    return f"{name} needs {_worded(needs)}" if needs else None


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
    return _worded(list(requirements(requires)))


def _worded(needs: Sequence[Requirement]) -> str:
    """A feat is not named twice where it must also be for a kind of weapon."""
    implied = {need.feat for need in needs if isinstance(need, WeaponFeat)}
    return listed(text for text in map(str, needs) if text not in implied)
