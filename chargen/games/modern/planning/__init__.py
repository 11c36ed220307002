"""Sensible random answers, and turning flags into answers that work."""
