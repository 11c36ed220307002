"""Boxes to cross off."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from sheets.blocks.base import Block, freeze
from sheets.forms.manifest import TICKED
from sheets.letters import one_line
from sheets.outline import Part, sentence
from sheets.pdf.layout import paint
from sheets.pdf.layout.boxes import Art, Beside, Box, Stack
from sheets.pdf.layout.drawing import Drawing, Widget
from sheets.pdf.layout.layout import Layout
from sheets.styles import BODY, SMALL

_MOST_BOXES = 400
_LEAST_BOX = 5.0
_CRAMPED_BOX = 6.9  # times the scale: on the tightest of cards, boxes go a little under the least
_TRACK_ROWS = 4  # boxes shrink to stay within this many rows
_BOX_GAP, _GROUP_GAP = 0.18, 0.36  # as shares of a box's side
_FAINT = 0.75


@dataclass(frozen=True, slots=True)
class Track(Block):
    """`count` boxes to cross off, the first `marked` of them crossed; a form counts the ticks.

    `spare` faint boxes follow, for a total that may grow. Boxes come in groups of `group`, wrap,
    and get smaller when there are many. `captions` name the boxes one by one, as the steps of a
    condition track. Text output says `alt`, by default "2 of 5 marked".
    """

    count: int
    marked: int = 0
    key: str = ""
    shape: Literal["box", "circle"] = "box"
    size: float = 9.0
    spare: int = 0
    group: int = 5
    captions: Sequence[str] = ()
    alt: str | None = None

    def __post_init__(self) -> None:
        freeze(self, "captions")

    def lay_out(self, layout: Layout, width: float) -> Box:
        total = max(self.count, 0) + max(self.spare, 0)
        if total > _MOST_BOXES:
            return layout.text(f"{self.marked} of {self.count} marked", BODY, width)
        least = min(_LEAST_BOX, _CRAMPED_BOX * layout.scale)
        size = max(self.size * layout.scale, least)
        if self.captions:
            return self._captioned_track(layout, size, width)
        places = _box_places(size, self.group, width)
        while size > least and total > _TRACK_ROWS * len(places):
            size = max(size - 0.25, least)
            places = _box_places(size, self.group, width)
        rows = [
            self._row_of_boxes(layout, size, first, places[: total - first])
            for first in range(0, total, len(places))
        ]
        return Stack(rows, size * _BOX_GAP)

    def _captioned_track(self, layout: Layout, size: float, width: float) -> Box:
        captions = [*self.captions, *[""] * (self.count + self.spare - len(self.captions))]
        indent = size * 1.35
        widest = max(layout.pen(SMALL).width(one_line(caption)) for caption in captions)
        across = max(1, min(len(captions), int(width / (indent + widest + size / 2))))
        step = width / across
        rows = []
        for first in range(0, len(captions), across):
            cells: list[tuple[float, Box]] = []
            for column, caption in enumerate(captions[first : first + across]):
                cells.append((column * step, self._row_of_boxes(layout, size, first + column, [0])))
                cells.append((column * step + indent, layout.text(caption, SMALL, step - indent)))
            rows.append(Beside(cells, "baseline"))
        return Stack(rows, size * _BOX_GAP)

    def _row_of_boxes(self, layout: Layout, size: float, first: int, places: list[float]) -> Art:
        weight = min(0.7, size / 11)
        radius = size / 2 if self.shape == "circle" else size / 6
        outline = paint.rectangle(weight / 2, weight / 2, size - weight, size - weight, radius)
        near, far = size * 0.2, size * 0.8
        strokes = paint.path([(near, near), (far, far)]) + paint.path([(near, far), (far, near)])
        cross = paint.ink(strokes, size / 8)
        editable = layout.editable(self.key, kind="track")
        ops, widgets = [], []
        for index, x in enumerate(places, first):
            box = paint.ink(outline, weight, 0 if index < self.count else _FAINT)
            is_marked = index < self.marked
            if editable:
                widgets.append(
                    Widget(x, 0, size, size, editable, TICKED if is_marked else "", cross)
                )
            ops.append(paint.moved(box + cross if is_marked and not editable else box, x, 0))
        stamp = layout.stamp("".join(ops), places[-1] + size, size)
        return Art(size, Drawing(stamp, tuple(widgets)), size * 0.85)

    def outline(self) -> Iterable[Part]:
        return sentence("", self._in_words())

    def _in_words(self) -> str:
        if self.alt is not None:
            return self.alt
        if self.captions:
            return " ".join(
                f"[x] {caption}" if step < self.marked else f"[ ] {caption}"
                for step, caption in enumerate(self.captions)
            )
        return f"{self.marked} of {self.count} marked" if self.count else ""


def _box_places(size: float, group: int, width: float) -> list[float]:
    """Where a row's boxes start. A row holds whole groups, if there is room for one."""
    places: list[float] = []
    x = 0.0
    while not places or x + size <= width:
        places.append(x)
        x += size * (1 + _BOX_GAP + (_GROUP_GAP if group and len(places) % group == 0 else 0))
    return places[: len(places) // group * group] if 0 < group <= len(places) else places
