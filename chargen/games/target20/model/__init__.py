"""A finished character, and the numbers that follow from its choices."""
