"""What a game's folder declares. docs/architecture.md explains how to add one.

In the signatures, a *book* is the game's tables with house rules worked in, and a *model* is its
own class for a finished character. Shared code hands both back to the game unopened.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from chargen.engine.actions import Advance
from chargen.engine.flags import Flag, FlagValues
from chargen.text.parse import as_pairs

if TYPE_CHECKING:
    from chargen.dice.dealer import Dealer
    from chargen.engine.interview import Interview
    from chargen.engine.keypaths import Record
    from chargen.engine.schema import Table
    from sheets import Block, Card, Sheet


LEVEL = Flag("--level", "The hero's level.", int, key="level", metavar="N")
XP = Flag("--xp", "Experience points.", int, key="xp", metavar="N")
STATS = Flag("--stats", "Some or all stats.", as_pairs, key="stats", metavar="STR=3,DEX=2")
TO_LEVEL = Flag("--to", "The level to reach; by default the next.", int, metavar="N")


class Request(NamedTuple):
    """What a planner works on. It adds to `answers`, so that no draw can block a flag."""

    book: Any
    flags: Mapping[str, Any]
    answers: Record
    dealer: Dealer
    interactive: bool = False


class Keys(NamedTuple):
    """The game's own keys that shared code has a use for. Empty text means that there is none.

    Attributes:
        role: Where `--role` goes.
        level: Where `--level` goes.
        xp: Where experience points are kept.
        from_role: The answers that are drawn to suit the role.
        personal: The drawn texts that no two characters should share.
        tables: Tables of plain numbers, which get a spreadsheet column for each number.
        added: Keys that were given their meaning after format 1 was released. A file may hold
            anything there, so a value that cannot be read is kept as it is, and is no error.
    """

    role: str = ""
    level: str = ""
    xp: str = ""
    from_role: Sequence[str] = ()
    personal: Sequence[str] = ("name",)
    tables: Sequence[str] = ()
    added: Sequence[str] = ()


class Standing(NamedTuple):
    """How a character stands. `is_due` says that its XP has earned an advance."""

    is_dead: bool = False
    is_due: bool = False


@dataclass(frozen=True, kw_only=True)
class Kind:
    """A game's heroes, or its NPCs."""

    build: Callable[[Interview, Any], Any]  # asks the questions; (ask, book) -> model
    derived: Callable[[Any], dict[str, Any]]  # the JSON `derived` table
    summary: Callable[[Any], dict[str, str]]  # label -> text, for the Referee's page
    standing: Callable[[Any], Standing]
    keys: Keys
    card: Callable[[Any], Card]
    sheet: Callable[[Any], Sheet] | None = None
    blank: Callable[..., Sheet | Card]  # (book, **blank_flags)
    public_keys: Sequence[str]  # all that a handout may show; the name comes first
    flags: Sequence[Flag] = ()
    blank_flags: Sequence[Flag] = ()
    plan: Callable[[Request], None] | None = None
    advance: Callable[..., Advance] | None = None  # (model, **the game's advance_flags)
    house_used: Callable[[Any, Record], Record] | None = None  # (model, house); by default all


class Action(NamedTuple):
    """A `play` verb, a table to `roll` on, or a question for `odds`.

    A verb is run(turn, **flags); `party` lets it take a whole folder, one character at a time.
    A roll is run(book, roller, **flags) -> Rolled. Odds are run(book, **flags) -> list[Chart].
    `example` is what follows `chargen play FILE`, `chargen roll` or `chargen odds`.
    """

    name: str
    help: str
    run: Callable[..., Any]
    flags: Sequence[Flag] = ()
    example: str = ""
    party: bool = False

    def perform(self, turn: Any, values: FlagValues) -> None:
        self.run(turn, **values)


class Topic(NamedTuple):
    """An entry of `chargen rules`. The list of topics shows those of one `group` together."""

    name: str
    group: str
    blocks: Sequence[Block]


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    name: str
    title: str
    hero: Kind
    npc: Kind
    rulebook: Callable[[Record], Any]  # checked house rules -> book; may raise RuleError
    house_shape: Table
    npc_levels: range | None  # None in a game without levels
    roles: Callable[[Any], Sequence[str]]  # book -> the NPC roles that it knows
    reference: Callable[[Any], Sheet]  # book -> one page of rules
    topics: Callable[[Any], Sequence[Topic]]
    verbs: Sequence[Action]
    rolls: Sequence[Action] = ()
    odds: Sequence[Action] = ()
    advance_flags: Sequence[Flag] = (TO_LEVEL,)

    def kind(self, name: str) -> Kind:
        return self.npc if name == "npc" else self.hero
