"""A field's name or tooltip as a set of plain words, so that any spelling compares equal."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

_SAME = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma chr",
    "stat": "ability attribute attr abil",
    "modifier": "mod bonus",
    "level": "lvl lv lev",
    "xp": "exp experience",
    "hit point": "hp",
    "base attack": "bab",
    "armor class": "ac",
    "action point": "ap",
    "armor": "armour",
    "defense": "defence def",
    "favored": "favoured",
    "fort": "fortitude",
    "ref": "reflex",
    "save": "saving",
    "initiative": "init",
    "reputation": "rep",
    "max": "maximum",
    "left": "current curr cur remaining now",
    "weapon": "wpn wep",
    "attack": "atk",
    "damage": "dmg",
    "critical": "crit",
    "equipment": "equip",
    "description": "desc",
    "trained": "train training",
    "point": "pt pts",
    "number": "num",
}
_MEANING = {word: meant.split() for meant, words in _SAME.items() for word in words.split()}
# These say what kind of field it is, or where it stands, and not what goes in it.
_FILLER = {
    *("text", "txt", "field", "fld", "box", "checkbox", "chk", "cb", "input", "edit"),
    *("combo", "dropdown", "list", "select", "choose", "radio", "button", "row", "line"),
    *("topmost", "subform", "form", "page", "sheet", "root", "main", "header", "info", "basic"),
    *("character", "char", "pc", "hero", "full", "score", "value", "val", "throw", "known"),
    *("enter", "write", "your", "here", "please", "combat", "identity"),
}
# These never start or end a run of words: "chain" is not "cha in".
_JOINERS = {"the", "of", "a", "an", "and", "for", "in", "to", "is", "has"}
_PLACE = re.compile(r"\[\d+\](?=\.)|(?<![a-z])(?:page|pg|p|subform|form)[ _]?\d+", re.IGNORECASE)
_TICK_BOX = re.compile(r"^check|check[ _]?box", re.IGNORECASE)  # a "Strength check" is no such box
_INDEX = re.compile(r"(?<=\d)\[0\]$")
_CHUNK = re.compile(r"[^\W\d_]+|\d{1,5}")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_UNSPOKEN = re.compile("['’\u0300-\u036f]")
_LONGEST = 200


class Wording(NamedTuple):
    """`spelt` are the words before abbreviations and plurals are evened out."""

    words: frozenset[str]
    numbers: tuple[int, ...]
    spelt: frozenset[str]


@lru_cache(maxsize=8192)
def wording(text: str, known: frozenset[str] = frozenset()) -> Wording:
    """`known` words are found even where they are run together, as in "strmod"."""
    plain = _UNSPOKEN.sub("", unicodedata.normalize("NFKD", text[:_LONGEST]))
    chunks = _CHUNK.findall(_INDEX.sub("", _TICK_BOX.sub(" ", _PLACE.sub(" ", plain))))
    spelt = {
        word
        for chunk in chunks
        if not chunk.isdecimal()
        for word in _parted(chunk, known)
        if word not in _JOINERS and _singular(word) not in _FILLER
    }
    words = {meant for word in spelt for meant in _meaning(word)}
    if "xp" in words:
        words.discard("point")
    numbers = tuple(int(chunk) for chunk in chunks if chunk.isdecimal())
    return Wording(frozenset(words), numbers, frozenset(spelt))


def vocabulary(phrases: Iterable[str]) -> frozenset[str]:
    """The words to know, for fields that may be called by these phrases."""
    own = (word for phrase in phrases for word in wording(phrase).words)
    return frozenset([*own, *_MEANING, *_FILLER, "total"])


def _meaning(word: str) -> list[str]:
    return _MEANING.get(word) or _MEANING.get(_singular(word)) or [_singular(word)]


def _singular(word: str) -> str:
    if word == "hides":  # what someone conceals is not the skill
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("sses", "xes")):
        return word[:-2]
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word


def _parted(chunk: str, known: frozenset[str]) -> list[str]:
    def is_known(word: str) -> bool:
        return word in known or _singular(word) in known

    whole, humps = chunk.casefold(), [part.casefold() for part in _HUMP.split(chunk)]
    if is_known(whole):
        return [whole]
    if all(is_known(part) or part in _JOINERS for part in humps):
        return humps
    # For each length, the fewest known words that spell so much of the chunk.
    best: dict[int, list[str]] = {0: []}
    for end in range(2, len(whole) + 1):
        ways = [
            [*words, word]
            for at, words in best.items()
            if is_known(word := whole[at:end]) or (word in _JOINERS and at and end < len(whole))
        ]
        if ways:
            best[end] = min(ways, key=len)
    return best.get(len(whole), humps)
