"""The vocabulary in which a game describes a page, for the PDF, the terminal and Markdown alike.

Blocks are immutable and hashable, and a block that recurs is laid out once. They take lists or
tuples. Lengths are in points and scale with the text. Text wraps, and whatever overflows a page or
card continues on the next.

A block with a `key` is editable in a fillable PDF. The key is the value's dotted path in the save
file, with list places counted from 1: `name`, `stats.STR`, `spent.nerve`, `talents.2`. Give each
key to one block of a sheet or card, and none to a derived value.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from sheets.shapes import Shape
from sheets.styles import BODY, ENTRY, NUMBER, TITLE, Style

VerticalAlign = Literal["top", "baseline", "middle", "bottom"]


def freeze(owner: object, *names: str) -> None:
    """Turn the named sequences of a frozen dataclass into tuples, so that it can be hashed."""
    for name in names:
        object.__setattr__(owner, name, tuple(getattr(owner, name)))


@dataclass(frozen=True, slots=True)
class Title:
    """The name in large type. Text output leaves it out where it repeats the page's own title."""

    text: str
    key: str = ""
    style: Style = TITLE


@dataclass(frozen=True, slots=True)
class Heading:
    """A section's name over a rule, with a small note at the right.

    It stays with what follows it. As the first block of a `Column`, it is repeated where that
    column continues. Text output drops a heading that has nothing under it.
    """

    text: str
    note: str = ""


@dataclass(frozen=True, slots=True)
class Paragraph:
    """Read-only text, after an optional `lead` in bold: `Paragraph("+2", lead="Fort")`."""

    text: str
    style: Style = BODY
    lead: str = ""


@dataclass(frozen=True, slots=True)
class Field:
    """A labeled value, which may itself be a block such as a `Track`.

    `label_at` is "below" a writing line, as on a form; "above", with the `note` at its right;
    "beside", taking `label_width` or just the room it needs; or "hidden", when the label serves
    only as a tooltip and in text output. An empty editable value gets a line to write on.
    """

    label: str
    value: Cell = ""
    key: str = ""
    style: Style = BODY
    label_at: Literal["below", "above", "beside", "hidden"] = "below"
    label_width: float = 0.0
    note: str = ""


@dataclass(frozen=True, slots=True)
class Stat:
    """A large figure between a label and a note. In a `Row`, its box takes the row's height."""

    label: str
    value: str | int = ""
    key: str = ""
    note: str = ""
    boxed: bool = True
    style: Style = NUMBER


@dataclass(frozen=True, slots=True)
class Tag:
    """A word or two in a pill, such as a cost; `solid` is white on black, for a warning."""

    text: str
    solid: bool = False
    align: Literal["left", "right"] = "left"


@dataclass(frozen=True, slots=True)
class Track:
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


@dataclass(frozen=True, slots=True)
class Strip:
    """A shaded track across the width, such as a die's faces. `shades` run from 0 (black) to 1."""

    cells: Sequence[str]
    shades: Sequence[float]
    alt: str = ""

    def __post_init__(self) -> None:
        freeze(self, "cells", "shades")


@dataclass(frozen=True, slots=True)
class Bullets:
    """A read-only list."""

    items: Sequence[str]
    style: Style = BODY

    def __post_init__(self) -> None:
        freeze(self, "items")


@dataclass(frozen=True, slots=True)
class Lines:
    """Ruled lines holding free text (a str) or a list, one item a line; a form returns the same.

    `spare` empty lines follow, and with `stretch` as many more as fill the page or the row.
    `pitch` is the distance between rules. A list may run across several `columns`.
    """

    content: str | Sequence[str] = ""
    key: str = ""
    spare: int = 1
    stretch: bool = False
    style: Style = ENTRY
    pitch: float = 17.0
    columns: int = 1

    def __post_init__(self) -> None:
        if not isinstance(self.content, str):
            freeze(self, "content")


@dataclass(frozen=True, slots=True)
class Table:
    """Rows of text or blocks, under headers that are repeated on each page; `()` for no headers.

    `widths` are weights; without them the columns are sized to their text. `align` has a letter
    (l, c or r) for each column's header and plain cells, which are set in `style`. `padding` is
    the room above and below each row: 1 makes a dense table.
    """

    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    widths: Sequence[float] = ()
    align: str = ""
    style: Style = BODY
    look: Literal["striped", "ruled", "plain"] = "striped"
    padding: float = 2.0
    valign: VerticalAlign = "baseline"

    def __post_init__(self) -> None:
        freeze(self, "headers", "widths")
        object.__setattr__(self, "rows", tuple(map(tuple, self.rows)))


@dataclass(frozen=True, slots=True)
class Figure:
    """A drawing of `sheets.shapes`, centered, and reduced if need be. Text output says `alt`."""

    width: float
    height: float
    shapes: Sequence[Shape]
    alt: str

    def __post_init__(self) -> None:
        freeze(self, "shapes")


@dataclass(frozen=True, slots=True)
class Row:
    """Blocks side by side, sharing the width by the weights in `widths`, or equally.

    Text output puts short cells on one line, and others one after another.
    """

    blocks: Sequence[Block]
    widths: Sequence[float] = ()
    gap: float = 10.0
    valign: VerticalAlign = "top"

    def __post_init__(self) -> None:
        freeze(self, "blocks", "widths")


@dataclass(frozen=True, slots=True)
class Column:
    """Blocks one under another. Spare height goes to those that stretch."""

    blocks: Sequence[Block]
    gap: float = 3.0

    def __post_init__(self) -> None:
        freeze(self, "blocks")


@dataclass(frozen=True, slots=True)
class Rule:
    """A line across the width: gray if thinner than half a point, else black."""

    weight: float = 0.4


@dataclass(frozen=True, slots=True)
class Space:
    """Empty room. With `stretch`, it pushes what follows to the foot of the page."""

    height: float = 0.0
    stretch: bool = False


@dataclass(frozen=True, slots=True)
class OnPaper:
    """A block for the PDF only, such as a rules reminder. Text output shows `otherwise`."""

    block: Block
    otherwise: Block | None = None


@dataclass(frozen=True, slots=True)
class PageBreak:
    """Starts a new page or card. It belongs directly in a sheet's or card's `blocks`."""


Block: TypeAlias = (
    Title
    | Heading
    | Paragraph
    | Field
    | Stat
    | Tag
    | Track
    | Strip
    | Bullets
    | Lines
    | Table
    | Figure
    | Row
    | Column
    | Rule
    | Space
    | OnPaper
    | PageBreak
)
Cell: TypeAlias = str | int | Block
