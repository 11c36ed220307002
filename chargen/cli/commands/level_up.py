"""chargen level-up"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from chargen.cli import options
from chargen.cli.game_flags import GameCommand, parse_for
from chargen.cli.inputs import answers_from_flags, choose_one
from chargen.cli.options import Seed
from chargen.cli.output import Output, output_options
from chargen.cli.rewriting import rewriting
from chargen.dice.dealer import Dealer
from chargen.engine import editing
from chargen.errors import CannotAdvanceError
from chargen.text import console


@click.command("level-up", cls=GameCommand, flags_of=lambda g: g.advance_flags, every_game=True)
@options.files
@click.option("--random", "at_random", is_flag=True, help="Ask nothing; draw what is new.")
@options.who_many
@options.game
@options.house
@options.seed
@options.bend_rules
@options.plain
@output_options(hide_layout=True)
def command(
    files: Sequence[str],
    at_random: bool,
    who: Sequence[str],
    game: str | None,
    house: Path | None,
    seed: Seed,
    bend_rules: bool,
    plain: bool,
    output: Output,
    **flags: Any,
) -> None:
    """Advance a character, asking only for what is new. A folder stands for all its heroes.

    \b
    Examples:
      chargen level-up zoe.pdf
      chargen level-up party --random --to 4
    """
    if at_random:
        seed.report()
        complete, agrees = editing.drawing(Dealer(seed.value)), _agrees_at_random
    else:
        from chargen.wizard import open_prompter
        from chargen.wizard.session import prompting

        prompter = open_prompter(plain)
        complete, agrees = prompting(prompter, seed.value, bend_rules), prompter.confirm
    with rewriting(files, game, house, output) as rewrite:
        party = rewrite.party(who)
        if party[0].kind_name == "npc" and not who:
            party = [choose_one(party, None, plain)]
        for old in party:
            try:
                with answers_from_flags(rewrite.place(old)):
                    own_flags = parse_for(old.game, flags, old.game.advance_flags)
                    advance = editing.plan_advance(old, own_flags)
                    if advance.confirm and not agrees(advance.confirm):
                        raise CannotAdvanceError(f"{old.title} is unchanged.")
                    new = editing.advanced(old, advance, complete, bend_rules)
            except CannotAdvanceError as reason:
                if len(party) == 1:
                    raise
                console.note(f"Passing over: {reason}")
            else:
                differences = editing.differences(old, new)
                rewrite.replace(old, new, [old.title, *(f"  {line}" for line in differences)])


def _agrees_at_random(prompt: str) -> bool:
    console.note(f"{prompt} Yes, by --random.")
    return True
