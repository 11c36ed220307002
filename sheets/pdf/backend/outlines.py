"""SVG path data as PDF path operators."""

import cmath
import math
from collections.abc import Iterator
from functools import lru_cache

from svg.path import Arc, Close, CubicBezier, Line, Move, QuadraticBezier, parse_path


@lru_cache(maxsize=1024)
def path_operators(outline: str) -> str:
    """In the outline's own coordinates, to a tenth of a unit."""
    steps: list[str] = []
    for segment in parse_path(outline):
        match segment:
            case Move(end=end):
                steps.append(f"{_point(end)} m")
            case Close():
                steps.append("h")
            case Line(end=end):
                steps.append(f"{_point(end)} l")
            case CubicBezier(control1=first, control2=second, end=end):
                steps.append(_curve(first, second, end))
            case QuadraticBezier(start=start, control=control, end=end):
                steps.append(_curve((start + 2 * control) / 3, (end + 2 * control) / 3, end))
            case Arc():
                steps += _arc(segment)
    return "\n".join(steps)


def _point(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"


def _curve(first: complex, second: complex, end: complex) -> str:
    return f"{_point(first)} {_point(second)} {_point(end)} c"


def _arc(arc: Arc) -> Iterator[str]:
    """PDF has no arcs, so each quarter turn or less becomes a cubic curve."""
    if arc.start == arc.end or not (arc.radius.real and arc.radius.imag):
        yield f"{_point(arc.end)} l"
        return
    radius, tilt = arc.radius * arc.radius_scale, cmath.rect(1, math.radians(arc.rotation))

    def on_ellipse(on_circle: complex) -> complex:
        stretched = complex(on_circle.real * radius.real, on_circle.imag * radius.imag)
        return arc.center + tilt * stretched

    count = max(1, math.ceil(abs(arc.delta) / 90))
    turn = math.radians(arc.delta) / count
    handle = 4j / 3 * math.tan(turn / 4)
    for step in range(count):
        start = cmath.rect(1, math.radians(arc.theta) + step * turn)
        end = start * cmath.rect(1, turn)
        yield _curve(*map(on_ellipse, (start * (1 + handle), end * (1 - handle), end)))
