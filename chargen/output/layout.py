"""A layout: the print options that a PDF records, so that a rewrite looks the same."""

from dataclasses import fields
from pathlib import Path

from chargen.engine import schema
from chargen.engine.keypaths import Record
from chargen.errors import ChargenError, UnreadableError
from sheets import BACKS, PAPERS, PrintOptions, SheetError
from sheets.card_grid import card_grid


def as_offset(raw: object) -> tuple[float, float]:
    """Two distances, from 'X,Y' or a list."""
    parts = raw.lower().replace("mm", "").split(",") if isinstance(raw, str) else raw
    try:
        across, down = map(float, parts)  # type: ignore[call-overload]
    except (TypeError, ValueError, OverflowError):
        raise UnreadableError("needs two distances in millimeters, such as 1.5,-0.5") from None
    return across, down


_SHAPE = schema.Table(
    {
        "paper": schema.OneOf(PAPERS),
        "card": str,
        "backs": schema.OneOf(BACKS),
        "back_offset": as_offset,
        "font": str,
        **dict.fromkeys(("fillable", "as_cards", "reference", "summary", "copy"), bool),
    }
)


def usable(saved: Record) -> tuple[Record, list[str]]:
    """A PDF's recorded layout without what cannot be used here, and a warning for each loss."""
    checked, problems = schema.check(saved, _SHAPE)
    layout = {key: value for key, value in checked.items() if value is not None}
    warnings = [f"the print option {problem}" for problem in problems]
    if "font" in layout and not Path(layout["font"]).is_file():
        warnings.append(f"the font {layout.pop('font')} is not on this machine; give --font FILE")
    return layout, warnings


def print_options(layout: Record) -> PrintOptions:
    names = [option.name for option in fields(PrintOptions)]
    return PrintOptions(**{name: layout[name] for name in names if name in layout})


def cards_a_page(layout: Record) -> int:
    try:
        return card_grid(print_options(layout)).per_page
    except SheetError as error:
        raise ChargenError(str(error)) from None
