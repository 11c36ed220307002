"""Our defaults, and house rules laid over them."""

from pathlib import Path

import pytest

from tests.games.reigns.people import HERO

HOUSE = Path(__file__).parents[3] / "docs" / "examples" / "reigns-house.toml"


def test_rules_name_our_defaults_as_ours(run):
    fighter = run.ok("rules", "fighter", "--game", "reigns").stdout
    assert "Extra hit points: max\n" in fighter
    assert "Attack: high†" in fighter
    assert "† Our project default" in fighter
    assert "our project defaults" in run.ok("rules", "defaults", "--game", "reigns").stdout


def test_a_hero_carries_the_house_rules(run):
    stats = "STR=16,DEX=10,CON=10,INT=10,WIS=10,CHA=18"
    flags = ("--class", "Druid 4", "--stats", stats, "--armor", "dragonhide")
    run.ok(*HERO, *flags, "--house", HOUSE, "-o", "druid.toml")
    hero = run.one("show", "druid.toml")
    assert hero["derived"]["saves"]["will"] == 2 + 4
    assert hero["derived"]["damage_reduction"] == 5
    assert "Healing" in hero["derived"]["skills"]
    assert len(hero["supernatural"]) == 2
    assert ["feats" in level for level in hero["levels"]] == [True, False, False, True]
    assert "roles" not in hero["house"]


def test_a_house_may_replace_the_classes_and_the_dice(run):
    Path("house.toml").write_text(
        'switches.score_dice = "1d2+10"\n[classes]\nreplace = true\n'
        'Sage.skills = ["knowledge (any)"]'
    )
    cast = run.characters("npc", 9, "--game", "reigns", "--house", "house.toml")
    assert len(cast) == 9
    for npc in cast:
        assert npc["derived"]["classes"].keys() == {"Sage"} == set(npc["derived"]["open_classes"])
        assert set(npc["stats"].values()) <= {11, 12}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('classes.Monk.skills = ["Senses", "Tactcs"]', "did you mean Tactics"),
        ('classes.Monk.attack = "high"', "needs two skills or more"),
        ('classes.Rogue.fort = "high"', "good, bad"),
        ('switches.score_dice = "1d20"', "3 to 18"),
        ('roles.cook.classes = ["Chef"]', "roles.cook.classes"),
    ],
)
def test_house_mistakes_are_named(run, line, reason):
    Path("house.toml").write_text(line)
    assert reason in run.error(*HERO, "--house", "house.toml")
