"""chargen print"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from chargen.cli import copying, options
from chargen.cli.command import Command
from chargen.cli.inputs import open_to_read
from chargen.cli.options import FILE, Name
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
@click.option("--clues", is_flag=True, help="Add a case's clue cards to the --handout.")
@click.option("--onto", type=FILE, metavar="FORM", help="Fill in this PDF form, from anyone.")
@click.option("--map", "form_map", type=FILE, metavar="MAP", help="Which key fills which field.")
@click.option(
    "--write-map", type=FILE, metavar="MAP", help="Write the guesses for --onto, to correct."
)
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
    clues: bool,
    onto: Path | None,
    form_map: Path | None,
    write_map: Path | None,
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
      chargen print zoe.pdf --onto our-sheet.pdf -o filled.pdf
    """
    if handout and summary:
        raise CallError("--summary is the Referee's page, so a --handout cannot have it.")
    if clues and not handout:
        raise CallError("--clues goes with --handout. Any other print of a case has them already.")
    if (form_map or write_map) and not onto:
        raise CallError("A map is for somebody's form. Name that with --onto FORM.pdf.")
    own_pages = {"--as": shape, "--reference": reference, "--summary": summary, "--clean": clean}
    for flag, is_given in (own_pages | {"--handout": handout}).items() if onto else ():
        if is_given:
            raise CallError(f"{flag} is for chargen's own pages, so it cannot go with --onto.")
    workspace = open_to_read(files, game, house)
    cast = copying.gathered(workspace, who)
    saves = workspace.saves
    if onto:
        from chargen.cli.onto import Onto, print_onto

        layout = output.layout.over(agreed_stock(saves))._replace(fillable=None, copy=True)
        inputs = [save.path for save in saves]
        print_onto(Onto(onto, form_map, write_map), replace(cast, layout=layout), inputs, output)
        return
    replaced = copying.check_destinations(output, saves, is_handout=handout, is_everyone=not who)
    layout = output.layout.over(agreed_stock(saves))._replace(
        as_cards=shape == "cards",
        reference=reference,
        summary=summary,
        clean=clean,
        handout=handout,
        clues=clues,
        copy=replaced is None,
    )
    journal = cast.journal if replaced else ()  # a copy has no past of its own
    stem = "handout" if handout else "characters"
    output.deliver(replace(cast, layout=layout, journal=journal), stem, replaced)
