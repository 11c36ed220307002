"""A CSV, TSV, XLSX or ODS file as rows of text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

from charset_normalizer import from_bytes

from chargen import limits
from chargen.errors import ChargenError
from chargen.files import disk
from chargen.files.roster.workbooks import visible_sheets

Row = tuple[int, list[str]]  # its number as a spreadsheet shows it, and its cells
HeaderScore = Callable[[list[str]], int]

HEADER_SEARCH_ROWS = 20

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\r?\n')
_ENCODING_CURE = "save it as UTF-8, or name its code page, such as --encoding cp1250"


def read_rows(
    path: Path, encoding: str | None, header_score: HeaderScore, warn: Callable[[str], None]
) -> list[Row]:
    """The rows that hold anything. A file without a header comes back one cell a line.

    `header_score` counts a row's known column names; it picks the separator, or the worksheet.
    """
    data = disk.read_bytes(path, limits.TABLE_FILE_BYTES)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _filled(_first_table(visible_sheets(data, path), header_score), path)
    if data.startswith(b"%PDF-"):
        raise ChargenError(f"{path}: is a PDF, not a roster. To grow a cast, use --add-to.")
    text = _decode(data, path, encoding, warn)
    stated = _SEPARATOR_LINE.match(text)
    text = text[stated.end() :] if stated else text
    csv.field_size_limit(limits.TABLE_FILE_BYTES)

    def split(separator: str, strict: bool = False) -> Iterator[list[str]]:
        lines = io.StringIO(text, newline=None)
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)

    try:
        separator = max(_SEPARATORS, key=lambda mark: _best_score(split(mark), header_score))
        if _best_score(split(separator), header_score):
            rows = _filled(split(separator), path)
            _refuse_open_quote(rows, split(separator, strict=True), path)
            return rows
    except csv.Error as error:
        raise ChargenError(f"{path}: is not a table of text ({error}); save it as CSV.") from None
    return _filled(([_unquoted(line.rstrip(_SEPARATORS))] for line in text.splitlines()), path)


def _decode(data: bytes, path: Path, encoding: str | None, warn: Callable[[str], None]) -> str:
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (ValueError, LookupError):
            raise ChargenError(f"{path}: cannot be read as {encoding}; {_ENCODING_CURE}.") from None
    # Left to try every code page, the detector garbles short Western names.
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if best is None:
        raise ChargenError(f"{path}: is not text in a known encoding; {_ENCODING_CURE}.")
    if best.encoding == "cp1252" and not data.isascii():
        warn(f"{path}: is read as Western European. If letters look wrong, {_ENCODING_CURE}.")
    return str(best)


def _first_table(sheets: Iterable[list[list[str]]], header_score: HeaderScore) -> list[list[str]]:
    """The first sheet that has a header, or else the first with any text."""
    fallback: list[list[str]] = []
    for rows in sheets:
        if _best_score(rows, header_score):
            return rows
        fallback = fallback or rows
    return fallback


def _best_score(rows: Iterable[list[str]], header_score: HeaderScore) -> int:
    top = islice(filter(any, rows), HEADER_SEARCH_ROWS)
    return max(map(header_score, top), default=0)


def _filled(rows: Iterable[list[str]], path: Path) -> list[Row]:
    stripped = ([cell.strip() for cell in row] for row in rows)
    most = limits.CHARACTERS + HEADER_SEARCH_ROWS
    filled = list(islice((row for row in enumerate(stripped, 1) if any(row[1])), most + 1))
    if len(filled) > most:
        raise ChargenError(f"{path}: has more than {limits.CHARACTERS:,} rows; split it up.")
    for number, cells in filled:
        if any(cells[limits.COLUMNS :]):
            raise ChargenError(f"{path}, row {number}: has more than {limits.COLUMNS:,} columns.")
        del cells[limits.COLUMNS :]
    return filled


def _refuse_open_quote(rows: list[Row], strictly: Iterator[list[str]], path: Path) -> None:
    """A quote that never closes would swallow every row after it."""
    try:
        for _ in strictly:
            pass
    except csv.Error as error:
        if "end of data" in str(error):
            raise ChargenError(f'{path}, row {rows[-1][0]}: a quote (") never closes.') from None


def _unquoted(line: str) -> str:
    is_quoted = re.fullmatch(r'"(?:[^"]|"")*+"', line)
    return line[1:-1].replace('""', '"') if is_quoted else line
