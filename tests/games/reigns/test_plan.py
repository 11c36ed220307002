"""Flags, level-ups and rerolls, turned into answers."""

import pytest

from tests.games.reigns.people import HERO, SCOUT, save


def test_flags_pin_their_answers(run):
    flags = ("--class", "Rogue 3, Wizard 2", "--size", "small", "--stats", "CON=14")
    hero = run.one(*HERO, *flags, "--favored", "diplomacy")
    assert [level["class"] for level in hero["levels"]] == ["Rogue"] * 3 + ["Wizard"] * 2
    assert (hero["level"], hero["size"], hero["favored"][0]) == (5, "small", "Diplomacy")
    assert hero["derived"]["hit_points"] == hero["levels"][0]["hit_die"] + 14 + 1


def test_classes_without_a_number_share_the_level(run):
    hero = run.one(*HERO, "--level", "8", "--class", "Fighter 1, Rogue", "--class", "Wizard")
    assert hero["derived"]["classes"] == {"Fighter": 1, "Rogue": 4, "Wizard": 3}


@pytest.mark.parametrize(
    ("flags", "code", "reason"),
    [
        (("--class", "Rouge"), 2, "did you mean Rogue"),
        (("--class", "Rogue 15, Wizard 6"), 2, "the most is 20"),
        (("--class", "Rogue 2", "--level", "5"), 2, "adds up to 2, not 5"),
        (("--class", "Rogue, Wizard", "--stats", "INT=8"), 1, "Wizard needs two favored"),
        (("--stats", "INT=8", "--favored", "Survival", "--favored", "Tactics"), 1, "no class"),
    ],
)
def test_flags_that_cannot_work_say_why(run, flags, code, reason):
    assert reason in run.error(*HERO, *flags, code=code)


def test_level_up_adds_levels_and_keeps_the_old_ones(run):
    save("deis.json", SCOUT)
    run.ok("level-up", "deis.json", "--random", "--class", "Wizard 2")
    hero = run.one("show", "deis.json")
    assert hero["derived"]["classes"] == {"Rogue": 1, "Wizard": 2}
    assert hero["levels"][0]["ranks"] == {"Senses": 4}
    assert len(hero["mystic"]) == 2
    assert "Barbarian needs" in run.error(
        "level-up", "deis.json", "--random", "--class", "barbarian"
    )
    run.ok("level-up", "deis.json", "--random", "--to", "20")
    run.ok("validate", "deis.json")
    assert "cannot pass level 20" in run.error("level-up", "deis.json", "--random")


@pytest.mark.parametrize("key", ["stats", "favored", "levels.1.ranks", "levels.1.hit_die"])
def test_a_reroll_leaves_room_for_the_later_choices(run, key):
    run.ok(*HERO, "--class", "Rogue 9, Wizard 3", "-o", "hero.json")
    before = run.one("show", "hero.json")
    run.ok("edit", "hero.json", "--reroll", key, "--seed", "2")
    assert run.ok("validate", "hero.json").stderr == ""
    after = run.one("show", "hero.json")
    assert after != before
    assert sum(after["derived"]["classes"].values()) == 12
