"""What people add to a PDF in other programs outlives a rewrite."""

import shutil
from pathlib import Path

import pymupdf
import pypdfium2
import pypdfium2.raw
import pytest
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import FreeText

from tests import pdf_checks as checks
from tests.other_programs import merged_by_mupdf, merged_by_pypdf, notes_in, touch_up
from tests.samples import hero_file

PDF, KEPT = Path("cast.pdf"), Path("cast.before-rewrite.pdf")
RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1"


def add_everything(document):
    page = document[0]
    page.add_text_annot((300, 300), "Owes Bo €5")
    page.add_ink_annot([[(100, 500), (150, 540), (200, 500)]])
    page.insert_text((40, 20), "Stamped on the page")
    document.new_page().insert_text((72, 72), "Session notes")
    document.embfile_add("map.txt", b"X marks the spot")


def comment_on(name):
    def change(document):
        page = next(page for page in document if page.search_for(name))
        page.add_text_annot(page.search_for(name)[0].tl, "A liar")

    return change


def assert_has_everything(path):
    document, texts = pymupdf.open(path), checks.page_texts(path.read_bytes())
    notes = [note[:3] for note in notes_in(path)]
    assert notes == [(0, "Text", "Owes Bo €5"), (0, "Ink", "")]
    assert (texts[0].count("Stamped on the page"), texts.count("Session notes")) == (1, 1)
    assert document.embfile_get("map.txt") == b"X marks the spot"


@pytest.mark.parametrize("flags", [[], ["--fillable"]])
def test_additions_are_carried_once_through_every_rewrite(run, flags):
    run.ok("show", hero_file(), *flags, "-o", PDF)
    touch_up(PDF, add_everything)
    for words in ("play cast.pdf hurt 2", "edit cast.pdf --set name=Zed", "undo cast.pdf"):
        assert "old file" not in run.ok(*words.split()).output
        assert_has_everything(PDF)
    assert run.one("show", PDF)["spent"] == {"nerve": 2}
    assert not KEPT.exists()


@pytest.mark.parametrize("game", ["target20", "modern", "makeover", "reigns"])
def test_additions_to_a_released_pdf_are_carried(run, game):
    shutil.copyfile(RELEASED / game / "flat.pdf", PDF)
    touch_up(PDF, add_everything)
    run.ok("edit", PDF, "--who", "heroes", "--set", "notes=Changed")
    assert_has_everything(PDF)


def test_a_comment_follows_its_card(run):
    names = [npc["name"] for npc in run.characters("npc", 5, "--seed", 1, "-o", PDF)]
    touch_up(PDF, comment_on(names[4]))
    run.ok("remove", PDF, "--who", "1-2")
    ((_, _, text, area),) = notes_in(PDF)
    assert text == "A liar"
    assert abs(area.tl - pymupdf.open(PDF)[0].search_for(names[4])[0].tl) < 2


def test_a_highlight_follows_its_words(run):
    run.ok("show", hero_file(gear=["Rope", "Lantern"]), "-o", PDF)
    touch_up(PDF, lambda pdf: (page := pdf[0]).add_highlight_annot(page.search_for("Lantern")))
    run.ok("edit", PDF, "--set", "gear=Map; Key; Rope; Lantern")
    ((_, kind, _, area),) = notes_in(PDF)
    assert kind == "Highlight"
    assert area.contains(pymupdf.open(PDF)[0].search_for("Lantern")[0])


def test_a_comment_on_someone_who_left_keeps_the_old_file(run):
    names = [npc["name"] for npc in run.characters("npc", 3, "--seed", 1, "-o", PDF)]
    touch_up(PDF, comment_on(names[1]))
    before = PDF.read_bytes()
    message = run.ok("remove", PDF, "--who", 2).stderr
    assert f"no place for a note on page 1. The old file is kept as {KEPT}" in message
    assert (KEPT.read_bytes(), notes_in(PDF)) == (before, [])
    assert [npc["name"] for npc in run.characters("show", ".")] == [names[0], names[2]]


def test_pages_that_another_program_redrew_keep_the_old_file(run):
    run.ok("show", hero_file(), "-o", PDF)

    def redraw(document):
        document.new_page().show_pdf_page(document[0].rect, pymupdf.open(PDF))
        document.delete_page(0)

    touch_up(PDF, redraw)
    assert "redrawn" in run.ok("play", PDF, "hurt", 1).stderr
    assert (len(pymupdf.open(PDF)), KEPT.exists()) == (1, True)


@pytest.mark.parametrize("merge", [merged_by_pypdf, merged_by_mupdf])
def test_a_handout_that_was_merged_in_stays_and_our_own_extra_pages_do_not_double(run, merge):
    run.ok("npc", 2, "--seed", 1, "-o", PDF)
    run.ok("print", PDF, "--summary", "--reference", "--force", "-o", PDF)
    run.ok("print", PDF, "--handout", "-o", "faces.pdf")
    PDF.write_bytes(merge(PDF.read_bytes(), Path("faces.pdf").read_bytes()))
    for notes in ("a", "b"):
        run.ok("edit", PDF, "--who", 1, "--set", f"notes={notes}")
        texts = checks.page_texts(PDF.read_bytes())
        assert (len(texts), texts[-1]) == (4, checks.text_of(Path("faces.pdf").read_bytes()))


def test_a_handout_takes_none_of_the_referees_notes(run):
    run.ok("show", hero_file(), "-o", PDF)
    touch_up(PDF, add_everything)
    for command in ("print", "show"):
        run.ok(command, PDF, "--handout", "--force", "-o", "faces.pdf")
        assert (notes_in("faces.pdf"), pymupdf.open("faces.pdf").embfile_count()) == ([], 0)


def test_notes_by_pypdf_and_pdfium_are_carried_too(run):
    run.ok("show", hero_file(), "-o", PDF)
    writer = PdfWriter(clone_from=PDF)
    writer.add_annotation(0, FreeText(text="By pypdf", rect=(50, 50, 200, 70)))
    writer.add_attachment("notes.txt", b"Bring dice")
    writer.write(PDF)
    document = pypdfium2.PdfDocument(PDF.read_bytes())
    page = document[0]
    square = pypdfium2.raw.FPDFPage_CreateAnnot(page, pypdfium2.raw.FPDF_ANNOT_SQUARE)
    pypdfium2.raw.FPDFAnnot_SetRect(square, pypdfium2.raw.FS_RECTF(100, 300, 200, 200))
    pypdfium2.raw.FPDFPage_CloseAnnot(square)
    document.save(PDF)
    before = notes_in(PDF)
    run.ok("play", PDF, "hurt", 1)
    assert ([kind for _, kind, _, _ in before], notes_in(PDF)) == (["FreeText", "Square"], before)
    assert PdfReader(PDF).attachments["notes.txt"] == [b"Bring dice"]
    assert not KEPT.exists()


def test_an_added_page_stays_behind_the_card_of_a_group(run):
    run.ok("npc", "--role", "guard:3", "--seed", 1, "-o", PDF)
    run.ok("edit", PDF, "--who", "all", "--set", "group=Gate")
    touch_up(PDF, add_everything)
    run.ok("play", PDF, "--who", 2, "hurt", 1)
    assert_has_everything(PDF)
