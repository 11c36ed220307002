"""Whatever a release saved must open whole in every later one."""

import json
import shutil
from pathlib import Path

import pytest

from chargen import games
from chargen.engine import keypaths

FOLDERS = sorted((Path(__file__).parent / "fixtures").glob("format-*/*"))
every_folder = pytest.mark.parametrize("folder", FOLDERS, ids=lambda f: f"{f.parent.name}-{f.name}")
# Figures that a release worked out wrongly. The hero has no tool kit, which costs 4 on Repair.
CORRECTED = {("modern", 0): {"derived.skills.Repair": 11 - 4}}


def test_every_game_has_its_fixtures():
    assert {folder.name for folder in FOLDERS} == set(games.names())


@every_folder
@pytest.mark.parametrize("name", ["cast.toml", "cast.json", "flat.pdf", "form.pdf"])
def test_a_saved_form_opens_whole_and_can_be_rewritten(run, folder, name):
    expected = json.loads((folder / "cast.json").read_bytes())["characters"]
    if name == "form.pdf":
        expected[0]["name"] = "Typed Ïn"
        expected[0].pop("undo", None)
    shutil.copy(folder / name, name)
    assert run.ok("validate", name).stderr == ""
    run.ok("npc", 1, "--add-to", name)
    # A later release may add keys, but must keep these.
    opened = run.characters("show", name)[:-1]
    for place, (old, new) in enumerate(zip(expected, opened, strict=True)):
        then = dict(keypaths.flattened(old)) | CORRECTED.get((folder.name, place), {})
        now = dict(keypaths.flattened(new))
        assert {key: now.get(key) for key in then} == then


@every_folder
def test_saved_house_rules_still_work(run, folder):
    hero = run.one("hero", "--random", "--game", folder.name, "--house", folder / "house.toml")
    assert hero["house"]
