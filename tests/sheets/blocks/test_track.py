from sheets import (
    Sheet,
    Track,
)
from tests import pdf_checks as checks


def test_a_track_too_long_to_draw_gives_its_figures():
    data = checks.printed(Sheet("", [Track(10**9, 7)])).data
    assert checks.text_of(data) == "7 of 1000000000 marked"
