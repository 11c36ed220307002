"""Sheets, cards, blanks and the rules summary."""
