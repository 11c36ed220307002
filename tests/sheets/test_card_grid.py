import pytest

from sheets import PrintOptions, SheetError
from sheets.card_grid import card_grid
from tests import pdf_checks as checks
from tests.sheets import samples


@pytest.mark.parametrize(
    ("card", "on_letter", "on_a4"),
    [
        ("poker", 9, 9),
        ("bridge", 9, 9),
        ("tarot", 4, 4),
        ("3x5", 4, 4),
        ("4x6", 2, 2),
        ("a7", 4, 4),
        ("a6", 2, 2),
        ("70x110mm", 4, 4),
        ("8.5 x 5.5CM", 9, 10),
        ("10x7in", 1, 1),
    ],
)
def test_the_grid_fits_as_many_cards_as_the_paper_can(card, on_letter, on_a4):
    counts = [card_grid(PrintOptions(paper, card)).per_page for paper in ("letter", "a4")]
    assert counts == [on_letter, on_a4]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"card": "300x300mm"}, "does not fit Letter paper"),
        ({"card": "6x8in", "backs": "fold"}, "beside its back does not fit"),
        ({"card": "20x30mm"}, "too small to hold its text"),
        ({"card": "huge"}, "Unknown card size 'huge'.*70x110mm"),
        ({"paper": "legal"}, "Unknown paper"),
        ({"backs": "both"}, "Unknown card backs"),
        ({"back_offset": (50, 0)}, "at most 10 millimeters"),
        ({"back_offset": (float("nan"), 0)}, "at most 10 millimeters"),
    ],
)
def test_impossible_options_are_refused_with_the_reason(options, reason):
    with pytest.raises(SheetError, match=reason):
        checks.printed(samples.card(), **options)
