"""Places on a sheet for what changes in play, as the fantasy games print them."""

from collections.abc import Sequence

from chargen.kit.purse import Purse
from sheets import BODY, Block, Column, Field, Heading, Lines, Tally

_VALUE = BODY._replace(face="bold", gray=0.25)


def purse_tallies(purse: Purse) -> list[Block]:
    """Money and ammunition, each on a line to write on."""
    return [
        Tally("Money", purse.money, "money", boxed=False, style=_VALUE),
        Tally("Ammo", purse.ammo, "ammo", boxed=False, style=_VALUE),
    ]


def effect_lines(effects: Sequence[str], pitch: float, stretch: bool = False) -> Block:
    lines = Lines(effects, "effects", 1 if effects or stretch else 2, stretch, BODY, pitch)
    return Column([Heading("Effects", "in force now"), lines], gap=0)


def card_effects(effects: Sequence[str]) -> Block:
    """On a card: those in force, or else one line to write on."""
    lines = Lines(effects, "effects", 0 if effects else 1, style=_VALUE, pitch=12)
    return Field("Effects", lines, label_at="beside")
