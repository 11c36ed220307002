"""What edit, level-up, play and npc --add-to share: open files, change characters, write back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from chargen.cli.inputs import everyone, open_saves, warn_of_problems
from chargen.cli.output import Output
from chargen.engine.character import Character
from chargen.errors import CallError
from chargen.files import disk
from chargen.files.finding import Search, pick
from chargen.files.saves import SaveFile
from chargen.output import exports
from chargen.text import console


class Rewrite:
    """Open save files, and the changes to their characters so far."""

    def __init__(self, saves: Sequence[SaveFile], output: Output) -> None:
        self.saves = saves
        self.characters = everyone(saves)
        self._output = output
        self._changed: dict[int, Character] = {}
        self._added: list[Character] = []
        self._touched: list[Character] = []
        self._reports: list[dict[str, Any]] = []
        self._lines: list[str] = []

    def file_of(self, character: Character) -> SaveFile:
        return next(s for s in self.saves if any(c is character for c in s.characters))

    def place(self, character: Character) -> str:
        return self.file_of(character).place(character)

    def party(self, who: Sequence[str]) -> list[Character]:
        """Those named; else the heroes, or everyone if there is no hero."""
        if who:
            return pick(self.characters, who)
        return [c for c in self.characters if c.kind_name == "hero"] or self.characters

    def replace(self, old: Character, new: Character, lines: Sequence[str], **facts: Any) -> None:
        """Note a character's new state, with what to tell people and programs about it."""
        if new is not old:
            self._changed[id(old)] = new
            if new.problems != old.problems:
                warn_of_problems(new, self.place(old))
        self._touched.append(new)
        self._lines += lines
        self._reports.append({"name": new.name, **facts, "lines": list(lines)})

    def add(self, characters: Sequence[Character]) -> None:
        self._added += characters
        self._touched += characters

    def finish(self, saves_unchanged: bool = False) -> None:
        """Write what changed, and only then tell of it."""
        output = self._output
        rendered = []
        for save in self.saves:
            now = [self._changed.get(id(c), c) for c in save.characters] + self._added
            is_changed = self._added or any(id(c) in self._changed for c in save.characters)
            if is_changed or output.paths or saves_unchanged:
                layout = output.layout(save) | ({"copy": False} if output.paths else {})
                rendered.append(output.render(output.paths or [save.path], now, layout, save))
        for contents in rendered:
            for path, content in contents.items():
                disk.write_bytes(path, content.data)
        self._report()
        if self._added:
            ends = dict.fromkeys([self._added[0].title, self._added[-1].title])
            console.note(f"Added {' to '.join(ends)}.")
        for contents in rendered:
            for path, content in contents.items():
                output.announce(path, content, f"Saved {path.absolute()}", console.note)

    def _report(self) -> None:
        name = self._output.format_name
        if name == "json":
            document = exports.as_document(self._touched, {}, derived=True)
            console.emit(
                exports.dump_json(document | ({"report": self._reports} if self._reports else {}))
            )
            return
        is_result = name is None or (name == "text" and bool(self._lines))
        for line in self._lines:
            (console.say if is_result else console.note)(line)
        if not is_result:
            self._output.show(self._touched, {})


@contextmanager
def rewriting(
    arguments: Sequence[str], game: str | None, house: Path | None, output: Output
) -> Iterator[Rewrite]:
    """Hold the files from reading to writing, so that no other run's change is lost."""
    search = Search(arguments, console.note)
    with disk.locked(search.paths, console.note):
        saves = open_saves(search, game, house)
        if output.paths and len(saves) > 1:
            raise CallError("-o takes the characters of one file; leave it out to change several.")
        output.check_paths()
        for save in saves:
            save.check_rewritable()
            if save.layout.get("copy") and not output.paths:
                console.warn(
                    f"{save.path}: is a copy that `print` made. The files that it came from do "
                    "not change with it."
                )
        rewrite = Rewrite(saves, output)
        yield rewrite
        rewrite.finish(saves_unchanged=bool(house or output.chosen))
