"""The parts of a `Figure`, in points from its top left corner, with y running down.

A `fill` runs from 0 (black) to 1 (white); None leaves the shape open to what is under it.
"""

from typing import NamedTuple, TypeAlias

from sheets.styles import LABEL, Style


class Line(NamedTuple):
    """Straight strokes through the points."""

    points: tuple[tuple[float, float], ...]
    weight: float = 0.5


class Polygon(NamedTuple):
    """A closed outline through the points."""

    points: tuple[tuple[float, float], ...]
    fill: float | None = None
    weight: float = 0.8


class Rectangle(NamedTuple):
    """A box from its top left corner. A radius of half its side makes a circle or a capsule."""

    x: float
    y: float
    width: float
    height: float
    radius: float = 0.0
    fill: float | None = None
    weight: float = 0.8


class Caption(NamedTuple):
    """One line of text on the baseline `y`. Its style says if it starts or centers at `x`."""

    x: float
    y: float
    text: str
    style: Style = LABEL._replace(align="center")


Shape: TypeAlias = Line | Polygon | Rectangle | Caption
