"""Sheets and cards as one PDF.

Blocks turn themselves into the boxes of `layout`, with text set by `type`. `pages` pours the boxes
onto paper, and `backend` writes the file.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from sheets.document import Card, PrintOptions, Sheet


class Rendered(NamedTuple):
    """A finished PDF, with warnings fit for users about letters that did not print well."""

    data: bytes
    pages: int
    warnings: list[str]


def render(
    sheets: Iterable[Sheet],
    cards: Iterable[Card],
    options: PrintOptions,
    *,
    title: str,
    attachment: bytes | None = None,
) -> Rendered:
    """Print the sheets and then the cards, taking each from its iterable only when it is needed.

    The same input gives the same bytes. Raises SheetError if the options cannot be met, or if
    there is nothing to print.
    """
    # Blocks import this package for its boxes, so reportlab must wait until now.
    from sheets.pdf.pages.printing import print_all

    return print_all(sheets, cards, options, title, attachment)
