"""Finding an NPC's role in a game's table of them."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from chargen.text.matching import match

Role = TypeVar("Role")


def role_named(text: str, roles: Mapping[str, Role]) -> Role | None:
    """The role that `text` names or ends in, as 'night guard' ends in 'guard'."""
    if text in roles:
        return roles[text]
    words = text.split()[-4:]
    endings = [text, *(" ".join(words[start:]) for start in range(len(words)))]
    return next((roles[name] for ending in endings if (name := match(ending, roles))), None)


def suiting_level(
    levels: Mapping[str, Sequence[int]], level: int | None, at_least: int
) -> list[str]:
    """The roles whose lowest and highest `levels` suit a level.

    Few roles reach the top levels, so the nearest join them until there are `at_least`.
    """
    if level is None:
        return list(levels)
    gaps = {name: max(0, min(span) - level, level - max(span)) for name, span in levels.items()}
    stretch = max(sorted(gaps.values())[:at_least], default=0)
    return [name for name, gap in gaps.items() if gap <= stretch]
