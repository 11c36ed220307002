"""Flags and level-ups, turned into answers that work."""

import pytest

from chargen.errors import ChargenError
from tests.games.modern.heroes import BOOK, MODERN, drawn, reread, scores
from tests.samples import write


@pytest.mark.parametrize("name", BOOK.classes)
def test_every_class_can_be_reached_by_level_10(name):
    figures = reread(drawn(class_=name, level=10)).derived
    least = {"basic": 10, "advanced": 7, "prestige": 1}[BOOK.classes[name].tier]
    assert sum(figures["classes"].values()) == 10
    assert figures["classes"][name] >= least


def test_every_feat_and_talent_can_be_asked_for():
    for name in BOOK.feats:
        assert name in drawn(feat=[name], level=12).model.progress.feats
    for name in BOOK.talents:
        assert name in drawn(talent=[name], level=7).model.progress.talents


def test_every_occupation_can_be_asked_for():
    for seed, (name, occupation) in enumerate(BOOK.occupations.items()):
        if not occupation.numbers_from_user:
            assert reread(drawn(seed, occupation=name)).answers["occupation"] == name


@pytest.mark.parametrize(
    ("flags", "order"),
    [
        ({"class_": "Fast 3, Gunslinger 2"}, ["Fast"] * 3 + ["Gunslinger"] * 2),
        ({"class_": "smart, fast 1, smart"}, ["Smart", "Fast", "Smart"]),
        ({"class_": "Mage 2"}, ["Smart"] * 3 + ["Mage"] * 2),
        ({"class_": "Tough, Bodyguard", "level": 5}, ["Tough"] * 3 + ["Bodyguard"] * 2),
        ({"class_": "Fast", "xp": 3000}, ["Fast"] * 3),
    ],
)
def test_classes_come_in_the_order_given(flags, order):
    assert [level["class"] for level in drawn(**flags).answers["levels"]] == order


@pytest.mark.parametrize("spelling", ["Holy Knight", "unholy knight 1", "Holy/Unholy Knight"])
def test_the_knight_goes_by_either_name(spelling):
    assert drawn(class_=spelling).derived["classes"]["Holy/Unholy Knight"] == 1


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ({"class_": "Mage", "level": 3}, "Mage needs Craft"),
        ({"class_": "Fast 3", "level": 2}, "more than 2"),
        ({"class_": "Mgae"}, "did you mean Mage"),
        ({"feat": ["Great Cleave"], "level": 1}, r"base attack \+4"),
        ({"feat": ["Cleave"], "level": 1, "stats": {"STR": 9}}, "Cleave needs STR 13"),
        ({"feat": ["Claeve"]}, "did you mean Cleave"),
        ({"talent": ["Evasion"], "class_": "Strong 1"}, "talent of the Fast class"),
        ({"stats": {"STR": 19}}, "from 3 to 18"),
    ],
)
def test_flags_that_cannot_work_say_why(flags, reason):
    with pytest.raises(ChargenError, match=reason):
        drawn(**flags)


def test_stats_are_final_scores():
    final = scores(30, 12, 18, 8, 10, 6)
    ogre = reread(drawn(race="Ogre", level=8, stats=final))
    assert ogre.derived["scores"] == final
    assert ogre.answers["stats"] == scores(18, 14, 14, 12, 10, 10)
    assert drawn(level=12, age=45, stats={"INT": 17}).derived["scores"]["INT"] == 17


def test_level_up_keeps_the_past_and_enters_a_class(run):
    flags = "--class", "Mage", "--race", "Human", "--seed", 2
    before = run.one("hero", *MODERN, "--random", *flags, "-o", "a.toml")
    run.ok("play", "a.toml", "xp", 100_000)
    after = run.one("level-up", "a.toml", "--random", "--class", "Mage", "--to", 8, "--seed", 1)
    assert after["derived"]["classes"] == {"Smart": 3, "Mage": 5}
    assert (after["levels"][:4], after["purchases"]) == (before["levels"], before["purchases"])
    assert sum(after["prepared"]["Mage"].values()) == sum(after["derived"]["spells_a_day"]["Mage"])
    assert "Soldier needs" in run.error(
        "level-up", "a.toml", "--random", "--class", "Soldier 1", "--to", 9
    )


def test_a_roster_may_name_classes_feats_and_talents(run):
    rows = 'Name,Class,Feats,Talents\nBo,"Fast 3, Gunslinger 1","Run, Dodge",Evasion\nCo,Tough 2,,'
    bo, co = run.characters("npc", *MODERN, "--from", write("a.csv", rows), "--seed", 1)
    assert bo["derived"]["classes"] == {"Fast": 3, "Gunslinger": 1}
    assert {"Run", "Dodge", "Evasion"} <= {*bo["derived"]["feats"], *bo["derived"]["talents"]}
    assert (co["derived"]["classes"], co["heroic"]) == ({"Tough": 2}, False)


def test_setting_a_higher_level_points_to_level_up(run):
    run.ok("hero", *MODERN, "--random", "-o", "a.toml")
    assert "chargen level-up" in run.error("edit", "a.toml", "--set", "level=3", code=2)
