"""Text, styles and lengths at one scale."""

import math
from functools import lru_cache

from sheets.letters import clean
from sheets.manifest import Kind
from sheets.pdf.drawing import Editable
from sheets.pdf.file import PdfFile
from sheets.pdf.pen import Pen
from sheets.pdf.textboxes import Text
from sheets.pdf.typefaces import Fonts
from sheets.styles import Style

CACHE_SIZE = 8192
# Text that shrinks to fit stops here, and wraps instead.
_LEAST_SHARE = 0.5


class Typesetter:
    """Sets text at `scale` times its style's size, but never under the style's floor.

    `text(text, style, width, editable)` remembers its recent results.
    """

    def __init__(self, file: PdfFile, fonts: Fonts, scale: float, fillable: bool) -> None:
        self.file, self.scale = file, scale
        self._fonts, self._fillable = fonts, fillable
        self._pens: dict[tuple[Style, float], Pen] = {}
        self.text = lru_cache(CACHE_SIZE)(self._text)

    def pen(self, style: Style, share: float = 1.0) -> Pen:
        pen = self._pens.get((style, share))
        if pen is None:
            size = max(round(style.size * self.scale * share, 1), style.floor)
            pen = self._pens[style, share] = Pen(self._fonts.faces[style.face], style, size)
        return pen

    def fitted_pen(self, text: str, style: Style, width: float) -> Pen:
        """The pen that keeps cleaned text on one line, as far as shrinking can."""
        pen = self.pen(style)
        needed = pen.width(text)
        if needed <= width:
            return pen
        # Steps of a twenty-fifth keep the pens few; the margin covers rounding of the size.
        return self.pen(style, max(math.floor(24.5 * width / needed) / 25, _LEAST_SHARE))

    def editable(self, key: str, label: str = "", kind: Kind = "text") -> Editable | None:
        if not (key and self._fillable):
            return None
        return Editable(key, label, kind, "\n" if kind == "list" else "")

    def _text(
        self, text: str, style: Style, width: float, editable: Editable | None = None
    ) -> Text:
        text = clean(text.upper() if style.caps else text)
        pen = self.fitted_pen(text, style, width) if style.fit else self.pen(style)
        return Text(pen, pen.wrap(text, width), width, editable)
