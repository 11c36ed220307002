"""Turns blocks into boxes."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

from sheets import blocks
from sheets.blocks import Block, Cell
from sheets.columns import weighted_spans
from sheets.letters import one_line
from sheets.pdf import marks, paint, tables, wording
from sheets.pdf.boxes import Art, Beside, Box, Gap, Stack, Underlined
from sheets.pdf.drawing import Drawing
from sheets.pdf.pen import Pen
from sheets.pdf.typesetter import CACHE_SIZE, Typesetter
from sheets.styles import LABEL, Style


class Layout:
    """Lays blocks out at one scale. `box` and `table_row` remember their recent results."""

    def __init__(self, setter: Typesetter) -> None:
        self.setter = setter
        self.box = lru_cache(CACHE_SIZE)(self._box)
        self.table_row = lru_cache(CACHE_SIZE)(self._table_row)

    def _box(self, block: Block, width: float) -> Box:
        if leaf := _LEAVES.get(type(block)):
            return leaf(self.setter, block, width)
        return _CONTAINERS[type(block)](self, block, width)

    def _table_row(self, row: Sequence[Cell], shape: tables.Shape, is_odd: bool) -> Box:
        padded = [*row, *[""] * (len(shape.columns) - len(row))]
        cells = [
            (x, self._cell(cell, style, span))
            for cell, (x, span, style) in zip(padded, shape.columns, strict=True)
        ]
        return Beside(cells, shape.valign, shape.padding, partial(shape.backdrop, is_odd))

    def _cell(self, cell: Cell, style: Style, width: float) -> Box:
        if isinstance(cell, str | int):
            return self.setter.text(str(cell), style, width)
        return self.box(cell, width)


def _title(setter: Typesetter, block: blocks.Title, width: float) -> Box:
    text = setter.text(block.text, block.style, width, setter.editable(block.key))
    return text if block.text else Underlined(text, width)


def _rule(setter: Typesetter, block: blocks.Rule, width: float) -> Box:
    box = Art(block.weight, Drawing(paint.rule(width, block.weight / 2, block.weight)))
    box.keep_with_next = True
    return box


def _space(setter: Typesetter, block: blocks.Space, width: float) -> Box:
    return Gap(block.height * setter.scale, block.stretch)


def _on_paper(layout: Layout, block: blocks.OnPaper, width: float) -> Box:
    return layout.box(block.block, width)


def _column(layout: Layout, block: blocks.Column, width: float) -> Box:
    boxes = [layout.box(child, width) for child in block.blocks]
    headed = bool(boxes) and isinstance(block.blocks[0], blocks.Heading)
    return Stack(boxes, block.gap * layout.setter.scale, headed)


def _row(layout: Layout, block: blocks.Row, width: float) -> Box:
    weights = block.widths or (1,) * len(block.blocks)
    spans = weighted_spans(weights, width, block.gap * layout.setter.scale)
    cells = zip(block.blocks, spans, strict=True)
    return Beside([(x, layout.box(child, span)) for child, (x, span) in cells], block.valign)


def _label_room(pen: Pen, block: blocks.Field, scale: float) -> float:
    """On a crowded page the room shrinks, but never so far that a word would break."""
    label, wanted = one_line(block.label.upper()), block.label_width * scale
    natural = pen.width(label) + 4
    if not wanted or wanted >= natural:
        return wanted or natural
    longest = max(map(pen.width, label.split()), default=0)
    return max(wanted, longest * LABEL.floor / pen.size + 2.2)


def _field(layout: Layout, block: blocks.Field, width: float) -> Box:
    setter = layout.setter
    if block.label_at == "beside":
        indent = min(_label_room(setter.pen(LABEL), block, setter.scale), width * 0.7)
        value = _noted_value(layout, block, width - indent)
        return Beside(
            [(0, layout.setter.text(block.label, LABEL, indent - 2)), (indent, value)], "baseline"
        )
    if block.label_at == "hidden":
        return _noted_value(layout, block, width)
    label = wording.with_note(setter, block.label, LABEL, block.note, width)
    value = _value(layout, block, width)
    if block.label_at == "below":
        return Stack([value, label], 1.5 * setter.scale)
    label.keep_with_next = True
    return Stack([label, value], 0.0 if isinstance(block.value, str | int) else 1.5 * setter.scale)


def _noted_value(layout: Layout, block: blocks.Field, width: float) -> Box:
    if not block.note:
        return _value(layout, block, width)
    aside = min(layout.setter.pen(wording.RIGHT_NOTE).width(one_line(block.note)), width / 2)
    note = layout.setter.text(block.note, wording.RIGHT_NOTE, aside)
    return Beside(
        [(0, _value(layout, block, width - aside - 3)), (width - aside, note)], "baseline"
    )


def _value(layout: Layout, block: blocks.Field, width: float) -> Box:
    if not isinstance(block.value, str | int):
        return layout.box(block.value, width)
    setter, value = layout.setter, str(block.value)
    text = setter.text(value, block.style, width, setter.editable(block.key, block.label))
    if block.label_at == "below" or (block.key and not value):
        return Underlined(text, width, setter.scale)
    return text


def _table(layout: Layout, block: blocks.Table, width: float) -> Box:
    shape = tables.shape_of(layout.setter, block, width)
    rows = [layout.table_row(row, shape, index % 2 == 0) for index, row in enumerate(block.rows)]
    if not any(block.headers):
        return Stack(rows)
    return Stack([layout.table_row(block.headers, shape.for_headers(), False), *rows], headed=True)


_LEAVES: dict[type, Callable[[Typesetter, Any, float], Box]] = {
    blocks.Title: _title,
    blocks.Heading: wording.heading,
    blocks.Paragraph: wording.paragraph,
    blocks.Stat: wording.stat,
    blocks.Bullets: wording.bullets,
    blocks.Lines: wording.lines,
    blocks.Tag: marks.tag,
    blocks.Track: marks.track,
    blocks.Strip: marks.strip,
    blocks.Figure: marks.figure,
    blocks.Rule: _rule,
    blocks.Space: _space,
}
_CONTAINERS: dict[type, Callable[[Layout, Any, float], Box]] = {
    blocks.Field: _field,
    blocks.Table: _table,
    blocks.Row: _row,
    blocks.Column: _column,
    blocks.OnPaper: _on_paper,
}
