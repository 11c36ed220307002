from pathlib import Path

import pytest

from chargen import games
from tests.pdf_checks import assert_cards_well_set, cards_used, text_of
from tests.samples import write

ROLES = {"modern": "thug"}


def _gang(run, game="target20", *flags):
    role = f"{ROLES.get(game, 'guard')}:5"
    call = ("npc", "--game", game, "--role", role, "--group", "Dock gang", "--seed", 2, *flags)
    return run.characters(*call, "-o", "gang.pdf")


def _printed():
    return Path("gang.pdf").read_bytes()


@pytest.mark.parametrize("game", games.names())
def test_five_characters_share_one_card_through_play(run, game):
    gang = _gang(run, game)
    assert [member["number"] for member in gang] == [1, 2, 3, 4, 5]
    assert len({member["name"] for member in gang}) == len({member["id"] for member in gang}) == 5
    assert_cards_well_set(_printed())
    assert cards_used(_printed()) == 1
    text = text_of(_printed())
    assert "#1–5" in text
    assert all(member["name"] in text and member["look"] in text for member in gang)
    run.ok("play", "gang.pdf", "--who", 2, "hurt", 7)
    assert "×5" in text_of(_printed())


@pytest.mark.parametrize("game", games.names())
def test_creatures_make_a_group_too(run, game):
    run.ok("npc", "--game", game, "--role", "wolf:3", "--group", "Pack", "-o", "gang.pdf")
    assert "×3" in text_of(_printed())


def test_a_shared_want_is_nobodys_in_particular(run):
    traits = '[traits]\nreplace = true\nwants = ["To get {their} share."]'
    house = write("house.toml", f'game = "target20"\n{traits}')
    assert {npc["wants"] for npc in _gang(run, "target20", "--house", house)} == {
        "To get their share."
    }


def test_one_who_differs_gets_a_card_and_own_words_stay(run):
    _gang(run)
    run.ok("edit", "gang.pdf", "--who", 3, "--set", "attack=Harpoon")
    run.ok("edit", "gang.pdf", "--who", 1, "--set", "hides=Talks.")
    text = text_of(_printed())
    assert cards_used(_printed()) == 2
    assert all(words in text for words in ("#1–2, 4–5", "Harpoon", "Hides: Talks."))


def test_a_form_gives_each_their_own_card(run):
    _gang(run, "target20", "--fillable")
    assert cards_used(_printed()) == 5


def test_a_roster_groups_its_mobs_and_not_its_named_people(run):
    write("people.csv", "Name,Role,Count,Group\nAda,guard,,Watch\nBo,guard,,Watch\n,thug,3,Gang\n")
    run.ok("npc", "--from", "people.csv", "--seed", 1, "-o", "gang.pdf")
    assert cards_used(_printed()) == 3
