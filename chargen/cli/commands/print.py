"""chargen print"""

from collections.abc import Sequence
from pathlib import Path

import click

from chargen.cli import copying, options
from chargen.cli.inputs import everyone, open_to_read
from chargen.cli.options import Name
from chargen.cli.output import Output, output_options
from chargen.engine.batch import check_count
from chargen.errors import CallError
from chargen.files.finding import pick


@click.command("print")
@options.files
@options.who_many
@click.option("--as", "shape", type=Name(("sheets", "cards")), help="Print heroes as cards too.")
@click.option("--reference", is_flag=True, help="Add a one-page summary of the rules.")
@click.option("--summary", is_flag=True, help="Add the Referee's page: the party and the cast.")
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
    handout: bool,
    game: str | None,
    house: Path | None,
    output: Output,
) -> None:
    """Put saved characters into one PDF: sheets, then cards.

    FILE may be a PDF, TOML or JSON file, a folder, or a wildcard.

    \b
    Examples:
      chargen print party npcs.pdf --summary --reference
      chargen print npcs.pdf --handout -o faces.pdf
    """
    if handout and summary:
        raise CallError("--summary is the Referee's page, so a --handout cannot have it.")
    saves = open_to_read(files, game, house)
    characters = pick(everyone(saves), who)
    check_count(len(characters))
    is_original = copying.check_destinations(output, saves, is_handout=handout, is_everyone=not who)
    marks = {
        "as_cards": shape == "cards",
        "reference": reference,
        "summary": summary,
        "handout": handout,
        "copy": not is_original,
    }
    stem = "handout" if handout else "characters"
    output.deliver(characters, stem, **{mark: True for mark, is_set in marks.items() if is_set})
