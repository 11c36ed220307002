"""Open a save file: TOML, JSON, or a PDF of ours."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from chargen import limits
from chargen.engine import keypaths
from chargen.engine.character import Character
from chargen.engine.keypaths import Record
from chargen.errors import ChargenError, RuleError
from chargen.files import disk, documents
from chargen.files.characters import read_character
from chargen.files.documents import NoCharactersError
from chargen.files.pdf_saves import FormEdits, read_pdf_save
from chargen.text.english import as_typed
from chargen.text.matching import fold, match, nearest
from chargen.text.parse import describe

SUFFIXES = (".pdf", ".toml", ".json")

_MOST_FAULTS_SHOWN = 50
# What commands add to their JSON output is passed over, so that any of it can be saved and read.
_FILE_KEYS = ("format", "characters", "print", "report", "valid", "problems")
# A lone table is taken for a character if it has one of these keys.
_CHARACTER_MARKS = ("name", "kind", "stats", "level", "role")


@dataclass
class SaveFile:
    """A file's characters, and what a rewrite must keep beside them."""

    path: Path
    characters: list[Character] = field(default_factory=list)
    layout: Record = field(default_factory=dict)  # a PDF's print options
    extras: Record = field(default_factory=dict)  # unknown keys beside `characters`
    toml_text: str | None = None
    saved_house: list[Any] = field(default_factory=list)  # each character's, as the file has it
    warnings: list[str] = field(default_factory=list)
    unreadable_fields: list[str] = field(default_factory=list)

    def place(self, character: Character) -> str:
        """How a message names one of its characters."""
        return f"{self.path}, {character.title}" if len(self.characters) > 1 else str(self.path)

    def address(self, character: Character) -> str:
        """How a command names one of its characters."""
        if len(self.characters) == 1:
            return as_typed([str(self.path)])
        who: object = character.number
        if not any(other.number for other in self.characters):
            who = next(n for n, other in enumerate(self.characters, 1) if other is character)
        # A name stays out of it, since a shell might act on what is in one.
        return as_typed([str(self.path), "--who", str(who or "NAME")])

    def check_rewritable(self) -> None:
        if self.unreadable_fields:
            cure = "Correct that in a PDF viewer and save it. A rewrite would lose what was typed."
            raise ChargenError("\n".join([*self.unreadable_fields, cure]))


def load(path: Path, house_rules: Record | None = None) -> SaveFile:
    """Raises ChargenError, naming every value that cannot be read. Broken rules only get listed."""
    data = disk.read_bytes(path, limits.SAVE_FILE_BYTES)
    save = SaveFile(path)
    edits: dict[int, FormEdits] = {}
    suffix = path.suffix.lower()
    if suffix == ".pdf" or data.startswith(b"%PDF-"):
        document, edits = read_pdf_save(data, path)
    elif suffix in (".csv", ".tsv", ".xlsx", ".ods"):
        raise ChargenError(f"{path}: is a roster; make its NPCs with `chargen npc --from {path}`.")
    else:
        text = documents.decode(data, path)
        is_json = suffix == ".json" or (suffix != ".toml" and text.lstrip().startswith("{"))
        document = documents.parse(text, path, is_json)
        save.toml_text = None if is_json else text

    faults: list[str] = []
    saved = _records(document, save)
    save.saved_house = [record.get("house") for record in saved]
    for index, record in enumerate(saved):
        try:
            save.characters.append(_read(record, edits.get(index), house_rules, save))
        except RuleError as error:
            place = f"{path}, character {index + 1}" if len(saved) > 1 else path
            faults += [f"{place}: {problem}" for problem in error.problems]
            if len(faults) > _MOST_FAULTS_SHOWN:
                faults[_MOST_FAULTS_SHOWN:] = [f"{path}: there are more; mend these first."]
                break
    if faults:
        raise ChargenError("\n".join(faults))
    save.warnings += [f"{save.place(c)}: {text}" for c in save.characters for text in c.warnings]
    return save


def _records(document: Record, save: SaveFile) -> list[Record]:
    path, listed = save.path, keypaths.get(document, "characters")
    if listed is None:
        if any(match(key, _CHARACTER_MARKS) for key in document):
            return [keypaths.tidied(document)]
        typo = next((key for key in document if nearest(key, ["characters"])), None)
        advice = (
            f"did you mean characters for {typo}?" if typo else "a character starts with a name."
        )
        raise NoCharactersError(f"{path}: holds no characters; {advice}")
    if not isinstance(listed, list):
        raise ChargenError(f"{path}: characters: needs a list of tables, not {describe(listed)}.")
    if not listed:
        raise NoCharactersError(f"{path}: holds no characters; its list of them is empty.")
    if len(listed) > limits.CHARACTERS:
        raise ChargenError(
            f"{path}: holds more than {limits.CHARACTERS:,} characters; split it up."
        )
    for place, entry in enumerate(listed, 1):
        if not isinstance(entry, dict):
            raise ChargenError(f"{path}: characters.{place}: needs a table, not {describe(entry)}.")
    # These two may stand once, above the list, for every character in it.
    shared = {key: value for key, value in document.items() if fold(key) in ("game", "kind")}
    layout: Any = document.get("print")
    save.layout = layout if isinstance(layout, dict) else {}
    for key, value in document.items():
        if fold(key) not in _FILE_KEYS and key not in shared and value is not None:
            save.extras[key] = keypaths.tidied(value)
            save.warnings.append(f"{path}: {key}: is not a known key, and is kept as it is")
    return [keypaths.tidied(shared | entry) for entry in listed]


def _read(
    record: Record, edits: FormEdits | None, house: Record | None, save: SaveFile
) -> Character:
    """Read a record under a form's edits, setting aside and reporting those that make no sense."""
    if edits is None:
        return read_character(record, house)
    try:
        return read_character(edits.applied_to(record), house)
    except RuleError as error:
        reasons = {edits.key_behind(problem.key): problem.reason for problem in error.problems}
        if None in reasons:
            raise
    for key, reason in reasons.items():
        save.unreadable_fields.append(
            f'{save.path}: field "{edits.field_names[str(key)]}": {reason}'
        )
    return _read(record, edits.without(reasons), house, save)
