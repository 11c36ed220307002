"""Finished characters, and the numbers that follow from their answers."""
