"""The 2d10 Makeover: fantasy with classes and tiers, but no levels and no hit points."""

from pathlib import Path

DATA = Path(__file__).parent / "data"
