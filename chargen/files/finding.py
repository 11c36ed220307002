"""Find the files that arguments stand for, and the characters that --who picks from them."""

import glob
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from chargen.engine.character import Character
from chargen.errors import CallError, ChargenError
from chargen.files.documents import NoCharactersError
from chargen.files.saves import SUFFIXES, SaveFile, load
from chargen.text.english import listed, quoted
from chargen.text.matching import fold, nearest


class Search:
    """The files behind some arguments. A folder or wildcard stands for its character files."""

    def __init__(self, arguments: Iterable[str], note: Callable[[str], None]) -> None:
        self._note = note
        self._groups = {argument: _expand(argument) for argument in arguments}

    @property
    def paths(self) -> list[Path]:
        """Every file that may be opened."""
        return [
            path
            for argument, found in self._groups.items()
            for path in ([Path(argument)] if found is None else found)
        ]

    def load(self, on_error: Callable[[ChargenError], None] | None = None) -> list[SaveFile]:
        """Open each file once. With `on_error`, a bad file goes there and the rest are read."""

        @contextmanager
        def guard() -> Iterator[None]:
            try:
                yield
            except ChargenError as error:
                if on_error is None:
                    raise
                on_error(error)

        saves: dict[Path, SaveFile] = {}
        for argument, found in self._groups.items():
            with guard():
                group = [load(Path(argument))] if found is None else self._newest(found, guard)
                if not group:
                    kinds = listed(SUFFIXES, "or")
                    raise ChargenError(f"{argument}: has no character file ({kinds}) to read.")
                for save in group:
                    saves.setdefault(save.path.resolve(), save)
        return list(saves.values())

    def _newest(
        self, paths: list[Path], guard: Callable[[], AbstractContextManager[None]]
    ) -> list[SaveFile]:
        """Of files that differ only in their extension, the newest that is an original."""
        newest: dict[Path, SaveFile] = {}
        for path in sorted(paths, key=lambda path: -path.stat().st_mtime_ns):
            if rival := newest.get(path.with_suffix("")):
                self._note(f"Passing over {path}: {rival.path.name} is newer.")
                continue
            with guard():
                if save := self._original(path):
                    newest[path.with_suffix("")] = save
        return sorted(newest.values(), key=lambda save: str(save.path).casefold())

    def _original(self, path: Path) -> SaveFile | None:
        try:
            save = load(path)
        except NoCharactersError:
            self._note(f"Passing over {path}: it holds no characters.")
            return None
        if save.layout.get("copy"):
            self._note(f"Passing over {path}: it is a copy that `print` made.")
            return None
        return save


def _expand(argument: str) -> list[Path] | None:
    """The candidates in a folder or wildcard; None for a plain file name."""
    path = Path(argument)
    if path.is_dir():
        found = list(path.iterdir())
    elif not path.exists() and any(mark in argument for mark in "*?["):
        found = [Path(name) for name in glob.glob(argument)]  # noqa: PTH207 (may be absolute)
    else:
        return None
    wanted = (p for p in found if p.suffix.lower() in SUFFIXES and not p.name.startswith("."))
    return sorted(path for path in wanted if path.is_file())


def pick(
    characters: Sequence[Character], wanted: Sequence[str], flag: str = "--who"
) -> list[Character]:
    """Those whom any of `wanted` names, in their own order; everyone if there is none."""
    picked = {id(character) for text in wanted for character in _named(characters, text, flag)}
    return [character for character in characters if not wanted or id(character) in picked]


def pick_one(characters: Sequence[Character], wanted: str | None, flag: str = "--who") -> Character:
    found = _named(characters, wanted, flag) if wanted else characters
    if len(found) > 1:
        raise CallError(f"Pick one with {flag} NAME-OR-NUMBER: {_roll_call(found)}.")
    return found[0]


def _named(characters: Sequence[Character], text: str, flag: str) -> list[Character]:
    """By card number, by whole name, or by a part of one name. Heroes go by their place."""
    number = text.strip().removeprefix("#")
    if number.isdecimal() and len(number) < 10:
        is_numbered = any(character.number for character in characters)
        places = ((c.number if is_numbered else n, c) for n, c in enumerate(characters, 1))
        found = [character for place, character in places if place == int(number)]
    else:
        found = [c for c in characters if fold(c.name) == fold(text)]
        if not found and fold(text):
            found = [c for c in characters if fold(text) in map(fold, c.name.split())]
            found = found or [c for c in characters if fold(c.name).startswith(fold(text))]
            if len(found) > 1:
                raise CallError(f"{flag} {quoted(text)} could be {_roll_call(found)}. Say which.")
    if not found:
        close = nearest(text, (character.name for character in characters))
        advice = f"Did you mean {close}?" if close else f"There are {_roll_call(characters)}."
        raise ChargenError(f"{flag} {quoted(text)} names nobody here. {advice}")
    return found


def _roll_call(characters: Sequence[Character]) -> str:
    titles = [character.title for character in characters[:12]]
    return ", ".join(titles) + (
        f" and {len(characters) - 12:,} more" if len(characters) > 12 else ""
    )
