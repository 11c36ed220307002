import pymupdf
import pytest
from PIL import ImageChops, ImageFilter

from tests import pdf_checks as checks
from tests.sheets import samples


def test_both_engines_draw_the_same_page():
    data = checks.printed(samples.sheet()).data
    first, second = (
        checks.picture(data, engine=engine).filter(ImageFilter.GaussianBlur(4))
        for engine in checks.ENGINES
    )
    assert first.getextrema()[0] < 100, "there is ink to compare"
    assert ImageChops.difference(first, second).getextrema()[1] < 64


def test_the_file_has_bookmarks_embedded_fonts_and_no_print_scaling():
    units = samples.sheet("Zoë"), samples.sheet("Ada"), samples.card("Дмитрий", 7)
    document = pymupdf.open(stream=checks.printed(*units, attachment=b"[1]").data)
    assert document.get_toc() == [[1, "Zoë", 1], [1, "Ada", 2], [1, "#7 Дмитрий", 3]]
    assert document.embfile_get("characters.json") == b"[1]"
    assert (
        document.xref_get_key(document.pdf_catalog(), "ViewerPreferences/PrintScaling")[1]
        == "/None"
    )
    assert {font[1] for page in document for font in page.get_fonts()} == {"ttf"}
    assert document.metadata["title"] == "Test"
    assert not document.is_repaired


@pytest.mark.parametrize("fillable", [False, True])
def test_the_same_input_gives_the_same_bytes(fillable):
    def print_it():
        return checks.printed(samples.sheet("Αλέξης"), samples.card(), fillable=fillable).data

    first = print_it()
    assert "Αλέξης" in checks.text_of(first)
    checks.printed(samples.sheet("Something else: Дмитрий"))
    assert print_it() == first
