"""A bare `chargen`: the menu asks for a command's words, and the command runs as if typed."""

from functools import partial

import click

from chargen.cli import COMMANDS
from chargen.errors import ChargenError
from chargen.text import console
from chargen.text.english import as_typed
from chargen.wizard import open_prompter
from chargen.wizard.main_menu import offer_commands
from chargen.wizard.prompts.prompter import InputEndedError


def run_menu(ctx: click.Context) -> None:
    offer_commands(open_prompter(ctx.meta["plain"]), COMMANDS, partial(_run, ctx))


def _run(ctx: click.Context, words: list[str]) -> None:
    """A refusal leads back to the menu."""
    console.note(f"Running: chargen {as_typed(words)}")
    assert isinstance(ctx.command, click.Group)
    _, command, arguments = ctx.command.resolve_command(ctx, words)
    assert command is not None
    try:
        with command.make_context(words[0], arguments, ctx) as inner:
            command.invoke(inner)
    except InputEndedError:
        raise
    except (ChargenError, click.ClickException) as error:
        console.note(f"Error: {error}")
    except click.exceptions.Exit:
        return
