"""chargen edit"""

from collections.abc import Sequence
from pathlib import Path

import click

from chargen.cli import options
from chargen.cli.inputs import answers_from_flags, choose_one
from chargen.cli.options import Seed
from chargen.cli.output import Output, output_options
from chargen.cli.rewriting import rewriting
from chargen.dice.dealer import Dealer
from chargen.engine import editing
from chargen.engine.batch import Batch
from chargen.engine.character import Character, questions_of
from chargen.errors import CallError
from chargen.text import console
from chargen.text.english import quoted


@click.command("edit")
@click.argument("file", type=click.Path())
@click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change an answer; may repeat. An empty VALUE clears it.",
)
@click.option("--reroll", "rerolls", multiple=True, metavar="KEY", help="Draw an answer again.")
@options.who
@options.game
@options.house
@options.seed
@options.bend_rules
@options.plain
@output_options(hide_layout=True)
def command(
    file: str,
    settings: Sequence[str],
    rerolls: Sequence[str],
    who: str | None,
    game: str | None,
    house: Path | None,
    seed: Seed,
    bend_rules: bool,
    plain: bool,
    output: Output,
) -> None:
    """Change any answer of a saved character, by menu or by flag, and check what depends on it.

    A KEY is a path in the save file, such as name, stats.DEX or talents.2.

    \b
    Examples:
      chargen edit zoe.pdf
      chargen edit zoe.pdf --set stats.DEX=3 --set "gear=Rope; Flashlight"
      chargen edit npcs.pdf --who 7 --reroll name
    """
    wanted = dict(map(_setting, settings))
    with rewriting([file], game, house, output) as rewrite:
        if (house or output.chosen) and not (wanted or rerolls or who):
            return  # only the house rules or the print options change
        old = new = choose_one(rewrite.characters, who, plain)
        with answers_from_flags(rewrite.place(old)):
            if wanted:
                new = editing.with_answers(new, wanted, bend_rules)
            if rerolls:
                batch = Batch(old.rules, Dealer(seed.value))
                batch.follow([character.answers for character in rewrite.characters])
                seed.report()
                for key in rerolls:
                    new = editing.rerolled(new, key, batch.dealer, bend_rules)
            if not (wanted or rerolls):
                new = _by_menu(old, seed, bend_rules, plain)
        if not rerolls and new.answers.get("role") != old.answers.get("role"):
            console.note("What was drawn for the old role stays; --reroll KEY draws a part again.")
        lines = editing.differences(old, new)
        rewrite.replace(old, new if lines else old, lines or ["Nothing changed."])


def _setting(text: str) -> tuple[str, str | None]:
    key, equals, value = text.partition("=")
    if not (equals and key.strip()):
        raise CallError(f"--set needs KEY=VALUE, such as name=Ada, not {quoted(text)}.")
    return key.strip(), value.strip() or None


def _by_menu(character: Character, seed: Seed, bend_rules: bool, plain: bool) -> Character:
    from chargen.wizard import open_prompter
    from chargen.wizard.session import prompting

    complete = prompting(open_prompter(plain), seed.value, bend_rules, shows_state=True)
    edited = complete(character, character.answers, questions_of(character).keys)
    return editing.succeed(character, edited, bend_rules)
