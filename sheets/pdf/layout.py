"""Turns blocks into boxes."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, zip_longest
from typing import Any

from sheets import blocks
from sheets.blocks import Block, Cell
from sheets.columns import share_width
from sheets.letters import one_line
from sheets.pdf import marks, paint, wording
from sheets.pdf.boxes import Art, Beside, Box, Gap, Stack
from sheets.pdf.drawing import Drawing
from sheets.pdf.typesetter import Typesetter
from sheets.styles import LABEL, Align, Style

_CACHED_BOXES = 4096
_STRIPE = 0.95
_ALIGNMENTS: dict[str, Align] = {"l": "left", "c": "center", "r": "right"}


class Layout:
    """Lays blocks out at one scale. `box(block, width)` remembers its recent results."""

    def __init__(self, setter: Typesetter) -> None:
        self.setter = setter
        self.box = lru_cache(_CACHED_BOXES)(self._box)
        self.text = lru_cache(_CACHED_BOXES)(setter.text)

    def _box(self, block: Block, width: float) -> Box:
        if leaf := _LEAVES.get(type(block)):
            return leaf(self.setter, block, width)
        return _CONTAINERS[type(block)](self, block, width)

    def cell(self, cell: Cell, style: Style, width: float) -> Box:
        if isinstance(cell, str | int):
            return self.text(str(cell), style, width)
        return self.box(cell, width)


def _title(setter: Typesetter, block: blocks.Title, width: float) -> Box:
    text = setter.text(block.text, block.style, width, setter.editable(block.key))
    return text if block.text else wording.underlined(text, width)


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
    spans = _spans(weights, width, block.gap * layout.setter.scale)
    cells = zip(block.blocks, spans, strict=True)
    return Beside([(x, layout.box(child, span)) for child, (x, span) in cells], block.valign)


@lru_cache(256)
def _spans(weights: Sequence[float], width: float, gap: float) -> list[tuple[float, float]]:
    """The start and the width of each weighted column."""
    unit = (width - gap * (len(weights) - 1)) / (sum(weights) or 1)
    starts = accumulate((weight * unit + gap for weight in weights), initial=0.0)
    return [(x, weight * unit) for x, weight in zip(starts, weights, strict=False)]


def _field(layout: Layout, block: blocks.Field, width: float) -> Box:
    setter = layout.setter
    if block.label_at == "beside":
        natural = setter.pen(LABEL).width(one_line(block.label.upper())) + 4
        indent = min(block.label_width * setter.scale or natural, width * 0.7)
        value = _noted_value(layout, block, width - indent)
        return Beside(
            [(0, layout.text(block.label, LABEL, indent - 2)), (indent, value)], "baseline"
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
    note = layout.text(block.note, wording.RIGHT_NOTE, aside)
    return Beside(
        [(0, _value(layout, block, width - aside - 3)), (width - aside, note)], "baseline"
    )


def _value(layout: Layout, block: blocks.Field, width: float) -> Box:
    if not isinstance(block.value, str | int):
        return layout.box(block.value, width)
    setter, value = layout.setter, str(block.value)
    text = setter.text(value, block.style, width, setter.editable(block.key, block.label))
    if block.label_at == "below" or (block.key and not value):
        return wording.underlined(text, width, setter.scale)
    return text


def _table(layout: Layout, block: blocks.Table, width: float) -> Box:
    scale = layout.setter.scale
    inset = 3 * scale if block.look == "striped" else 0.0
    inner, gap = width - 2 * inset, 6 * scale
    weights = block.widths or _natural_widths(layout.setter, block, inner, gap)
    spans = _spans(weights, inner, gap)
    aligns = [_ALIGNMENTS[letter] for letter in block.align.ljust(len(spans), "l")]

    def cells(row: Sequence[Cell], styles: list[Style]) -> list[tuple[float, Box]]:
        padded = [*row, *[""] * (len(spans) - len(row))]
        return [
            (inset + x, layout.cell(cell, style, span))
            for cell, style, (x, span) in zip(padded, styles, spans, strict=True)
        ]

    def stripe(height: float) -> str:
        return paint.shade(paint.rectangle(0, 0, width, height), _STRIPE)

    def rule(height: float) -> str:
        return paint.rule(width, height)

    styles = [block.style._replace(align=align) for align in aligns[: len(spans)]]
    backdrops = {"striped": (stripe, None), "ruled": (rule, rule), "plain": (None, None)}[
        block.look
    ]
    rows: list[Box] = [
        Beside(cells(row, styles), block.valign, block.padding * scale, backdrops[index % 2])
        for index, row in enumerate(block.rows)
    ]
    if not any(block.headers):
        return Stack(rows)
    labels = cells(block.headers, [LABEL._replace(align=style.align) for style in styles])
    header = Beside(labels, "bottom", 1.5 * scale, backdrops[1])
    return Stack([header, *rows], headed=True)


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
