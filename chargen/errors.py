"""The errors that users meet. Each message names the place and the cure."""

from collections.abc import Iterable
from typing import NamedTuple


class ChargenError(Exception):
    """A broken rule or a bad file."""


class CallError(ChargenError):
    """A wrong call: flags or arguments that cannot work."""


class UnreadableError(ChargenError):
    """A value of the wrong kind or past a hard limit. No Referee can allow it."""


class CannotWriteError(ChargenError):
    """`fault` names the file and the cause, without the cure."""

    def __init__(self, fault: str, cure: str) -> None:
        self.fault = fault
        super().__init__(f"{fault}. {cure}.")


class CannotAdvanceError(ChargenError):
    """One character cannot level up now, which need not hold up the rest of a party."""


class CannotActError(ChargenError):
    """One character cannot take a verb, being dead, say. It need not hold up the others."""


class ObjectionError(ChargenError):
    """A move against a fight's turn or zone rules, which the Referee may allow."""


class Problem(NamedTuple):
    """What is wrong with the answer at `key`. Unless it is `fatal`, a Referee may allow it."""

    key: str
    reason: str
    fatal: bool = False

    def __str__(self) -> str:
        return f"{self.key}: {self.reason}"


class RuleError(ChargenError):
    """Every problem that stops one character from being made or changed."""

    def __init__(self, problems: Iterable[Problem], place: str = "") -> None:
        self.problems = list(problems)
        self.fatal = any(problem.fatal for problem in self.problems)
        lines = [f"{place}: {problem}" if place else str(problem) for problem in self.problems]
        if not self.fatal:
            lines.append("If the Referee allows it, add --bend-rules.")
        super().__init__("\n".join(lines))
