"""The bundled fonts, through the insides of reportlab's TTFont."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO

from sheets.package_files import package_file
from sheets.pdf.backend.file import PdfFile, PdfObject
from sheets.styles import Face

BUNDLED: dict[Face, str] = {
    "regular": "FiraSansCondensed-Regular.ttf",
    "bold": "FiraSansCondensed-SemiBold.ttf",
    "display": "FiraSansExtraCondensed-Bold.ttf",
}


class Font:
    """One font. A PDF embeds it in subsets of up to 256 letters, each under its own name."""

    def __init__(self, font: PdfObject) -> None:
        self._font = font
        self.metrics: PdfObject = font.face

    def has(self, letter: str) -> bool:
        return bool(self.metrics.charToGlyph.get(ord(letter)))

    def width(self, letter: str) -> float:
        """The letter's width at size 1."""
        return float(self.metrics.getCharWidth(ord(letter))) / 1000

    def ascii_subset(self, file: PdfFile) -> str:
        """The name of the first subset, in which ASCII letters keep their own codes."""
        return str(self._font.getSubsetInternalName(0, file.document))

    def encode(self, text: str, file: PdfFile) -> Iterator[tuple[str, bytes]]:
        """The text in runs, each the name of a subset and the letters' codes in it."""
        for subset, codes in self._font.splitString(text, file.document):
            yield self._font.getSubsetInternalName(subset, file.document), codes


def bundled_file(face: Face) -> bytes:
    return package_file("sheets.fonts", BUNDLED[face])


@contextmanager
def _hidden(module: str) -> Iterator[None]:
    """Meanwhile the module cannot be imported, unless it is loaded already."""
    sys.modules.setdefault(module, None)  # type: ignore[arg-type]
    try:
        yield
    finally:
        if sys.modules.get(module) is None:
            sys.modules.pop(module, None)


@cache
def bundled_font(face: Face) -> Font:
    # reportlab would load HarfBuzz for shaping of its own, which we never ask for.
    with _hidden("uharfbuzz"):
        from reportlab.pdfbase.ttfonts import TTFont

    file = BytesIO(bundled_file(face))
    file.name = BUNDLED[face]
    return Font(TTFont(face, file))
