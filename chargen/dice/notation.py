"""Dice expressions such as 3d6+2 and 4d6kh3: parsing and rolling."""

import re
from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from chargen import limits
from chargen.errors import CallError, UnreadableError
from chargen.text.english import counted, quoted
from chargen.text.parse import as_text

_SIGNS = str.maketrans("*×−–", "xx--")
_TIMES = r"x(?P<times>\d+(?:,\d{3})*)"
_BRACKETED = re.compile(rf"\((?P<sum>.+)\)(?:{_TIMES})?", re.ASCII)
_TERM = re.compile(
    rf"""(?P<sign>[+-]) (?:
        (?P<number>\d*) d (?P<sides>\d+|%)
        (?: (?P<rule> k[hl]? | d[hl] | d(?=\d) | -[hl] ) (?P<picked>\d*) )?  # keep or drop some
        (?:{_TIMES})?
      | \d+
    )""",
    re.ASCII | re.VERBOSE,
)


class Pool(NamedTuple):
    """`number` like dice, of which the highest (or `lowest`) `keep` count, `times` over."""

    number: int
    sides: int
    keep: int
    lowest: bool = False
    sign: int = 1
    times: int = 1

    @property
    def factor(self) -> int:
        """What each pip on a kept die adds to the total."""
        return self.sign * self.times

    @property
    def extremes(self) -> tuple[int, int]:
        """Its totals when every die shows 1, and when every die shows its best."""
        return self.factor * self.keep, self.factor * self.keep * self.sides

    def total(self, faces: Iterable[int]) -> int:
        return self.factor * sum(sorted(faces, reverse=not self.lowest)[: self.keep])

    def __str__(self) -> str:
        kept = f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep < self.number else ""
        times = f"x{self.times}" if self.times > 1 else ""
        return f"{'-' if self.sign < 0 else '+'}{self.number}d{self.sides}{kept}{times}"


class Dice(NamedTuple):
    pools: tuple[Pool, ...]
    modifier: int = 0

    @property
    def highest(self) -> int:
        return self.modifier + sum(max(pool.extremes) for pool in self.pools)

    @property
    def lowest(self) -> int:
        return self.modifier + sum(min(pool.extremes) for pool in self.pools)

    def roll(self, rng: Random) -> int:
        """The total alone. To show the dice too, use a Roller."""
        return Roller(rng).roll(self).total

    def __str__(self) -> str:
        modifier = f"{self.modifier:+}" if self.modifier or not self.pools else ""
        return ("".join(map(str, self.pools)) + modifier).removeprefix("+")


class Roll(NamedTuple):
    """Prints as '3d6+2 (4, 1, 6) = 13'."""

    dice: Dice
    faces: list[int]
    total: int

    def __str__(self) -> str:
        if not self.faces:
            return str(self.total)
        return f"{self.dice} ({', '.join(map(str, self.faces))}) = {self.total}"


class Roller:
    """Rolls dice, taking first the faces of any that were rolled by hand."""

    def __init__(self, rng: Random, by_hand: Iterable[int] = ()) -> None:
        self.rng = rng
        self.by_hand = list(by_hand)
        self.drew = False

    def die(self, sides: int) -> int:
        if not self.by_hand:
            self.drew = True
            return self.rng.randint(1, sides)
        face = self.by_hand.pop(0)
        if not 1 <= face <= sides:
            raise CallError(f"--roll {face} is no face of a d{sides}; give one --roll a die")
        return face

    def roll(self, dice: Dice | str) -> Roll:
        dice = parse(dice) if isinstance(dice, str) else dice
        throws = [[self.die(pool.sides) for _ in range(pool.number)] for pool in dice.pools]
        total = dice.modifier + sum(map(Pool.total, dice.pools, throws))
        return Roll(dice, [face for throw in throws for face in throw], total)


@lru_cache(maxsize=256)
def parse(text: str) -> Dice:
    """Sums of numbers and dice, such as 3d6+2, 4d6kh3, 4d6d1, 2d20-H and 3d6x10."""
    if len(text) > limits.DICE_TEXT_LENGTH:
        raise UnreadableError(f"dice take at most {limits.DICE_TEXT_LENGTH} letters to write")
    tight = re.sub(r"\s*([-+x()])\s*", r"\1", text.strip().lower().translate(_SIGNS))
    times = 1
    if bracketed := _BRACKETED.fullmatch(tight):
        tight, times = bracketed["sum"], _multiplier(bracketed["times"])
    tight = tight if tight.startswith(("+", "-")) else f"+{tight}"
    if _TERM.sub("", tight):
        # 2d6+1x10 could multiply the 1 or the sum, and 6x3d6 could mean six rolls.
        examples = "3d6x10 or (2d6+1)x10" if "x" in tight else "3d6+2 or 4d6kh3"
        raise UnreadableError(f"{quoted(text)} is not dice; write them like {examples}")
    terms = list(_TERM.finditer(tight))
    pools = tuple(_pool(term, times) for term in terms if term["sides"])
    if sum(pool.number for pool in pools) > limits.DICE:
        raise UnreadableError(f"{quoted(text)} has more than {limits.DICE:,} dice; use fewer")
    modifier = times * sum(int(term[0]) for term in terms if not term["sides"])
    if abs(modifier) >= 10**9:
        raise UnreadableError(f"{quoted(text)} adds a billion or more; use a smaller number")
    return Dice(pools, modifier)


def as_dice_text(raw: object) -> str:
    """Dice, or a plain number, in their usual spelling."""
    is_number = isinstance(raw, int) and not isinstance(raw, bool)
    return str(parse(str(raw) if is_number else as_text(raw)))


def _pool(term: re.Match[str], times: int) -> Pool:
    """The dice of one term, in a sum that is multiplied by `times`."""
    number, sides = int(term["number"] or 1), 100 if term["sides"] == "%" else int(term["sides"])
    if number < 1 or not 1 <= sides <= limits.DIE_SIDES:
        raise UnreadableError(f"roll one die or more, of 1 to {limits.DIE_SIDES:,} sides")
    keep, keeps_lowest = number, False
    if rule := term["rule"]:
        picked = int(term["picked"] or 1)
        keep = picked if rule.startswith("k") else number - picked
        keeps_lowest = rule in ("kl", "dh", "-h")
    if not 1 <= keep <= number:
        kept = counted(number, "die", "dice")
        raise UnreadableError(f"of {kept}, keep at least one and at most all; this keeps {keep}")
    times *= _multiplier(term["times"])
    if not 1 <= times <= limits.DICE_MULTIPLIER:
        raise UnreadableError(f"multiply dice by 1 to {limits.DICE_MULTIPLIER:,}, not {times:,}")
    return Pool(number, sides, keep, keeps_lowest, -1 if term["sign"] == "-" else 1, times)


def _multiplier(written: str | None) -> int:
    return int(written.replace(",", "")) if written else 1
