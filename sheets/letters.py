"""Users' text made safe to show."""

import re
import unicodedata
from functools import lru_cache

_LINE_BREAKS = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
# Control codes, marks that reorder the text around them, and halves of surrogate pairs.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain_newlines(text: str) -> str:
    return _LINE_BREAKS.sub("\n", text)


def clean(text: str) -> str:
    """The text with accents composed, tabs as spaces, plain newlines and no other control code."""
    if text.isascii() and text.isprintable():
        return text
    text = _UNPRINTABLE.sub("", plain_newlines(text))
    return unicodedata.normalize("NFC", text.replace("\t", " "))


@lru_cache(maxsize=4096)
def is_invisible(letter: str) -> bool:
    """Whether it needs no glyph. Arabic's signs over numbers count as format codes, but show."""
    if unicodedata.category(letter) == "Cf":
        return unicodedata.bidirectional(letter) != "AN"
    return letter == "\n" or "VARIATION SELECTOR" in unicodedata.name(letter, "")


def one_line(text: str) -> str:
    """The cleaned text, with spaces for its line breaks."""
    return clean(text).replace("\n", " ")
