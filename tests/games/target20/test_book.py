import shutil
from pathlib import Path

import pytest

from tests.pdf_checks import text_of
from tests.samples import write

EXAMPLE = Path(__file__).parents[3] / "docs" / "examples" / "target20-house.toml"


def test_a_house_hero_opens_prints_and_levels_without_the_file(run):
    shutil.copy(EXAMPLE, "house.toml")
    flags = ["--house", "house.toml", "--level", 1, "--stats", "WIS=2", "--talent", "sixth sense"]
    run.ok("hero", "--random", *flags, "-o", "a.toml")
    Path("house.toml").unlink()
    assert run.ok("validate", "a.toml").stderr == ""
    run.ok("print", "a.toml", "-o", "a.pdf")
    assert "The answer covers WIS (2) zones." in text_of(Path("a.pdf").read_bytes())
    slots = [run.one("level-up", "a.toml", "--random")["derived"]["skill_slots"] for _ in range(2)]
    assert slots == [3, 4]


def test_house_tables_can_replace_ours(run):
    write(
        "house.toml",
        """
        [roles]
        replace = true
        pilot = { levels = [2, 2], attacks = [{ name = "Oar", threat = "1d4" }] }
        [names]
        replace = true
        Ours = { given = ["Bo"], family = ["Lind"], family_first = true }
        [traits]
        replace = true
        hides = ["All of it."]
        """,
    )
    keys = ("role", "level", "attack", "threat", "name", "hides")
    made = {tuple(map(npc.get, keys)) for npc in run.characters("npc", "--house", "house.toml")}
    assert made == {("pilot", 2, "Oar", "1d4", "Lind Bo", "All of it.")}


def test_a_change_keeps_the_rest_of_an_entry(run):
    write("house.toml", '[roles.GUARD]\nprofile = 1\n[talents.cleave]\nstat = "dex"')
    npc = run.one("npc", 1, "--role", "guard", "--house", "house.toml")
    assert (npc["profile"], npc["good_at"].split(",")[0]) == (1, "Keeping watch")
    assert "A DEX talent" in run.ok("rules", "cleave", "--house", "house.toml").stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[switchs]\nreroll = false", "switchs: is not a known key; did you mean switches?"),
        ("[switches]\nreroll = 3", "switches.reroll: needs yes or no"),
        ('[talents.New]\ntext = "x"', "talents.New.stat: is missing"),
        ('[talents.New]\nstat = "LUCK"\ntext = "x"', "talents.New.stat: cannot be"),
        ('[roles.x]\nattacks = [{ name = "a", threat = "big" }]', "roles.x.attacks.1.threat:"),
        ('[names.x]\nfamily = ["a"]', "names.x.given: is missing"),
        ('game = "chess"', "game:"),
    ],
)
def test_mistakes_are_named_by_key(run, text, message):
    write("house.toml", text)
    assert f"house.toml: {message}" in run.error("npc", "--house", "house.toml")
