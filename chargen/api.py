"""The public Python API, which `chargen` exports. docs/python-api.md describes it."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from chargen import games
from chargen.dice.dealer import Dealer
from chargen.engine.batch import Batch, Order, npc_orders
from chargen.engine.cast import Cast
from chargen.engine.character import Character
from chargen.engine.layout import Layout
from chargen.errors import CallError
from chargen.files import saves
from chargen.files.house_files import load_rules
from chargen.output import rendering, saving

StrPath = str | os.PathLike[str]


def make_hero(
    answers: Mapping[str, Any] | None = None,
    *,
    game: str = games.DEFAULT,
    seed: int | None = None,
    house: StrPath | None = None,
    bend_rules: bool = False,
) -> Character:
    """A hero with these answers, keyed as in a save file, and the rest drawn at random."""
    batch = _batch(game, seed, house, bend_rules)
    return batch.make(Order(dict(answers or {}), kind_name="hero"))


def make_npcs(
    count: int | None = None,
    *,
    roles: Sequence[str] = (),
    level: int | str | None = None,
    game: str = games.DEFAULT,
    seed: int | None = None,
    house: StrPath | None = None,
) -> list[Character]:
    """Random NPCs. `roles` and `level` are written as for `chargen npc`."""
    batch = _batch(game, seed, house, bend_rules=False)
    return list(
        batch.make_all(npc_orders(batch.rules.game, count, batch.dealer, roles=roles, level=level))
    )


def load(path: StrPath) -> list[Character]:
    """The characters in a PDF, TOML or JSON file."""
    file = saves.load(Path(path))
    file.check_rewritable()
    return list(file.cast.members)


def save(
    characters: Iterable[Character],
    path: StrPath,
    *,
    paper: str = "letter",
    card: str = "poker",
    backs: str | None = None,
    fillable: bool = False,
) -> list[str]:
    """Write or replace a file, in the format that its extension names. Returns any warnings."""
    file, listed = Path(path), list(characters)
    rendering.check_suffix(file)
    if not listed:
        raise CallError(f"{file}: there are no characters to save.")
    layout = Layout(paper=paper, card=card, backs=backs, fillable=fillable)
    written = saving.save_as([file], replace(Cast.of(listed), layout=layout))
    return list(written[file].warnings)


def _batch(game: str, seed: int | None, house: StrPath | None, bend_rules: bool) -> Batch:
    rules = load_rules(games.load(game), None if house is None else Path(house))
    return Batch(rules, Dealer(seed), bend_rules=bend_rules)
