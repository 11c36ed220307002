"""Exact chances, as fractions."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from math import comb, gcd, prod
from typing import NamedTuple

from chargen import limits
from chargen.dice.notation import Dice, Pool
from chargen.errors import UnreadableError


class Chart(NamedTuple):
    """The chance of each outcome: totals in rising order, or named results."""

    title: str
    chances: Mapping[int, Fraction] | Mapping[str, Fraction]


def distribution(dice: Dice) -> dict[int, Fraction]:
    """The chance of each total, in rising order."""
    if _steps(dice) > limits.ODDS_STEPS:
        raise UnreadableError(f"{dice} is too large to work out exactly; use fewer or smaller dice")
    ways = Counter({dice.modifier: 1})
    for pool in dice.pools:
        if pool.keep < pool.number:
            ways = convolve(ways, _kept_ways(pool))
        else:
            die = {pool.factor * face: 1 for face in range(1, pool.sides + 1)}
            for _ in range(pool.number):
                ways = convolve(ways, die)
    outcomes = ways.total()
    return {total: Fraction(ways[total], outcomes) for total in sorted(ways)}


def at_least(chances: Mapping[int, Fraction], target: int) -> Fraction:
    return sum((chance for total, chance in chances.items() if total >= target), Fraction())


def mean(chances: Mapping[int, Fraction]) -> Fraction:
    return sum((total * chance for total, chance in chances.items()), Fraction())


def convolve(first: Mapping[int, int], second: Mapping[int, int]) -> Counter[int]:
    """The ways to each sum of two independent results, given the ways to each result."""
    ways: Counter[int] = Counter()
    for left, left_ways in first.items():
        for right, right_ways in second.items():
            ways[left + right] += left_ways * right_ways
    return ways


def _kept_ways(pool: Pool) -> dict[int, int]:
    """Hand out the faces from best to worst: the first `keep` dice to get one are those kept."""
    faces = range(1, pool.sides + 1)
    states = Counter({(0, 0): 1})
    for face in faces if pool.lowest else reversed(faces):
        following: Counter[tuple[int, int]] = Counter()
        for (placed, total), ways in states.items():
            left, room = pool.number - placed, max(0, pool.keep - placed)
            for showing in range(left + 1):
                state = placed + showing, total + face * min(showing, room)
                following[state] += ways * comb(left, showing)
        states = following
    return {
        pool.factor * total: n for (placed, total), n in states.items() if placed == pool.number
    }


def _steps(dice: Dice) -> int:
    """An upper estimate of the work, so that a huge sum is refused before it starts."""
    span = sum(pool.keep * pool.sides for pool in dice.pools)
    # Pools with unlike multipliers seldom reach the same total, so they make many more.
    step = gcd(*(pool.times for pool in dice.pools)) or 1
    totals = min(
        sum(pool.keep * pool.sides * pool.times for pool in dice.pools) // step,
        prod(pool.keep * pool.sides + 1 for pool in dice.pools),
    )
    keeping = [pool for pool in dice.pools if pool.keep < pool.number]
    # With many dice the counts are long numbers, and each step is slower.
    sorting = sum((p.number * p.sides) ** 2 * p.keep * (1 + p.number // 30) for p in keeping)
    return span * totals + sorting
