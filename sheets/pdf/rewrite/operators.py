"""Reads back the drawing operators that we wrote, which stand one to a line."""

import re
from typing import NamedTuple
from zlib import crc32

from sheets.pdf.backend.reader import RawPage
from sheets.pdf.marks import COMMENT

# Every page of ours begins by moving the origin to its top left corner.
_OPENING = re.compile(rb"1 0 0 1 0 \d+\.\d{3} cm\n")
_ONLY_SAVES_AND_RESTORES = re.compile(rb"[qQ\s]*")
_STEP = re.compile(
    rb"^(?:(?P<restore>Q)$"
    rb"|(?P<save>q )?1 0 0 1 (?P<right>\S+) (?P<up>\S+) cm$"
    rb"|(?P<other_save>q )"
    rb"|BT .*? Tc (?P<x>\S+) (?P<y>\S+) Td (?P<runs>.*) ET$)",
    re.MULTILINE,
)
_STRING = re.compile(rb"Tf (?:\(((?:\\.|[^\\)])*)\)|<([0-9a-f]*)>)Tj")


class Layers(NamedTuple):
    """A page's operators: ours, between whatever another program has put around them."""

    before: bytes
    ours: bytes
    after: bytes

    @property
    def is_drawn_on(self) -> bool:
        return not _ONLY_SAVES_AND_RESTORES.fullmatch(self.before + self.after)


class PrintedLine(NamedTuple):
    """Where a line of text starts. Only the ASCII letters of `text` are themselves."""

    x: float
    y: float
    text: bytes


def layers(page: RawPage) -> Layers | None:
    """None if the page is not ours, or if another program has rewritten our operators."""
    streams = page.streams()
    whole = b"\n".join(streams)
    if page.mark:
        for opening in _OPENING.finditer(whole):
            start, end = opening.start(), opening.start() + page.mark.length
            if crc32(whole[start:end]) == page.mark.checksum:
                after = whole[end:]
                after = after.partition(b"\n")[2] if after.startswith(COMMENT) else after
                return Layers(whole[:start], whole[start:end], after)
        return None
    for place, stream in enumerate(streams):
        if _OPENING.match(stream):
            return Layers(b"\n".join(streams[:place]), stream, b"\n".join(streams[place + 1 :]))
    return None


def printed_lines(ops: bytes) -> list[PrintedLine]:
    """The lines of text, without those in form fields and in stored drawings."""
    lines, origins = [], [(0.0, 0.0)]
    for step in _STEP.finditer(ops):
        x, y = origins[-1]
        if step["save"] or step["other_save"]:
            origins.append((x, y))
        if step["right"]:
            origins[-1] = x + float(step["right"]), y + float(step["up"])
        elif step["restore"] and len(origins) > 1:
            origins.pop()
        elif step["runs"]:
            strings = _STRING.findall(step["runs"])
            text = b"".join(plain or bytes.fromhex(coded.decode()) for plain, coded in strings)
            lines.append(PrintedLine(x + float(step["x"]), y + float(step["y"]), text))
    return lines
