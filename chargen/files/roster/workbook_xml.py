"""What calamine does not tell of a sheet: its error cells and, in ODS, its merged cells."""

import io
import posixpath
import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from chargen import limits

Place = tuple[int, int]  # a row and a column, counted from 0

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_LIBREOFFICE_TYPE = (
    "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
)
# Parsing XML here is slow, so it is done only for a sheet that has something to find.
_XLSX_ERROR = re.compile(rb"""\st=["']e["']""")
_ODS_ERROR_OR_MERGE = re.compile(rb"""value-type=["']error|-spanned=""")
_CELL_NAME = re.compile(r"([A-Z]{1,3})(\d{1,7})")


@dataclass
class Marks:
    """`merged` holds the first and last place of each merged cell."""

    errors: dict[Place, str] = field(default_factory=dict)
    merged: list[tuple[Place, Place]] = field(default_factory=list)


def marks_of(archive: ZipFile, sheet_name: str) -> Marks:
    parts = archive.namelist()
    if "content.xml" in parts:
        return _ods_marks(archive.read("content.xml"), sheet_name)
    if "xl/workbook.xml" in parts:
        return _xlsx_marks(archive.read(_xlsx_part(archive, sheet_name)))
    return Marks()


def _xlsx_part(archive: ZipFile, sheet_name: str) -> str:
    """The file in the archive that holds a sheet."""
    sheets = fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    sheet = {sheet.get("name"): sheet for sheet in sheets}[sheet_name]
    link = {name.rpartition("}")[2]: value for name, value in sheet.items()}["id"]
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = {each.get("Id"): each.get("Target", "") for each in links}[link]
    return posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")


def _xlsx_marks(xml: bytes) -> Marks:
    marks = Marks()
    if not _XLSX_ERROR.search(xml):
        return marks
    row = -1
    for _, element in iterparse(io.BytesIO(xml)):
        if element.tag.rpartition("}")[2] != "row":
            continue
        # A row or a cell without an address follows the one before it.
        row, column = int(element.get("r", row + 2)) - 1, -1
        for cell in element:
            name = _CELL_NAME.fullmatch(cell.get("r", ""))
            column = _column_number(name[1]) if name else column + 1
            if cell.get("t") == "e":
                marks.errors[row, column] = cell.findtext("{*}v") or "#N/A"
        element.clear()
    return marks


def _column_number(letters: str) -> int:
    """A is 0, and AA is 26."""
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _ods_marks(xml: bytes, sheet_name: str) -> Marks:
    marks = Marks()
    if not _ODS_ERROR_OR_MERGE.search(xml):
        return marks
    row, is_wanted = 0, False
    for event, element in iterparse(io.BytesIO(xml), ("start", "end")):
        if event == "start" and element.tag == f"{_TABLE}table":
            is_wanted = element.get(f"{_TABLE}name") == sheet_name
        elif event == "end" and element.tag == f"{_TABLE}table-row":
            if is_wanted and row < limits.WORKBOOK_CELLS:
                _mark_ods_row(element, row, marks)
                row += _times(element, "rows-repeated")
            element.clear()
    return marks


def _mark_ods_row(cells: Element, row: int, marks: Marks) -> None:
    column = 0
    for cell in cells:
        if cell.get(_LIBREOFFICE_TYPE) == "error":
            marks.errors[row, column] = "".join(cell.itertext()).strip()
        height, width = _times(cell, "rows-spanned"), _times(cell, "columns-spanned")
        if height > 1 or width > 1:
            marks.merged.append(((row, column), (row + height - 1, column + width - 1)))
        column += _times(cell, "columns-repeated")


def _times(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))
