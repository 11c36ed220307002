"""How text looks on paper. The terminal and Markdown ignore styles."""

from typing import Literal, NamedTuple

Align = Literal["left", "center", "right"]
Face = Literal["regular", "bold", "display"]

BODY_FLOOR = 7.0
LABEL_FLOOR = 5.0
SHEET_FLOOR = 6.5  # on a full page, labels too stop here


class Style(NamedTuple):
    """A look for text. Vary a preset with `_replace`: `BODY._replace(align="center")`.

    `size` is in points on a roomy sheet. A poker card draws everything at 86%, a larger card
    larger, and a crowded page a little smaller, but text never goes under its `floor`, nor
    under SHEET_FLOOR on a sheet.
    """

    size: float = 9.0
    face: Face = "regular"
    gray: float = 0.0  # 0 is black, 1 is white
    align: Align = "left"
    caps: bool = False  # spaced capitals
    fit: bool = False  # shrink to stay on one line before wrapping

    @property
    def floor(self) -> float:
        """The least size: text that starts under the body's floor counts as a label."""
        return BODY_FLOOR if self.size >= BODY_FLOOR else LABEL_FLOOR


BODY = Style()
STRONG = Style(face="bold")
SMALL = Style(size=8.0)
ENTRY = Style(size=10.0)  # what a player would have written by hand
NOTE = Style(size=7.0, gray=0.33)
LABEL = Style(size=6.4, face="bold", gray=0.33, caps=True, fit=True)
HEADING = Style(size=11.5, face="display", caps=True, fit=True)
NUMBER = Style(size=20.0, face="display", align="center", fit=True)
TITLE = Style(size=28.0, face="display", fit=True)
