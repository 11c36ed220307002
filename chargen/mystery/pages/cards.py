"""The cards of a case, beside those of its people."""

from collections.abc import Iterator, Sequence

from chargen.mystery.case import Case
from sheets import BODY, LABEL, TITLE, Block, Card, Column, Lines, OnPaper, Paragraph, Rule, Title

_CLUE_TEXT = BODY._replace(size=13.5)
_SMALLER = BODY._replace(size=10.5)
_LEADS = "If the players are stuck, a witness names a place that still holds a clue."


def cornered_card(case: Case, gang: str) -> Card:
    """Its back and its title name nobody, since it lies among the others."""
    blocks = [
        Paragraph(case.cornered, _CLUE_TEXT),
        Paragraph(case.cost, _SMALLER),
        Paragraph(_LEADS, _SMALLER),
    ]
    return _card("For the Referee", "When cornered", gang, blocks)


def players_cards(case: Case) -> Iterator[Card]:
    """The statements, and each clue as it is found, without its meaning."""
    said = [Paragraph(f"“{s.text}”", _SMALLER, case.name(s.who)) for s in case.statements]
    if said:
        yield _card("To begin with", "The statements", case.night, said)
    for clue in case.clues:
        notes = OnPaper(Lines(spare=0, stretch=True, pitch=20))
        blocks = [Paragraph(clue.text, _CLUE_TEXT), notes]
        title = clue.title or f"Clue {clue.number}"
        yield _card(f"Clue {clue.number}", title, case.name(clue.source), blocks)


def _card(label: str, title: str, source: str, blocks: Sequence[Block]) -> Card:
    head = [
        Paragraph(label, LABEL._replace(size=7.5)),
        Title(title, style=TITLE._replace(size=19)),
        Paragraph(source, BODY._replace(gray=0.25)),
    ]
    return Card(label, source, [Column(head, gap=1), Rule(1.2), *blocks])
