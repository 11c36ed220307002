"""Characters as text: JSON and TOML save files, CSV, Markdown and the terminal's view."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from chargen.engine.character import Character
from chargen.engine.keypaths import Record
from chargen.files.documents import FORMAT
from chargen.output import pages
from sheets import Card, Sheet

FORMATS = ("text", "json", "markdown", "csv")


def as_format(name: str, characters: Sequence[Character], layout: Record) -> str:
    """One of FORMATS, ending in a newline. `layout` says whether it is a handout, and so on."""
    if name == "json":
        return dump_json(as_document(characters, layout, derived=True))
    if name == "csv":
        from chargen.files.csv_cells import to_csv

        return to_csv(as_document(characters, layout, derived=True)["characters"])
    sheets, cards = pages.units(characters, layout)
    return units_as(name, [*sheets, *cards])


def units_as(name: str, units: Iterable[Sheet | Card]) -> str:
    """Pages as Markdown, or else as plain text."""
    if name == "markdown":
        from sheets.text import to_markdown

        return "\n\n".join(to_markdown(unit).rstrip() for unit in units) + "\n"
    from sheets.text import to_text

    return "\n\n\n".join(to_text(unit) for unit in units) + "\n"


def as_document(characters: Sequence[Character], layout: Record, derived: bool = False) -> Record:
    """The shape of every JSON file and attachment."""
    if layout.get("handout"):
        listed = [pages.public_record(character) for character in characters]
    elif derived:
        listed = [c.to_record() | {"derived": c.derived} for c in characters]
    else:
        listed = [character.to_record() for character in characters]
    return {"format": FORMAT, "characters": listed}


def dump_json(data: Any) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False, default=str) + "\n"


def as_toml(characters: Sequence[Character], layout: Record, extras: Record) -> str:
    """One character stands at the top of the file; several, in a `characters` list."""
    import tomli_w

    document = as_document(characters, layout)
    if len(characters) == 1 and not extras:
        document |= document.pop("characters")[0]
    return tomli_w.dumps(document | extras)
