"""chargen show"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from chargen.cli import copying, options
from chargen.cli.command import Command
from chargen.cli.inputs import open_to_read
from chargen.cli.output import Output, output_options
from chargen.output.layout import agreed_stock


@click.command("show", cls=Command)
@options.files
@options.who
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
    workspace = open_to_read(files, game, house)
    cast, saves = copying.gathered(workspace, who), workspace.saves
    replaced = copying.check_destinations(output, saves, is_handout=handout, is_everyone=not who)
    source = saves[0] if len(saves) == 1 and not (who or handout) else None
    remembered = agreed_stock(saves)._replace(handout=handout)
    if output.paths or output.folders:
        layout = (
            output.layout_for(source, cast.layout) if source else output.layout.over(remembered)
        )
        output.write(replace(cast, layout=layout), source or replaced)
    else:
        output.format_name = output.format_name or "text"
    output.show(replace(cast, layout=remembered))
