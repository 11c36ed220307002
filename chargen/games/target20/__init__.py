"""Target 20 Modern, from a blog post of 22 January 2021 that builds on Daniel R. Collins's rule."""

from pathlib import Path

DATA = Path(__file__).parent / "data"
