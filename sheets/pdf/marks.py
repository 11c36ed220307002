"""The mark that every page carries, so that a rewrite can tell our work from other people's.

It is JSON in the page's private data, which stays when a program redraws the page, and again in a
comment after the page's operators, which stays when a merge copies nothing else:

    [LENGTH, CHECKSUM, [[ID, PART, LEFT, BOTTOM, RIGHT, TOP], ...], EDITION]

The first two describe the page's drawing operators as we wrote them. Then come its regions, and a
checksum of the data that was attached to its file, or 0, which tells apart the parts of a merge.
PDFs in players' hands hold this format: only add to its end.
"""

import json
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

COMMENT = b"%chargen "
_TITLED = "titled "


class Area(NamedTuple):
    """A rectangle in points from the bottom left corner of the page, as PDF measures."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def size(self) -> tuple[int, int]:
        return round(self.right - self.left), round(self.top - self.bottom)

    def meets(self, other: "Area") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.bottom <= other.top and other.bottom <= self.top

    def inset(self, margin: float) -> "Area":
        """The area without a margin all round; at the least, its center."""
        x = min(margin, (self.right - self.left) / 2)
        y = min(margin, (self.top - self.bottom) / 2)
        return Area(self.left + x, self.bottom + y, self.right - x, self.top - y)


class Region(NamedTuple):
    """One page of a sheet, or one face of a card. `part` says which: "1", "2", "back 1"."""

    id: str
    part: str
    area: Area


class PageMark(NamedTuple):
    length: int
    checksum: int
    regions: Sequence[Region]
    edition: int


def edition_of(attachment: bytes | None) -> int:
    return crc32(attachment or b"")


def mark_text(ops: bytes, regions: Sequence[Region], edition: int) -> str:
    listed = [(region.id, region.part, *region.area) for region in regions]
    return json.dumps([len(ops), crc32(ops), listed, edition], separators=(",", ":"))


def read_mark(text: str) -> PageMark | None:
    """None for anything that `mark_text` did not write."""
    try:
        length, checksum, listed, edition, *_ = json.loads(text)
        regions = [Region(str(r[0]), str(r[1]), Area(*map(float, r[2:6]))) for r in listed]
        return PageMark(int(length), int(checksum), regions, int(edition))
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        return None


def id_by_title(title: str) -> str:
    """What stands for the id of a sheet or card that has none, or is from before marks."""
    return f"{_TITLED}{title}"


def is_by_title(unit_id: str) -> bool:
    return unit_id.startswith(_TITLED)
