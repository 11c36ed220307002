"""A quick look at a font file's table of contents, without the libraries that read the rest."""

import struct
from pathlib import Path
from typing import BinaryIO

from sheets.document import SheetError

_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO")
_OUTLINE_TABLES = {b"glyf", b"CFF ", b"CFF2"}
# Bits of the OS/2 table's fsType. Of the first four, the least strict one counts.
_USES, _RESTRICTED, _BITMAPS_ONLY = 0xE, 0x2, 0x200


def check_font(path: Path) -> None:
    """Raises SheetError if the file cannot be read, or is no font that a PDF may hold."""
    try:
        with path.open("rb") as file:
            fault = _fault(file, path.stat().st_size)
    except OSError as error:
        raise SheetError(f"Cannot read the font {path}: {error.strerror}.") from error
    except struct.error:
        fault = "it is damaged"
    if fault:
        raise SheetError(
            f"Cannot use the font {path}: {fault}. "
            "Give a TrueType or OpenType font (.ttf, .otf or .ttc), such as one of the Noto fonts."
        )


def _fault(file: BinaryIO, size: int) -> str:
    header = file.read(16)
    file.seek(struct.unpack(">I", header[12:])[0] if header.startswith(b"ttcf") else 0)
    if file.read(4) not in _SIGNATURES:
        return "it is packed for the web" if header.startswith(b"wOF") else "it is not a font"
    [count] = struct.unpack(">H6x", file.read(8))
    tables = {tag: span for tag, *span in struct.iter_unpack(">4s4xII", file.read(16 * count))}
    if b"cmap" not in tables or any(start + length > size for start, length in tables.values()):
        return "it is damaged"
    if not _OUTLINE_TABLES & tables.keys():
        return "it holds pictures, not outlines"
    if b"OS/2" in tables:
        file.seek(tables[b"OS/2"][0])
        [rights] = struct.unpack(">8xH", file.read(10))
        if rights & _USES == _RESTRICTED or rights & _BITMAPS_ONLY:
            return "its license forbids embedding"
    return ""
