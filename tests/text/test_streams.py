"""The program under the standard streams that Windows gives it when they are redirected."""

import os
import subprocess
import sys

import pytest

WITH_A_CLOSED_WINDOWS_PIPE = """
import errno, io, sys
from chargen.cli import main

class Closed(io.RawIOBase):
    def writable(self):
        return True

    def write(self, data):
        raise OSError(errno.EINVAL, "Invalid argument")

setattr(sys, sys.argv.pop(1), io.TextIOWrapper(io.BufferedWriter(Closed()), "cp1252"))
main()
"""


@pytest.mark.parametrize(
    ("stream", "words"),
    [
        ("stdout", "--help"),
        ("stdout", "odds 3d6"),
        ("stdout", "npc 1 --format json --seed 1"),
        ("stderr", "roll nonsense"),
    ],
)
def test_a_pipe_that_windows_calls_invalid_ends_quietly(stream, words):
    command = [sys.executable, "-c", WITH_A_CLOSED_WINDOWS_PIPE, stream, *words.split()]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1
    assert (result.stdout + result.stderr).removeprefix("Seed: 1\n") == ""


def test_redirected_output_takes_any_name(tmp_path):
    path = tmp_path / "龍.toml"
    path.write_text('name = "Łucja 龍"\nlevel = 1\n"żuk" = 1\n', "utf-8")
    command = [sys.executable, "-m", "chargen", "edit", path, "--set", "name=Žofia"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)
    assert "Łucja 龍 -> Žofia" in result.stdout
    assert "龍.toml: żuk: is not a known key" in result.stderr
