"""The result of laying something out: marks on paper, and the form fields among them."""

from collections.abc import Iterable
from typing import NamedTuple

from sheets.forms.fields import Editable
from sheets.pdf.layout.paint import origin_at
from sheets.pdf.type.pen import Pen


class Widget(NamedTuple):
    """A form field. `ops` draw its value (or a box's cross) from its own top left corner."""

    x: float
    y: float
    width: float
    height: float
    editable: Editable
    value: str
    ops: str
    pen: Pen | None = None  # None for a tick box
    multiline: bool = False


class Drawing(NamedTuple):
    """PDF operators and form fields, measured from a top left corner."""

    ops: str
    widgets: tuple[Widget, ...] = ()


def compose(under: str, placed: Iterable[tuple[float, float, Drawing]]) -> Drawing:
    """Drawings, each moved right and down by its two numbers, over the operators `under`."""
    ops = [under]
    widgets: list[Widget] = []
    for x, y, (marks, fields) in placed:
        if marks:
            ops += (origin_at(x, y), marks, "Q\n") if x or y else (marks,)
        if fields:
            widgets += (one._replace(x=one.x + x, y=one.y + y) for one in fields)
    return Drawing("".join(ops), tuple(widgets))
