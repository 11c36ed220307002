"""Sheets and cards for the terminal, and as Markdown."""

from sheets.text.markdown import to_markdown
from sheets.text.terminal import to_text

__all__ = ["to_markdown", "to_text"]
