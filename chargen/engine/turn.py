"""One use of a `play` verb on one character, and undoing it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from chargen.dice.notation import Roller
from chargen.engine.actions import Verb
from chargen.engine.character import Character
from chargen.engine.editing import differences, with_answers
from chargen.engine.flags import FlagValues, Options
from chargen.engine.questions import Choice
from chargen.errors import ChargenError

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


def take_turn(
    turn: Turn[Any], verb: Verb[Any, Any], flags: Mapping[str, Any], step: int = 1
) -> None:
    """Run a verb. If it changes the character, the way back is saved with it, under `step`."""
    before = turn.character
    verb.perform(turn, FlagValues(flags))
    old, new = before.answers, turn.character.answers
    if old == new and verb is not UNDO:
        turn.character = before
    elif verb is not UNDO:
        turn.character.undo = {
            "verb": verb.name,
            "step": step,
            "restore": {key: value for key, value in old.items() if new.get(key) != value},
            "remove": [key for key in new if key not in old],
        }


def next_step(characters: Sequence[Character]) -> int:
    """Steps order the verbs within a file or folder, so that undo can find the last."""
    return max(map(_step, characters)) + 1


def last_to_act(characters: Sequence[Character]) -> list[Character]:
    last = max(map(_step, characters))
    return [character for character in characters if last and _step(character) == last]


def _step(character: Character) -> int:
    match character.undo:
        case {"step": int(step)}:
            return step
    return 0


def _undo(turn: Turn[Any], _: Options) -> None:
    match turn.character.undo:
        case {"verb": str(verb), "restore": dict(restore), "remove": list(remove)}:
            before = turn.character
            turn.set(dict.fromkeys(map(str, remove)) | restore)
            turn.say(f"Undid {verb} for {turn.character.title}.", undone=verb)
            turn.lines += [f"  {line}" for line in differences(before, turn.character)]
        case _:
            raise ChargenError(f"{turn.character.title} has nothing to undo.")


UNDO = Verb("undo", "Take back the last verb that changed anything.", Options, _undo, party=True)
