"""What the wizard needs from a way of prompting."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from chargen.engine.questions import Points
from chargen.errors import ChargenError

Spread = dict[str, int]


class Back(Exception):  # noqa: N818 (a move, not an error)
    """The person wants the question before."""


class SuggestRest(Exception):  # noqa: N818
    """The person takes the suggestions for the rest of this step."""


class InputEndedError(ChargenError):
    def __init__(self) -> None:
        super().__init__(
            "The input ended before the last question. To be asked nothing, use --random, "
            "or give the answers as flags."
        )


class Option(NamedTuple):
    """A line of a menu. With a `refusal` it is shown, greyed, but cannot be taken."""

    name: str
    summary: str = ""
    group: str = ""
    refusal: str = ""


class TextPrompt(NamedTuple):
    """Enter alone gives `default`. `check` says what is wrong with a reply, if anything.

    `is_current` marks a default that is an earlier answer, to be edited rather than typed over.
    """

    prompt: str
    default: str = ""
    check: Callable[[str], str | None] = lambda _: None
    suggestions: Collection[str] = ()
    is_current: bool = False


class Prompter(ABC):
    """Every prompt may raise Back, SuggestRest, InputEndedError or KeyboardInterrupt."""

    keys: str  # how to go back and so on, for the opening lines

    @abstractmethod
    def say(self, text: str) -> None: ...

    @abstractmethod
    def text(self, asked: TextPrompt) -> str: ...

    @abstractmethod
    def select(self, prompt: str, options: Sequence[Option], default: str) -> str:
        """The name of an option that is not refused."""

    @abstractmethod
    def points(self, question: Points, start: Spread, fill: Callable[[Spread], Spread]) -> Spread:
        """A spread that the question does not refuse. `fill` spends what is left of one."""

    def yes_no(self, prompt: str, default: bool) -> bool:
        return (
            self.select(prompt, [Option("Yes"), Option("No")], "Yes" if default else "No") == "Yes"
        )

    def confirm(self, prompt: str, default: bool = False) -> bool:
        """A question that stands alone, so that going back from it means no."""
        try:
            return self.yes_no(prompt, default)
        except (Back, SuggestRest):
            return False

    def menu(self, prompt: str, options: Sequence[Option], default: str | None = None) -> str:
        """A choice that stands alone, so that going back from it means leaving."""
        try:
            return self.select(prompt, options, default or options[0].name)
        except (Back, SuggestRest):
            raise KeyboardInterrupt from None
