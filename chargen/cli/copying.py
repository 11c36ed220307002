"""What show and print share: the guards on writing out characters that stay where they are."""

from collections.abc import Sequence

import click

from chargen.cli.output import Output
from chargen.errors import CallError, ChargenError
from chargen.files.saves import SaveFile

handout = click.option(
    "--handout", is_flag=True, help="For players' eyes: only public facts, and no saved data."
)


def check_destinations(
    output: Output, saves: Sequence[SaveFile], *, is_handout: bool, is_everyone: bool
) -> bool:
    """Refuse to lose data by writing over an input. Returns whether an input is replaced."""
    if is_handout and output.chosen.get("fillable"):
        raise CallError("A --handout carries no data, so it cannot be --fillable.")
    replaced = [s for s in saves for p in output.paths if p.exists() and p.samefile(s.path)]
    for save in replaced:
        if is_handout or not is_everyone:
            flag = "--handout" if is_handout else "--who"
            raise ChargenError(
                f"{save.path}: is an input, and {flag} would lose its data. Pick another -o."
            )
        save.check_rewritable()
    output.check_paths()
    return bool(replaced)
