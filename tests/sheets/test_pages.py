import random
import re

import pymupdf
import pytest
from PIL import ImageChops, ImageFilter

from sheets import (
    Bullets,
    Column,
    Field,
    Figure,
    Heading,
    Lines,
    PageBreak,
    Paragraph,
    PrintOptions,
    Row,
    Sheet,
    SheetError,
    Stat,
    Table,
    Tag,
    Track,
)
from sheets.pdf import render
from tests import pdf_checks as checks
from tests.sheets import samples


@pytest.mark.parametrize(("paper", "size"), [("letter", (612, 792)), ("a4", (595.28, 841.89))])
def test_a_sheet_is_one_small_page_with_clear_margins(paper, size):
    result = checks.printed(samples.sheet(), paper=paper)
    [(page_size, _)] = checks.assert_well_set(result.data)
    assert page_size == pytest.approx(size, abs=0.01)
    assert (result.pages, result.warnings) == (1, [])
    assert len(result.data) < 100_000
    for engine in checks.ENGINES:
        image = checks.picture(result.data, engine=engine)
        left, top, right, bottom = (side / 2 for side in ImageChops.invert(image).getbbox())
        assert min(left, top, size[0] - right, size[1] - bottom) >= checks.QUARTER_INCH
        assert bottom > size[1] - 50, "the ruled lines stretch to fill the page"
        assert checks.ink(image, (0, 0, *size)) < image.width * image.height * 0.05


def test_both_engines_draw_the_same_page():
    data = checks.printed(samples.sheet()).data
    first, second = (
        checks.picture(data, engine=engine).filter(ImageFilter.GaussianBlur(4))
        for engine in checks.ENGINES
    )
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
    checks.printed(samples.sheet("Something else: Дмитрий"))
    assert print_it() == first


def test_units_are_taken_one_at_a_time():
    taken = []

    def sheets():
        for height in (10, 5000, 10):
            taken.append(height)
            yield Sheet("Mural", [Figure(100, height, [], "art")])

    with pytest.raises(SheetError, match="Mural is taller than a page"):
        render(sheets(), [], PrintOptions(), title="")
    assert taken == [10, 5000]


def test_nothing_to_print_is_refused():
    with pytest.raises(SheetError, match="nothing to print"):
        checks.printed()


def test_a_page_tightens_to_the_floor_before_it_continues():
    def print_lines(count):
        result = checks.printed(Sheet("Log", [Paragraph("entry\n" * count + "end")]))
        return result.pages, checks.smallest_size(result.data, "entry")

    assert print_lines(60) == (1, 9)
    pages, size = print_lines(82)
    assert (pages, size) == (1, 7)
    assert print_lines(90) == (2, 9)


def test_a_page_break_starts_a_named_page():
    sheet = Sheet("Ada", [Paragraph("one"), PageBreak(), Paragraph("two")], "Game", "Hero")
    assert checks.page_texts(checks.printed(sheet).data) == [
        "GAME HERO one",
        "GAME Ada · page 2 of 2 two",
    ]


def test_a_long_table_repeats_its_heading_and_headers():
    table = Table(["Skill", "Total"], [[f"skill{n}x", n] for n in range(150)])
    pages = checks.page_texts(checks.printed(Sheet("Ada", [Heading("Talents"), table])).data)
    assert len(pages) > 1
    assert all("TALENTS SKILL TOTAL skill" in page for page in pages)
    assert re.findall(r"skill(\d+)x", " ".join(pages)) == [str(n) for n in range(150)]


@pytest.mark.parametrize("fillable", [False, True])
def test_a_long_name_list_and_note_stay_visible_in_their_columns(fillable):
    gear = [f"item{n}x" for n in range(400)]
    sheet = samples.sheet("Q" * 300, gear, " ".join(f"w{n}z" for n in range(2000)))
    data = checks.printed(sheet, fillable=fillable).data
    pages, texts = checks.assert_well_set(data, margin=28), checks.page_texts(data)
    assert texts[0].count("Q") == 300
    assert re.findall(r"item\d+x", " ".join(texts)) == gear
    assert re.findall(r"w(\d+)z", " ".join(texts)) == [str(n) for n in range(2000)]
    later = [glyph for _, glyphs in pages[1:] for glyph in glyphs]
    assert all(glyph.right < 306 for glyph in later if glyph.letter == "x")
    assert all(glyph.left > 306 and glyph.size >= 7 for glyph in later if glyph.letter == "z")


def test_a_track_too_long_to_draw_gives_its_figures():
    data = checks.printed(Sheet("", [Track(10**9, 7)])).data
    assert checks.text_of(data) == "7 of 1000000000 marked"


def random_block(rng, words, depth=0):
    def text():
        count = rng.choice([1, 1, 3, 12, 150])
        words.append(count)
        return " ".join("@" + "m" * rng.choice([0, 3, 3, 8, 45]) for _ in range(count))

    def several(make):
        return [make() for _ in range(rng.randint(1, 3))]

    def inner():
        return random_block(rng, words, depth + 1)

    place = rng.choice(["below", "above", "beside"])
    leaves = [
        lambda: Paragraph(text(), lead=text()),
        lambda: Heading("Head", "a note " * rng.choice([1, 9])),
        lambda: Field("Label", text(), label_at=place),
        lambda: Stat("Stat", 12, note=text()),
        lambda: Tag(text()),
        lambda: Bullets(several(text)),
        lambda: Lines(several(text), stretch=True, columns=rng.randint(1, 2)),
        lambda: Lines(text(), stretch=True),
        lambda: Track(rng.randint(0, 120)),
    ]
    containers = [
        lambda: Row(several(inner), valign=rng.choice(["top", "baseline", "middle", "bottom"])),
        lambda: Column(several(inner)),
        lambda: Table(["A", "B"], several(lambda: [text(), inner()])),
    ]
    return rng.choice(leaves + containers * 3 * (depth < 2))()


@pytest.mark.parametrize("seed", range(8))
def test_any_nesting_of_blocks_prints_every_word_clear_of_the_others(seed):
    rng, words = random.Random(seed), []
    sheet = Sheet("Ada", [random_block(rng, words) for _ in range(4)])
    pages = checks.assert_well_set(checks.printed(sheet).data, margin=28)
    assert sum(glyph.letter == "@" for _, glyphs in pages for glyph in glyphs) == sum(words)
