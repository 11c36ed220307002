"""A PDF as a save file: its attachment, and what a player typed or ticked in its form."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from chargen.engine import keypaths
from chargen.engine.keypaths import Record
from chargen.errors import ChargenError, Problem, RuleError, UnreadableError
from chargen.files import documents
from chargen.files.documents import NoCharactersError
from sheets import SheetError


class FormEdits(NamedTuple):
    """The fields of one character that differ from what we wrote, by save key."""

    changes: Mapping[str, Any]
    field_names: Mapping[str, str]

    def applied_to(self, record: Record) -> Record:
        edited: Record = keypaths.tidied(record)
        for key, value in self.changes.items():
            try:
                keypaths.put(edited, key, None if value == "" else value)
            except UnreadableError as error:
                raise RuleError([Problem(key, str(error), fatal=True)]) from None
        if self.changes:
            edited.pop("undo", None)  # undoing would also wipe what the player has typed since
        return dict(keypaths.tidied(edited))

    def key_behind(self, problem_key: str) -> str | None:
        """The edit that a problem at this key comes from, if any."""
        related = (
            key
            for key in self.changes
            if keypaths.is_within(problem_key, key) or keypaths.is_within(key, problem_key)
        )
        return next(related, None)

    def without(self, keys: Collection[object]) -> "FormEdits":
        return self._replace(changes={k: v for k, v in self.changes.items() if k not in keys})


def read_pdf_save(data: bytes, path: Path) -> tuple[Record, dict[int, FormEdits]]:
    """The saved document, and the edits to its characters by their place in it."""
    from sheets.forms.reading import read_pdf

    try:
        contents = read_pdf(data)
    except SheetError as error:
        raise ChargenError(f"{path}: {error}") from None
    # Each form carries its own character too, since viewers drop attachments but keep fields.
    forms = [
        (documents.parse(form.saved, path, True), FormEdits(form.changes, form.field_names))
        for form in contents.forms
    ]
    if not all(type(saved.get("place")) is int and "character" in saved for saved, _ in forms):
        raise ChargenError(f"{path}: The form's hidden data is damaged. Use another copy.")
    if contents.pdf.attachments:
        text = documents.decode(contents.pdf.attachments[0], path)
        return documents.parse(text, path, True), {saved["place"]: e for saved, e in forms}
    used = [(saved, edits) for saved, edits in forms if edits.changes or not saved.get("blank")]
    if not used:
        raise NoCharactersError(f"{path}: {_why_empty(contents.pdf.ours, bool(forms))}")
    used.sort(key=lambda form: form[0]["place"])
    document = {"characters": [s["character"] for s, _ in used], "print": used[0][0].get("print")}
    return document, {place: edits for place, (_, edits) in enumerate(used)}


def _why_empty(is_ours: bool, has_form: bool) -> str:
    if has_form:
        return "is a blank with nothing typed in it. Fill it in, and save it from the viewer."
    if is_ours:
        return (
            "holds no character data. It is a handout or a flat blank, or it lost its data by "
            "being printed to PDF. Use the file that chargen first wrote."
        )
    return (
        "holds no chargen characters. It was not made by chargen, or it lost its data by being "
        "printed to PDF. Use the file that chargen wrote, and in a viewer choose Save, not Print."
    )
