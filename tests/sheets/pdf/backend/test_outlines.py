import re
from importlib.resources import files

import pytest
from svg.path import Arc, Close, CubicBezier, Line, Move, parse_path

from sheets.pdf.backend.outlines import path_operators

PEEPS = re.findall(r'"d":\s*"([^"]*)"', (files("dicebear_styles") / "open-peeps.json").read_text())
ODD_PATHS = [
    "m10 10 20 0 0 20z m5 5h3 4v-2-1H0V0",
    "M0,0 L1e2,.5E1 -.5.5",
    "M0 0C10 0 20 10 20 20S40 40 50 20s5 5 9 0L0 0S9 9 20 0",
    "M0 0Q10 20 20 0T40 0t20 0C1 1 2 2 3 3T9 9",
    *(f"M0 0a50 30 25 {large}{rising}40 10l5 5" for large in "01" for rising in "01"),
    "M0 0A1 2 0 0 1 90 30",
]


def steps_of(outline):
    """Each operator, with its points."""
    for line in path_operators(outline).splitlines():
        *numbers, operator = line.split()
        pairs = zip(numbers[::2], numbers[1::2], strict=True)
        yield operator, [complex(float(x), float(y)) for x, y in pairs]


def near(point):
    return pytest.approx(point, abs=0.15)


@pytest.mark.parametrize("outlines", [PEEPS[::4], ODD_PATHS], ids=["faces", "odd"])
def test_a_path_runs_where_svg_path_says(outlines):
    for outline in outlines:
        steps = steps_of(outline)
        for segment in parse_path(outline):
            operator, points = next(steps)
            if isinstance(segment, Close):
                assert operator == "h"
            elif isinstance(segment, Move | Line):
                assert operator == ("m" if isinstance(segment, Move) else "l")
                assert points == [near(segment.end)]
            else:
                curves = [CubicBezier(segment.start, *points)]
                while isinstance(segment, Arc) and len(curves) < abs(segment.delta) / 90 - 1e-6:
                    curves.append(CubicBezier(curves[-1].end, *next(steps)[1]))
                for place, curve in enumerate(curves):
                    for share in (0.5, 1):
                        along = (place + share) / len(curves)
                        assert curve.point(share) == near(segment.point(along)), outline
        assert next(steps, None) is None


def test_an_arc_without_a_radius_is_a_line_and_one_without_a_length_is_nothing():
    assert path_operators("M1 1a0 5 0 0 0 2 2a5 5 0 0 0 0 0") == "1.0 1.0 m\n3.0 3.0 l"
