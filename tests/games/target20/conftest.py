import shlex

import pytest

from tests.samples import hero_file, npc_file


@pytest.fixture
def play(run):
    """Plays a verb with dice rolled by hand. Gives its report, and the character as "now"."""

    def play(words, *faces, file="zoe.toml"):
        rolls = [word for face in faces for word in ("--roll", face)]
        result = run.json("play", file, *shlex.split(words), *rolls)
        return result["report"][0] | {"now": run.characters("show", file)[0]}

    hero_file()
    npc_file()
    return play
