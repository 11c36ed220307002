"""The blocks that are mostly drawing: tracks, strips, tags and figures."""

import math

from sheets.blocks import Figure, Strip, Tag, Track
from sheets.letters import one_line
from sheets.manifest import TICKED
from sheets.pdf import paint
from sheets.pdf.boxes import Art, Beside, Box, Stack
from sheets.pdf.drawing import Drawing, Widget
from sheets.pdf.typesetter import Typesetter
from sheets.shapes import Caption, Line, Polygon, Rectangle, Shape
from sheets.styles import BODY, LABEL, SMALL, Style

_MOST_BOXES = 400
_LEAST_BOX = 5.0
_CRAMPED_BOX = 6.9  # times the scale: on the tightest of cards, boxes go a little under the least
_TRACK_ROWS = 4  # boxes shrink to stay within this many rows
_BOX_GAP, _GROUP_GAP = 0.18, 0.36  # as shares of a box's side
_FAINT = 0.75
_STRIP_TEXT = Style(size=6.6, align="center")
_TAG_TEXT = LABEL._replace(gray=0.0, align="center", caps=False, size=6.8)


def track(setter: Typesetter, block: Track, width: float) -> Box:
    total = max(block.count, 0) + max(block.spare, 0)
    if total > _MOST_BOXES:
        return setter.text(f"{block.marked} of {block.count} marked", BODY, width)
    least = min(_LEAST_BOX, _CRAMPED_BOX * setter.scale)
    size = max(block.size * setter.scale, least)
    if block.captions:
        return _captioned_track(setter, block, size, width)
    places = _box_places(size, block.group, width)
    while size > least and total > _TRACK_ROWS * len(places):
        size = max(size - 0.25, least)
        places = _box_places(size, block.group, width)
    rows = [
        _row_of_boxes(setter, block, size, first, places[: total - first])
        for first in range(0, total, len(places))
    ]
    return Stack(rows, size * _BOX_GAP)


def _box_places(size: float, group: int, width: float) -> list[float]:
    """Where a row's boxes start. A row holds whole groups, if there is room for one."""
    places: list[float] = []
    x = 0.0
    while not places or x + size <= width:
        places.append(x)
        x += size * (1 + _BOX_GAP + (_GROUP_GAP if group and len(places) % group == 0 else 0))
    return places[: len(places) // group * group] if 0 < group <= len(places) else places


def _row_of_boxes(
    setter: Typesetter, block: Track, size: float, first: int, places: list[float]
) -> Art:
    weight = min(0.7, size / 11)
    radius = size / 2 if block.shape == "circle" else size / 6
    outline = paint.rectangle(weight / 2, weight / 2, size - weight, size - weight, radius)
    near, far = size * 0.2, size * 0.8
    strokes = paint.path([(near, near), (far, far)]) + paint.path([(near, far), (far, near)])
    cross = paint.ink(strokes, size / 8)
    editable = setter.editable(block.key, kind="track")
    ops, widgets = [], []
    for index, x in enumerate(places, first):
        box = paint.ink(outline, weight, 0 if index < block.count else _FAINT)
        is_marked = index < block.marked
        if editable:
            widgets.append(Widget(x, 0, size, size, editable, TICKED if is_marked else "", cross))
        ops.append(paint.moved(box + cross if is_marked and not editable else box, x, 0))
    stamp = setter.file.stamp("".join(ops), places[-1] + size, size)
    return Art(size, Drawing(stamp, tuple(widgets)), size * 0.85)


def _captioned_track(setter: Typesetter, block: Track, size: float, width: float) -> Box:
    captions = [*block.captions, *[""] * (block.count + block.spare - len(block.captions))]
    indent = size * 1.35
    widest = max(setter.pen(SMALL).width(one_line(caption)) for caption in captions)
    across = max(1, min(len(captions), int(width / (indent + widest + size / 2))))
    step = width / across
    rows = []
    for first in range(0, len(captions), across):
        cells: list[tuple[float, Box]] = []
        for column, caption in enumerate(captions[first : first + across]):
            cells.append((column * step, _row_of_boxes(setter, block, size, first + column, [0])))
            cells.append((column * step + indent, setter.text(caption, SMALL, step - indent)))
        rows.append(Beside(cells, "baseline"))
    return Stack(rows, size * _BOX_GAP)


def strip(setter: Typesetter, block: Strip, width: float) -> Box:
    cells = [(one_line(text), gray) for text, gray in zip(block.cells, block.shades, strict=True)]
    if not cells:
        return Stack([])
    widest = max((text for text, _ in cells), key=setter.pen(_STRIP_TEXT).width)
    dark = setter.fitted_pen(widest, _STRIP_TEXT, width / len(cells) - 1)
    light = setter.fitted_pen(widest, _STRIP_TEXT._replace(gray=1.0), width / len(cells) - 1)
    row_count = math.ceil(len(cells) / max(1, int(width / (dark.width(widest) + 0.8))))
    across = math.ceil(len(cells) / row_count)
    step, height = width / across, 11 * setter.scale
    ops = []
    for index, (text, gray) in enumerate(cells):
        x, y = index % across * step, index // across * height
        pen = light if gray < 0.5 else dark
        ops.append(paint.ink(paint.rectangle(x, y, step, height), 0.35, 0.4, gray))
        ops.append(pen.draw(text, x, y + pen.baseline_in(height), step))
    stamp = setter.file.stamp("".join(ops), width, height * row_count)
    return Art(height * row_count, Drawing(stamp), dark.baseline_in(height))


def tag(setter: Typesetter, block: Tag, width: float) -> Box:
    if not block.text:
        return Stack([])
    style = _TAG_TEXT._replace(gray=1.0) if block.solid else _TAG_TEXT
    side = 5 * setter.scale
    pill = min(width, setter.pen(style).width(one_line(block.text)) + 2 * side + 0.1)
    x = width - pill if block.align == "right" else 0.0

    def backdrop(height: float) -> str:
        outline = paint.rectangle(x, 0, pill, height, side + 0.5)
        return paint.ink(outline, 0.6, fill=0.0 if block.solid else None)

    text = setter.text(block.text, style, pill - 2 * side)
    # The stack keeps the pill at its own height in a taller row.
    return Stack([Beside([(x + side, text)], padding=1.3 * setter.scale, backdrop=backdrop)])


def figure(setter: Typesetter, block: Figure, width: float) -> Box:
    zoom = min(setter.scale, width / block.width)
    ops = "1 j\n" + "".join(_shape(setter, shape, zoom) for shape in block.shapes)
    stamp = setter.file.stamp(ops, block.width * zoom, block.height * zoom)
    return Art(
        block.height * zoom, Drawing(paint.moved(stamp, (width - block.width * zoom) / 2, 0))
    )


def _shape(setter: Typesetter, shape: Shape, zoom: float) -> str:
    match shape:
        case Line(points, weight):
            return paint.ink(paint.path([(x * zoom, y * zoom) for x, y in points]), weight)
        case Polygon(points, fill, weight):
            outline = paint.path([(x * zoom, y * zoom) for x, y in points])
            return paint.ink(outline + "h ", weight, fill=fill)
        case Rectangle(x, y, width, height, radius, fill, weight):
            lengths = (length * zoom for length in (x, y, width, height, radius))
            return paint.ink(paint.rectangle(*lengths), weight, fill=fill)
        case Caption(x, y, text, style):
            pen = setter.pen(style, zoom / setter.scale)
            return pen.draw(one_line(text.upper() if style.caps else text), x * zoom, y * zoom)
