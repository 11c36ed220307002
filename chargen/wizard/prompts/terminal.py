"""Prompts for a real terminal: line editing, completion and arrow-key menus."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import questionary
from prompt_toolkit.application import Application
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.output import create_output
from prompt_toolkit.shortcuts import print_formatted_text

from chargen.engine.questions import Points
from chargen.text.console import visible
from chargen.wizard.prompts.menu import Menu
from chargen.wizard.prompts.plain import PlainPrompter
from chargen.wizard.prompts.prompter import (
    Back,
    InputEndedError,
    Option,
    Prompter,
    Spread,
    SuggestRest,
    TextPrompt,
)

_STYLE = questionary.Style(
    [
        ("qmark", "fg:ansicyan bold"),
        ("question", "bold"),
        ("answer", "fg:ansicyan nobold"),
        ("pointer", "fg:ansicyan bold"),
        ("group", "bold underline"),
        ("disabled", "fg:ansibrightblack"),
        ("instruction", "fg:ansibrightblack"),
        ("complaint", "fg:ansired bold"),
    ]
)
# How long a lone Escape waits to see whether it begins an arrow key.
_ESCAPE_SECONDS = 0.05


class TerminalPrompter(Prompter):
    keys = "Esc goes back. Ctrl-U clears a line. Ctrl-F takes a whole step's suggestions."

    def __init__(self) -> None:
        # Prompts go to standard error, which leaves standard output to the result.
        self._output = create_output(sys.stderr)

    def say(self, text: str) -> None:
        PlainPrompter().say(text)

    def text(self, asked: TextPrompt) -> str:
        is_editable = asked.is_current and asked.default.isprintable()
        unless_typed = "" if is_editable else asked.default
        words = [name for name in asked.suggestions if name.isprintable()]
        question = questionary.text(
            visible(asked.prompt),
            default=asked.default if is_editable else "",
            validate=lambda reply: (
                visible(asked.check(reply.strip() or unless_typed) or "") or True
            ),
            style=_STYLE,
            placeholder=[("class:instruction", " ".join(visible(unless_typed).split()))],
            completer=WordCompleter(words, ignore_case=True, sentence=True, match_middle=True),
            reserve_space_for_menu=6 if words else 0,
            validate_while_typing=False,
            erase_when_done=True,
            output=self._output,
        )
        reply: str = self._run(question).strip() or unless_typed
        self._show_answer(asked.prompt, reply)
        return reply

    def select(self, prompt: str, options: Sequence[Option], default: str) -> str:
        keys = "Arrows move, typing filters, Enter picks, Esc goes back."
        menu = Menu(lambda: prompt, lambda: options, keys, default)
        bindings = menu.bindings()

        @bindings.add("enter")
        def pick(event: KeyPressEvent) -> None:
            if option := menu.pointed_at:
                menu.complaint = option.refusal
                if not option.refusal:
                    event.app.exit(result=option.name)

        name: str = self._run_menu(menu, bindings)
        self._show_answer(prompt, name)
        return name

    def points(self, question: Points, start: Spread, fill: Callable[[Spread], Spread]) -> Spread:
        spread = dict(start)

        def line(name: str) -> Option:
            amount = spread.get(name, 0)
            detail = question.describe(name, amount) if question.describe else ""
            return Option(name, f"[{amount or '_'}] {detail}")

        menu = Menu(
            lambda: (
                f"{question.prompt}: {question.budget(spread)}"
                if question.budget
                else question.prompt
            ),
            lambda: [line(name) for name in question.options],
            "Right adds, Left takes away. Enter suggests the rest, then accepts.",
            "",
        )
        bindings = menu.bindings()

        def shift(step: int, _: KeyPressEvent) -> None:
            if option := menu.pointed_at:
                amount = max(0, spread.get(option.name, 0) + step)
                wanted = question.read(spread | {option.name: amount})
                menu.complaint = (step > 0 and question.refusal(wanted)) or ""
                if not menu.complaint:
                    spread.clear()
                    spread.update(wanted)

        for key, step in {"right": 1, "+": 1, "left": -1}.items():
            bindings.add(key)(partial(shift, step))

        @bindings.add("enter")
        def accept(event: KeyPressEvent) -> None:
            menu.complaint = question.refusal(spread) or ""
            if menu.complaint:
                return
            if (filled := fill(dict(spread))) == spread:
                event.app.exit()
            else:
                spread.update(filled)
                menu.complaint = f"Suggested: {question.show(spread)}. Enter accepts."

        self._run_menu(menu, bindings)
        self._show_answer(question.prompt, question.show(spread))
        return spread

    def _run_menu(self, menu: Menu, bindings: KeyBindings) -> Any:
        application: Application[Any] = Application(
            menu.layout(), _STYLE, key_bindings=bindings, erase_when_done=True, output=self._output
        )
        return self._run(questionary.Question(application))

    def _run(self, question: questionary.Question) -> Any:
        application = question.application
        exits = KeyBindings()
        for key, signal in _EXITS.items():
            exits.add(key, eager=True)(_exit_with(signal))
        application.key_bindings = merge_key_bindings([application.key_bindings or exits, exits])
        application.ttimeoutlen = _ESCAPE_SECONDS
        try:
            return question.unsafe_ask()
        except EOFError:
            raise InputEndedError from None

    def _show_answer(self, prompt: str, answer: str) -> None:
        parts = [("class:qmark", "?"), ("class:question", f" {visible(prompt)} ")]
        line = FormattedText([*parts, ("class:answer", visible(answer))])
        print_formatted_text(line, style=_STYLE, output=self._output)


_EXITS: dict[str, type[BaseException]] = {
    "escape": Back,
    "c-f": SuggestRest,
    "c-c": KeyboardInterrupt,
    "c-d": EOFError,
}


def _exit_with(signal: type[BaseException]) -> Callable[[KeyPressEvent], None]:
    return lambda event: event.app.exit(exception=signal)
