"""The entries that the verbs keep in `effects`."""

import re
from collections.abc import Iterable

RUSH = "Adrenaline Rush"
STANCE = "Defensive Stance"
BLIND_FIGHT = "Blind-Fight"
FRIGHTFUL = "Frightful Presence"
TENDED = "Tended by an Expert Healer"
REASSURED = "Reassured since the last scene"
_TRICKED = "Has tricked"
PLAN = "Plan"
PLANNED = "Has a plan"
LAST_A_SCENE = (RUSH, STANCE, BLIND_FIGHT, FRIGHTFUL, _TRICKED, PLANNED)
# Mere bookkeeping, which the board of a fight leaves out.
UNSEEN = (TENDED, REASSURED, _TRICKED, PLANNED)


def adrenaline_rush(stat: str) -> str:
    """While the talent raises `stat`."""
    return f"{RUSH} ({stat})"


def stance(traded: int) -> str:
    return f"{STANCE} ({traded})"


def traded_for_stance(effects: Iterable[str]) -> int:
    found = (re.fullmatch(rf"{STANCE} \((\d\d?)\)", effect) for effect in effects)
    return sum(int(stance[1]) for stance in found if stance)


def tricked(foe: str) -> str:
    return f"{_TRICKED} {foe}"
