import pytest

from sheets import Row, Sheet, Space, Table, Tally
from sheets.forms.reading import read_pdf
from sheets.text import to_text
from tests import pdf_checks as checks

AMMUNITION = Table(["Weapon", "Shots"], [["Pistol", Tally("", 15, "shots", boxed=False)]])
SHEET = Sheet(
    "Ada",
    [
        Row([Tally("XP", 800, "xp", "next 1,600"), Space()], [1, 8]),
        AMMUNITION,
        Tally("Money", "", "money", boxed=False),
    ],
    saved="x",
)


@pytest.mark.parametrize("boxed", [True, False])
@pytest.mark.parametrize("value", ["7", "12,500", "40 crowns and a bent penny"])
def test_a_tally_leaves_clear_paper_for_a_pencil(value, boxed):
    sheet = Sheet("", [Row([Tally("", value, boxed=boxed), Space()], [70, 470], gap=0)])
    data = checks.printed(sheet).data
    _, glyphs = checks.glyphs_of(data, value)
    top, right = min(glyph.top for glyph in glyphs), max(glyph.right for glyph in glyphs)
    room = (40, top - 14, 102, top - 1) if boxed else (right + 1, top, right + 26, top + 7)
    assert room[2] <= 36 + 70
    assert checks.ink(checks.picture(data), room) == 0


def test_a_tally_with_a_key_is_a_form_field():
    typed = {"xp": "950", "shots": "9", "money": "$40"}
    data = checks.printed(SHEET, fillable=True).data
    checks.assert_sheets_well_set(data)
    assert read_pdf(checks.fill_form(data, typed)).forms[0].changes == typed


def test_a_tally_reads_as_its_value_in_text():
    assert to_text(SHEET).splitlines()[2:] == [
        "XP: 800 (next 1,600)",
        "",
        "Weapon  Shots",
        "------  -----",
        "Pistol  15",
    ]
