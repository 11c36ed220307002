"""The bundled fonts, and the fonts that stand in for letters they lack."""

import os
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path

from sheets.document import SheetError
from sheets.pdf.backend.file import PdfFile, literal_string
from sheets.pdf.backend.fonts import BUNDLED, Font, bundled_font, open_font

_WINDOWS_FONTS = Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")
SYSTEM_FONTS = (
    *(_WINDOWS_FONTS / name for name in ("arial.ttf", "msyh.ttc", "malgun.ttf", "seguisym.ttf")),
    Path("/System/Library/Fonts/Supplemental/Arial Unicode.ttf"),
    Path("/Library/Fonts/Arial Unicode.ttf"),
    Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"),
    Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"),
    Path("/usr/share/fonts/wenquanyi/wqy-microhei/wqy-microhei.ttc"),
    Path("/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf"),
)
_LETTERS_NAMED = 12


@cache
def _system_font(path: Path) -> Font | None:
    try:
        return open_font(path)
    except SheetError:
        return None


class Fonts:
    """The typefaces of one document, and what they could not print."""

    def __init__(self, file: PdfFile, extra: str | None) -> None:
        self.file = file
        self._extra = open_font(Path(extra)) if extra else None
        self._missing: set[str] = set()
        self._right_to_left: set[str] = set()
        self.faces = {face: Typeface(self, bundled_font(face)) for face in BUNDLED}

    def font_for(self, letter: str, preferred: Font) -> Font | None:
        """The first font that has the letter, or None for an invisible one that needs no glyph."""
        if _is_invisible(letter):
            return None
        if unicodedata.bidirectional(letter) in ("R", "AL"):
            self._right_to_left.add(letter)
        for font in self._candidates(preferred):
            if font and font.has(letter):
                return font
        self._missing.add(letter)
        return preferred

    def _candidates(self, preferred: Font) -> Iterator[Font | None]:
        yield preferred
        yield self._extra
        yield from map(_system_font, SYSTEM_FONTS)

    def warnings(self) -> list[str]:
        found = []
        if self._missing:
            found.append(
                f"No font has {_name_letters(self._missing)}, so the PDF shows boxes there. "
                "Give a TrueType font that has these letters with --font FILE."
            )
        if self._right_to_left:
            found.append(
                f"Right-to-left letters ({_name_letters(self._right_to_left)}) print in reverse "
                "order and unjoined. Write that text in Latin letters, or add it by hand."
            )
        return found


def _is_invisible(letter: str) -> bool:
    is_variation_selector = "\ufe00" <= letter <= "\ufe0f"
    return letter == "\n" or is_variation_selector or unicodedata.category(letter) == "Cf"


def _name_letters(letters: set[str]) -> str:
    named = [f"{letter} (U+{ord(letter):04X})" for letter in sorted(letters)[:_LETTERS_NAMED]]
    others = len(letters) - len(named)
    return ", ".join(named) + (f" and {others} more" if others else "")


class Typeface(dict[str, float]):
    """One weight of type with its stand-ins. It maps each letter to its width at size 1."""

    def __init__(self, fonts: Fonts, font: Font) -> None:
        self._fonts, self._font = fonts, font
        self._font_of: dict[str, Font | None] = {}
        self._ascii_subset = ""

    def __missing__(self, letter: str) -> float:
        font = self._font_of[letter] = self._fonts.font_for(letter, self._font)
        width = self[letter] = font.width(letter) if font else 0.0
        return width

    def measure(self, text: str) -> float:
        return sum(map(self.__getitem__, text))

    def runs(self, text: str) -> list[tuple[str, str]]:
        """The text as pairs of a PDF font name and a PDF string in that font's encoding."""
        file = self._fonts.file
        if text.isascii():
            if not self._ascii_subset:
                self._ascii_subset = self._font.ascii_subset(file)
            return [(self._ascii_subset, literal_string(text))]
        self.measure(text)
        return [
            (subset, f"<{codes.hex()}>")
            for font, letters in groupby(text, self._font_of.__getitem__)
            if font
            for subset, codes in font.encode("".join(letters), file)
        ]
