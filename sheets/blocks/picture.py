"""Pictures, alone or beside other blocks. Text output leaves them out."""

from collections.abc import Iterable

from sheets.blocks.base import Block
from sheets.frozen import frozen
from sheets.images import Image
from sheets.outline import Part
from sheets.pdf.layout import paint
from sheets.pdf.layout.boxes import Art, Beside, Box, VerticalAlign
from sheets.pdf.layout.drawing import Drawing
from sheets.pdf.layout.framing import framed
from sheets.pdf.layout.layout import Layout


@frozen
class Picture(Block):
    """An image in a square frame, centered, and reduced if need be. None leaves the frame empty."""

    image: Image | None
    side: float

    def lay_out(self, layout: Layout, width: float) -> Box:
        side = min(self.side * layout.scale, width)
        ops = paint.moved(framed(layout, self.image, side), (width - side) / 2, 0)
        return Art(side, Drawing(ops), side / 2)

    def outline(self) -> Iterable[Part]:
        return []

    def width_sample(self) -> str:
        return "0" * round(self.side / 4)


@frozen
class Pictured(Block):
    """A picture as for `Picture`, with a block in all the width to its right."""

    image: Image | None
    side: float
    block: Block
    gap: float = 6.0
    valign: VerticalAlign = "top"

    def lay_out(self, layout: Layout, width: float) -> Box:
        side = min(self.side * layout.scale, width / 2)
        indent = side + self.gap * layout.scale
        picture = Art(side, Drawing(framed(layout, self.image, side)))
        beside = self.block.lay_out(layout, width - indent)
        return Beside([(0, picture), (indent, beside)], self.valign)

    def outline(self) -> Iterable[Part]:
        return self.block.outline()

    def width_sample(self) -> str:
        return Picture(None, self.side + self.gap).width_sample() + self.block.width_sample()
