"""Reach into a character's record by key: a dotted path, with list places counted from 1."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any

from chargen import limits
from chargen.errors import UnreadableError
from chargen.text.matching import fold, match
from chargen.text.parse import as_list, describe

# Any table as a file holds it: house rules, print options, a saved character.
Record = dict[str, Any]
# A record of answers to a game's questions, nested as their dotted keys say.
Answers = Record
Path = tuple[str, ...]


def get(record: Record, key: str) -> Any:
    """The value at `key`, however the record spells it, or None."""
    value: Any = record
    for part in key.split("."):
        if part.isdecimal() and isinstance(value, list | str):
            items = as_list(value)
            value = items[int(part) - 1] if 0 < int(part) <= len(items) else None
        elif isinstance(value, dict):
            name = match(part, value)
            value = None if name is None else value[name]
        else:
            raise UnreadableError(f"needs a table or list around it, not {describe(value)}")
        if value is None:
            break
    return value


def put(record: Record, key: str | Path, value: object) -> None:
    """Store `value`, making tables and lists on the way. None empties the place."""
    parts = key.split(".") if isinstance(key, str) else key
    if len(parts) > limits.NESTING:
        raise UnreadableError(f"has more than {limits.NESTING} parts")
    holder: Any = record
    for part, following in pairwise(parts):
        place = _place(holder, part)
        if following.isdecimal() and isinstance(holder[place], str):
            holder[place] = as_list(holder[place])  # a list that was typed as one text
        elif not isinstance(holder[place], dict | list):
            holder[place] = [] if following.isdecimal() else {}
        holder = holder[place]
    holder[_place(holder, parts[-1])] = value


def _place(holder: Record | list[Any], part: str) -> Any:
    """Where `part` is in `holder`, which grows to have that place."""
    if isinstance(holder, dict):
        if part in holder:
            return part
        name = match(part, holder) or part
        holder.setdefault(name, None)
        return name
    if not (part.isdecimal() and len(part) < 9 and 0 < int(part) <= limits.LIST_LENGTH):
        raise UnreadableError(f"needs a place in the list, counted from 1, not {describe(part)}")
    holder.extend([None] * (int(part) - len(holder)))
    return int(part) - 1


def tidied(value: Any) -> Any:
    """A deep copy without the emptied places; lists close up."""
    if isinstance(value, dict):
        return {name: tidied(item) for name, item in value.items() if item is not None}
    if isinstance(value, list):
        return [tidied(item) for item in value if item is not None]
    return value


def is_within(key: str, outer: str) -> bool:
    """Whether `key` is `outer` or a part of it."""
    return f"{fold(key)}.".startswith(f"{fold(outer)}.")


def unasked(record: Record, asked: tuple[str, ...]) -> list[tuple[Path, Any]]:
    """The places in `record`, with their values, that none of the `asked` keys reaches."""
    leaves, branches = _outline(asked)

    def walk(value: Any, path: Path, folded: str) -> Iterator[tuple[Path, Any]]:
        if isinstance(value, list):
            value = {str(place): item for place, item in enumerate(value, 1)}
        for name, item in value.items() if isinstance(value, dict) else ():
            key = folded + fold(name)
            if key in branches and "." not in name:
                yield from walk(item, (*path, name), key + ".")
            elif key not in leaves or "." in name:
                yield (*path, name), item

    return list(walk(record, (), ""))


@lru_cache(maxsize=64)
def _outline(keys: tuple[str, ...]) -> tuple[set[str], set[str]]:
    """The keys, and the tables and lists that lead to them, all folded."""
    leaves = {fold(key) for key in keys}
    return leaves, {key[:end] for key in leaves for end, mark in enumerate(key) if mark == "."}


def flattened(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    """Each value with its key. A list of plain values counts as one value."""
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        value = {str(place): item for place, item in enumerate(value, 1)}
    if isinstance(value, dict):
        for name, item in value.items():
            yield from flattened(item, f"{key}.{name}" if key else name)
    else:
        yield key, value
