"""What each character level gives, and the experience that it takes."""

LEVELS = range(1, 21)
MOST_XP = 999_999_999


def xp_needed(level: int, adjustment: int = 0) -> int:
    effective = level + adjustment
    return 500 * effective * (effective - 1)


def level_for_xp(xp: int, adjustment: int = 0) -> int:
    return max((level for level in LEVELS if xp >= xp_needed(level, adjustment)), default=1)


def feats_at(level: int, human: bool) -> int:
    return 1 + human if level == 1 else int(level % 3 == 0)


def has_increase(level: int) -> bool:
    return level % 4 == 0


def action_dice(level: int) -> int:
    """How many d6 an action point rolls; the highest counts."""
    return 1 + (level >= 8) + (level >= 15)


def aging(age: int) -> dict[str, int]:
    """The changes to a human's scores: a step at 40, at 60 and at 80."""
    steps = sum(age >= threshold for threshold in (40, 60, 80))
    return dict.fromkeys(("STR", "DEX", "CON"), -steps) | dict.fromkeys(
        ("INT", "WIS", "CHA"), steps
    )
