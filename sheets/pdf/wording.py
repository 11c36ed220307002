"""The blocks that are mostly text: headings, paragraphs, stats, lists and ruled lines."""

from itertools import groupby

from sheets.blocks import Bullets, Heading, Lines, Paragraph, Stat
from sheets.letters import clean, one_line
from sheets.pdf import paint
from sheets.pdf.boxes import UNSPLIT_HEIGHT, Beside, Box, Gap, Repeat, Stack, Underlined
from sheets.pdf.drawing import Drawing
from sheets.pdf.textboxes import LedText, RuledText, Text
from sheets.pdf.typesetter import Typesetter
from sheets.styles import HEADING, LABEL, NOTE, Style

RIGHT_NOTE = NOTE._replace(align="right")
_STAT_LABEL = LABEL._replace(align="center")
_STAT_NOTE = NOTE._replace(align="center")


def with_note(setter: Typesetter, text: str, style: Style, note: str, width: float) -> Box:
    """Text with a small note at the right, which has whatever room the text leaves."""
    if not note:
        return setter.text(text, style, width)
    natural = setter.pen(style).width(one_line(text.upper()))
    left = min(natural, max(width * 0.6, width - setter.pen(NOTE).width(one_line(note)) - 5))
    aside = setter.text(note, RIGHT_NOTE, width - left - 4)
    return Beside([(0, setter.text(text, style, left)), (left + 4, aside)], "baseline")


def heading(setter: Typesetter, block: Heading, width: float) -> Box:
    words = with_note(setter, block.text, HEADING, block.note, width)
    box = Underlined(words, width, 2 * setter.scale, weight=1.0)
    box.keep_with_next = True
    return box


def paragraph(setter: Typesetter, block: Paragraph, width: float) -> Box:
    if not block.lead:
        return setter.text(block.text, block.style, width)
    strong = block.style._replace(face="bold", gray=0.0, align="left")
    pen, lead_pen = setter.pen(block.style), setter.pen(strong)
    lead = one_line(block.lead) + (" " if block.text else "")
    indent = lead_pen.width(lead)
    if indent > width:
        return Stack(
            [setter.text(lead, strong, width), setter.text(block.text, block.style, width)]
        )
    return LedText(pen, pen.wrap(clean(block.text), width, indent), width, lead_pen, lead)


class _StatFace(Stack):
    """Where it can, it leaves a missing note's room, so that the figures in a row line up."""

    def __init__(self, boxes: list[Box], note_room: float) -> None:
        super().__init__(boxes)
        self._note_room = note_room

    def paint(self, height: float) -> Drawing:
        return super().paint(max(self.height, height - self._note_room))


def stat(setter: Typesetter, block: Stat, width: float) -> Box:
    padding = 3 * setter.scale if block.boxed else 0.0
    inner = width - 2 * padding
    value = setter.text(
        str(block.value), block.style, inner, setter.editable(block.key, block.label)
    )
    boxes: list[Box] = [Gap(stretch=True), value, Gap(stretch=True)] if block.boxed else [value]
    if block.label:
        boxes.insert(0, setter.text(block.label, _STAT_LABEL, inner))
    if block.note:
        boxes.append(setter.text(block.note, _STAT_NOTE, inner))
    if not block.boxed:
        return Stack(boxes)

    def frame(height: float) -> str:
        return paint.ink(paint.rectangle(0.4, 0.4, width - 0.8, height - 0.8, padding), 0.8)

    note_room = setter.pen(_STAT_NOTE).leading if block.label and not block.note else 0.0
    box = Beside([(padding, _StatFace(boxes, note_room))], padding=padding, backdrop=frame)
    box.stretch = False  # it fills a row's height, but asks the page for none
    return box


def bullets(setter: Typesetter, block: Bullets, width: float) -> Box:
    indent = setter.pen(block.style).size * 0.9
    bullet = setter.text("•", block.style._replace(align="left"), indent)
    rows = [
        Beside([(0, bullet), (indent, setter.text(item, block.style, width - indent))])
        for item in block.items
    ]
    return Stack(rows, 1.5 * setter.scale)


def lines(setter: Typesetter, block: Lines, width: float) -> Box:
    if not isinstance(block.content, str):
        return _ruled_list(setter, block, width)
    pen, text = setter.pen(block.style), clean(block.content)
    wrapped = pen.wrap(text, width) if text else []
    ruled = RuledText(pen, wrapped, width, setter.editable(block.key), block.pitch * setter.scale)
    return ruled.leave_room(block.spare, block.stretch)


def _ruled_list(setter: Typesetter, block: Lines, width: float) -> Box:
    pen, editable = setter.pen(block.style), setter.editable(block.key, kind="list")
    gap = 10 * setter.scale
    column = (width + gap) / block.columns - gap

    def line(item: str, span: float) -> Box:
        text = Text(pen, pen.wrap(item, span), span, editable, block.pitch * setter.scale)
        return Underlined(text, span)

    def row(cells: list[Box]) -> Box:
        cells += [empty] * (block.columns - len(cells))
        placed = [(index * (column + gap), cell) for index, cell in enumerate(cells)]
        return Beside(placed, "bottom") if block.columns > 1 else cells[0]

    empty = line("", column)
    items = [(item, line(item, column)) for item in map(one_line, block.content)]
    rows: list[Box] = []
    for is_tall, group in groupby(items, lambda pair: pair[1].height > UNSPLIT_HEIGHT):
        if is_tall:
            # Alone in its row, an item stays in order when a page break splits it.
            rows += (line(item, width) for item, _ in group)
        else:
            cells = [cell for _, cell in group]
            rows += (
                row(cells[at : at + block.columns]) for at in range(0, len(cells), block.columns)
            )
    return Stack([*rows, Repeat(row([]), block.spare, block.stretch, needed=0 if rows else 1)])
