"""Sheets and cards, on paper and filled in on screen."""

from pathlib import Path

import pytest

from tests.games.modern.heroes import BOOK, GAME, drawn
from tests.pdf_checks import (
    assert_cards_well_set,
    assert_sheets_well_set,
    cards_used,
    fill_form,
    page_texts,
    printed,
    text_of,
)

MODERN = ("--game", "modern")
FULLEST = "Dedicated 3, Acolyte 6, Mystic 6, Ecclesiarch 5"


def pages(hero, **options):
    return printed(GAME.hero.sheet(hero.model), **options).data


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_fullest_sheet_is_well_set(paper):
    data = pages(drawn(class_=FULLEST, race="Drow", local_damage=True), paper=paper)
    assert_sheets_well_set(data)
    front, back, *_, body = page_texts(data)
    assert FULLEST in front
    assert "Open Game License" in back
    assert all(text in body.lower() for text in ("right shoulder", "called shots", "19-20"))


def test_a_sheet_has_two_pages_and_a_third_for_spells():
    for seed in range(0, 20, 2):
        hero = drawn(seed, level=seed + 1)
        has_magic = hero.derived["spells_a_day"] or "powers" in hero.derived
        assert len(page_texts(pages(hero))) == (3 if has_magic else 2)


def test_the_sheet_holds_everything_that_was_chosen():
    hero = drawn(class_="Mage", level=9, race="Gnome")
    text, figures = text_of(pages(hero)), hero.derived
    learned = [spell for level in hero.answers["levels"] for spell in level.get("spells", ())]
    bought = [entry["item"] for entry in hero.answers["purchases"]]
    for name in (*figures["feats"], *figures["talents"], *figures["features"], *learned, *bought):
        assert name in text
    assert "Speak with Animals" in text


def test_an_ordinary_of_any_role_fits_one_card():
    cast = [drawn(n, "npc", answers={"role": role}) for n, role in enumerate(BOOK.roles)]
    data = printed(*(GAME.npc.card(npc.model) for npc in cast)).data
    assert cards_used(data) == len(cast)
    assert_cards_well_set(printed(*(GAME.npc.card(npc.model) for npc in cast[:9])).data)


def test_a_tied_ordinary_fits_one_card(run):
    run.ok("npc", 36, *MODERN, "--ties", "--place", "Brazil", "--seed", 23, "-o", "a.pdf")
    assert cards_used(Path("a.pdf").read_bytes()) == 36


def test_a_filled_form_changes_the_numbers(run):
    flags = "--class", "Tough 3", "--local-damage", "--fillable", "--race", "Human"
    before = run.one("hero", *MODERN, "--random", "--seed", 1, *flags, "-o", "a.pdf")["derived"]
    typed = {"spent.hit_points": "5", "wounds.left_leg": 5, "gear": "Sap"}
    Path("a.pdf").write_bytes(fill_form(Path("a.pdf").read_bytes(), typed))
    after = run.one("show", "a.pdf")["derived"]
    assert after["hit_points_left"] == before["hit_points"] - 5
    assert after["defense"] == before["defense"] - 2
    assert "Sap" in after["attacks"]


def test_a_blank_filled_in_is_a_legal_hero(run):
    run.ok("blank", *MODERN, "--fillable", "-o", "a.pdf")
    typed = {
        **{f"stats.{ability}": "14" for ability in ("STR", "DEX", "CON", "INT", "WIS", "CHA")},
        "name": "Ada",
        "occupation": "blue collar",
        "occupation_skills": "Drive, Climb, Ride",
        "wealth_roll": "6",
        "picks.Native language": "Welsh",
        "levels.1.class": "strong",
        "levels.1.ranks": "Climb 4, Drive 2",
        "levels.1.talent": "Melee Smash",
        "levels.1.feats": "Run, Weapon Focus (Knife)",
        "gear": "Knife",
    }
    Path("a.pdf").write_bytes(fill_form(Path("a.pdf").read_bytes(), typed))
    assert run.ok("validate", "a.pdf").stderr == ""
    knife = run.one("show", "a.pdf")["derived"]["attacks"]["Knife"]
    assert (knife["bonuses"], knife["damage"]) == ([4], "1d4+3")


def test_the_license_can_be_read(run):
    text = " ".join(run.ok("rules", "license", *MODERN).stdout.split())
    assert "Modern System Reference Document Copyright 2002-2004" in text


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_sheet_says_what_the_next_level_adds(paper):
    stats = {"CON": 14, "INT": 10}
    hero = drawn(class_="Strong 2", race="Human", stats=stats, gear=["Glock 17"])
    data = pages(hero, paper=paper)
    assert_sheets_well_set(data)
    front, back = page_texts(data)
    assert "of 17" in front
    gains = "Strong 3. 1d8+2 hit points, 3 skill points, +1 attack, +1 Reflex, +1 Will, a talent."
    assert gains in back


def test_a_clean_sheet_shows_nothing_that_changes_in_play(run):
    flags = "--class", "Strong 5", "--race", "Human", "--stats", "CON=14", "--xp", 12_345
    run.ok("hero", *MODERN, "--random", "--seed", 1, *flags, "-o", "a.toml")
    run.ok("play", "a.toml", "hit", 11, "--at", "left-leg", "--roll", 1)
    marks = ("12,345", "Prone", "Wounds, counted")
    for name, flags in (("worn.pdf", ()), ("clean.pdf", ("--clean",))):
        run.ok("print", "a.toml", *flags, "-o", name)
        text = text_of(Path(name).read_bytes())
        assert [mark in text for mark in marks] == [not flags] * 3
    assert run.one("show", "clean.pdf")["wounds"] == {"left_leg": 11}
