"""What an action point adds to a roll."""

from chargen.games.modern.rules.levels import action_dice
from chargen.games.modern.rules.progress import Progress

# The class features that add one more d6, and the skills that each does it for.
_KNACKS = {
    "Sixth Sense": ("Gather Information", "Investigate", "Listen", "Research", "Search", "Spot"),
    "Utterly Convincing": (
        "Bluff", "Diplomacy", "Disguise", "Gather Information", "Intimidate", "Perform",
    ),
}  # fmt: skip


def dice_to_pick_from(progress: Progress) -> int:
    """How many d6 are rolled; the highest counts."""
    return action_dice(progress.level) + (1 if progress.has_feature("No Sweat") else 0)


def action_point_dice(progress: Progress, skill: str = "") -> str:
    knacks = [name for name, skills in _KNACKS.items() if skill.startswith(skills)]
    extra = ["1d6" for name in knacks if progress.has_feature(name)]
    return "+".join([f"{dice_to_pick_from(progress)}d6kh1", *extra])
