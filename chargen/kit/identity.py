"""Questions that read the same in every game."""

from collections.abc import Callable, Collection
from functools import partial

from chargen import limits
from chargen.dice.dealer import Dealer
from chargen.engine.interview import Interview
from chargen.engine.questions import Choice, Number, Stage, Text, TextList
from chargen.kit.names import TRAIT_TABLES
from chargen.text.english import quoted
from chargen.text.matching import match, nearest

HERO_PUBLIC_KEYS = ("name", "concept", "player")
NPC_PUBLIC_KEYS = ("name", "role", "look")
NPC_PERSONAL_KEYS = ("name", *TRAIT_TABLES)
STATUSES = ("dead", "incapacitated")

_NUMBER = Number("number", "Card number", 1, 10 * limits.CHARACTERS, stage=Stage.STATE)
_PLAYER = Text("player", "Player", default="", stage=Stage.REVIEW)
_NOTES = Text("notes", "Notes", default="", help="Anything else for the sheet. Enter skips this.")
_EFFECTS = TextList("effects", "Effects in force", default=[], stage=Stage.STATE)


def ask_card_number(ask: Interview) -> int | None:
    """Every NPC asks this first; a batch supplies it."""
    return ask.maybe(_NUMBER)


def ask_name(ask: Interview, draw: Callable[[Dealer], str]) -> str:
    return ask(Text("name", "Name", draw=draw))


def ask_player(ask: Interview) -> str:
    return ask(_PLAYER)


def ask_notes(ask: Interview) -> str:
    return ask(_NOTES)


def ask_status(ask: Interview, statuses: Collection[str] = STATUSES) -> str | None:
    return ask.maybe(Choice("status", "Status", statuses, stage=Stage.STATE))


def ask_effects(ask: Interview) -> tuple[str, ...]:
    return tuple(ask(_EFFECTS))


def ask_traits(ask: Interview, draw: Callable[[str, Dealer], str]) -> dict[str, str]:
    """An NPC's look, want and secret, by key. `draw` takes the name of the table."""
    return {
        key: ask(Text(key, key.title(), default="", draw=partial(draw, table)))
        for key, table in TRAIT_TABLES.items()
    }


def ask_role(ask: Interview, known: Collection[str], draw: Callable[[Dealer], str]) -> str:
    """Any text is a role, but one that nearly spells a known role gets a note."""
    role = ask(Text("role", "Role", known, canonical=True, default="", draw=draw))
    if ask.dealer and role and not match(role, known) and (close := nearest(role, known, 0.75)):
        ask.note(f"The role {quoted(role)} is used as typed; did you mean {close}?")
    return role
