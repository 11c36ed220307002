import unicodedata
from importlib.resources import files

import pymupdf
import pytest

from sheets import Paragraph, Sheet, SheetError
from sheets.pdf.type import typefaces
from tests import pdf_checks as checks
from tests.sheets import samples

NAMES = ["Kaźmierz Dvořák", "Nguyễn Thị Hạnh", "Дмитрий", "Αλέξης", 'Tom & "Jo" (100%) <b> \\ #1']


@pytest.fixture(autouse=True)
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(typefaces, "SYSTEM_FONTS", ())


@pytest.fixture(scope="module")
def cjk_font(tmp_path_factory):
    path = tmp_path_factory.mktemp("fonts") / "cjk.ttf"
    path.write_bytes(pymupdf.Font("cjk").buffer)
    return path


def say(text, **options):
    return checks.printed(Sheet("", [Paragraph(text)]), **options)


@pytest.mark.parametrize("fillable", [False, True])
def test_names_print_exactly_on_sheet_and_card(fillable):
    units = [make(name) for make in (samples.sheet, samples.card) for name in NAMES]
    result = checks.printed(*units, fillable=fillable)
    assert result.warnings == []
    *sheets, cards = checks.page_texts(result.data)
    by_pdfium = ["".join(g.letter for g in page) for _, page in checks.assert_well_set(result.data)]
    for number, name in enumerate(NAMES):
        assert name in sheets[number]
        assert name in cards
        assert name.replace(" ", "") in by_pdfium[number]


def test_separate_accents_are_composed():
    assert checks.text_of(say(unicodedata.normalize("NFD", "Nguyễn")).data) == "Nguyễn"


def test_more_letters_than_one_subset_holds():
    letters = " ".join(
        map(chr, [*range(0x100, 0x17F), *range(0x400, 0x460), *range(0x1EA0, 0x1EFA)])
    )
    assert checks.text_of(say(letters).data) == letters


def test_tabs_newlines_and_control_codes_print_no_boxes():
    result = say("a\tb\r\nc\x00\x1b\u200d\ufe0f\ud800d")
    assert pymupdf.open(stream=result.data)[0].get_text() == "a b\ncd\n"
    assert result.warnings == []


def test_missing_letters_are_named_with_the_cure():
    [warning] = say("Li 李明").warnings
    for words in ("李 (U+674E)", "明 (U+660E)", "--font"):
        assert words in warning


def test_a_given_font_supplies_only_the_missing_letters(cjk_font):
    result = say("Li 李明 Zoë", font=str(cjk_font))
    assert result.warnings == []
    [line] = pymupdf.open(stream=result.data)[0].get_text("dict")["blocks"][0]["lines"]
    runs = [(span["text"].strip(), "Fira" in span["font"]) for span in line["spans"]]
    assert runs == [("Li", True), ("李明", False), ("Zoë", True)]


def test_a_system_font_stands_in_and_absent_ones_are_passed_over(cjk_font, monkeypatch):
    monkeypatch.setattr(typefaces, "SYSTEM_FONTS", (cjk_font.with_name("absent.ttf"), cjk_font))
    result = checks.printed(samples.card("李明" * 30), fillable=True)
    assert result.warnings == []
    assert checks.text_of(result.data).count("李") == 30
    checks.assert_cards_well_set(result.data)


def test_right_to_left_text_draws_a_warning():
    assert any("Right-to-left" in warning and "ש" in warning for warning in say("שלום").warnings)


def test_a_bad_font_file_is_refused_by_name(tmp_path):
    whole = files("sheets.fonts").joinpath("FiraSansCondensed-Regular.ttf").read_bytes()
    for content in (b"", b"OTTO" + bytes(100), whole[:2000]):
        (tmp_path / "bad.ttf").write_bytes(content)
        with pytest.raises(SheetError, match=r"bad\.ttf.*TrueType"):
            say("a", font=str(tmp_path / "bad.ttf"))
    with pytest.raises(SheetError, match=r"Cannot read the font .*absent\.ttf"):
        say("a", font=str(tmp_path / "absent.ttf"))
