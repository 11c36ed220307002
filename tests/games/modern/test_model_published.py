"""Published characters come out with their published figures."""

import tomllib
from pathlib import Path

import pytest

from tests.games.modern.heroes import ABILITIES, BOOK, levels, written

PUBLISHED = tomllib.loads((Path(__file__).parent / "published.toml").read_text("utf-8"))


def rebuilt(block):
    """Every Hit Die at its highest, so that none is raised to the least of 1."""
    race = BOOK.races[block["race"]]
    career = levels(*block["classes"], at_1={"feats": block["feats"]})
    for level in career:
        level["hit_die"] = BOOK.classes[level["class"]].hit_die
    for talent in block["talents"]:
        owner = BOOK.talents[talent].owner
        next(lv for lv in career if lv["class"] == owner and "talent" not in lv)["talent"] = talent
    final = zip(ABILITIES, block["stats"], strict=True)
    character = written(
        kind="npc",
        heroic=not block["ordinary"],
        race=race.name,
        race_hit_dice=[8] * race.hit_dice,
        stats={ability: score - race.abilities.get(ability, 0) for ability, score in final},
        levels=career,
        gear=block["gear"],
    )
    return character, 8 * race.hit_dice + sum(level["hit_die"] for level in career)


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_published_character(name):
    block = PUBLISHED[name]
    character, dice = rebuilt(block)
    ours = character.derived | character.derived["saves"]
    assert {key: ours[key] for key in block["printed"]} == block["printed"]
    if "flat_hit_points" in block:
        assert ours["hit_points"] == dice + block["flat_hit_points"]
