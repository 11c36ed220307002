"""Characters as the bytes of a file, in the format that its extension names."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from chargen import limits
from chargen.engine.character import Character
from chargen.engine.keypaths import Record
from chargen.errors import CallError, ChargenError
from chargen.files.saves import SaveFile
from chargen.output import exports
from chargen.output.pdf import Progress, characters_pdf, no_progress
from chargen.text.english import listed

_EXPORTS = {".csv": "csv", ".md": "markdown", ".txt": "text"}
SUFFIXES = (".pdf", ".toml", ".json", *_EXPORTS)


class Content(NamedTuple):
    data: bytes
    pages: int = 0
    warnings: Sequence[str] = ()


def check_suffix(path: Path, allowed: Sequence[str] = SUFFIXES) -> None:
    if path.suffix.lower() not in allowed:
        raise CallError(f"{path}: the extension picks the format; use {listed(allowed, 'or')}.")


def render(
    path: Path,
    characters: Sequence[Character],
    layout: Record,
    source: SaveFile | None = None,
    progress: Progress = no_progress,
) -> Content:
    """`source` is the file that the characters replace or extend; its comments and keys stay."""
    suffix = path.suffix.lower()
    if source and path == source.path and suffix not in SUFFIXES:
        suffix = ".pdf" if source.layout else ".toml" if source.toml_text else ".json"
    extras = source.extras if source else {}
    if suffix == ".pdf":
        pdf = characters_pdf(characters, layout, extras, progress)
        content = Content(pdf.data, pdf.pages, pdf.warnings)
    else:
        text = _text(suffix, characters, layout, source, extras)
        content = Content(text.encode("utf-8", "backslashreplace"))
    if len(content.data) > limits.SAVE_FILE_BYTES:
        raise ChargenError(f"{path}: would be too large to open again; make fewer characters.")
    return content


def _text(
    suffix: str,
    characters: Sequence[Character],
    layout: Record,
    source: SaveFile | None,
    extras: Record,
) -> str:
    if suffix in _EXPORTS:
        return exports.as_format(_EXPORTS[suffix], characters, layout)
    if suffix == ".json":
        return exports.dump_json(exports.as_document(characters, layout, derived=True) | extras)
    if source is None or source.toml_text is None:
        return exports.as_toml(characters, layout, extras)
    from chargen.files.toml_edit import updated

    old, new = ([c.to_record() for c in group] for group in (source.characters, characters))
    # House rules from --house are in the old records too, though the text lacks them.
    for record, saved in zip(old, source.saved_house, strict=True):
        record["house"] = saved
    placed = [(place if place < len(old) else None, record) for place, record in enumerate(new)]
    return updated(source.toml_text, old, placed, {})
