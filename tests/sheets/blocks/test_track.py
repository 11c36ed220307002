from itertools import groupby

import pymupdf
import pytest

from sheets import (
    Row,
    Sheet,
    Space,
    Track,
)
from tests import pdf_checks as checks


def test_a_track_too_long_to_draw_gives_its_figures():
    data = checks.printed(Sheet("", [Track(10**9, 7)])).data
    assert checks.text_of(data) == "7 of 1000000000 marked"


def rows_of(track, width):
    """The boxes of a track that is given `width` points, row by row, as a form has them."""
    sheet = Sheet("", [Row([track, Space()], [width, 540 - width], gap=0)])
    page = pymupdf.open(stream=checks.printed(sheet, fillable=True).data)[0]
    boxes = [widget.rect for widget in page.widgets()]
    return [list(row) for _, row in groupby(boxes, lambda box: box.y0)]


@pytest.mark.parametrize(
    ("count", "width", "expected"),
    [
        (12, 200, [12]),
        (17, 170, [15, 2]),
        (23, 140, [10, 10, 3]),
        (22, 140, [10, 12]),
        (16, 170, [16]),
        (11, 55, [5, 6]),
        (6, 30, [3, 3]),
        (16, 95, [5, 5, 6]),
        (3, 20, [3]),
    ],
)
def test_rows_break_in_fives(count, width, expected):
    assert [len(row) for row in rows_of(Track(count, key="harm"), width)] == expected


@pytest.mark.parametrize("width", [25, 45, 70, 106, 160])
def test_no_box_is_alone_lost_or_outside_its_room(width):
    for count in (2, 6, 11, 16, 21, 31, 61):
        rows = rows_of(Track(count, key="harm"), width)
        assert sum(map(len, rows)) == count
        assert min(map(len, rows)) > 1
        assert max(row[-1].x1 for row in rows) <= 36 + width + 0.01


def test_a_box_that_cannot_shrink_to_join_the_row_above_is_sent_five_more():
    assert [len(row) for row in rows_of(Track(16, key="harm", size=5), 95)] == [10, 6]


def test_captioned_boxes_share_their_rows_evenly():
    track = Track(4, key="state", captions=["Shaken"] * 4)
    assert [len(row) for row in rows_of(track, 140)] == [2, 2]
