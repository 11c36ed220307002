"""A `play` verb at work: one turn for each character who takes it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from chargen.dice.notation import Roller
from chargen.engine.actions import Verb
from chargen.engine.character import Character
from chargen.engine.editing import with_answers
from chargen.engine.flags import FlagValues
from chargen.engine.questions import Choice
from chargen.errors import CannotActError, RuleError

Model_co = TypeVar("Model_co", covariant=True)
Chooser = Callable[[Choice], str]


class Turn(Generic[Model_co]):
    """What a verb works with. If the verb raises ChargenError, nothing is saved.

    `party` holds the models of the others who take the same verb in one command.
    `addresses` say how a command names the "actor", and the characters of flags such as "target".
    """

    def __init__(
        self,
        character: Character,
        dice: Roller,
        party: Sequence[Any] = (),
        chooser: Chooser | None = None,
        addresses: Mapping[str, str] | None = None,
    ) -> None:
        self.character = character
        self.dice = dice
        self.party = party
        self.lines: list[str] = []
        self.facts: dict[str, Any] = {}
        self._chooser = chooser
        self._addresses = addresses or {}

    @property
    def model(self) -> Model_co:
        """The character as it now stands, with the verb's changes so far."""
        model: Model_co = self.character.model
        return model

    def say(self, line: str, **facts: Any) -> None:
        """Show a line. The facts are the same news for `--format json`."""
        self.lines.append(line)
        self.facts.update(facts)

    def command(self, name: str, rest: str = "", whose: str = "actor") -> str:
        """A command to suggest, ready to type."""
        return f"`chargen {name} {self._addresses.get(whose, 'FILE')} {rest}".rstrip() + "`"

    def set(self, changes: Mapping[str, object]) -> None:
        """Change answers, by key; None removes one. They must leave the character legal."""
        self.character = with_answers(self.character, changes)

    def choose(self, question: Choice) -> str:
        """Let the player choose if there is one at the keyboard; else take the default."""
        if self._chooser and len(question.options) > 1:
            return self._chooser(question)
        return question.default or question.placeholder()


class Outcome(NamedTuple):
    """What a command made of one character: lines for people, and the same facts for programs."""

    old: Character
    new: Character
    lines: Sequence[str]
    facts: Mapping[str, object] = {}


def outcomes_of(
    characters: Sequence[Character], change: Callable[[Character], Outcome]
) -> list[Outcome]:
    """Change each character. One who cannot take part holds up none of the others."""
    outcomes = []
    for character in characters:
        try:
            outcomes.append(change(character))
        except CannotActError as reason:
            if len(characters) == 1:
                raise
            lines = [f"Passing over: {reason}"]
            outcomes.append(Outcome(character, character, lines, {"passed_over": True}))
    return outcomes


class Whereabouts(Protocol):
    """How messages and suggested commands name a character."""

    def place(self, character: Character) -> str: ...

    def address(self, character: Character) -> str: ...


@dataclass(frozen=True)
class Play:
    """One use of a verb. `addresses` name the characters of flags such as "target"."""

    verb: Verb[Any, Any]
    values: FlagValues
    dice: Roller
    chooser: Chooser | None = None
    addresses: Mapping[str, str] = field(default_factory=dict)

    def outcomes(self, actors: Sequence[Character], where: Whereabouts) -> list[Outcome]:
        """The actors take the verb one after another, each with the next dice."""
        models = [actor.model for actor in actors]
        turns: list[Turn[Any]] = []

        def take_turn(actor: Character) -> Outcome:
            place = len(turns)
            others = models[:place] + models[place + 1 :]
            addresses = {**self.addresses, "actor": where.address(actor)}
            turn: Turn[Any] = Turn(actor, self.dice, others, self.chooser, addresses)
            turns.append(turn)
            try:
                self.verb.perform(turn, self.values)
            except RuleError as error:
                problems = [problem._replace(fatal=True) for problem in error.problems]
                raise RuleError(problems, where.place(actor)) from None
            new = actor if turn.character.answers == actor.answers else turn.character
            return Outcome(actor, new, turn.lines)

        return [
            outcome._replace(facts={"verb": self.verb.name, **turn.facts, **outcome.facts})
            for outcome, turn in zip(outcomes_of(actors, take_turn), turns, strict=True)
        ]
