"""Run chargen from this folder, setting it up first if need be. It needs only Python 3.11.

python start.py npc 9     any chargen command
python start.py --test    the tests; further arguments go to pytest
"""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
_PYTHON = "Scripts/python.exe" if os.name == "nt" else "bin/python"
PYTHON = ENVIRONMENT / _PYTHON


def set_up(extras: str) -> None:
    """Install into a private environment, unless that was done for this very pyproject.toml."""
    wanted = (ROOT / "pyproject.toml").read_bytes()
    stamp = ENVIRONMENT / f"installed{extras}.toml"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Setting up chargen in {ENVIRONMENT}. This happens once.", file=sys.stderr)
    install = ["install", "--quiet", "--disable-pip-version-check", "--editable", f".{extras}"]
    if extras:
        install.append("--no-compile")  # the tests use a small part of their many modules
    with tempfile.TemporaryDirectory() as installer:  # pip, at 25 MB, stays outside
        if not (run("venv", installer) and run("venv", "--without-pip", ENVIRONMENT)):
            sys.exit("No environment could be made. On Debian or Ubuntu, install python3-venv.")
        if not run("pip", "--python", PYTHON, *install, python=Path(installer, _PYTHON)):
            sys.exit("Setting up failed. It needs the internet this once; check that, and retry.")
    stamp.write_bytes(wanted)


def run(module: str, *arguments: str | Path, python: str | Path = sys.executable) -> bool:
    return subprocess.call([python, "-m", module, *arguments], cwd=ROOT, stdout=sys.stderr) == 0


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["--test"]:
        set_up("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    set_up("")
    return subprocess.call([PYTHON, "-m", "chargen", *arguments])


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this file must explain itself to old Pythons)
        sys.exit("chargen needs Python 3.11 or later, from https://www.python.org/downloads/")
    # Ctrl-C reaches chargen too, which has its own last words.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(main(sys.argv[1:]))
