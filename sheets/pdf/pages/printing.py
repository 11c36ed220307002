"""One whole PDF, from the first sheet to the attachment."""

from collections.abc import Iterable

from sheets.card_grid import card_grid
from sheets.document import PAPERS, Card, PrintOptions, Sheet, SheetError
from sheets.pdf import Rendered
from sheets.pdf.marks import edition_of
from sheets.pdf.pages.card_pages import print_cards
from sheets.pdf.pages.press import Press
from sheets.pdf.pages.sheet_pages import print_sheets


def print_all(
    sheets: Iterable[Sheet],
    cards: Iterable[Card],
    options: PrintOptions,
    title: str,
    attachment: bytes | None,
) -> Rendered:
    grid = card_grid(options)
    press = Press(options, title, edition_of(attachment))
    print_sheets(press, sheets, PAPERS[options.paper])
    print_cards(press, cards, grid)
    if not press.file.page_count:
        raise SheetError("There is nothing to print.")
    if attachment is not None:
        press.file.attach(attachment)
    press.acroform.finish()
    data = press.file.finish(options.backs)
    return Rendered(data, press.file.page_count, press.fonts.warnings())
