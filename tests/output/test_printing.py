"""print, blank and handouts."""

from pathlib import Path

import click
import pymupdf
import pytest

from tests.pdf_checks import assert_well_set, cards_used, page_texts, text_of
from tests.samples import files_here, hero_file, npc_file, read


def data(name):
    return Path(name).read_bytes()


def test_a_pack_has_sheets_then_cards_with_bookmarks(run):
    npc_file("a.toml"), hero_file("party/zoe.toml")
    run.ok("print", "*.toml", "party", "--summary", "--reference")
    sheet, summary, reference, cards = page_texts(data("characters.pdf"))
    assert "Zoë Łukasiewicz" in sheet
    assert all(words in summary for words in ("Zoë Łukasiewicz", "7 Ada Cole", "Slept on duty."))
    assert "zone" in reference
    assert "Ada Cole" in cards
    marks = [(title, page) for _, title, page in pymupdf.open("characters.pdf").get_toc()]
    assert (marks[0], marks[-1][1]) == (("Zoë Łukasiewicz", 1), 4)
    assert len(run.characters("show", "characters.pdf")) == 2


def test_a_summary_of_a_large_table_is_well_set(run):
    run.ok("hero", "--random", "--count", 7, "--level", 8, "--seed", 1, "-o", "a.json")
    run.ok("npc", 40, "--seed", 1, "-o", "b.json")
    run.ok("print", ".", "--summary", "--as", "cards", "-o", "a.pdf")
    assert len(assert_well_set(data("a.pdf"))) > 6


def test_who_reprints_some(run):
    run.ok("npc", "--seed", 1)
    run.ok("print", "npcs.pdf", "--who", 2, "--who", 5, "-o", "some.pdf")
    assert [npc["number"] for npc in run.characters("show", "some.pdf")] == [2, 5]
    assert "--who would lose" in run.error(
        "print", "npcs.pdf", "--who", 2, "-o", "npcs.pdf", "--force"
    )


@pytest.mark.parametrize("suffix", ["pdf", "json", "toml", "csv", "md", "txt"])
def test_a_handout_holds_only_public_keys(run, suffix):
    secrets = dict.fromkeys(["hides", "wants", "notes", "good_at", "attack", "odd_key"], "SECRET")
    npc_file(**secrets), hero_file(notes="SECRET")
    run.ok("print", "guard.toml", "zoe.toml", "--handout", "-o", f"out.{suffix}")
    if suffix == "pdf":
        document = pymupdf.open("out.pdf")
        assert document.embfile_count() == 0
        text = text_of(data("out.pdf")) + str(document.get_toc()) + str(document.metadata)
    else:
        text = read(f"out.{suffix}")
    assert all(public in text for public in ("Ada Cole", "uard", "Tall."))
    assert "SECRET" not in text
    assert "ostility" not in text


def test_a_handout_guards_its_input_and_its_secrets(run):
    before = read(npc_file())
    assert run.one("show", "guard.toml", "--handout") == {
        "name": "Ada Cole",
        "role": "guard",
        "look": "Tall.",
    }
    assert "is an input" in run.error("print", ".", "--handout", "-o", "guard.toml", "--force")
    assert "--summary" in run.error("print", ".", "--handout", "--summary", code=2)
    assert (files_here(), read("guard.toml")) == (["guard.toml"], before)


def test_blanks(run):
    run.ok("blank", "--count", 3)
    run.ok("blank", "--as", "cards")
    assert len(page_texts(data("blank-sheets.pdf"))) == 6
    assert cards_used(data("blank-cards.pdf")) == 9


def test_the_environment_sets_defaults_and_flags_win(run):
    env = {"CHARGEN_PAPER": "A4", "CHARGEN_CARD": "a7"}
    assert "4 NPCs" in run.ok("npc", "-o", "a.pdf", env=env).stdout
    run.ok("npc", "--paper", "letter", "-o", "b.pdf", env=env)
    assert [round(pymupdf.open(name)[0].rect.width) for name in ("a.pdf", "b.pdf")] == [595, 612]


def test_a_card_that_cannot_fit_is_refused_and_nothing_is_written(run):
    assert "does not fit" in run.error(
        "npc", 1, "--card", "300x400mm", "-o", "a.json", "-o", "a.pdf"
    )
    assert files_here() == []


def test_a_letter_that_no_font_has_draws_a_warning(run):
    assert "No font has" in run.ok("npc", "--name", "Ada \U0010fffd").stderr


def test_open_shows_the_result(run, monkeypatch):
    opened = []
    monkeypatch.setattr(click, "launch", lambda path: opened.append(path) or 0)
    run.ok("npc", 1, "--open")
    assert opened == [str(Path("npcs.pdf").absolute())]


def test_format_makes_no_file_and_the_seed_goes_to_standard_error(run):
    result = run.ok("npc", "--format", "markdown")
    seed = result.stderr.removeprefix("Seed: ").strip()
    assert run.ok("npc", "--format", "markdown", "--seed", seed).stdout == result.stdout
    assert files_here() == []
