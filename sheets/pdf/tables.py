"""What the rows of one table have in common."""

from itertools import zip_longest
from typing import NamedTuple

from sheets import blocks
from sheets.blocks import Cell, VerticalAlign
from sheets.columns import share_width, weighted_spans
from sheets.letters import one_line
from sheets.pdf import paint
from sheets.pdf.typesetter import Typesetter
from sheets.styles import LABEL, Align, Style

_STRIPE = 0.95
_HEADER_PADDING = 1.5
_ALIGNMENTS: dict[str, Align] = {"l": "left", "c": "center", "r": "right"}


class Shape(NamedTuple):
    """Each column is its start, its width and the style of its plain text."""

    width: float
    columns: tuple[tuple[float, float, Style], ...]
    look: str
    valign: VerticalAlign
    padding: float

    def for_headers(self) -> "Shape":
        columns = tuple(
            (x, span, LABEL._replace(align=style.align)) for x, span, style in self.columns
        )
        return self._replace(columns=columns, valign="bottom", padding=_HEADER_PADDING)

    def backdrop(self, is_odd: bool, height: float) -> str:
        if self.look == "striped" and is_odd:
            return paint.shade(paint.rectangle(0, 0, self.width, height), _STRIPE)
        return paint.rule(self.width, height) if self.look == "ruled" else ""


def shape_of(setter: Typesetter, block: blocks.Table, width: float) -> Shape:
    inset = 3 * setter.scale if block.look == "striped" else 0.0
    inner, gap = width - 2 * inset, 6 * setter.scale
    spans = weighted_spans(block.widths or _natural_widths(setter, block, inner, gap), inner, gap)
    columns = tuple(
        (inset + x, span, block.style._replace(align=_ALIGNMENTS[letter]))
        for (x, span), letter in zip(spans, block.align.ljust(len(spans), "l"), strict=False)
    )
    return Shape(width, columns, block.look, block.valign, block.padding * setter.scale)


def _natural_widths(
    setter: Typesetter, block: blocks.Table, width: float, gap: float
) -> tuple[float, ...]:
    def sample(cell: Cell) -> str:
        if isinstance(cell, blocks.Paragraph):
            return one_line(f"{cell.lead} {cell.text}")
        return one_line(str(cell)) if isinstance(cell, str | int) else "any other block"

    pen = setter.pen(block.style)
    rows = [[header.upper() for header in block.headers], *block.rows]
    columns = [list(map(sample, column)) for column in zip_longest(*rows, fillvalue="")]
    room = width - gap * (len(columns) - 1)
    return tuple(share_width(columns, lambda text: pen.width(text) + 2, room))
