"""Asking a person. This package is the only importer of questionary and prompt_toolkit."""

import os

from chargen import console
from chargen.wizard.prompter import Prompter


def open_prompter(plain: bool = False) -> Prompter:
    """Menus with arrow keys where the terminal can show them; else numbered prompts."""
    if plain or not console.has_keyboard() or os.environ.get("TERM") in ("dumb", "unknown"):
        from chargen.wizard.plain import PlainPrompter

        return PlainPrompter()
    from chargen.wizard.terminal import TerminalPrompter

    return TerminalPrompter()
