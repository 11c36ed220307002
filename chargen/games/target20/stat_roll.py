"""The cascading stat roll: on throw k, each die that shows k or less becomes a stat of k - 1."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from random import Random
from typing import NamedTuple

from chargen.engine.interview import Interview
from chargen.engine.questions import Choice, Stage, Text, YesNo
from chargen.games.target20.core import STATS
from chargen.text.english import spelled

REROLL_AT = 7
SIDES = 6

_METHODS = {
    "Roll for me": "six dice, throw by throw",
    "Roll real dice": "you type the faces of each throw",
    "Type finished values": "you have your six stats already",
}


class Throw(NamedTuple):
    threshold: int
    faces: list[int]

    @property
    def values(self) -> list[int]:
        """The stats that this throw settles."""
        return [self.threshold - 1 for face in self.faces if face <= self.threshold]

    def __str__(self) -> str:
        dice = "".join(
            f"[{face}]" if face <= self.threshold else f" {face} " for face in self.faces
        )
        settled = len(self.values)
        result = f"{spelled(settled, 'stat')} of {self.threshold - 1}" if settled else "none"
        return f"Throw {self.threshold}: {dice:<18}  {self.threshold} or less settles: {result}"


def cascade(throw_dice: Callable[[int, int], list[int]]) -> list[Throw]:
    """Throw until every stat is settled. `throw_dice` takes the threshold and how many dice."""
    throws: list[Throw] = []
    while unsettled := len(STATS) - len(values_of(throws)):
        threshold = len(throws) + 1
        throws.append(Throw(threshold, throw_dice(threshold, unsettled)))
    return throws


def values_of(throws: list[Throw]) -> list[int]:
    return [value for throw in throws for value in throw.values]


def roll_throws(rng: Random) -> list[Throw]:
    return cascade(lambda _, dice: [rng.randint(1, SIDES) for _ in range(dice)])


def roll_values(rng: Random, reroll: bool) -> list[int]:
    while True:
        values = values_of(roll_throws(rng))
        if not reroll or sum(values) > REROLL_AT:
            return values


def summary(values: list[int]) -> str:
    return f"Stats: {', '.join(map(str, sorted(values, reverse=True)))} (total {sum(values)})"


def stat_chances() -> dict[int, Fraction]:
    """The chance of each value for one stat."""
    chances, unsettled = {}, Fraction(1)
    for threshold in range(1, SIDES + 1):
        chances[threshold - 1] = unsettled * Fraction(threshold, SIDES)
        unsettled -= chances[threshold - 1]
    return chances


def ask_values(ask: Interview, reroll: bool) -> list[int] | None:
    """The wizard's roll: six values to hand out, or None if the player will type finished ones."""
    automatic, by_hand, _ = _METHODS
    method = ask(
        Choice(
            "roll.method",
            "Stats",
            _METHODS,
            _METHODS.__getitem__,
            default=automatic,
            stage=Stage.SCRATCH,
        )
    )
    if method not in (automatic, by_hand):
        return None
    attempt = 0
    while True:
        attempt += 1
        key = f"roll.attempt{attempt}"
        if method == by_hand:
            throws = cascade(partial(_ask_faces, ask, key))
        else:
            throws = roll_throws(ask.dice_for(key))
            ask.tell("\n".join(map(str, throws)))
        values = values_of(throws)
        ask.tell(summary(values))
        prompt = f"The total is {REROLL_AT} or less. Roll again?"
        again = YesNo(f"{key}.again", prompt, default=True, stage=Stage.SCRATCH)
        if not (reroll and sum(values) <= REROLL_AT and ask(again)):
            return values


def _ask_faces(ask: Interview, key: str, threshold: int, dice: int) -> list[int]:
    def refuse(text: str) -> str | None:
        if len(_faces(text)) != dice or re.search(r"[^1-6\s,;]", text):
            return f"type {spelled(dice, 'face')} from 1 to 6, such as {' '.join('352614'[:dice])}"
        return None

    question = Text(
        f"{key}.throw{threshold}",
        f"Throw {threshold}: roll {dice}d6 and type the faces",
        draw=lambda dealer: " ".join(str(dealer.randint(1, SIDES)) for _ in range(dice)),
        refuse=refuse,
        stage=Stage.SCRATCH,
    )
    faces = _faces(ask(question))
    ask.tell(str(Throw(threshold, faces)))
    return faces


def _faces(text: str) -> list[int]:
    return [int(face) for face in re.findall("[1-6]", text)]
