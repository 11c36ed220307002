"""The Referee's page: the party side by side, and an index of the NPCs."""

from collections.abc import Iterator, Sequence

from chargen.engine.character import Character
from chargen.text.english import counted
from sheets import LABEL, SMALL, STRONG, Block, Cell, Heading, Paragraph, Sheet, Space, Table

_SIDE_BY_SIDE = 5


def summary_sheet(characters: Sequence[Character]) -> Sheet:
    blocks: list[Block] = []
    titles = list(dict.fromkeys(character.game.title for character in characters))
    for title in titles:
        of_game = [character for character in characters if character.game.title == title]
        heroes = [character for character in of_game if character.is_hero]
        npcs = [character for character in of_game if not character.is_hero]
        suffix = f" · {title}" if len(titles) > 1 else ""
        if heroes:
            note = counted(len(heroes), "hero", "heroes") + suffix
            blocks += [Heading("The party", note), *_party_tables(heroes)]
        if npcs:
            blocks += [Heading("The cast", counted(len(npcs), "NPC") + suffix), _index(npcs)]
    banner = titles[0] if len(titles) == 1 else ""
    return Sheet("Referee's summary", blocks, banner=banner, corner="Referee's summary")


def _party_tables(heroes: Sequence[Character]) -> Iterator[Block]:
    tables = -(-len(heroes) // _SIDE_BY_SIDE)
    size = -(-len(heroes) // tables)
    for start in range(0, len(heroes), size):
        group = heroes[start : start + size]
        labels, facts = _facts(group)
        rows: list[list[Cell]] = [["", *(Paragraph(hero.name, STRONG) for hero in group)]]
        for name in labels:
            rows.append([Paragraph(name, LABEL), *(row.get(name, "") for row in facts)])
        yield Table(
            (), rows, widths=[1] + [7 / len(group)] * len(group), style=SMALL, valign="middle"
        )
        yield Space(8)


def _index(npcs: Sequence[Character]) -> Table:
    ordered = sorted(npcs, key=lambda npc: npc.number or 0)
    labels, facts = _facts(ordered)
    rows = [
        [npc.number or "", npc.name, *(row.get(name, "") for name in labels)]
        for npc, row in zip(ordered, facts, strict=True)
    ]
    return Table(("Card", "Name", *labels), rows, style=SMALL)


def _facts(characters: Sequence[Character]) -> tuple[list[str], list[dict[str, str]]]:
    """The labels that anyone has a value for, and each character's values."""
    facts = [character.kind.summary(character.model) for character in characters]
    labels = dict.fromkeys(name for row in facts for name in row)
    return [name for name in labels if any(row.get(name) for row in facts)], facts
