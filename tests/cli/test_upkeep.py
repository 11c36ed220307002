"""remove, move, find, and the flags that keep a cast up."""

import pytest

from chargen import games
from tests.samples import hero_file, npc_file, read


def _cards(run, name):
    return [(card["number"], card["name"]) for card in run.characters("show", name)]


@pytest.fixture
def cast(run):
    run.ok("npc", "--name", "Ada", "--name", "Bo", "--name", "Cy", "-o", "cast.pdf")


def test_remove_needs_to_be_told_whom(run, cast):
    assert "--who" in run.error("remove", "cast.pdf", code=2)
    assert "Removed #2 Bo" in run.ok("remove", "cast.pdf", "--who", "bo").stdout
    assert _cards(run, "cast.pdf") == [(1, "Ada"), (3, "Cy")]


def test_a_file_that_everyone_left_can_be_undone(run, cast):
    run.ok("remove", "cast.pdf", "--who", "all")
    assert "undo" in run.error("show", "cast.pdf")
    run.ok("undo", "cast.pdf")
    assert len(_cards(run, "cast.pdf")) == 3


def test_move_makes_its_file_and_renumbers_only_on_a_clash(run, cast):
    run.ok("move", "cast.pdf", "--who", 2, "--to", "other.toml")
    assert ", as #3" in run.ok("move", "cast.pdf", "--who", 1, "--to", "other.toml").stdout
    run.ok("move", "cast.pdf", "--to", "cast.pdf", "--copy")
    assert _cards(run, "other.toml") == [(2, "Bo"), (3, "Ada")]
    assert _cards(run, "cast.pdf") == [(3, "Cy"), (4, "Cy")]


@pytest.mark.parametrize("target", ["other.csv", "missing/other.pdf", "cast.pdf"])
def test_a_move_that_cannot_land_loses_nobody(run, cast, target):
    assert run("move", "cast.pdf", "--who", 1, "--to", target).exit_code
    assert len(_cards(run, "cast.pdf")) == 3


def test_find_ignores_case_and_accents_in_this_folder(run):
    hero_file(notes="Met Ada.\nOwes the CAFÉ rent.")
    npc_file(hides="Robbed a cafe.")
    found = run.json("find", "Café")["matches"]
    assert [(m["file"], m["number"], m["key"], m["line"]) for m in found] == [
        ("guard.toml", 7, "hides", "Robbed a cafe."),
        ("zoe.toml", 1, "notes", "Owes the CAFÉ rent."),
    ]
    assert run.ok("find", "lukasiewicz", "zoe.toml").stdout.startswith("zoe.toml: #1 Zoë")
    assert 'Nobody has "zebra"' in run.ok("find", "zebra").stdout


def test_add_and_drop_change_one_item(run):
    hero_file(gear=["Press card", "Camera (old, Leica)", "Car keys"])
    hero = run.one("edit", "zoe.toml", "--add", "gear=Rope, 30 ft", "--drop", "gear=leica")
    assert hero["gear"] == ["Press card", "Car keys", "Rope, 30 ft"]
    before = read("zoe.toml")
    assert "Press card" in run("edit", "zoe.toml", "--drop", "gear=car").output
    assert "is no list" in run.error("edit", "zoe.toml", "--add", "name=Bo", code=2)
    assert read("zoe.toml") == before


@pytest.mark.parametrize("game", games.names())
def test_every_game_takes_a_tag(run, game):
    run.ok("hero", "--random", "--game", game, "-o", "a.toml")
    run.ok("edit", "a.toml", "--add", "tags=docks", "--add", "tags=gang")
    assert run.one("edit", "a.toml", "--drop", "tags=DOCKS")["tags"] == ["gang"]


def test_a_new_role_offers_to_redraw_what_came_from_the_old(run):
    npc_file(attack="Ceremonial halberd")
    kept = run.ok("edit", "guard.toml", "--set", "role=doctor")
    assert "--redraw" in kept.stderr
    assert "halberd" in read("guard.toml")
    card = run.one("edit", "guard.toml", "--set", "role=thug", "--redraw")
    assert (card["name"], card["role"], card["level"]) == ("Ada Cole", "thug", 1)
    assert card["attack"] != "Ceremonial halberd"


def test_due_advances_only_those_who_have_earned_it(run):
    hero_file("party/ada.toml", name="Ada", xp=1_600)
    hero_file("party/bo.toml", name="Bo")
    run.ok("level-up", "party", "--due", "--random")
    heroes = run.characters("show", "party")
    assert [(hero["level"], hero["xp"]) for hero in heroes] == [(4, 1_600), (3, 800)]


def test_due_says_when_a_game_has_no_xp(run):
    (game,) = [name for name in games.names() if not games.load(name).hero.keys.xp]
    run.ok("hero", "--random", "--game", game, "-o", "a.toml")
    assert "no XP" in run.error("level-up", "a.toml", "--due", code=2)


@pytest.mark.parametrize("game", games.names())
def test_avoid_repeats_nothing_even_with_the_same_seed(run, game):
    call = ("npc", 20, "--game", game, "--seed", 1)
    old = run.characters(*call, "-o", "old.json")
    new = run.characters(*call, "--avoid", "old.json")
    for key in ("name", "look", "hides"):
        assert len({card[key] for card in old if card.get(key)}) > 10
        assert not {card[key] for card in old if card.get(key)} & {card.get(key) for card in new}
