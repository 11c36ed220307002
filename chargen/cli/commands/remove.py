"""chargen remove"""

from collections.abc import Sequence

import click

from chargen.cli import options
from chargen.cli.command import Command
from chargen.cli.inputs import can_ask
from chargen.cli.output import Output, output_options
from chargen.cli.rewriting import rewriting
from chargen.engine.choosing import choose
from chargen.errors import CallError


@click.command("remove", cls=Command)
@options.files
@options.who
@options.plain
@output_options(hide_layout=True)
def command(files: Sequence[str], who: Sequence[str], plain: bool, output: Output) -> None:
    """Take characters out of a cast. The others keep their numbers, and undo brings them back.

    \b
    Examples:
      chargen remove npcs.pdf --who 3-5
      chargen remove npcs.pdf --who role:guard
    """
    if not (who or can_ask(plain)):
        raise CallError("Say whom to remove, with --who.")
    with rewriting(files, None, None, output) as rewrite:
        workspace = rewrite.workspace
        if who:
            leaving = choose(workspace.characters, who)
        else:
            from chargen.wizard import open_prompter
            from chargen.wizard.members import ask_who

            leaving = ask_who(open_prompter(plain), workspace.characters, offers_groups=True)
        workspace.remove(leaving)
        rewrite.describe("remove", leaving)
        for character in leaving:
            path = workspace.file_of(character).path
            rewrite.tell(character, [f"Removed {character.title} from {path}."], file=str(path))
