"""Wrapping text whose letters change their widths as they join."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate

from sheets.breaks import AFTER_HYPHEN, clusters, pieces
from sheets.pdf.type.lines import Line

_PARAGRAPHS = re.compile("(?<=\n)")

Measure = Callable[[str], float]


def wrap_shaped(text: str, width_of: Measure, room: float, indent: float) -> list[str]:
    """As `Pen.wrap`. Lines break in the order of reading; each is put in order as it is drawn."""
    lines: list[str] = []
    for paragraph in _PARAGRAPHS.split(text):
        lines += _wrap_paragraph(Line.of(paragraph), width_of, room, 0.0 if lines else indent)
    return lines


def _wrap_paragraph(text: Line, width_of: Measure, room: float, used: float) -> Iterator[Line]:
    """The widths of its parts give a guess at each line, which is then measured as a whole."""
    edges = list(accumulate(map(len, _parts(text, width_of, room)), initial=0))
    first, final = 0, len(edges) - 1

    def span(start: int, end: int) -> Line:
        return text.part(edges[start], edges[end])

    def fits(end: int) -> bool:
        return used + width_of(span(first, end).rstrip()) <= room

    if not final:
        yield text
    while first < final:
        last, guess = first, used
        while last < final and (guess := guess + width_of(span(last, last + 1))) <= room:
            last += 1
        while last < final and fits(last + 1):
            last += 1
        while last > first and not fits(last):
            last -= 1
        if last == first and not used:  # a single letter is wider than the room
            last += 1
        yield span(first, last)
        first, used = last, 0.0


def _parts(text: Line, width_of: Measure, room: float) -> Iterator[str]:
    """A word that no line can hold breaks at its hyphens, or else between clusters."""
    for piece in pieces(text):
        if width_of(piece.rstrip()) <= room:
            yield piece
            continue
        for part in AFTER_HYPHEN.split(piece):
            word = part.rstrip()
            *start, end = clusters(word) if width_of(word) > room else [word]
            yield from (*start, end + part[len(word) :])
