"""Fights at the table for the games' tests, among characters written out as records."""

import json
from pathlib import Path


class Fight:
    def __init__(self, run, *records):
        self.run = run
        for record in records:
            Path(f"{record['name']}.json").write_text(json.dumps(record), encoding="utf-8")

    def __call__(self, *lines, code=0):
        result = self.run("table", "--seed", 1, input="\n".join(lines))
        assert result.exit_code == code, result.output
        return " ".join(result.output.split())

    def refused(self, line):
        return self(line, code=1)

    def now(self, name):
        return self.run.one("show", f"{name}.json")

    def hit_points(self, name):
        return self.now(name)["derived"]["hit_points_left"]
