"""The entries of `roll` and `odds`."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from chargen.games.modern.rolls import LocationOptions, location_odds
from chargen.games.modern.rules.wounds import roll_location
from tests.games.modern.heroes import BOOK, levels, scores, written


@pytest.fixture
def play(run):
    """Strong 8 with 78 hit points, Defense 16, Fortitude +7, attacks +10/+5 and Wealth +8."""
    career = levels(("Strong", 8), at_1={"feats": ["Personal Firearms Proficiency"]})
    career[0]["ranks"] = {"Climb": 4}
    for level in career[1:]:
        level["hit_die"] = 8
    career[1]["hit_die"] = career[2]["hit_die"] = 3
    hero = written(
        stats=scores(14, 14, 16, 10, 10, 10),
        levels=career,
        gear=["Colt M1911", "Knife"],
        wealth_roll=8,
    )
    Path("a.json").write_text(json.dumps({"format": 1, "bend_rules": True} | hero.to_record()))

    def verb(*words, dice=(), code=0):
        rolls = [word for face in dice for word in ("--roll", face)]
        result = run("play", "a.json", *words, *rolls, "--seed", 1)
        assert result.exit_code == code, result.output
        return result.output

    verb.hero = lambda: run.one("show", "a.json")
    verb.figures = lambda *keys: [verb.hero()["derived"][key] for key in keys]
    return verb


def test_hit_location_odds_match_every_pair_of_dice():
    def location(faces):
        dice = iter(faces)
        return roll_location(lambda _: next(dice))[0].capitalize()

    counts = Counter(map(location, product(range(1, 21), repeat=2)))
    (chart,) = location_odds(BOOK, LocationOptions())
    assert chart.chances == {place: Fraction(count, 400) for place, count in counts.items()}
    percent = {
        "Head": 10,
        "Heart": 1.25,
        "Lungs": 3.75,
        "Hips": 6.25,
        "Left arm": 15,
        "Right leg": 10,
    }
    assert {place: chart.chances[place] * 100 for place in percent} == percent


def test_a_roll_of_6_is_the_left_arm(run):
    assert "left arm" in run.ok("roll", "hit-location", "--game", "modern", "--roll", 6).stdout
