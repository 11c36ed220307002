"""Full-page sheets, under their running head."""

from collections.abc import Iterable
from functools import partial

from sheets.document import Sheet, SheetError
from sheets.letters import one_line
from sheets.pdf.layout import paint
from sheets.pdf.layout.drawing import compose
from sheets.pdf.layout.layout import Layout
from sheets.pdf.marks import Area, Region, id_by_title
from sheets.pdf.pages.flow import Flow, NoRoomError
from sheets.pdf.pages.press import Press
from sheets.styles import SHEET_FLOOR, Style

_MARGIN, _TOP_MARGIN = 36.0, 30.0
_HEAD_HEIGHT = 20.0
_BLOCK_GAP = 10.0
_BANNER = Style(size=7.5, face="bold", caps=True)
_CORNER = _BANNER._replace(gray=0.33, align="right")
_CONTINUED = _CORNER._replace(caps=False, size=8.0)


def print_sheets(press: Press, sheets: Iterable[Sheet], paper: tuple[float, float]) -> None:
    width, room = paper[0] - 2 * _MARGIN, paper[1] - 2 * _TOP_MARGIN - _HEAD_HEIGHT
    flow = Flow(partial(press.layout_at, least_size=SHEET_FLOOR), 1.0, width, _BLOCK_GAP)
    whole_page = Area(0, 0, round(paper[0], 2), round(paper[1], 2))
    for sheet in sheets:
        try:
            pages = flow.pour(sheet.blocks, room, room)
        except NoRoomError:
            raise SheetError(f"Part of {one_line(sheet.title)} is taller than a page.") from None
        press.file.bookmark(sheet.title or sheet.corner)
        form = press.form_for(sheet)
        sheet_id = sheet.id or id_by_title(sheet.title)
        for number, page in enumerate(pages, 1):
            head = _running_head(flow.roomiest, sheet, number, len(pages), width)
            drawing = compose(head, [(0, _HEAD_HEIGHT, page)])
            region = Region(sheet_id, str(number), whole_page)
            press.add_page(paper, [(_MARGIN, _TOP_MARGIN, drawing, form)], [region])
        if press.two_sided and len(pages) % 2:
            press.add_page(paper, [], [Region(sheet_id, "back", whole_page)])


def _running_head(layout: Layout, sheet: Sheet, number: int, count: int, width: float) -> str:
    left = layout.pen(_BANNER)
    banner = left.shorten(one_line(sheet.banner.upper()), width * 0.6)
    room = width - left.width(banner) - 12
    if number == 1:
        right = layout.pen(_CORNER)
        corner = right.shorten(one_line(sheet.corner.upper()), room)
    else:
        right, place = layout.pen(_CONTINUED), f" · page {number} of {count}"
        corner = right.shorten(one_line(sheet.title), room - right.width(place)) + place
    return left.draw(banner, 0, 7) + right.draw(corner, width, 7) + paint.rule(width, 12.5, 2.2)
