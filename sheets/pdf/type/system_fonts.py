"""The fonts of this machine, in the order in which to try them, and what to get if none will do."""

import os
import sys
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from sheets.breaks import is_ideographic

_OWN_ON_WINDOWS = "Microsoft/Windows/Fonts"
_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
# These claim every letter, but show only its number or its script.
_PLACEHOLDERS = ("lastresort", "adobeblank", "adobenotdef")
# The names below are those of files, in lower case and without spaces, or else how they start.
# Plain sans serif faces match ours best. They are from Linux, macOS and Windows, in that order.
_BY_LANGUAGE = {
    "ja": "notosanscjk notosansjp ヒラギノ角ゴシックw3 yugothr meiryo msgothic",
    "ko": "notosanscjk notosanskr nanumgothic applesdgothicneo malgun",
    "zh": "notosanscjk notosanssc wqy pingfang hiraginosansgb stheiti msyh msjh simsun",
}
_FOR_MANY_SCRIPTS = (
    "dejavusans freesans droidsans geezapro arialhb kohinoor thonburi arialunicode "
    "segoeui nirmala leelawui ebrima arial tahoma notosanssymbols notoemoji seguisym seguiemj"
)
_ODD_STYLES = ("bold", "black", "light", "thin", "italic", "oblique", "mono", "serif", "condensed")
_EAST_ASIAN = ("CJK", "HANGUL", "HALFWIDTH")


def font_folders(platform: str = sys.platform) -> list[Path]:
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (Path's own raises if there is no home)
    if platform == "win32":
        local = Path(os.environ.get("LOCALAPPDATA") or home / "AppData/Local")
        return [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"), local / _OWN_ON_WINDOWS]
    if platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]
    own = os.environ.get("XDG_DATA_HOME") or home / ".local/share"
    listed = os.environ.get("XDG_DATA_DIRS", "").split(":")
    shares = dict.fromkeys([own, *filter(None, listed), "/usr/local/share", "/usr/share"])
    return [*(Path(share, "fonts") for share in shares), home / ".fonts"]


class SystemFonts:
    """Lists the font folders once, when it is first asked."""

    def __init__(self) -> None:
        self._names = cache(_list_fonts)
        self._ranked = cache(self._rank)

    def for_letter(self, letter: str, language: str) -> list[Path]:
        """Every font, the likeliest first. Any of them may lack the letter."""
        if unicodedata.category(letter) == "Co":  # private: each font means something else by it
            return []
        return self._ranked(script_name(letter), language)

    def _rank(self, script: str, language: str) -> list[Path]:
        if script == "CJK":
            liked = " ".join([_BY_LANGUAGE[language or "zh"], *_BY_LANGUAGE.values()]).split()
        else:
            liked = [f"notosans{script.lower()}", *_FOR_MANY_SCRIPTS.split()]
        names = self._names()

        def rank(path: Path) -> tuple[bool, int, int, Path]:
            name = names[path]
            place = next((n for n, start in enumerate(liked) if name.startswith(start)), len(liked))
            return any(style in name for style in _ODD_STYLES), place, len(name), path

        return sorted(names, key=rank)


def _list_fonts() -> dict[Path, str]:
    paths = (
        Path(parent, name)
        for folder in font_folders()
        for parent, _, names in os.walk(folder)
        for name in names
        if name.lower().endswith(_SUFFIXES)
    )
    names = {path: _plain_name(path) for path in paths}
    return {path: name for path, name in names.items() if not name.startswith(_PLACEHOLDERS)}


def _plain_name(path: Path) -> str:
    name = unicodedata.normalize("NFC", path.stem)  # macOS keeps accents apart
    return name.lower().replace(" ", "").removesuffix("-regular")


def script_name(letter: str) -> str:
    """As the Noto fonts are named: "Hebrew", "CJK", "Symbols"."""
    first_word = unicodedata.name(letter, "").replace("-", " ").partition(" ")[0]
    if unicodedata.category(letter) == "So":
        return "Emoji" if is_ideographic(letter) and letter > "\U0001f000" else "Symbols"
    if first_word in _EAST_ASIAN or is_ideographic(letter):
        return "CJK"
    is_of_a_script = unicodedata.category(letter)[0] in "LM" or unicodedata.digit(letter, -1) >= 0
    is_covered_by_noto_sans = first_word in ("LATIN", "GREEK", "CYRILLIC", "COMBINING", "MODIFIER")
    return first_word.title() if is_of_a_script and not is_covered_by_noto_sans else ""


def cure(letters: Iterable[str]) -> str:
    """Which fonts have the letters, and how to get them."""
    scripts = sorted({script_name(letter) for letter in letters})
    scripts = [script for script in scripts if script] or [""]
    fonts = ", ".join("Noto Emoji" if s == "Emoji" else f"Noto Sans {s}".strip() for s in scripts)
    advice = f"Install {fonts} (free at fonts.google.com/noto)"
    if sys.platform == "linux":
        special = {"CJK": "fonts-noto-cjk", "Emoji": "fonts-symbola"}
        packages = " ".join(sorted({special.get(script, "fonts-noto-core") for script in scripts}))
        advice += f"; on Debian or Ubuntu, run: sudo apt install {packages}"
    return f"{advice}. Or give a font that has these letters with --font FILE."
