"""chargen print"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from chargen.cli import copying, options
from chargen.cli.command import Command
from chargen.cli.inputs import open_to_read
from chargen.cli.options import Name
from chargen.cli.output import Output, output_options
from chargen.errors import CallError
from chargen.output.layout import agreed_stock


@click.command("print", cls=Command)
@options.files
@options.who
@click.option("--as", "shape", type=Name(("sheets", "cards")), help="Print heroes as cards too.")
@click.option("--reference", is_flag=True, help="Add a one-page summary of the rules.")
@click.option("--summary", is_flag=True, help="Add the Referee's page: the party and the cast.")
@click.option("--clean", is_flag=True, help="Leave what changes in play empty, for a pencil.")
@copying.handout
@options.game
@options.house
@output_options()
def command(
    files: Sequence[str],
    who: Sequence[str],
    shape: str | None,
    reference: bool,
    summary: bool,
    clean: bool,
    handout: bool,
    game: str | None,
    house: Path | None,
    output: Output,
) -> None:
    """Put saved characters into one PDF: sheets, then cards.

    FILE may be a PDF, TOML or JSON file, a folder, or a wildcard. The paper and card options on
    which the files agree are kept.

    \b
    Examples:
      chargen print party npcs.pdf --summary --reference
      chargen print npcs.pdf --handout -o faces.pdf
    """
    if handout and summary:
        raise CallError("--summary is the Referee's page, so a --handout cannot have it.")
    workspace = open_to_read(files, game, house)
    cast = copying.gathered(workspace, who)
    saves = workspace.saves
    replaced = copying.check_destinations(output, saves, is_handout=handout, is_everyone=not who)
    layout = output.layout.over(agreed_stock(saves))._replace(
        as_cards=shape == "cards",
        reference=reference,
        summary=summary,
        clean=clean,
        handout=handout,
        copy=replaced is None,
    )
    journal = cast.journal if replaced else ()  # a copy has no past of its own
    stem = "handout" if handout else "characters"
    output.deliver(replace(cast, layout=layout, journal=journal), stem, replaced)
