"""Writing to the terminal. Data goes to standard output, and all else to standard error."""

import re
import sys

import click

_CONTROL = re.compile("\r(?!\n)|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def visible(text: str) -> str:
    """Control codes spelled out, as JSON spells them, so that a file cannot drive the terminal."""
    return _CONTROL.sub(lambda code: f"\\u{ord(code[0]):04x}", text)


def say(text: str) -> None:
    """A line of a command's result."""
    click.echo(visible(text))


def emit(text: str) -> None:
    """A whole document. Files and pipes get UTF-8, whatever the locale."""
    text = visible(text)
    click.echo(text if sys.stdout.isatty() else text.encode("utf-8", "backslashreplace"), nl=False)


def note(text: str) -> None:
    click.echo(visible(text), err=True)


def warn(text: str) -> None:
    note(f"Warning: {text}")


def has_keyboard() -> bool:
    """Whether a person is there to answer questions."""
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()
