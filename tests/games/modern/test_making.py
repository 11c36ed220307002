"""Random characters, the flags that steer them, and level-up."""

from collections import Counter

import pytest

from chargen.errors import ChargenError
from chargen.games.modern.model.attacks import attacks
from chargen.games.modern.questions.scores import may_reroll
from tests.games.modern.heroes import BOOK, drawn, reread, scores
from tests.samples import write

OPEN_RACES = [name for name, race in BOOK.races.items() if not race.numbers_from_user]
MODERN = ("--game", "modern")


@pytest.mark.parametrize("house", [None, {"rules": "srd"}])
def test_random_characters_are_legal_and_survive_saving(house):
    for seed in range(40):
        level, race = seed % 20 + 1, OPEN_RACES[seed % len(OPEN_RACES)]
        reread(drawn(seed, house=house, level=level, race=race))
        reread(drawn(seed, "npc", house, {"level": level}, heroic=seed % 2 == 0))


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


@pytest.mark.parametrize(("house", "points"), [(None, 25), ({"planned": {"points": 32}}, 32)])
def test_planned_scores_spend_the_points(house, points):
    costs = dict(zip(range(8, 19), (0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 16), strict=True))
    stats = drawn(house=house, scores="planned").answers["stats"]
    assert sum(costs[score] for score in stats.values()) == points


def test_poor_rolls_may_be_rolled_again():
    flat, low, fair = [14, 10, 10, 10, 8, 8], [13] * 6, [14, 10, 10, 10, 10, 10]
    sets = [flat, flat], [low, low], [fair, flat], [low, flat]
    assert [may_reroll(pair) for pair in sets] == [True, True, False, False]


def test_random_heroes_suit_their_classes():
    for seed in range(25):
        hero = drawn(seed, class_="Gunslinger", level=6, race="Human")
        first = attacks(hero.model)[0]
        assert hero.answers["stats"]["DEX"] == max(hero.answers["stats"].values())
        assert first.name in hero.model.progress.picks_of("Weapon Focus")
        assert (first.is_trained, hero.derived["load"]) == (True, "light")
        assert hero.model.progress.unspent_points == 0


def test_ordinaries_follow_their_own_rules(run):
    cast = run.characters("npc", 30, *MODERN, "--seed", 1, "--level", 3)
    for npc in cast:
        figures = npc["derived"]
        assert sorted(npc["stats"].values()) == [8, 10, 12, 13, 14, 15]
        assert (figures["talents"], figures["action_points"]) == ([], 0)
        assert figures["challenge_rating"] == "2"
        assert all("hit_die" in level and "bonus_feat" not in level for level in npc["levels"])
    assert max(Counter(npc["name"] for npc in cast).values()) == 1


def test_a_role_shapes_an_npc(run):
    cop = run.one("npc", 1, *MODERN, "--role", "cop", "--level", 2, "--seed", 1)
    assert cop["occupation"] == "Law Enforcement"
    assert cop["derived"]["classes"] == {"Strong": 1, "Dedicated": 1}
    assert "Glock 17" in cop["derived"]["attacks"]
    medic = run.one("npc", 1, *MODERN, "--role", "doctor", "--level", 8, "--heroic", "--seed", 1)
    assert "Field Medic" in medic["derived"]["classes"]
    assert medic["derived"]["challenge_rating"] == "8"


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


def test_an_edit_may_swap_a_feat_that_had_picks(run):
    run.ok("hero", *MODERN, "--random", "--seed", 1, "--race", "Elf", "-o", "a.toml")
    picks = "levels.1.picks.Wild Talent=Burst"
    run.ok("edit", "a.toml", "--set", "levels.1.feats.1=Wild Talent", "--set", picks)
    hero = run.one("edit", "a.toml", "--set", "levels.1.feats.1=Run")
    assert "Run" in hero["derived"]["feats"]
    assert "Wild Talent" not in hero["levels"][0].get("picks", {})


@pytest.mark.parametrize(
    "flags",
    [
        ("--level", 7),
        ("--class", "Acolyte", "--level", 6),
        ("--race", "Half-Dragon", "--scores", "planned"),
        ("--race", "Snakeblooded Human", "--occupation", "Slave"),
        ("--feat", "Cleave", "--talent", "Melee Smash", "--stats", "STR=16"),
    ],
)
def test_the_wizards_suggestions_make_a_legal_hero(run, flags):
    run.ok("hero", *MODERN, "--seed", 3, *flags, "-o", "a.toml", input="\n" * 600)
    assert run.ok("validate", "a.toml").stderr == ""


def test_house_rules_add_to_the_tables_and_name_their_mistakes():
    feats = {"Parkour": {"summary": "Fast.", "bonus": {"speed": 5, "skills": {"jump": 2}}}}
    house = {"feats": feats, "races": {"snakeblooded human": {"speed": 40}}}
    hero = reread(drawn(house=house, race="Snakeblooded Human", feat=["Parkour"], class_="Tough"))
    assert (hero.derived["speed"], hero.model.progress.pick_bonus["skill", "Jump"]) == (45, 2)
    with pytest.raises(ChargenError, match=r"races\.Imp\.feats: .* did you mean Dodge"):
        drawn(house={"races": {"Imp": {"feats": ["Dodeg"]}}})


def test_the_wizard_suggests_scores_for_the_class_that_was_picked(run):
    for seed in range(6):
        typed = "\n\n\nTough\n" + "\n" * 200
        run.ok("hero", *MODERN, "--seed", seed, "-o", f"{seed}.toml", input=typed)
        hero = run.one("show", f"{seed}.toml")
        assert hero["levels"][0]["class"] == "Tough"
        assert hero["stats"]["CON"] >= sorted(hero["stats"].values())[-2]


@pytest.mark.parametrize("flags", [{"occupation": "Aristocrat"}, {"race": "Snakeblooded Human"}])
@pytest.mark.parametrize("more", [{}, {"class_": "Fast 2"}])
def test_numbers_that_no_open_source_has_are_never_made_up(flags, more):
    with pytest.raises(ChargenError, match="no open source has the numbers"):
        drawn(**flags, **more)


def test_a_roster_may_name_classes_feats_and_talents(run):
    rows = 'Name,Class,Feats,Talents\nBo,"Fast 3, Gunslinger 1","Run, Dodge",Evasion\nCo,Tough 2,,'
    bo, co = run.characters("npc", *MODERN, "--from", write("a.csv", rows), "--seed", 1)
    assert bo["derived"]["classes"] == {"Fast": 3, "Gunslinger": 1}
    assert {"Run", "Dodge", "Evasion"} <= {*bo["derived"]["feats"], *bo["derived"]["talents"]}
    assert (co["derived"]["classes"], co["heroic"]) == ({"Tough": 2}, False)


def test_setting_a_higher_level_points_to_level_up(run):
    run.ok("hero", *MODERN, "--random", "-o", "a.toml")
    assert "chargen level-up" in run.error("edit", "a.toml", "--set", "level=3", code=2)


def test_skill_points_that_a_new_race_cannot_pay_are_spent_again(run):
    flags = "--race", "Human", "--class", "Smart", "--stats", "INT=14"
    run.ok("hero", *MODERN, "--random", "--seed", 1, *flags, "-o", "a.toml")
    run.ok("edit", "a.toml", input="Race\nHalf-Elf\n" + "\n" * 20)
    hero = run.one("show", "a.toml")
    assert run.ok("validate", "a.toml").stderr == ""
    assert (hero["race"], sum(hero["levels"][0]["ranks"].values())) == ("Half-Elf", (8 + 2) * 4)
