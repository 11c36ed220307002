"""TrueType fonts, through the insides of reportlab's TTFont."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from io import BytesIO
from pathlib import Path

from reportlab.pdfbase.ttfonts import TTFont

from sheets.document import SheetError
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
    return files("sheets.fonts").joinpath(BUNDLED[face]).read_bytes()


@cache
def bundled_font(face: Face) -> Font:
    file = BytesIO(bundled_file(face))
    file.name = BUNDLED[face]
    return Font(TTFont(face, file))


def open_font(path: Path) -> Font:
    """Raises SheetError if the file cannot be read, or is no font that a PDF can embed."""
    try:
        with path.open("rb") as file:
            font: PdfObject = TTFont(str(path), file)
        font.face.makeSubset([ord(" ")])  # so that damage shows now, not as the PDF is finished
    except OSError as error:
        raise SheetError(f"Cannot read the font {path}: {error.strerror}.") from error
    except Exception as error:  # a damaged font fails in reportlab's parser in many ways
        raise SheetError(
            f"Cannot use the font {path}. It must be a TrueType font (.ttf or .ttc) that allows "
            "embedding; fonts with PostScript outlines, as most .otf files have, do not work."
        ) from error
    # The PDF names a font by its PostScript name, which this one may share with a bundled font.
    font.face.subfontNameX += b"-Extra"
    return Font(font)
