"""The verbs, with every die given."""

import pytest

from tests.games.reigns.people import SCOUT, save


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
