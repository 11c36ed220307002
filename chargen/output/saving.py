"""Putting casts on the disk. Every file is rendered before any is written, and all go or none."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from chargen.engine.cast import Cast
from chargen.files import change_order, disk, transaction
from chargen.files.saves import SaveFile
from chargen.files.workspace import Workspace, held
from chargen.output.rendering import Content, Watcher, render, unwatched

Written = dict[Path, Content]


def save_as(
    paths: Sequence[Path], cast: Cast, source: SaveFile | None = None, watch: Watcher = unwatched
) -> Written:
    """Write or replace files. `source` is the file that the cast came from, if it is one's own."""
    contents = {path: render(path, cast, source, watch) for path in paths}
    store(contents)
    return contents


def store(contents: Mapping[Path, Content]) -> None:
    if len(contents) > 1:
        with held(lambda: list(contents)):
            transaction.write_all({path: content.data for path, content in contents.items()})
    else:  # no lock is needed, which keeps the plainest commands quick
        for path, content in contents.items():
            disk.write_bytes(path, content.data)


def save_changes(
    workspace: Workspace, destinations: Sequence[Path] = (), watch: Watcher = unwatched
) -> Written:
    """Rewrite the files that have changed; or leave the one open file, and write `destinations`.

    The caller holds all of them.
    """
    if destinations:
        sources = dict.fromkeys(destinations, workspace.saves[0])
    else:
        sources = {s.path: s for s in workspace.changed if s not in workspace.to_delete}
    contents = {path: render(path, workspace.cast(s), s, watch) for path, s in sources.items()}
    deleted = dict.fromkeys(save.path for save in workspace.to_delete if not destinations)
    if contents or deleted:
        transaction.write_all({path: content.data for path, content in contents.items()} | deleted)
    if workspace.change_id:
        change_order.remember(workspace.change_id)
    return contents
