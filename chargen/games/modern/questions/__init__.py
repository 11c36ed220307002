"""The questions that make a character, in the order of the creation checklist."""
