"""Choosing the next level, for the games that have levels."""

from chargen.errors import ChargenError
from chargen.game import Advance


def next_level(name: str, level: int, to: int | None, levels: range, earned: int = 0) -> int:
    """`to` if given; else the level that XP has `earned`, or at least the next one."""
    target = max(level + 1, earned) if to is None else to
    if target <= level:
        raise ChargenError(f"{name} is level {level} already; give a higher --to.")
    if target not in levels:
        raise ChargenError(f"{name} cannot pass level {levels[-1]}, the highest there is.")
    return target


def advance_with_xp(name: str, level: int, xp: int, needed: int) -> Advance:
    """Go to `level`, first asking to raise XP that falls short."""
    if xp >= needed:
        return Advance({"level": level})
    short = f"{name} has {xp:,} XP, and level {level} needs {needed:,}."
    return Advance({"level": level, "xp": needed}, f"{short} Raise the XP to {needed:,}?")
