"""Pages of cards, with cut guides and with backs that line up."""

import math
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from sheets.card_grid import CardGrid
from sheets.document import MM, Card
from sheets.pdf.backend.acroform import UnitForm
from sheets.pdf.layout import paint
from sheets.pdf.layout.drawing import Drawing, compose
from sheets.pdf.pages.card_faces import CardFaces
from sheets.pdf.pages.press import Press

_GUIDE_GRAY, _GUIDE_WEIGHT, _GUIDE_OVERHANG = 0.65, 0.25, 9.0


class _Slot(NamedTuple):
    front: Drawing
    back: Drawing
    form: UnitForm | None


def print_cards(press: Press, cards: Iterable[Card], grid: CardGrid) -> None:
    faces = CardFaces(press, grid.card)
    slots: list[_Slot] = []
    for card in cards:
        number = "" if card.number is None else f"#{card.number} "
        press.file.bookmark(number + (card.title or "Card"))
        back = faces.back(card) if press.options.backs else Drawing("")
        form = press.form_for(card)
        for front in faces.fronts(card):
            slots.append(_Slot(front, back, form))
            if len(slots) == grid.per_page:
                _print_leaf(press, grid, faces.padding, slots)
                slots = []
    if slots:
        _print_leaf(press, grid, faces.padding, slots)


def _print_leaf(press: Press, grid: CardGrid, padding: float, slots: list[_Slot]) -> None:
    folded = press.options.backs == "fold"
    placed = []
    for index, slot in enumerate(slots):
        x, y = grid.place(index)
        placed.append((x + padding, y + padding, slot.front, slot.form))
        if folded:
            placed.append((x + grid.card[0] + padding, y + padding, slot.back, None))
    press.add_page(grid.page, placed, _guides(grid, len(slots), folded))
    if press.two_sided:
        press.add_page(
            grid.page, [(*_back_offset(press), _backs(press, grid, padding, slots), None)]
        )


def _back_offset(press: Press) -> tuple[float, float]:
    right, down = press.options.back_offset
    return right * MM, down * MM


def _backs(press: Press, grid: CardGrid, padding: float, slots: list[_Slot]) -> Drawing:
    """The page of backs, with each back behind its own front.

    A leaf that is turned about its upright edge swaps left and right, so the columns are mirrored.
    A leaf that is turned about its other edge needs that same page, upside down.
    """
    width, height = grid.page
    places = map(grid.place, range(len(slots)))
    mirrored = compose(
        "",
        (
            (width - x - grid.card[0] + padding, y + padding, slot.back)
            for (x, y), slot in zip(places, slots, strict=True)
        ),
    )
    if (press.options.backs == "long-edge") == (height > width):
        return mirrored
    return Drawing(f"q -1 0 0 -1 {width:.2f} {-height:.2f} cm\n{mirrored.ops}Q\n")


@cache
def _guides(grid: CardGrid, count: int, folded: bool) -> str:
    """Lines to cut along, running a little past the cards, and dashed lines to fold along."""
    columns, rows = min(count, grid.columns), math.ceil(count / grid.columns)
    (left, top), (right, bottom) = grid.corner(0, 0), grid.corner(columns, rows)
    cuts = folds = ""
    for column in range(columns + 1):
        x = grid.corner(column, 0)[0]
        cuts += paint.path([(x, top - _GUIDE_OVERHANG), (x, bottom + _GUIDE_OVERHANG)])
        if column < columns:
            folds += paint.path([(x + grid.card[0], top), (x + grid.card[0], bottom)])
    for row in range(rows + 1):
        y = grid.corner(0, row)[1]
        cuts += paint.path([(left - _GUIDE_OVERHANG, y), (right + _GUIDE_OVERHANG, y)])
    ops = paint.ink(cuts, _GUIDE_WEIGHT, _GUIDE_GRAY)
    return ops + (
        f"q [3 3] 0 d {paint.ink(folds, _GUIDE_WEIGHT, _GUIDE_GRAY)}Q\n" if folded else ""
    )
