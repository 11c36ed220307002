"""Blocks that are drawings, with words to stand in for them in text."""

import math
from collections.abc import Iterable, Sequence

from sheets.blocks.base import Block
from sheets.frozen import freeze, frozen
from sheets.letters import one_line
from sheets.outline import Part, sentence
from sheets.pdf.layout import paint
from sheets.pdf.layout.boxes import (
    Art,
    Box,
    Stack,
)
from sheets.pdf.layout.drawing import Drawing
from sheets.pdf.layout.layout import Layout
from sheets.shapes import Caption, Line, Polygon, Rectangle, Shape
from sheets.styles import Style

_STRIP_TEXT = Style(size=6.6, align="center")


@frozen
class Strip(Block):
    """A shaded track across the width, such as a die's faces. `shades` run from 0 (black) to 1."""

    cells: Sequence[str]
    shades: Sequence[float]
    alt: str = ""

    def __post_init__(self) -> None:
        freeze(self, "cells", "shades")

    def lay_out(self, layout: Layout, width: float) -> Box:
        cells = [(one_line(text), gray) for text, gray in zip(self.cells, self.shades, strict=True)]
        if not cells:
            return Stack([])
        widest = max((text for text, _ in cells), key=layout.pen(_STRIP_TEXT).width)
        dark = layout.fitted_pen(widest, _STRIP_TEXT, width / len(cells) - 1)
        light = layout.fitted_pen(widest, _STRIP_TEXT._replace(gray=1.0), width / len(cells) - 1)
        row_count = math.ceil(len(cells) / max(1, int(width / (dark.width(widest) + 0.8))))
        across = math.ceil(len(cells) / row_count)
        step, height = width / across, 11 * layout.scale
        ops = []
        for index, (text, gray) in enumerate(cells):
            x, y = index % across * step, index // across * height
            pen = light if gray < 0.5 else dark
            ops.append(paint.ink(paint.rectangle(x, y, step, height), 0.35, 0.4, gray))
            ops.append(pen.draw(text, x, y + pen.baseline_in(height), step))
        stamp = layout.stamp("".join(ops), width, height * row_count)
        return Art(height * row_count, Drawing(stamp), dark.baseline_in(height))

    def outline(self) -> Iterable[Part]:
        return sentence("", self.alt)


@frozen
class Figure(Block):
    """A drawing of `sheets.shapes`, centered, and reduced if need be. Text output says `alt`."""

    width: float
    height: float
    shapes: Sequence[Shape]
    alt: str

    def __post_init__(self) -> None:
        freeze(self, "shapes")

    def lay_out(self, layout: Layout, width: float) -> Box:
        zoom = min(layout.scale, width / self.width)
        ops = "1 j\n" + "".join(_shape(layout, shape, zoom) for shape in self.shapes)
        stamp = layout.stamp(ops, self.width * zoom, self.height * zoom)
        return Art(
            self.height * zoom, Drawing(paint.moved(stamp, (width - self.width * zoom) / 2, 0))
        )

    def outline(self) -> Iterable[Part]:
        return sentence("", self.alt)


def _shape(layout: Layout, shape: Shape, zoom: float) -> str:
    match shape:
        case Line(points, weight):
            return paint.ink(paint.path([(x * zoom, y * zoom) for x, y in points]), weight)
        case Polygon(points, fill, weight):
            outline = paint.path([(x * zoom, y * zoom) for x, y in points])
            return paint.ink(outline + "h ", weight, fill=fill)
        case Rectangle(x, y, width, height, radius, fill, weight):
            lengths = (length * zoom for length in (x, y, width, height, radius))
            return paint.ink(paint.rectangle(*lengths), weight, fill=fill)
        case Caption(x, y, text, style):
            pen = layout.pen(style, zoom / layout.scale)
            return pen.draw(one_line(text.upper() if style.caps else text), x * zoom, y * zoom)
