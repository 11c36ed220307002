"""Change a TOML save file in place, keeping its comments, order and spelling."""

from collections.abc import Sequence
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, InlineTable

from chargen.engine.keypaths import Record
from chargen.text.matching import match


def updated(text: str, old: Sequence[Record], new: Sequence[Record]) -> str:
    """`text` holds the `old` records; write only where the `new` ones differ or go on."""
    document = tomlkit.parse(text.replace("\r\n", "\n"))
    if key := match("characters", document):
        _update_list(document[key], old, new)
    elif len(new) == 1:
        _update_table(document, old[0], new[0])
    else:
        document = _as_cast(text)
        _update_list(document["characters"], old, new)
    result = tomlkit.dumps(document).removesuffix("\n") + "\n"
    return result.replace("\n", "\r\n") if "\r\n" in text else result


def _as_cast(text: str) -> tomlkit.TOMLDocument:
    """Move a lone character, with its comments, to the start of a `characters` list."""
    lone = tomlkit.parse(text.replace("\r\n", "\n"))
    document, first = tomlkit.document(), tomlkit.table()
    for key, item in lone.body:
        if key is None:
            first.append(None, item)
        else:
            (document if match(key.key, ["format"]) else first).add(key, item)
    document["characters"] = AoT([first])
    return document


def _update_table(table: Any, old: Record, new: Record) -> None:
    for key in old | new:
        was, now = old.get(key), new.get(key)
        if was == now:
            continue
        name = match(key, table) or key
        item = table.get(name)
        if now is None:
            _remove(table, name)
        elif isinstance(item, dict) and isinstance(was, dict) and isinstance(now, dict):
            _update_table(item, was, now)
        elif isinstance(item, list) and isinstance(was, list) and isinstance(now, list):
            _update_list(item, was, now)
        else:
            table[name] = _item(now)


def _update_list(items: Any, old: Sequence[Any], new: Sequence[Any]) -> None:
    if len(items) != len(old):  # reading dropped empty items, so places do not correspond
        old = [None] * len(items)
    for place, (was, now) in enumerate(zip(old, new, strict=False)):
        if isinstance(was, dict) and isinstance(now, dict):
            _update_table(items[place], was, now)
        elif was != now:
            items[place] = _item(now)
    for _ in old[len(new) :]:
        del items[-1]
    for now in new[len(old) :]:
        items.append(_item(now) if isinstance(items, Array) else _spaced_table(now))


def _remove(table: Any, name: str) -> None:
    """Remove a key. Its comments stay, on lines of their own."""
    if name not in table:
        return
    item = table.item(name)
    inner = [part for _, part in item.value.body] if hasattr(item.value, "body") else []
    comments = [part.trivia.comment for part in [item, *inner] if hasattr(part, "_trivia")]
    del table[name]
    if not isinstance(table, InlineTable):
        for comment in filter(None, comments):
            table.add(tomlkit.comment(comment.lstrip("# ")))


def _spaced_table(record: Record) -> Any:
    table = tomlkit.table()
    table.update({key: _item(value) for key, value in record.items()})
    table.trivia.indent = "\n"
    return table


def _item(value: Any) -> Any:
    """New tables go inline, which keeps a character's keys together."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _item(inner) for key, inner in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array
    return value
