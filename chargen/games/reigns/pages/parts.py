"""Pieces that several pages share."""

from typing import Literal

from chargen.games.reigns.model.person import Person
from sheets import HEADING, STRONG, Block, Paragraph, Tag

BANNER = "Reigns"
TOTAL = HEADING._replace(size=11, caps=False, align="center")


def notices(person: Person) -> list[Block]:
    """What is out of the ordinary about a character: usually nothing."""
    line: list[Block] = [Paragraph(" · ".join(person.effects), STRONG)] if person.effects else []
    return [*status_tag(person), *line]


def status_tag(person: Person) -> list[Block]:
    return [Tag(person.state.title(), solid=True)] if person.state else []


def look(person: Person | None) -> Literal["striped", "ruled"]:
    """A blank's tables need lines to write on."""
    return "striped" if person else "ruled"
