"""What a game's folder declares. docs/architecture.md explains how to add one.

In the signatures, a *book* is the game's tables with house rules worked in, and a *model* is its
own class for a finished character. Shared code hands both back to the game unopened.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from chargen.text.parse import as_pairs

if TYPE_CHECKING:
    from chargen.dice.dealer import Dealer
    from chargen.engine.interview import Interview
    from chargen.engine.keypaths import Record
    from chargen.engine.schema import Table
    from sheets import Block, Card, Sheet


class OtherCharacter:
    """As a flag's type: a saved character, to be read only.

    `--target` so declared also gets `--target-who`, and the verb receives the model.
    """


class Flag(NamedTuple):
    """A command-line option ('--roll-nerve') or, in capitals, an argument ('STAT').

    `type` is str, int, bool, OtherCharacter, a range, or a function that reads the text and may
    raise UnreadableError. A flag with a `key` pins that answer. `bare` is what the option gives
    when no value follows it.
    """

    name: str
    help: str
    type: Any = str
    key: str = ""
    choices: Sequence[str] = ()
    many: bool = False
    required: bool = False
    metavar: str = ""
    bare: str | None = None

    @property
    def parameter(self) -> str:
        """Its name as a keyword argument. One that was not given is left out of the call."""
        return self.name.lstrip("-").lower().replace("-", "_")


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


class Advance(NamedTuple):
    """The answers, by key, that start a level-up, and a question to agree to first.

    An answer of None is asked again.
    """

    changes: Mapping[str, Any]
    confirm: str = ""


@dataclass(frozen=True, kw_only=True)
class Kind:
    """A game's heroes, or its NPCs."""

    build: Callable[[Interview, Any], Any]  # asks the questions; (ask, book) -> model
    derived: Callable[[Any], dict[str, Any]]  # the JSON `derived` table
    summary: Callable[[Any], dict[str, str]]  # label -> text, for the Referee's page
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


class Rolled(NamedTuple):
    """A roll on a game's table: lines for people, and the same facts for programs."""

    lines: Sequence[str]
    facts: Mapping[str, Any]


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
