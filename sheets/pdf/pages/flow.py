"""Pours blocks onto as few pages or cards as the smallest readable type allows."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from sheets.blocks.arrangement import Column, PageBreak
from sheets.blocks.base import Block
from sheets.blocks.words import Heading
from sheets.pdf.layout.boxes import Box, Stack
from sheets.pdf.layout.drawing import Drawing
from sheets.pdf.layout.layout import Layout

# The shares of the full scale that are tried in turn, until the blocks fit one frame.
_TIGHTENING = (1.0, 0.95, 0.9, 0.84, 0.77, 0.7)


class NoRoomError(Exception):
    """Something that cannot be split is taller than a whole page or card."""


class Flow:
    """Fills frames `width` wide with blocks `gap` apart, at `scale` or a little under."""

    def __init__(
        self, layout_at: Callable[[float], Layout], scale: float, width: float, gap: float
    ) -> None:
        self._layouts = [layout_at(scale * share) for share in _TIGHTENING]
        self._width, self._gap = width, gap
        self.roomiest = self._layouts[0]

    def pour(self, blocks: Sequence[Block], first: float, later: float) -> list[Drawing]:
        """A drawing for each frame. The first frame is `first` high, and the others `later`."""
        frames: list[Box] = []
        for is_break, run in groupby(blocks, lambda block: isinstance(block, PageBreak)):
            if not is_break:
                frames += self._fit(_with_headings_attached(run), later if frames else first, later)
        drawings = [box.draw(later if index else first) for index, box in enumerate(frames)]
        return drawings or [Drawing("")]

    def _fit(self, blocks: list[Block], first: float, later: float) -> list[Box]:
        stacks = []
        for layout in self._layouts:
            boxes = [layout.box(block, self._width) for block in blocks]
            stack = Stack(boxes, self._gap * layout.scale)
            if stack.height <= first:
                return [stack]
            stacks.append(stack)
        attempts = [frames for stack in stacks if (frames := _split(stack, first, later))]
        if not attempts:
            raise NoRoomError
        return min(attempts, key=len)


def _with_headings_attached(blocks: Iterable[Block]) -> list[Block]:
    """A heading sits closer to what it heads than other blocks do to each other."""
    attached: list[Block] = []
    for block in blocks:
        follows_heading = attached and isinstance(attached[-1], Heading)
        attached.append(Column((attached.pop(), block)) if follows_heading else block)
    return attached


def _split(box: Box | None, first: float, later: float) -> list[Box] | None:
    frames: list[Box] = []
    while box:
        head, box = box.split(later if frames else first)
        if head is None:
            return None
        frames.append(head)
    return frames
