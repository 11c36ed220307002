"""Whose each page of a PDF is.

A page says so in its mark. The first release wrote no marks, so its pages are known by how they
were drawn and by their bookmarks. The patterns here describe that release, and must not change.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sheets.pdf.backend.reader import RawPage, RawPdf
from sheets.pdf.marks import Area, Region, id_by_title
from sheets.pdf.rewrite.operators import layers, printed_lines

UNKNOWN = ""  # the id of an unmarked sheet or card that has lost its bookmark

_SHEET = re.compile(rb".*\nq 1 0 0 1 36.00 -30.00 cm\n")
_CUT_GUIDES = re.compile(rb".*\n0.65 G 0.25 w (.*)S\n(q \[3 3\] 0 d)?")
_GUIDE = re.compile(rb"(\S+) (\S+) m (\S+) (\S+) l")
_LATER_PAGE = re.compile(rb" page (\d+) of \d+$")
_LATER_CARD = re.compile(rb"(\d+) of \d+")
_HEAD_HEIGHT = 32  # a continuation card has "2 of 3" this near its top


def regions_by_page(pdf: RawPdf) -> list[Sequence[Region]]:
    """A page that somebody added has none."""
    unmarked = {
        index: found.ours
        for index, page in enumerate(pdf.pages)
        if page.mark is None and (found := layers(page))
    }
    titles = defaultdict(list)
    for index, title in pdf.bookmarks() if unmarked else ():
        titles[index].append(title)
    regions: list[Sequence[Region]] = []
    last_id = None
    for index, page in enumerate(pdf.pages):
        if index in unmarked:
            ids = map(id_by_title, titles[index])
            regions.append(list(_inferred(page, unmarked[index], ids, last_id)))
            last_id = regions[-1][-1].id if regions[-1] else last_id
        else:
            regions.append(page.mark.regions if page.mark else ())
    return regions


def _inferred(
    page: RawPage, ops: bytes, ids: Iterator[str], last_id: str | None
) -> Iterator[Region]:
    if _SHEET.match(ops):
        running_head = printed_lines(ops)[:2]
        later = [found for line in running_head if (found := _LATER_PAGE.search(line.text))]
        parts = [(later[0][1].decode() if later else "1", page.area)]
    elif guides := _CUT_GUIDES.match(ops):
        parts = list(_cards(ops, page.area.top, guides[1], is_folded=bool(guides[2])))
    else:
        # Card backs, or the empty back of a sheet: ours, but with no place to carry a note to.
        parts = [] if last_id is None else [("back", page.area)]
    for part, area in parts:
        if part == "1" or last_id is None:
            last_id = next(ids, UNKNOWN)
        yield Region(last_id, part, area)


def _cards(ops: bytes, height: float, guides: bytes, is_folded: bool) -> Iterator[tuple[str, Area]]:
    """The part and the area of each front. They lie between the guides, in reading order."""
    ends = [[float(number) for number in guide] for guide in _GUIDE.findall(guides)]
    columns = [x for x, _, other_x, _ in ends if x == other_x]
    rows = [height + y for _, y, _, other_y in ends if y == other_y]
    lines = printed_lines(ops)
    for top, bottom in pairwise(rows):
        for left, right in pairwise(columns):
            area = Area(left, bottom, (left + right) / 2 if is_folded else right, top)
            inside = [n for n in lines if left < n.x < area.right and bottom < n.y < top]
            head = (line.text for line in inside if line.y > top - _HEAD_HEIGHT)
            later = next(filter(None, map(_LATER_CARD.fullmatch, head)), None)
            if inside:
                yield (later[1].decode() if later else "1"), area
