"""SVG path data as PDF path operators. Points are complex numbers.

The paths are read here and not by a library, since every plain run has faces: svg.path, against
which the tests check this, takes over twice as long.
"""

import cmath
import math
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

_COMMAND = re.compile(r"([A-DF-Za-df-z])([^A-DF-Za-df-z]*)")
_NUMBER = r"[-+]?(?:\d*\.\d+|\d+\.?)(?:[Ee][-+]?\d+)?"
_NUMBERS = re.compile(_NUMBER)
# An arc's two flags need nothing between them and the next number.
_ARC_PARTS = (_NUMBER, _NUMBER, _NUMBER, "[01]", "[01]", _NUMBER, _NUMBER)
_ARC = re.compile(r"[\s,]*".join(f"({part})" for part in _ARC_PARTS))
_POINTS_IN = {"M": 1, "L": 1, "T": 1, "Q": 2, "S": 2, "C": 3}
_CURVE = "%.1f %.1f %.1f %.1f %.1f %.1f c"


@lru_cache(maxsize=1024)
def path_operators(outline: str) -> str:
    """In the outline's own coordinates, to a tenth of a unit."""
    path = _Path()
    for letter, arguments in _COMMAND.findall(outline):
        path.follow(letter.upper(), arguments, is_relative=letter.islower())
    return "\n".join(path.steps)


class _Path:
    def __init__(self) -> None:
        self.steps: list[str] = []
        self._here = self._start = 0j
        # The last step's control point, if it was a curve of that kind. A smooth curve mirrors it.
        self._cubic: complex | None = None
        self._quadratic: complex | None = None

    def follow(self, command: str, arguments: str, is_relative: bool) -> None:
        """A command repeats for as long as its arguments last."""
        if command == "Z":
            self._add("h", self._start)
        elif command == "A":
            for *shape, x, y in (map(float, arc) for arc in _ARC.findall(arguments)):
                self._arc(shape, complex(x, y) + (self._here if is_relative else 0))
        elif command in "HV":
            for number in map(float, _NUMBERS.findall(arguments)):
                x, y = self._here.real, self._here.imag
                if command == "H":
                    self._line(complex(x + number if is_relative else number, y))
                else:
                    self._line(complex(x, y + number if is_relative else number))
        else:
            numbers = map(float, _NUMBERS.findall(arguments))
            points, count = list(map(complex, numbers, numbers)), _POINTS_IN[command]
            for place in range(0, len(points), count):
                origin = self._here if is_relative else 0
                self._through(command, [origin + point for point in points[place : place + count]])
                command = "L" if command == "M" else command

    def _through(self, command: str, points: Sequence[complex]) -> None:
        here, end = self._here, points[-1]
        if command == "L":
            self._line(end)
        elif command == "M":
            self._add(f"{end.real:.1f} {end.imag:.1f} m", end)
            self._start = end
        elif command in "CS":
            self._curve(points[0] if command == "C" else self._mirror(self._cubic), points[-2], end)
            self._cubic = points[-2]
        else:
            control = points[0] if command == "Q" else self._mirror(self._quadratic)
            self._curve((here + 2 * control) / 3, (end + 2 * control) / 3, end)
            self._quadratic = control

    def _mirror(self, control: complex | None) -> complex:
        return self._here if control is None else 2 * self._here - control

    def _arc(self, shape: Sequence[float], end: complex) -> None:
        if not (shape[0] and shape[1]):
            self._line(end)
        elif end != self._here:
            for first, second, stop in _arc_curves(self._here, end, *shape):
                self._curve(first, second, stop)
            self._here = end

    def _line(self, end: complex) -> None:
        self._add(f"{end.real:.1f} {end.imag:.1f} l", end)

    def _curve(self, first: complex, second: complex, end: complex) -> None:
        numbers = first.real, first.imag, second.real, second.imag, end.real, end.imag
        self._add(_CURVE % numbers, end)

    def _add(self, step: str, end: complex) -> None:
        self.steps.append(step)
        self._here, self._cubic, self._quadratic = end, None, None


def _arc_curves(
    start: complex, end: complex, *shape: float
) -> Iterator[tuple[complex, complex, complex]]:
    """PDF has no arcs, so each quarter turn or less becomes a cubic curve.

    The work is done on a circle of radius 1 about the chord's middle, which is then stretched.
    """
    across, down, degrees, is_large, is_rising = shape
    across, down, tilt = abs(across), abs(down), cmath.rect(1, math.radians(degrees))
    half_chord = (start - end) / 2 / tilt
    half_chord = complex(half_chord.real / across, half_chord.imag / down)
    if (reach := abs(half_chord)) > 1:  # radii that are too short grow to span the chord
        across, down, half_chord, reach = across * reach, down * reach, half_chord / reach, 1
    side = 1j if is_large == is_rising else -1j
    center = side * half_chord / reach * math.sqrt(1 - reach**2)
    sweep = math.tau - 2 * math.asin(reach) if is_large else 2 * math.asin(reach)
    count = max(1, math.ceil(sweep / (math.pi / 2) - 1e-9))
    turn = sweep / count if is_rising else -sweep / count
    handle, step, middle = 4j / 3 * math.tan(turn / 4), cmath.rect(1, turn), (start + end) / 2

    def stretched(spoke: complex) -> complex:
        point = center + spoke
        return middle + tilt * complex(point.real * across, point.imag * down)

    spoke = half_chord - center
    for _ in range(count):
        last, spoke = spoke, spoke * step
        yield stretched(last * (1 + handle)), stretched(spoke * (1 - handle)), stretched(spoke)
