"""Sheets and cards as one PDF. This package is the only importer of reportlab.

`layout` turns blocks into `boxes`, `flow` pours those into frames, `sheet_pages` and `card_pages`
put the frames on paper, and `file` writes the result.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from sheets.card_grid import card_grid
from sheets.document import PAPERS, Card, PrintOptions, Sheet, SheetError
from sheets.pdf.card_pages import print_cards
from sheets.pdf.press import Press
from sheets.pdf.sheet_pages import print_sheets

__all__ = ["Rendered", "render"]


@dataclass(frozen=True)
class Rendered:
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
    grid = card_grid(options)
    press = Press(options, title)
    print_sheets(press, sheets, PAPERS[options.paper])
    print_cards(press, cards, grid)
    if not press.file.page_count:
        raise SheetError("There is nothing to print.")
    if attachment is not None:
        press.file.attach(attachment)
    press.acroform.finish()
    data = press.file.finish(options.backs)
    return Rendered(data, press.file.page_count, press.fonts.warnings())
