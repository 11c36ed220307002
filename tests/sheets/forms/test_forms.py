from dataclasses import replace
from io import BytesIO

import pymupdf
import pytest
from PIL import ImageChops
from pypdf import PdfReader

from sheets import Field, Lines, Sheet
from sheets.forms.reading import read_pdf
from tests import pdf_checks as checks
from tests.sheets import samples

LONG_ITEM = "A very long coil of rope " * 8 + "and a hook"


def fillable(*units):
    return checks.printed(*units, fillable=True, attachment=b"{}").data


def changes(data):
    return [form.changes for form in read_pdf(data).forms]


def fields(data, page=0):
    document = pymupdf.open(stream=data)
    return {
        widget.field_name: (widget.rect, widget.field_value, widget.field_label)
        for widget in document[page].widgets()
        if not widget.field_name.startswith("chargen data")
    }


@pytest.fixture(scope="module")
def form():
    return fillable(samples.sheet("Zoë Ł.", ["Lamp", LONG_ITEM], "One.\n\nTwo."), samples.card())


@pytest.mark.parametrize("engine", checks.ENGINES)
def test_every_filled_field_has_ink_and_an_empty_one_has_none(form, engine):
    image = checks.picture(form, engine=engine)
    values = {value for _, value, _ in fields(form).values()}
    assert values >= {"Zoë Ł.", "Lamp", "", "Yes", "Off"}
    for name, (area, value, _) in fields(form).items():
        middle = area + (2.5, 2.5, -2.5, -2.5)  # noqa: RUF005 (a Rect, not a tuple)
        assert bool(checks.ink(image, middle)) == (value not in ("", "Off")), name


def test_a_form_looks_like_the_flat_sheet():
    sheet = samples.sheet("Ỗ Nguyễn Jg", ["Ấm", LONG_ITEM], "jug")
    flat, filled = (
        checks.picture(data, engine="mupdf")
        for data in (checks.printed(sheet).data, fillable(sheet))
    )
    assert checks.ink(flat, (36, 50, 200, 85)) > 2000, "the name is there to compare"
    assert ImageChops.difference(flat, filled).getextrema()[1] < 100


def test_fields_are_named_for_people_and_come_in_reading_order(form):
    found = fields(form)
    assert list(found)[:5] == [
        f"Zoë Ł (1): {key}" for key in ("name", "player", "level", "stats might", "spent might #1")
    ]
    tooltips = [tooltip for _, _, tooltip in found.values()]
    assert tooltips[:5] == ["Name", "Player", "Level", "Stats might", "Spent might #1"]
    assert read_pdf(form).forms[0].field_names["stats.might"] == "Zoë Ł (1): stats might"


def test_an_untouched_form_has_no_changes_even_after_a_resave(form):
    for data in (form, checks.fill_fields(form, {}), checks.use_viewer(form, [])):
        contents = read_pdf(data)
        assert [(one.saved, one.changes) for one in contents.forms] == [
            ("saved Zoë Ł.", {}),
            ("saved Bram Holt", {}),
        ]
        assert (contents.pdf.attachments, contents.pdf.ours) == ([b"{}"], True)


def test_each_kind_of_edit_comes_back_even_without_the_attachment(form):
    edits = {"name": "Дмитрий", "level": "", "spent.health": 14, "spent.might": 0, "condition": 2}
    edits |= {"gear": ["Torch", "Map", "Key"], "notes": "New\nnotes"}
    contents = read_pdf(checks.without_attachment(checks.fill_form(form, edits)))
    assert contents.pdf.attachments == []
    assert [one.changes for one in contents.forms] == [edits, {}]


def test_clicking_and_typing_in_a_viewer(form):
    areas = {name.partition(": ")[2]: area for name, (area, _, _) in fields(form).items()}
    typed = {"player": "Łucja", "gear #3": "Ключ", "notes": "a\nb", "spent wits #2": None}
    actions = [((areas[name].tl + areas[name].br) / 2, text) for name, text in typed.items()]
    assert changes(checks.use_viewer(form, actions))[0] == {
        "player": "Łucja",
        "gear": ["Lamp", LONG_ITEM, "Ключ"],
        "notes": "a\nb",
        "spent.wits": 1,
    }


def test_a_viewers_newlines_and_a_moved_tick_are_not_changes(form):
    names = checks.form_keys(form)
    first, second, _ = names["spent.might"]
    edits = {names["notes"][0]: "One.\r\rTwo.", first: False, second: True}
    assert changes(checks.fill_fields(form, edits)) == [{}, {}]


def test_namesakes_keep_their_own_values():
    data = checks.fill_form(fillable(samples.sheet(), samples.sheet()), {"level": "5"}, form=1)
    assert changes(data) == [{}, {"level": "5"}]


@pytest.mark.parametrize("make", [samples.sheet, samples.card])
def test_text_continued_over_pages_comes_back_whole(make):
    note = (
        "".join(f"w{n}" + {0: "\n\n", 5: "  "}.get(n % 40, " ") for n in range(2000)) + "é" * 3000
    )
    data = fillable(make(notes=note))
    names = checks.form_keys(data)["notes"]
    assert len(names) > 2
    assert changes(data) == [{}]
    first = fields(data)[names[0]][1]
    assert changes(checks.fill_fields(data, {names[0]: "X" + first})) == [{"notes": "X" + note}]


def test_a_list_over_pages_and_columns_keeps_its_order_and_long_items():
    items = [f"item {n}" for n in range(100)] + [" ".join(["long"] * 900), "last"]
    data = fillable(Sheet("Ada", [Lines(items, "gear", columns=3)], saved="x"))
    first = checks.form_keys(data)["gear"][0]
    assert changes(checks.fill_fields(data, {first: ""})) == [{"gear": items[1:]}]


def test_only_fillable_units_with_saved_text_are_forms():
    assert read_pdf(fillable(replace(samples.sheet(), saved=""))).forms == []
    assert read_pdf(checks.printed(samples.sheet()).data).forms == []


def test_a_key_given_to_two_blocks_is_caught_before_it_can_double_a_value():
    with pytest.raises(ValueError, match="'name'"):
        fillable(Sheet("Ada", [Field("Name", "Ada", "name"), Field("Hero", "Ada", "name")]))


def test_fields_have_what_viewers_need_to_draw_an_edit(form):
    """Firefox copies an appearance's fonts as it saves, which works only for a direct table."""
    reader = PdfReader(BytesIO(form))
    fonts = reader.root_object["/AcroForm"]["/DR"]["/Font"]
    assert fonts["/ZaDb"]["/BaseFont"] == "/ZapfDingbats"
    for widget in (reference.get_object() for reference in reader.pages[0]["/Annots"]):
        assert widget["/DA"].split()[0] in fonts
        if widget["/FT"] == "/Tx" and "/AP" in widget:
            assert isinstance(widget["/AP"]["/N"]["/Resources"].raw_get("/Font"), dict)
