"""What a page says without its looks: the few parts that the terminal and Markdown can show."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from sheets.letters import clean, one_line


class Section(NamedTuple):
    """A heading, with a note beside it."""

    text: str
    note: str


class Phrase(NamedTuple):
    """Text after a lead, such as a label, which Markdown sets in bold."""

    lead: str
    text: str

    def __str__(self) -> str:
        return f"{self.lead} {self.text}".strip()


class Sentence(NamedTuple):
    """Phrases that share a line. Prose stands apart from its neighbors."""

    phrases: tuple[Phrase, ...]
    prose: bool = False


class Items(NamedTuple):
    """A list, each item on one line."""

    items: list[str]


class Grid(NamedTuple):
    """A table. `align` has a letter (l, c or r) for each column."""

    headers: list[str]
    rows: list[list[str]]
    align: str


Part: TypeAlias = Section | Sentence | Items | Grid


def sentence(lead: str, text: str, prose: bool = False) -> list[Sentence]:
    """One sentence of cleaned text, or none if there is nothing to say."""
    phrase = Phrase(one_line(lead), clean(text).strip())
    return [Sentence((phrase,), prose)] if any(phrase) else []


def run_together(parts: Iterable[Part]) -> str:
    """The parts as running text, for a place such as a table's cell."""
    words: list[str] = []
    for part in parts:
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
