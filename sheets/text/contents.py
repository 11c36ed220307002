"""A whole sheet or card, reduced to what it says."""

from sheets.document import Card, Sheet
from sheets.letters import one_line
from sheets.outline import Part, Phrase, Section, Sentence, sentence


def contents(unit: Sheet | Card) -> tuple[Section, list[Part]]:
    """The unit's title with its note, and its contents without empty fields and sections."""
    title = one_line(unit.title)
    parts = [part for block in unit.blocks for part in block.outline()]
    if isinstance(unit, Card):
        note = "" if unit.number is None else f"#{unit.number}"
        parts.extend(sentence("", unit.footer))
    else:
        note = one_line(unit.banner)
    repeated_title = Sentence((Phrase(title, ""),))
    parts = [part for part in parts if part != repeated_title]
    return Section(title, note), [
        part
        for part, following in zip(parts, [*parts[1:], None], strict=False)
        if not (isinstance(part, Section) and isinstance(following, Section | None))
    ]
