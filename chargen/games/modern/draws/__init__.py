"""Sensible random answers."""
