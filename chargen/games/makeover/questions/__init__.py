"""The questions that make a character."""
