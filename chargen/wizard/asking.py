"""Put one question to a person, in the way that suits its kind."""

from collections.abc import Callable
from typing import Any

from chargen.dice.dealer import Dealer
from chargen.engine.interview import read_answer
from chargen.engine.questions import Choice, Points, Question, Text, YesNo
from chargen.errors import UnreadableError
from chargen.wizard.prompts.prompter import Option, Prompter, TextPrompt

LEAVE_OPEN = "(none)"
EMPTY_MARK = "-"
ANOTHER_MARK = "?"


def put_question(
    prompter: Prompter,
    question: Question[Any],
    current: Any,
    *,
    optional: bool,
    dealer: Dealer,
    refusal: Callable[[Any], str | None],
    is_revisit: bool = False,
) -> Any:
    """The answer, or None if it is left open. Enter takes `current`, or else a suggestion.

    On a revisit, a `current` of None means that the question was left open.
    """
    if isinstance(question, Points):
        fill = question.fill or (lambda _, spread: spread)
        return prompter.points(question, current or {}, lambda spread: fill(dealer, spread))
    is_current = current is not None or (is_revisit and optional)
    default = current if is_current else question.suggest(dealer)
    if isinstance(question, YesNo):
        return prompter.yes_no(question.prompt, bool(default))
    if isinstance(question, Choice):
        return _choose(prompter, question, default, optional, refusal)
    while True:
        reply = prompter.text(
            TextPrompt(
                question.prompt,
                "" if default is None else question.show(default),
                lambda text: (
                    None if text == ANOTHER_MARK else _fault(question, text, optional, refusal)
                ),
                question.suggestions if isinstance(question, Text) else (),
                is_current,
            )
        )
        if reply != ANOTHER_MARK:
            return _read(question, reply, optional)
        default, is_current = question.suggest(dealer), False


def options_of(
    question: Choice, refusal: Callable[[str], str | None] = lambda _: None
) -> list[Option]:
    return [
        Option(
            name,
            question.describe(name) if question.describe else "",
            question.group(name) if question.group else "",
            refusal(name) or "",
        )
        for name in question.options
    ]


def _choose(
    prompter: Prompter,
    question: Choice,
    default: str | None,
    optional: bool,
    refusal: Callable[[str], str | None],
) -> str | None:
    options = options_of(question, refusal)
    if default and default not in question.options:
        options.insert(0, Option(default, "as it was saved"))
    if optional:
        options.append(Option(LEAVE_OPEN, "leave this open", " " if question.group else ""))
    fallback = LEAVE_OPEN if optional else next(o.name for o in options if not o.refusal)
    name = prompter.select(question.prompt, options, default or fallback)
    return None if name == LEAVE_OPEN else name


def _read(question: Question[Any], reply: str, optional: bool) -> Any:
    answer = read_answer(question, "" if reply == EMPTY_MARK else reply)
    return question.default if answer is None and not optional else answer


def _fault(
    question: Question[Any], reply: str, optional: bool, refusal: Callable[[Any], str | None]
) -> str | None:
    try:
        answer = _read(question, reply, optional)
    except UnreadableError as error:
        return str(error)
    if answer is None:
        return None if optional else "this needs an answer"
    return refusal(answer)
