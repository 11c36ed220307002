"""The sheets of an XLSX or ODS workbook, as rows of text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from chargen import limits
from chargen.errors import ChargenError

_ODS_ROW_OR_VALUE = re.compile(rb"<table:table-(row\b[^<>]*|cell\b[^<>]*value-type[^<>]*)>")
_ODS_REPEAT = re.compile(rb"-repeated=.(\d{1,12})")
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, OSError)


def visible_sheets(data: bytes, path: Path) -> Iterator[list[list[str]]]:
    too_large = ChargenError(
        f"{path}: unpacks to more than the limit. Delete any stray cells far from the table, "
        "or save the roster as CSV."
    )
    try:
        if data.startswith(b"PK") and _is_too_large(zipfile.ZipFile(io.BytesIO(data))):
            raise too_large
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(about.name)
                if sheet.total_height * sheet.total_width > limits.WORKBOOK_CELLS:
                    raise too_large
                yield [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    except _DAMAGE as error:
        cure = "Save it again as XLSX, ODS or CSV, without a password"
        raise ChargenError(f"{path}: cannot be read as a spreadsheet ({error}). {cure}.") from None


def _is_too_large(archive: zipfile.ZipFile) -> bool:
    """ODS can repeat one cell millions of times, and calamine makes every copy as it opens."""
    if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_UNPACKED_BYTES:
        return True
    content = archive.read("content.xml") if "content.xml" in archive.namelist() else b""
    rows = cells = 0
    for tag in _ODS_ROW_OR_VALUE.finditer(content):
        repeat = _ODS_REPEAT.search(tag[1])
        times = int(repeat[1]) if repeat else 1
        rows, cells = (times, cells) if tag[1].startswith(b"row") else (rows, cells + rows * times)
    return cells > limits.WORKBOOK_CELLS


def _text(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)
