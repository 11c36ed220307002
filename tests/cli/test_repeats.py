"""A flag that is given twice either adds up, or says that it does not."""

import pytest

from chargen import games
from tests.samples import hero_file


@pytest.mark.parametrize(
    ("game", "check", "flag"),
    [
        ("modern", "Climb", "--modifier"),
        ("makeover", "Athletics", "--bonus"),
        ("reigns", "STR", "--bonus"),
    ],
)
def test_bonuses_add_up(run, game, check, flag):
    run.ok("hero", "--game", game, "--random", "--seed", 1, "-o", "a.toml")

    def total(*words):
        return run.json("play", "a.toml", "check", check, "--seed", 1, *words)["report"][0]["total"]

    assert total(flag, 5, flag, -2) == total() + 3


def test_classes_add_up(run):
    words = ["hero", "--game", "modern", "--random", "--seed", 1]
    assert run.one(*words, "--class", "Fast 2", "--class", "Smart 1") == run.one(
        *words, "--class", "Fast 2, Smart 1"
    )


@pytest.mark.parametrize("name", games.names())
def test_every_bonus_of_every_verb_adds_up(name):
    flags = [flag for verb in games.load(name).verbs for flag in verb.flags]
    assert [f for f in flags if f.name in ("--bonus", "--modifier") and f.combine is not sum] == []


@pytest.mark.parametrize(
    ("words", "warning"),
    [
        ("check DEX --advantage --advantage", "--advantage counts only once"),
        ("check DEX --circumstance 1 --circumstance 2", "--circumstance takes one value"),
        ("hurt 13 --lose STR=2 --lose str=1", "str is given twice"),
    ],
)
def test_a_repeat_that_cannot_add_is_named(run, words, warning):
    hero_file()
    assert warning in run.ok("play", "zoe.toml", *words.split()).stderr


def test_setting_one_key_twice_points_to_add(run):
    hero_file()
    assert "--add adds" in run.ok("edit", "zoe.toml", "--set", "gear=a", "--set", "gear=b").stderr


@pytest.mark.parametrize(
    ("game", "words", "released", "shared", "value"),
    [
        ("modern", "save will --dc 15", "--modifier", "--bonus", "7"),
        ("makeover", "check Stealth", "--against", "--dc", "29"),
        ("makeover", "attack Shortbow --defense 12", "--range", "--distance", "long"),
    ],
)
def test_a_released_spelling_of_a_flag_means_the_shared_one(
    run, game, words, released, shared, value
):
    armed = ["--weapon", "Shortbow"] if game == "makeover" else []
    run.ok("hero", "--random", "--game", game, "--seed", 1, *armed, "-o", "a.toml")
    call = ["play", "a.toml", "--seed", 1, *words.split()]
    said = run(*call, released, value).output
    assert said == run(*call, shared, value).output != run.ok(*call).output
