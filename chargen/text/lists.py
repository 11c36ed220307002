"""Lists as people type them in a flag, a cell or a form field."""

import re
from collections.abc import Sequence

_CLOSING = {"(": ")", "[": "]", "{": "}"}
_BRACKET = re.compile(r"[()\[\]{}]")
_ONLY_NUMBERS = re.compile(r"[\d\s,+-]+")
_DIGITS_AND_COMMAS = re.compile(r"(?<!\d)\d++(?:,\d++)++")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}")  # India has 1,25,000
# 1,5 kg or 12,50, but not the end of one item and the start of the next: 1d6,2 or STR=3,2
_DECIMAL = re.compile(r"(?<![\w@:=+-])\d+,\d\d?(?!,?\d|d\d)")
# Where nothing but digits is typed, 100,200,300 is a list, and 12,500 and 100,000 are not.
_SURELY_ONE_NUMBER = re.compile(r"\d\d?,\d{3}|.*,0.*")


def split_list(text: str) -> list[str]:
    """The items on their own lines, or else between semicolons, or else between commas."""
    parts = text.split("\n")
    if len(parts) == 1:
        parts = split_at(";", text)
    if len(parts) == 1:
        parts = split_at(",", text)
    return [part.strip() for part in parts if part.strip()]


def typed_list(items: Sequence[str]) -> str:
    """Items on one line, for a person to change and `split_list` to read back."""
    text = "; ".join(items)
    # The closing mark keeps a lone item with a comma in it from being read as two.
    return f"{text};" if len(items) == 1 and len(split_at(",", text)) > 1 else text


def split_at(mark: str, text: str) -> list[str]:
    """Split at a comma or semicolon, wherever it is not inside brackets or a number."""
    if mark not in text:
        return [text]
    parts, start = [], 0
    for outside in _without_numbers(_without_brackets(text)).split(mark):
        parts.append(text[start : start + len(outside)])
        start += len(outside) + len(mark)
    return parts


def _without_brackets(text: str) -> str:
    """The text with each pair of brackets and what it holds blanked out. A stray one stays."""
    opened: list[re.Match[str]] = []
    outermost: list[tuple[int, int]] = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in _CLOSING:
            opened.append(bracket)
        elif opened and _CLOSING[opened[-1][0]] == bracket[0]:
            start = opened.pop().start()
            while outermost and outermost[-1][0] > start:
                outermost.pop()
            outermost.append((start, bracket.end()))
    letters = list(text)
    for start, end in outermost:
        letters[start:end] = "_" * (end - start)
    return "".join(letters)


def _without_numbers(text: str) -> str:
    """The text with the commas that belong to a number blanked out."""
    is_plain = _ONLY_NUMBERS.fullmatch(text)
    is_one_run = _DIGITS_AND_COMMAS.fullmatch(text.strip())

    def blanked(run: re.Match[str]) -> str:
        if _THOUSANDS.fullmatch(run[0]):
            is_number = not is_one_run or bool(_SURELY_ONE_NUMBER.fullmatch(run[0]))
        else:
            is_number = not is_plain and bool(_DECIMAL.match(text, run.start()))
        return run[0].replace(",", "_") if is_number else run[0]

    return _DIGITS_AND_COMMAS.sub(blanked, text)
