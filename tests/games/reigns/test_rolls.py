"""The entries of `roll` and `odds`."""


def test_odds_and_rolls(run):
    game = ("--game", "reigns")
    assert "65.00%" in run.ok("odds", "check", "--bonus", "9", "--party-level", "4", *game).stdout
    fighter = ("hit-points", "--con", "14", "--class", "Fighter 20", *game)
    assert "1d10+34" in run.ok("roll", *fighter).stdout
    assert "1d8+34" in run.ok("odds", *fighter, "--size", "small").stdout
