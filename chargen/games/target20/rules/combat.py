"""The sums of a fight: Profile, extra shots, and what Threat does to Nerve."""

from typing import NamedTuple

from chargen.games.target20.rules.core import CIRCUMSTANCES, HIGHEST_SKILL

EXPOSED = CIRCUMSTANCES[0]
HALF_COVERED = 4
PLAN_ROUNDS = 3


class Harm(NamedTuple):
    """What one blow does: the Nerve that it takes, the stat points, and the save that follows."""

    worn: int
    injury: int = 0
    save_against: str | None = None


def harm(threat: int, nerve_left: int, nonlethal: bool = False) -> Harm:
    """Lethal Threat must exceed the Nerve left. Nonlethal Threat need only empty it."""
    worn = min(threat, nerve_left)
    if nonlethal:
        return Harm(worn, 0, "incapacitation" if threat and worn == nerve_left else None)
    return Harm(worn, threat - worn, "death" if threat > worn else None)


def extra_shots_bonus(shots: int, skill: int) -> int:
    """Each shot after the first adds 1 to the skill, which stops at 5."""
    return max(0, min(shots - 1, HIGHEST_SKILL - skill))


def more_exposed(profile: int) -> int:
    """A Sharp-shooter's view of a Profile. Total cover stays total."""
    steps = (step for step in CIRCUMSTANCES if step > profile)
    return min(steps, default=EXPOSED) if profile else 0
