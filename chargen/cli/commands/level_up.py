"""chargen level-up"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from chargen import changes, console
from chargen.character import Character
from chargen.cli import options
from chargen.cli.game_flags import GameCommand, given, refuse_foreign
from chargen.cli.inputs import answers_from_flags, choose_one
from chargen.cli.options import Seed
from chargen.cli.output import Output, output_options
from chargen.cli.rewriting import rewriting
from chargen.dealer import Dealer
from chargen.errors import ChargenError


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
    flags = given(flags)
    dealer = Dealer(seed.value)
    with rewriting(files, game, house, output) as rewrite:
        party = rewrite.party(who)
        if party[0].kind_name == "npc" and not who:
            party = [choose_one(party, None, plain)]
        if at_random:
            seed.report()
        for old in party:
            refuse_foreign(flags, old.game.advance_flags, old.game.title)
            with answers_from_flags(rewrite.place(old)):
                try:
                    if old.answers.get("status") == "dead":
                        raise _NotAdvancedError(f"{old.title} is dead.")
                    new = _advance(
                        old, flags, dealer if at_random else None, seed, bend_rules, plain
                    )
                except _NotAdvancedError as reason:
                    if len(party) == 1:
                        raise
                    console.note(f"Passing over: {reason}")
                    continue
            differences = changes.differences(old, new)
            rewrite.replace(old, new, [old.title, *(f"  {line}" for line in differences)])


class _NotAdvancedError(ChargenError):
    """One character stays as it is, which need not hold up the rest of a party."""


def _advance(
    old: Character,
    flags: dict[str, Any],
    dealer: Dealer | None,
    seed: Seed,
    bend_rules: bool,
    plain: bool,
) -> Character:
    """At random if there is a dealer; else by asking."""
    try:
        advance = changes.plan_advance(old, flags)
    except ChargenError as error:
        if type(error) is not ChargenError:
            raise
        raise _NotAdvancedError(str(error)) from None
    if dealer is not None:
        if advance.confirm:
            console.note(f"{advance.confirm} Yes, by --random.")
        return changes.advanced(old, advance, changes.drawing(dealer), bend_rules)
    from chargen.wizard import open_prompter
    from chargen.wizard.session import prompting

    prompter = open_prompter(plain)
    if advance.confirm and not prompter.confirm(advance.confirm):
        raise _NotAdvancedError(f"{old.title} is unchanged.")
    return changes.advanced(old, advance, prompting(prompter, seed.value, bend_rules), bend_rules)
