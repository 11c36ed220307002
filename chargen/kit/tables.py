"""Load the TOML tables that ship in a package's data folder."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def load_table(module_file: str, name: str) -> dict[str, Any]:
    """`data/NAME.toml` beside `module_file`. The result is shared: do not change it."""
    with (Path(module_file).parent / "data" / f"{name}.toml").open("rb") as file:
        return tomllib.load(file)
