"""What a fillable sheet or card remembers about itself, as JSON in a hidden form field.

    {"saved": TEXT, "keys": {SAVE_KEY: ENTRY, ...}, "id": ID}
    ENTRY = {"kind": KIND, "parts": [[NAME, WRITTEN, JOINT], ...]}

A key's value may be spread over several form fields. Each part gives the field's name, what was
written in it, and the whitespace that joins it to the next. A list is its items joined by newlines,
and a track has a part for each box. PDFs in players' hands hold this format: only add to it.
"""

from typing import Literal, NotRequired, TypedDict

CREATOR = "chargen"
ATTACHMENT_NAME = "characters.json"
MANIFEST_PREFIX = "chargen data "
TICKED = "x"

Kind = Literal["text", "list", "track"]


class Entry(TypedDict):
    kind: Kind
    parts: list[tuple[str, str, str]]


class Manifest(TypedDict):
    saved: str
    keys: dict[str, Entry]
    id: NotRequired[str]  # the first release wrote none
