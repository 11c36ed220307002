"""Passing conditions. They stand among a character's `effects`, in the words that a sheet shows."""

import re
from collections.abc import Iterable

from chargen.text.english import counted
from chargen.text.matching import fold

PRONE, KNEELING, DROPPED = "Prone", "Kneeling", "Dropped what was held"
KNOCKED_OUT, PARALYZED, DAZED = _STOPPING = ("Knocked out", "Paralyzed", "Dazed")
BLIND = "Blind"
TIMED = (*_STOPPING, BLIND)
PASSING = (PRONE, KNEELING, DROPPED, *TIMED)
HELPLESS_DEFENSE = 5

_WITH_ROUNDS = re.compile(r"(.+) \(([1-9]\d{0,3}) rounds?\)", re.IGNORECASE)
# What a posture adds to Defense: against melee attacks, and against shots from beyond arm's length.
_POSTURES = {PRONE: (-4, 4), KNEELING: (-2, 2)}


def _parts(effect: str) -> tuple[str, int]:
    """'Dazed (1 round)' gives ('Dazed', 1). An effect with no set end has 0 rounds."""
    timed = _WITH_ROUNDS.fullmatch(effect)
    return (timed[1], int(timed[2])) if timed else (effect, 0)


def _text(name: str, rounds: int) -> str:
    return f"{name} ({counted(rounds, 'round')})" if rounds else name


def has(effects: Iterable[str], name: str) -> bool:
    return any(fold(_parts(effect)[0]) == fold(name) for effect in effects)


def is_running(effects: Iterable[str], name: str) -> bool:
    """Whether it has rounds left. One that a user noted with no end stops nobody from acting."""
    return has(filter(_WITH_ROUNDS.fullmatch, effects), name)


def stopped_by(effects: Iterable[str]) -> str:
    """The worst running condition that allows no action, if there is one."""
    effects = list(effects)
    return next((name for name in _STOPPING if is_running(effects, name)), "")


def without(effects: Iterable[str], *names: str) -> list[str]:
    return [effect for effect in effects if not any(has([effect], name) for name in names)]


def with_added(effects: Iterable[str], name: str, rounds: int = 0) -> list[str]:
    """Of two spells of one condition, the longer counts."""
    effects = list(effects)
    running = [_parts(effect)[1] for effect in effects if has([effect], name)]
    return [*without(effects, name), _text(name, max([rounds, *running]))]


def after_a_round(effects: Iterable[str]) -> list[str]:
    timed = map(_parts, effects)
    return [_text(name, max(0, rounds - 1)) for name, rounds in timed if rounds != 1]


def posture_attack(effects: Iterable[str], is_melee: bool) -> int:
    if not has(effects, PRONE):
        return 0
    return -4 if is_melee else -2


def posture_defense(effects: Iterable[str], is_melee: bool, is_adjacent: bool) -> int:
    effects = list(effects)
    for name, (in_melee, from_afar) in _POSTURES.items():
        if has(effects, name):
            if is_melee:
                return in_melee
            return 0 if is_adjacent else from_afar
    return 0
