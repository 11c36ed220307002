"""Fit text to a terminal's columns, where some letters are two columns wide."""

from functools import lru_cache

import wcwidth

from chargen.text.console import visible

_HANGING = 2


@lru_cache(maxsize=4096)  # a menu wraps the same lines at every key
def wrapped(text: str, columns: int, hanging: int | None = None) -> tuple[str, ...]:
    """The rows that text takes, with nothing cut. A line's later rows are indented by `hanging`.

    By default they hang only under a line that is indented itself.
    """
    rows: list[str] = []
    for line in visible(text).expandtabs().splitlines():
        margin = len(line) - len(line.lstrip())
        usual = margin + _HANGING if margin else 0
        indent = " " * min(usual if hanging is None else hanging, columns // 2)
        fits = wcwidth.width(line) <= columns
        rows += [line.rstrip()] if fits else wcwidth.wrap(line, columns, subsequent_indent=indent)
    return tuple(rows)
