"""The real wizard, typed at through a pseudo-terminal of 80 by 24."""

import os
import sys
from pathlib import Path

import pyte
import pytest

pexpect = pytest.importorskip("pexpect")
ENTER, ESCAPE, DOWN, CTRL_C, CTRL_F = "\r", "\x1b", "\x1b[B", "\x03", "\x06"


class Terminal:
    def __init__(self, *words, term="xterm"):
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.Stream(self.screen)
        env = os.environ | {"TERM": term, "PYTHONUTF8": "1"}
        self.process = pexpect.spawn(
            sys.executable,
            ["-m", "chargen", *words],
            env=env,
            dimensions=(24, 80),
            encoding="utf-8",
        )
        self.process.delaybeforesend = None
        self.screen.write_process_input = self.process.send  # answers requests for the cursor

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def wait_for(self, words):
        while words not in self.text:
            try:
                self.stream.feed(self.process.read_nonblocking(4096, timeout=20))
            except (pexpect.TIMEOUT, pexpect.EOF):
                pytest.fail(f"{words!r} never showed on:\n{self.text}")

    def answer(self, *steps):
        for prompt, keys in steps:
            self.wait_for(prompt)
            self.process.send(keys)

    def exit_code(self):
        self.process.expect(pexpect.EOF, timeout=20)
        return self.process.wait()


def test_a_hero_typed_by_hand(run):
    terminal = Terminal("hero", "--seed", "1")
    terminal.answer(
        ("? Name", "Wrong" + ENTER),
        ("? Concept", ESCAPE),
        ("? Name Wrong\n? Name Wrong", "\x15Zoë" + ENTER),
        ("? Concept", "Reporter" + ENTER),
        ("? Level", "2" + ENTER),
        ("Type finished values", DOWN + DOWN + ENTER),
        ("? STR", "1" + ENTER),
        ("? DEX", CTRL_F),
        ("? Skill 1", "photogr"),
        ("Photography", DOWN + ENTER),
        ("? Skill 2", CTRL_F),
        ("? Talent 1", "cleave" + ENTER),
        ("? Talent 2", "power"),
        ("(STR 1 allows one STR talent; you have Cleave)", ENTER),
        ("\n  STR 1 allows", "\x7f" * 5 + "none" + ENTER),
        ("? Gear", "Rope" + ENTER),
        ("? Notes", ENTER),
        ("> Finish", ENTER),
        ("> No", ENTER),
    )
    assert str(Path("Zoë.pdf").absolute()) in terminal.text.replace("\n", "")
    assert terminal.exit_code() == 0
    hero = run.one("show", "Zoë.pdf")
    assert (hero["skills"][0], hero["talents"], hero["gear"]) == (
        "Photography",
        ["Cleave"],
        ["Rope"],
    )


@pytest.mark.parametrize("hangs_up", [False, True])
def test_an_interrupted_wizard_resumes_with_the_same_dice(run, hangs_up):
    first = Terminal("hero", "--no-reroll")
    first.answer(
        ("? Name", "Bo" + ENTER), ("? Concept", ENTER), ("? Level", ENTER), ("Roll for me", ENTER)
    )
    first.wait_for("? STR")
    throw = next(line for line in first.text.splitlines() if line.startswith("Throw 1"))
    if hangs_up:
        first.process.close(force=True)
    else:
        first.process.send(CTRL_C)
        assert first.exit_code() == 1
    second = Terminal("hero")
    second.answer(("Resume the unfinished hero, Bo?", ENTER))
    second.wait_for("? STR")
    assert throw in second.text
    second.process.close(force=True)


def test_a_bare_call_opens_the_menu(run):
    terminal = Terminal()
    terminal.answer(("> npc", ENTER), ("How many", "2" + ENTER), ("Roles", CTRL_F), ("> No", ENTER))
    assert terminal.exit_code() == 0
    assert len(run.characters("show", "npcs.pdf")) == 2


def test_a_dumb_terminal_gets_numbered_prompts(run):
    terminal = Terminal("hero", "-o", "a.toml", term="dumb")
    terminal.answer(("Name [", "\n\n\n"), ("1. Roll for me", "\n" * 30))
    assert terminal.exit_code() == 0
    run.ok("validate", "a.toml")
