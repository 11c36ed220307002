"""Load the TOML tables that ship in a package's data folder."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

KIT_DATA = Path(__file__).parent / "data"


@cache
def load_table(folder: Path, name: str) -> dict[str, Any]:
    """The file NAME.toml in `folder`. The result is shared: do not change it."""
    with (folder / f"{name}.toml").open("rb") as file:
        return tomllib.load(file)
