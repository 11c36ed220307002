"""Favored skills, and finding those that open a set of classes."""

from collections.abc import Sequence

from chargen.games.reigns.book.tables import Book, CharacterClass
from chargen.text.english import listed


def skills_to_open(
    classes: Sequence[CharacterClass], favored: Sequence[str], ranked: Sequence[str], room: int
) -> list[str] | None:
    """At most `room` more favored skills that open all the classes, or None if there are none.

    Skills that come early in `ranked` are tried first.
    """
    closed = [entry for entry in classes if entry.shortfall(favored)]
    if not closed:
        return []
    if max(entry.shortfall(favored) for entry in closed) > room:
        return None
    # Skills that the same classes teach are interchangeable, so only the first of them is tried.
    sorts: dict[tuple[bool, ...], str] = {}
    for skill in ranked:
        if skill not in favored and closed[0].teaches(skill):
            sorts.setdefault(tuple(entry.teaches(skill) for entry in closed), skill)
    for skill in sorts.values():
        rest = skills_to_open(closed, [*favored, skill], ranked, room - 1)
        if rest is not None:
            return [skill, *rest]
    return None


def favored_refusal(book: Book, favored: Sequence[str], slots: int, skill: str) -> str | None:
    """Why `skill` cannot join `favored`. The last one must leave some class open."""
    if skill in favored:
        return f"{skill} is favored already"
    room = slots - len(favored) - 1
    if room < 0 or any(c.shortfall([*favored, skill]) <= room for c in book.classes.values()):
        return None
    return f"no class would be open: none has two of {listed([*favored, skill])} as class skills"


def describe_skill(book: Book, favored: Sequence[str], skill: str) -> str:
    """Its key ability, and the classes that it opens or leads toward."""
    teaching = [entry for entry in book.classes.values() if entry.teaches(skill)]
    opens = [entry.name for entry in teaching if entry.shortfall(favored) == 1]
    others = [entry.name for entry in teaching if entry.name not in opens]
    parts = [
        f"opens {listed(opens)}" if opens else "",
        listed(others) + (" skill" if others else ""),
    ]
    return "; ".join(filter(None, [book.key_ability(skill), *parts]))
