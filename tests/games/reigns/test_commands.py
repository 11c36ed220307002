import json
from pathlib import Path

import pytest

from tests.games.reigns.people import record

HOUSE = Path(__file__).parents[3] / "docs" / "examples" / "reigns-house.toml"
HERO = ("hero", "--game", "reigns", "--random", "--seed", "1")
SCOUT = {"class": "Rogue", "ranks": {"Senses": 4}}


def save(path, *levels, **answers):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(json.dumps(record(*levels, **answers)))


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
    run.ok("edit", "hero.json", "--reroll", key, "--seed", "2")
    run.ok("validate", "hero.json")


@pytest.mark.parametrize(
    ("words", "total", "dc"),
    [
        (("senses",), 7 + 4 + 3 + 1, 15),
        (("senses", "--party-level", "9", "--bonus", "-2"), 13, 19),
        (("Knowledge (Ships)", "--dc", "9"), 7 + 2, 9),
        (("fort",), 7 + 2, 15),
        (("STR",), 7 - 1, 15),
        (("ranged", "--dc", "11"), 7 + 3, 11),
    ],
)
def test_check(run, words, total, dc):
    save("deis.json", SCOUT)
    said = run.ok("play", "deis.json", "check", *words, "--roll", "7").stdout
    assert f"= {total} against DC {dc}. {'Success' if total >= dc else 'Failure'}" in said


def test_a_party_checks_against_its_average_level(run):
    save("party/deis.json", SCOUT)
    save("party/ren.json", *["Wizard"] * 8, name="Ren")
    assert run.ok("play", "party", "check", "Senses").stdout.count("against DC 17") == 2


def test_hurt_and_heal(run):
    save("deis.json", SCOUT, armor="medium")

    def after(*words):
        run.ok("play", "deis.json", *words)
        hero = run.one("show", "deis.json")
        return hero["derived"]["hit_points_left"], hero.get("status")

    assert after("hurt", "1") == (20, None)
    assert after("hurt", "1d8+1", "--roll", "6") == (15, None)
    assert after("hurt", "3", "--ignore-armor") == (12, None)
    assert after("hurt", "50") == (0, "incapacitated")
    assert "incapacitated" in run.error("play", "deis.json", "check", "Senses")
    assert after("heal", "4") == (4, None)
    assert after("heal", "99") == (20, None)
    assert after("undo") == (4, None)
    assert after("heal", "--full") == (20, None)


def test_odds_and_rolls(run):
    game = ("--game", "reigns")
    assert "65.00%" in run.ok("odds", "check", "--bonus", "9", "--party-level", "4", *game).stdout
    fighter = ("hit-points", "--con", "14", "--class", "Fighter 20", *game)
    assert "1d10+34" in run.ok("roll", *fighter).stdout
    assert "1d8+34" in run.ok("odds", *fighter, "--size", "small").stdout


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
    for npc in run.characters("npc", "--game", "reigns", "--house", "house.toml"):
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
