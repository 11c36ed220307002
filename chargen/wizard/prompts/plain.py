"""Numbered prompts, for pipes, screen readers and terminals that cannot show menus."""

import sys
import textwrap
from collections.abc import Callable, Sequence

import click

from chargen.engine.questions import Points
from chargen.errors import UnreadableError
from chargen.text import console
from chargen.text.english import quoted
from chargen.text.matching import fold, hint, match
from chargen.text.parse import as_pairs, as_yes_no
from chargen.wizard.prompts.prompter import (
    Back,
    InputEndedError,
    Option,
    Prompter,
    Spread,
    SuggestRest,
    TextPrompt,
)

_WIDTH = 79


class PlainPrompter(Prompter):
    keys = "Type < or back to go back, and * to take the suggestions for a whole step."

    def say(self, text: str) -> None:
        for line in text.splitlines():
            indent = " " * (len(line) - len(line.lstrip()) + 4 * line.startswith(" "))
            console.note(textwrap.fill(line, _WIDTH, subsequent_indent=indent))

    def text(self, asked: TextPrompt) -> str:
        while True:
            reply = self._read(asked.prompt, asked.default)
            if len(reply) > 1 and reply.endswith("?") and asked.suggestions:
                found = [name for name in asked.suggestions if fold(reply[:-1]) in fold(name)]
                self.say(", ".join(found) or "No suggestion has that in it.")
            elif reason := asked.check(reply):
                self.say(f"No: {reason}")
            else:
                return reply

    def select(self, prompt: str, options: Sequence[Option], default: str) -> str:
        self.say(prompt)
        group = ""
        for number, option in enumerate(options, 1):
            if option.group != group:
                self.say(group := option.group)
            detail = f"(closed: {option.refusal})" if option.refusal else option.summary
            self.say(f" {number:>2}. {option.name}{' - ' if detail else ''}{detail}")
        by_name = {option.name: option for option in options}
        by_number = {str(number): name for number, name in enumerate(by_name, 1)}

        def named(reply: str) -> str | None:
            return default if reply == default else by_number.get(reply) or match(reply, by_name)

        def check(reply: str) -> str | None:
            if (name := named(reply)) is None:
                advice = hint(reply, by_name) if not reply.isdecimal() else ""
                return f"{quoted(reply)} is not a number from 1 to {len(options)} or a name{advice}"
            return by_name[name].refusal

        return named(self.text(TextPrompt("Number or name", default, check))) or default

    def yes_no(self, prompt: str, default: bool) -> bool:
        while True:
            try:
                return as_yes_no(self._read(f"{prompt} (yes or no)", "yes" if default else "no"))
            except UnreadableError:
                self.say("Type yes or no.")

    def points(self, question: Points, start: Spread, fill: Callable[[Spread], Spread]) -> Spread:
        self.say(question.prompt)
        for name in question.options:
            detail = question.describe(name, start.get(name, 0)) if question.describe else ""
            self.say(f"  {name}{' - ' if detail else ''}{detail}")
        spread = start
        while True:
            self.say(f"So far: {question.show(spread) or 'nothing'}")
            if question.budget:
                self.say(question.budget(spread))
            reply = self._read("Type NAME=NUMBER, or Enter to have the rest suggested", "")
            if not reply:
                while spread and question.refusal(spread):  # as after a change to an earlier answer
                    spread = dict(list(spread.items())[:-1])
                spread = fill(spread)
                self.say(f"Taken: {question.show(spread) or 'nothing'}")
                return spread
            try:
                typed = as_pairs(reply)
                kept = {name: n for name, n in spread.items() if not match(name, typed)}
                wanted = question.read(kept | typed)
            except UnreadableError as error:
                self.say(f"No: {error}")
                continue
            if reason := question.refusal(wanted):
                self.say(f"No: {reason}")
            else:
                spread = wanted

    def _read(self, prompt: str, default: str) -> str:
        shown = f"{prompt} [{default}]:" if default else f"{prompt}:"
        click.echo(textwrap.fill(console.visible(shown), _WIDTH) + " ", nl=False, err=True)
        line = sys.stdin.readline() if sys.stdin else ""
        if not line or not sys.stdin.isatty():
            console.note(line.strip())  # nothing echoes piped replies
        if not line:
            raise InputEndedError
        reply = line.strip()
        if reply.casefold() in ("<", "back"):
            raise Back
        if reply == "*":
            raise SuggestRest
        return reply or default
