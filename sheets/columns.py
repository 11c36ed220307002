"""Sharing a width among columns."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate

from sheets.breaks import words


@lru_cache(256)
def weighted_spans(weights: Sequence[float], room: float, gap: float) -> list[tuple[float, float]]:
    """The start and the width of each column, given a tuple of weights."""
    unit = (room - gap * (len(weights) - 1)) / (sum(weights) or 1)
    starts = accumulate((weight * unit + gap for weight in weights), initial=0.0)
    return [(x, weight * unit) for x, weight in zip(starts, weights, strict=False)]


def share_width(
    columns: Sequence[Sequence[str]], measure: Callable[[str], float], room: float
) -> list[float]:
    """Each column's natural width if all fit. Otherwise the widest columns give way and wrap.

    While there is room for it, no column gets less than its longest word.
    """
    natural = [max(map(measure, column)) for column in columns]
    if sum(natural) <= room:
        return natural
    widths = [
        max((measure(word) for text in column for word in words(text)), default=0.0)
        for column in columns
    ]
    if sum(widths) > room:
        widths = [0.0] * len(columns)
    neediest_last = sorted(range(len(columns)), key=lambda index: natural[index] - widths[index])
    for served, index in enumerate(neediest_last):
        fair_share = (room - sum(widths)) / (len(columns) - served)
        widths[index] = min(natural[index], widths[index] + fair_share)
    return widths
