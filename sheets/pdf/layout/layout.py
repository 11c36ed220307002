"""What a block lays itself out with: text, fields and other blocks, all at one scale."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import TYPE_CHECKING, Protocol

from sheets.forms.fields import Editable
from sheets.forms.manifest import Kind
from sheets.letters import clean
from sheets.pdf.layout.boxes import Box
from sheets.pdf.layout.textboxes import Text
from sheets.pdf.type.pen import Pen
from sheets.styles import Style

if TYPE_CHECKING:  # these load reportlab, which blocks must not
    from sheets.pdf.backend.file import PdfFile
    from sheets.pdf.backend.gallery import Gallery
    from sheets.pdf.type.typefaces import Fonts

_CACHE_SIZE = 8192
# Text that shrinks to fit stops here, and wraps instead.
_LEAST_SHARE = 0.5


class Placeable(Protocol):
    """A block, or any other hashable value that can make a box of itself."""

    def lay_out(self, layout: Layout, width: float) -> Box: ...


class Layout:
    """Sets text at `scale` times its style's size, but never under its floor or `least_size`.

    `box(block, width)` lays out a block, and `text(text, style, width, editable)` wraps text. Both
    remember their recent results. `stamp(ops, width, height)` stores a drawing that may recur.
    `image(image, side)` draws a picture, whose parts are stored once.
    """

    def __init__(
        self,
        file: PdfFile,
        fonts: Fonts,
        gallery: Gallery,
        scale: float,
        least_size: float,
        fillable: bool,
    ) -> None:
        self.scale, self.stamp, self.image = scale, file.stamp, gallery.draw
        self._fonts, self._fillable = fonts, fillable
        self._least_size = least_size
        self._pens: dict[tuple[Style, float], Pen] = {}
        self.text = lru_cache(_CACHE_SIZE)(self.new_text)
        self.box = lru_cache(_CACHE_SIZE)(self._box)

    def floor(self, style: Style) -> float:
        """The least size at which the style is ever set here."""
        return max(style.floor, self._least_size)

    def pen(self, style: Style, share: float = 1.0) -> Pen:
        """The pen for a style, at `share` of its usual size."""
        pen = self._pens.get((style, share))
        if pen is None:
            size = max(round(style.size * self.scale * share, 1), self.floor(style))
            pen = self._pens[style, share] = Pen(self._fonts.faces[style.face], style, size)
        return pen

    def fitted_pen(self, text: str, style: Style, width: float) -> Pen:
        """The pen that keeps cleaned text on one line, as far as shrinking can."""
        pen = self.pen(style)
        needed = pen.width(text)
        if needed <= width:
            return pen
        # Shrinking in 25ths keeps the pens few. Counting 24.5 of them leaves a little slack, since
        # the size is then rounded to a tenth of a point, perhaps upward.
        share = max(math.floor(24.5 * width / needed) / 25, _LEAST_SHARE)
        pen = self.pen(style, share)
        if style.caps and any(pen.width(word) > width for word in text.split()):
            # Closing up the capitals, which are upper case already, may save a word from breaking.
            return self.pen(style._replace(caps=False), share)
        return pen

    def editable(self, key: str, label: str = "", kind: Kind = "text") -> Editable | None:
        """What makes text a form field; None if it has no key, or the PDF is flat."""
        if not (key and self._fillable):
            return None
        return Editable(key, label, kind, "\n" if kind == "list" else "")

    def new_text(
        self, text: str, style: Style, width: float, editable: Editable | None = None
    ) -> Text:
        """As `text`, without remembering the result."""
        text = clean(text.upper() if style.caps else text)
        pen = self.fitted_pen(text, style, width) if style.fit else self.pen(style)
        return Text(pen, pen.wrap(text, width), width, editable)

    def _box(self, block: Placeable, width: float) -> Box:
        return block.lay_out(self, width)
