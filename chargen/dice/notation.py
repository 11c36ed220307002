"""Dice expressions such as 3d6+2 and 4d6kh3: parsing and rolling."""

import re
from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from chargen import limits
from chargen.errors import CallError, UnreadableError
from chargen.text.english import quoted
from chargen.text.parse import as_text

_TERM = re.compile(r"([+-])(?:(\d*)d(\d+|%)(?:(kh|kl|dh|dl|k)(\d*))?|(\d{1,9}))", re.ASCII)


class Pool(NamedTuple):
    """`number` like dice, of which the highest (or `lowest`) `keep` count."""

    number: int
    sides: int
    keep: int
    lowest: bool = False
    sign: int = 1

    def total(self, faces: Iterable[int]) -> int:
        return self.sign * sum(sorted(faces, reverse=not self.lowest)[: self.keep])

    def __str__(self) -> str:
        kept = f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep < self.number else ""
        return f"{'-' if self.sign < 0 else '+'}{self.number}d{self.sides}{kept}"


class Dice(NamedTuple):
    pools: tuple[Pool, ...]
    modifier: int = 0

    @property
    def highest(self) -> int:
        return self.modifier + sum(p.keep * (p.sides if p.sign > 0 else -1) for p in self.pools)

    @property
    def lowest(self) -> int:
        return self.modifier + sum(p.keep * (1 if p.sign > 0 else -p.sides) for p in self.pools)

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
    """Sums of numbers and dice. kh and kl keep the highest or lowest; dh and dl drop them."""
    if len(text) > limits.DICE_TEXT_LENGTH:
        raise UnreadableError(f"dice take at most {limits.DICE_TEXT_LENGTH} letters to write")
    tight = re.sub(r"\s*([+-])\s*", r"\1", text.strip().lower().replace("\u2212", "-"))
    tight = tight if tight.startswith(("+", "-")) else f"+{tight}"
    if _TERM.sub("", tight):
        raise UnreadableError(f"{quoted(text)} is not dice; write them like 3d6+2 or 4d6kh3")
    terms = _TERM.findall(tight)
    pools = tuple(_pool(*term[:5]) for term in terms if not term[5])
    if sum(pool.number for pool in pools) > limits.DICE:
        raise UnreadableError(f"{quoted(text)} has more than {limits.DICE:,} dice; use fewer")
    return Dice(pools, sum(int(term[0] + term[5]) for term in terms if term[5]))


def as_dice_text(raw: object) -> str:
    """Dice, or a plain number, in their usual spelling."""
    is_number = isinstance(raw, int) and not isinstance(raw, bool)
    return str(parse(str(raw) if is_number else as_text(raw)))


def _pool(sign: str, count: str, size: str, rule: str, amount: str) -> Pool:
    number, sides = int(count or 1), 100 if size == "%" else int(size)
    if number < 1 or not 1 <= sides <= limits.DIE_SIDES:
        raise UnreadableError(f"roll one die or more, of 1 to {limits.DIE_SIDES:,} sides")
    picked = int(amount or 1)
    keep = number - picked if rule.startswith("d") else picked if rule else number
    if not 1 <= keep <= number:
        raise UnreadableError(f"of {number} dice, from 1 to {number} can be kept, not {keep}")
    return Pool(number, sides, keep, rule in ("kl", "dh"), -1 if sign == "-" else 1)
