"""Reads a PDF back: its attachment, and what a player changed in its form fields."""

import json
from dataclasses import dataclass

from sheets.document import SheetError
from sheets.forms.manifest import MANIFEST_PREFIX, TICKED, Entry, Manifest
from sheets.pdf.backend.reader import DAMAGED, read_raw


@dataclass(frozen=True)
class Form:
    """One fillable sheet or card.

    `changes` holds, by save key, only what differs from what was printed: text, a list's items, or
    the number of ticks on a track. `field_names` has the PDF's name for every key's field.
    """

    saved: str
    changes: dict[str, str | int | list[str]]
    field_names: dict[str, str]


@dataclass(frozen=True)
class PdfContents:
    """`ours` says that the metadata names this program. `forms` are in the order printed."""

    attachment: bytes | None
    ours: bool
    forms: list[Form]


def read_pdf(data: bytes) -> PdfContents:
    """Raises SheetError if the data is not a PDF, or is damaged, encrypted or too large."""
    raw = read_raw(data)
    try:
        return PdfContents(raw.attachment, raw.ours, _forms(raw.values))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise SheetError(DAMAGED) from error  # a manifest is not as it was written


def _forms(values: dict[str, str]) -> list[Form]:
    manifests = (value for name, value in values.items() if name.startswith(MANIFEST_PREFIX))
    return [_form(json.loads(manifest), values) for manifest in manifests]


def _form(manifest: Manifest, values: dict[str, str]) -> Form:
    changes, names = {}, {}
    for key, entry in manifest["keys"].items():
        written = [text for _, text, _ in entry["parts"]]
        found = [values.get(name, text) for name, text, _ in entry["parts"]]
        edited = (part for part in entry["parts"] if values.get(part[0], part[1]) != part[1])
        names[key] = str(next(edited, entry["parts"][0])[0])
        if (value := _joined(entry, found)) != _joined(entry, written):
            changes[key] = value
    return Form(str(manifest["saved"]), changes, names)


def _joined(entry: Entry, texts: list[str]) -> str | int | list[str]:
    if entry["kind"] == "track":
        return texts.count(TICKED)
    parts = zip(texts, entry["parts"], strict=True)
    text = "".join(text + joint for text, (_, _, joint) in parts)
    if entry["kind"] == "list":
        return [item.strip() for item in text.split("\n") if item.strip()]
    return text if text.strip() else ""
