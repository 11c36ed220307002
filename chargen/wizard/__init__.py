"""Asking a person: the hero wizard, and the menus."""

import os
from contextlib import suppress

from chargen.text import console
from chargen.wizard.prompts.prompter import Prompter


def open_prompter(plain: bool = False) -> Prompter:
    """Menus with arrow keys where the terminal can show them; else numbered prompts."""
    if not plain and console.has_keyboard() and os.environ.get("TERM") not in ("dumb", "unknown"):
        from chargen.wizard.prompts.terminal import NoConsoleError, TerminalPrompter

        with suppress(NoConsoleError):
            return TerminalPrompter()
    from chargen.wizard.prompts.plain import PlainPrompter

    return PlainPrompter()
