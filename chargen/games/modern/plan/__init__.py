"""Turning flags into answers."""
