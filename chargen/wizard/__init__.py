"""Asking a person: the hero wizard, and the menus."""

import os

from chargen.text import console
from chargen.wizard.prompts.prompter import Prompter


def open_prompter(plain: bool = False) -> Prompter:
    """Menus with arrow keys where the terminal can show them; else numbered prompts."""
    if plain or not console.has_keyboard() or os.environ.get("TERM") in ("dumb", "unknown"):
        from chargen.wizard.prompts.plain import PlainPrompter

        return PlainPrompter()
    from chargen.wizard.prompts.terminal import TerminalPrompter

    return TerminalPrompter()
