"""Other scripts on the page, as two renderers and three readers of text find them."""

from io import BytesIO

import pymupdf
import pypdfium2
import pytest
import uharfbuzz as hb
from PIL import Image, ImageChops, ImageFilter, ImageOps
from pypdf import PdfReader

from sheets import Field, Paragraph, Sheet, Style
from sheets.letters import clean
from tests import pdf_checks as checks
from tests.scripts import ALL_FONTS, CHINESE, FONTS, SENTENCES, WORDS
from tests.sheets import samples

LEFT, RIGHT = 36, 576  # the margins of a sheet
SIZE = 40


def printed(*blocks, **options):
    result = checks.printed(Sheet("", blocks), font=ALL_FONTS, **options)
    assert result.warnings == []
    return result.data


def lines_of(data):
    """Each line's letters from left to right, each with the place where it starts."""
    lines = {}
    for span in pymupdf.open(stream=checks.flattened(data))[0].get_texttrace():
        for letter, _, (x, y), _ in span["chars"]:
            lines.setdefault(round(y), []).append((x, chr(letter)))
    return [lines[y] for y in sorted(lines)]


def seen(data):
    return ["".join(letter for _, letter in line) for line in lines_of(data)]


class SvgPath(list):
    def __getattr__(self, step):
        command = {"moveTo": "M", "lineTo": "L", "qCurveTo": "Q", "curveTo": "C", "closePath": "Z"}
        return lambda *points: self.extend([command[step], *(f"{x} {y}" for x, y in points)])


def as_harfbuzz_sets_it(word, path):
    """A picture made from HarfBuzz's glyphs and positions, by way of SVG."""
    font, buffer = hb.Font(hb.Face(hb.Blob.from_file_path(path))), hb.Buffer()
    buffer.add_str(word)
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    x, paths, scale = 0, [], SIZE / font.face.upem
    for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        font.draw_glyph_with_pen(info.codepoint, outline := SvgPath())
        place = f"translate({x + at.x_offset} {at.y_offset})"
        paths.append(f'<path transform="{place}" d="{" ".join(outline)}"/>')
        x += at.x_advance
    svg = f"""<svg xmlns="http://www.w3.org/2000/svg" width="300" height="120">
        <g transform="matrix({scale} 0 0 {-scale} 20 70)">{"".join(paths)}</g></svg>"""
    page = pymupdf.open(stream=svg.encode(), filetype="svg")[0]
    pixels = page.get_pixmap(dpi=144, colorspace="gray")
    return Image.frombytes("L", (pixels.width, pixels.height), pixels.samples)


def inked(image):
    ink = ImageOps.invert(image)
    return ImageOps.expand(ink.crop(ink.point(lambda v: v > 100 and 255).getbbox()), 4)


def strays(one, other):
    """How many dark pixels of one picture have no ink near them in the other."""
    near = other.crop((0, 0, *one.size)).filter(ImageFilter.MaxFilter(3))
    return sum(ImageChops.subtract(one, near).histogram()[200:])


@pytest.mark.parametrize(("script", "word"), [(s, word) for s in WORDS for word in WORDS[s]])
def test_a_word_looks_as_harfbuzz_sets_it(script, word):
    data = printed(Paragraph(word, Style(size=SIZE)))
    expected = inked(as_harfbuzz_sets_it(clean(word), FONTS[script]))
    for engine in checks.ENGINES:
        found = inked(checks.picture(data, engine=engine).crop((0, 90, 1224, 300)))
        assert (strays(found, expected), strays(expected, found)) == (0, 0), engine


def test_the_comparison_notices_letters_that_do_not_join():
    joined, apart = (as_harfbuzz_sets_it(w, FONTS["arabic"]) for w in ("سلم", "س\u200cل\u200cم"))
    assert strays(inked(apart), inked(joined)) > 100


def test_copied_text_is_the_typed_text():
    typed = [clean(" ".join(words)) for words in WORDS.values()] + [*SENTENCES.values(), CHINESE]
    data = printed(*map(Paragraph, typed))
    by_pdfium = pypdfium2.PdfDocument(data)[0].get_textpage().get_text_range()
    assert clean(by_pdfium).splitlines() == typed  # it swaps marks whose order means nothing
    for copied in (
        pymupdf.open(stream=data)[0].get_text(),
        PdfReader(BytesIO(data)).pages[0].extract_text(),
    ):
        # These two move the period of a Hebrew sentence to its start.
        assert [line.strip(" .") for line in copied.splitlines()] == [t.strip(".") for t in typed]


@pytest.mark.parametrize(
    ("typed", "left_to_right", "starts_right"),
    [
        ("Ada met דוד שלום at 5.", "Ada met םולש דוד at 5.", False),
        ("דוד בן 42 Ada Lee שלום.", ".םולש Ada Lee 42 ןב דוד", True),
        ("דוד owes Ada money.", "דוד owes Ada money.", False),
        ("\u200fAda שלום", "םולש Ada", True),
        ("See דוד (שלום)", "See )םולש( דוד", False),  # the brackets are drawn mirrored
        ("Taught سلم #2.", "Taught ملس #2.", False),
        ("سلم 25 رجل", "لجر 25 ملس", True),
    ],
)
def test_mixed_lines_are_in_order_and_start_at_their_own_margin(typed, left_to_right, starts_right):
    data = printed(Paragraph(typed))
    assert [line.replace("\u200f", "") for line in seen(data)] == [left_to_right]
    [(_, glyphs)] = checks.pages_of_glyphs(data)
    gaps = min(g.left for g in glyphs) - LEFT, RIGHT - max(g.right for g in glyphs)
    assert -0.5 < gaps[starts_right] < 1.5


def test_brackets_are_mirrored_in_right_to_left_text():
    def picture(text):
        return checks.picture(printed(Paragraph(text, Style(size=SIZE)))).crop((0, 90, 1224, 300))

    assert strays(inked(picture("\u200f(ו)")).crop((0, 0, 20, 99)), inked(picture("("))) == 0


def test_a_wrapped_line_keeps_the_direction_of_its_paragraph():
    text = "שלום שלום שלום שלום שלום Lovelace שלו."
    assert seen(printed(Paragraph(text, Style(size=SIZE))))[1:] == [".ולש Lovelace"]


def test_a_right_to_left_lead_stands_at_the_right():
    [line] = lines_of(printed(Paragraph("שלום", lead="דוד")))
    assert "".join(letter for _, letter in sorted(line)) == "םולש דוד"


@pytest.mark.parametrize("script", SENTENCES)
def test_wrapped_text_is_whole_and_fills_its_lines(script):
    text = (" " if " " in SENTENCES[script] else "").join([SENTENCES[script]] * 4)
    data = printed(Paragraph(text, Style(size=20)))
    step = -1 if script in ("hebrew", "arabic") else 1
    assert "".join(line[::step] for line in seen(data)).replace(" ", "") == text.replace(" ", "")
    *full, _ = lines_of(data)
    assert full
    assert all(line[-1][0] - line[0][0] > 430 for line in full)
    page = checks.picture(data)
    assert checks.ink(page, (0, 0, LEFT - 1, 792)) + checks.ink(page, (RIGHT + 1, 0, 612, 792)) == 0


def test_spaced_capitals_do_not_pull_joined_letters_apart():
    plain, caps = (printed(Paragraph("السلام", Style(caps=caps))) for caps in (False, True))
    assert lines_of(caps) == lines_of(plain)


def test_bold_text_is_heavier():
    regular, bold = (
        checks.ink(checks.picture(printed(Paragraph("李明", style))), (0, 45, 612, 150))
        for style in (Style(size=SIZE), Style(size=SIZE, face="bold"))
    )
    assert bold > 1.2 * regular


@pytest.mark.parametrize("script", WORDS)
def test_a_field_shows_all_the_ink_of_flat_text(script):
    value = clean(" ".join(WORDS[script]))
    field = Field("Name", value, key="name", style=Style(size=20))
    flat, form = printed(field), printed(field, fillable=True)
    for engine in checks.ENGINES:
        expected, found = (ImageOps.invert(checks.picture(d, engine=engine)) for d in (flat, form))
        assert strays(expected.crop((0, 0, 1224, 200)), found) == 0
    [entry] = PdfReader(BytesIO(form)).pages[0]["/Annots"]
    assert (entry["/V"], entry["/Q"]) == (value, 2 if script in ("hebrew", "arabic") else 0)


def test_more_glyphs_than_one_font_holds_and_the_same_bytes_each_time():
    text = "".join(map(chr, range(0x4E00, 0x4E00 + 600)))
    first, second = (checks.printed(Sheet("", [Paragraph(text)])).data for _ in range(2))
    assert "".join(seen(first)) == text
    assert first == second


def test_long_names_stay_on_their_cards():
    cards = [samples.card(name) for name in ("李明" * 30, SENTENCES["hebrew"])]
    data = checks.printed(*cards, font=ALL_FONTS, fillable=True).data
    assert checks.text_of(data).count("李") == 30
    checks.assert_cards_well_set(data)
