"""The entries of `roll` and `odds`."""

from fractions import Fraction

import pytest

ONE_STAT = [Fraction(*f) for f in [(1, 6), (5, 18), (5, 18), (5, 27), (25, 324), (5, 324)]]


def test_the_odds_of_the_stat_roll(run):
    one, _, reroll = run.json("odds", "stats")["charts"]
    assert [Fraction(row["exact"]) for row in one["outcomes"]] == ONE_STAT
    assert one["mean"] == pytest.approx(575 / 324)
    assert reroll["outcomes"][0]["exact"] == "5096599/34012224"


@pytest.mark.parametrize(
    ("flag", "chance"), [("", 0.4), ("--advantage", 0.64), ("--disadvantage", 0.16)]
)
def test_the_odds_of_a_check(run, flag, chance):
    (chart,) = run.json("odds", "check", "--bonus", 7, *flag.split())["charts"]
    assert chart["outcomes"][0]["chance"] == pytest.approx(chance)


def test_the_odds_of_a_reaction(run):
    words = "odds reaction --cha 2 --circumstance 4 --hostility 3 --suspicion 8"
    (chart,) = run.json(*words.split())["charts"]
    assert {row["outcome"]: row["chance"] for row in chart["outcomes"]} == {
        "hostile": 0.15,
        "suspicious": 0.25,
        "uninterested": 0.25,
        "impressed": 0.35,
    }
