"""A page reduced to what it says, in reading order, for the terminal and Markdown."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from sheets import blocks
from sheets.blocks import Block, Cell
from sheets.document import Card, Sheet
from sheets.letters import clean, one_line

_SHORT_LINE = 76


class Section(NamedTuple):
    text: str
    note: str


class Phrase(NamedTuple):
    lead: str
    text: str

    def __str__(self) -> str:
        return f"{self.lead} {self.text}".strip()


class Sentence(NamedTuple):
    """Phrases that share a line. Prose stands apart from its neighbors."""

    phrases: tuple[Phrase, ...]
    prose: bool = False


class Items(NamedTuple):
    items: list[str]


class Grid(NamedTuple):
    headers: list[str]
    rows: list[list[str]]
    align: str


Part: TypeAlias = Section | Sentence | Items | Grid


def outline(unit: Sheet | Card) -> tuple[Section, list[Part]]:
    """The unit's title with its note, and its contents without empty fields and sections."""
    title = one_line(unit.title)
    parts = list(_parts_of_all(unit.blocks))
    if isinstance(unit, Card):
        note = "" if unit.number is None else f"#{unit.number}"
        parts.extend(_sentence("", unit.footer))
    else:
        note = one_line(unit.banner)
    repeated_title = Sentence((Phrase(title, ""),))
    parts = [part for part in parts if part != repeated_title]
    return Section(title, note), [
        part
        for part, following in zip(parts, [*parts[1:], None], strict=False)
        if not (isinstance(part, Section) and isinstance(following, Section | None))
    ]


def _parts_of_all(cells: Iterable[Cell]) -> Iterator[Part]:
    for cell in cells:
        yield from _parts(cell)


def _parts(cell: Cell) -> Iterator[Part]:
    match cell:
        case str() | int():
            yield from _sentence("", str(cell))
        case blocks.Title(text):
            yield from _sentence(text, "")
        case blocks.Heading(text, note):
            yield Section(one_line(text), one_line(note))
        case blocks.Paragraph(text, _, lead):
            yield from _sentence(lead, text, prose=not lead)
        case blocks.Field() | blocks.Stat():
            if value := _inline(cell.value):
                note = f" ({cell.note})" if cell.note else ""
                yield from _sentence(cell.label and f"{cell.label}:", value + note)
        case blocks.Tag(text):
            yield from _sentence("", text and f"[{text}]")
        case blocks.Track():
            yield from _sentence("", _track_text(cell))
        case blocks.Strip() | blocks.Figure():
            yield from _sentence("", cell.alt)
        case blocks.Lines(str(text)):
            yield from _sentence("", text, prose=True)
        case blocks.Lines(items) | blocks.Bullets(items) if items:
            yield Items([one_line(item) for item in items])
        case blocks.Table():
            yield from _grid(cell)
        case blocks.Row():
            yield from _row(cell)
        case blocks.Column():
            yield from _parts_of_all(cell.blocks)
        case blocks.OnPaper(_, otherwise) if otherwise:
            yield from _parts(otherwise)


def _sentence(lead: str, text: str, prose: bool = False) -> Iterator[Sentence]:
    phrase = Phrase(one_line(lead), clean(text).strip())
    if any(phrase):
        yield Sentence((phrase,), prose)


def _track_text(track: blocks.Track) -> str:
    if track.alt is not None:
        return track.alt
    if track.captions:
        steps = enumerate(track.captions)
        return " ".join(f"[{'x' if step < track.marked else ' '}] {text}" for step, text in steps)
    return f"{track.marked} of {track.count} marked" if track.count else ""


def _row(row: blocks.Row) -> list[Part]:
    """Short cells share a line; anything else is read one cell after another."""
    parts = list(_parts_of_all(row.blocks))
    sentences = [part for part in parts if isinstance(part, Sentence)]
    phrases = tuple(phrase for sentence in sentences for phrase in sentence.phrases)
    is_short = sum(len(str(phrase)) + 3 for phrase in phrases) <= _SHORT_LINE
    has_title = any(not phrase.text for phrase in phrases)
    if phrases and is_short and len(sentences) == len(parts) and not has_title:
        return [Sentence(phrases)]
    return parts


def _grid(table: blocks.Table) -> Iterator[Grid]:
    """The table as text, without the rows and columns that were left blank for a pencil."""
    rows = [row for row in ([_table_cell(cell) for cell in row] for row in table.rows) if any(row)]
    count = max([len(table.headers), *map(len, rows)])
    headers = [one_line(header) for header in table.headers]
    headers, *rows = (row + [""] * (count - len(row)) for row in [headers, *rows])
    used = [column for column in range(count) if any(row[column] for row in rows)]
    if used:
        align = table.align.ljust(count, "l")
        yield Grid(
            [headers[column] for column in used],
            [[row[column] for column in used] for row in rows],
            "".join(align[column] for column in used),
        )


def _table_cell(cell: Cell) -> str:
    # The column's header already says what a hidden label would.
    if isinstance(cell, blocks.Field) and cell.label_at == "hidden":
        cell = cell.value
    return one_line(_inline(cell))


def _inline(cell: Block | str | int) -> str:
    words: list[str] = []
    for part in _parts(cell):
        match part:
            case Sentence(phrases):
                words.extend(map(str, phrases))
            case Items(items):
                words.append(", ".join(items))
            case Grid(_, rows):
                words.append("; ".join(" ".join(row) for row in rows))
            case Section(text):
                words.append(text)
    return " ".join(words)
