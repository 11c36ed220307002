"""Reigns: a fantasy rework of d20, with favored skills and three kinds of power."""

from pathlib import Path

DATA = Path(__file__).parent / "data"
