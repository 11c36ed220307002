"""An image in its frame."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from sheets.pdf.layout import paint

if TYPE_CHECKING:
    from sheets.images import Image
    from sheets.pdf.layout.layout import Layout

_WEIGHT, _GRAY = 0.5, 0.5
_ROUNDING = 0.09  # of the side


def framed(layout: Layout, image: Image | None, side: float) -> str:
    """Operators for a square from its top left corner. Without an image, the frame is empty."""
    clip, border = _frame(side)
    ops = f"{clip}{layout.image(image, side)}Q\n" if image else ""
    return ops + layout.stamp(border, side, side)


@lru_cache(maxsize=64)
def _frame(side: float) -> tuple[str, str]:
    outline = paint.rectangle(0, 0, side, side, side * _ROUNDING)
    return f"q 1 g {outline}W f\n", paint.ink(outline, _WEIGHT, _GRAY)
