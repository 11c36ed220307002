"""chargen show"""

from collections.abc import Sequence
from pathlib import Path

import click

from chargen.cli import copying, options
from chargen.cli.inputs import everyone, open_to_read
from chargen.cli.output import Output, output_options
from chargen.files.finding import pick


@click.command("show")
@options.files
@options.who_many
@copying.handout
@options.game
@options.house
@output_options(hide_layout=True)
def command(
    files: Sequence[str],
    who: Sequence[str],
    handout: bool,
    game: str | None,
    house: Path | None,
    output: Output,
) -> None:
    """Show saved characters, or convert them with --format or -o.

    \b
    Examples:
      chargen show npcs.pdf --who 3
      chargen show zoe.pdf -o zoe.toml
    """
    saves = open_to_read(files, game, house)
    characters = pick(everyone(saves), who)
    copying.check_destinations(output, saves, is_handout=handout, is_everyone=not who)
    marks = {"handout": True} if handout else {}
    source = saves[0] if len(saves) == 1 and not (who or handout) else None
    output.write(output.paths, characters, output.layout(source) | {"copy": False} | marks, source)
    if not output.paths:
        output.format_name = output.format_name or "text"
    output.show(characters, marks)
