"""Files that ship in a package. `importlib.resources` would add a twentieth to a short run."""

from importlib import import_module
from pathlib import Path


def package_file(package: str, name: str) -> bytes:
    return Path(next(iter(import_module(package).__path__)), name).read_bytes()
