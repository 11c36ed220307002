"""d20 Modern with Urban Arcana, and the Local Damage variant."""

from pathlib import Path

DATA = Path(__file__).parent / "data"
