"""Make characters from a roster: filled cells are kept, and empty ones drawn."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from chargen import games, limits
from chargen.dice.dealer import Dealer
from chargen.engine import keypaths
from chargen.engine.batch import Batch, Order, read_levels
from chargen.engine.character import KINDS, Character, Rules, build, rules_for
from chargen.engine.interview import Interview
from chargen.engine.keypaths import Record
from chargen.engine.questions import Choice, Number, Question, Text, YesNo
from chargen.errors import ChargenError, Problem, RuleError, UnreadableError
from chargen.files.csv_cells import structured, unguarded
from chargen.files.roster.spreadsheets import HEADER_SEARCH_ROWS, Row, read_rows
from chargen.text.english import quoted
from chargen.text.matching import fold, match, nearest

_COUNT = Number("count", "Count", 0, limits.CHARACTERS, default=1)
_OWN_COLUMNS = ("count", "game", "kind", "house", "bend_rules", "format", "derived", "id")
_HEADER_WORDS = ("name", "role", "level", "count")
# Too loose to take for granted, but worth a suggestion.
_OTHER_WORDS = {
    "role": ("job", "occupation", "profession", "title"),
    "look": ("appearance", "description"),
    "wants": ("goal", "motivation", "motive"),
    "hides": ("secret", "secrets"),
    "count": ("amount", "qty", "quantity"),
}
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mär|mai|okt|dez|fév|ene)\w*\.?"
_DATE = re.compile(
    rf"\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}.*|\d\d?/\d\d?|\d\d?[-. ]+{_MONTH}.*|{_MONTH}[-. ]+\d+",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"(?:grand )?totals?:?|sum:?", re.IGNORECASE)
_MOST_FAULTS_SHOWN = 200


class Entry(NamedTuple):
    """One row of a roster, ready to be made."""

    row: int
    order: Order
    rules: Rules
    bend_rules: bool


class Roster:
    """A roster file. Reading and making collect every fault, and raise them as one."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path = path
        self.warnings: list[str] = []
        self._faults: list[tuple[int, str]] = []
        self._headings: dict[str, str] = {}
        rows = read_rows(path, encoding, _header_score, self.warnings.append)
        # A roster pasted from a chat brings its code fence along.
        self._header, self._rows = self._split([r for r in rows if not r[1][0].startswith("```")])
        if not self._rows:
            raise ChargenError(f"{path}: has no rows of characters; add one under the header.")
        self._check_total(len(self._rows))

    @property
    def game_name(self) -> str | None:
        """The game that the first row names, if it names one."""
        cells = dict(zip(map(fold, self._header), self._rows[0][1], strict=False))
        return match(cells.get("game", ""), games.names())

    def make(
        self,
        batch: Batch,
        defaults: Order,
        progress: Callable[[Iterable[Any], int], Iterable[Any]] = lambda items, _: items,
    ) -> list[Character]:
        """`defaults` has the answers and levels for cells that are empty."""
        entries = [e for row in self._rows if (e := self._entry(row, batch.rules, defaults))]
        total = sum(entry.order.copies for entry in entries)
        self._check_total(total or len(self._faults))
        batch.make_room_for(entry.order.answers for entry in entries)
        each = (entry for entry in entries for _ in range(entry.order.copies))
        made = [c for entry in progress(each, total) if (c := self._make(entry, batch))]
        if self._faults:
            lines = [line for _, line in sorted(dict.fromkeys(self._faults), key=lambda f: f[0])]
            if (more := len(lines) - _MOST_FAULTS_SHOWN) > 0:
                lines[_MOST_FAULTS_SHOWN:] = [f"{self.path}: and {more:,} more."]
            raise ChargenError("\n".join([*lines, "Nothing was written."]))
        return made

    def _check_total(self, total: int) -> None:
        if not 1 <= total <= limits.CHARACTERS:
            raise ChargenError(
                f"{self.path}: stands for {total:,} characters, "
                f"and a run makes from 1 to {limits.CHARACTERS:,}."
            )

    def _split(self, rows: list[Row]) -> tuple[list[str], list[Row]]:
        """The header and the rows under it; a file of one column with no header lists names."""
        scores = [_header_score(cells) for _, cells in rows[:HEADER_SEARCH_ROWS]]
        if not any(scores):
            self._refuse_headless_table(rows)
            return ["name"], [(number, [cell for cell in cells if cell]) for number, cells in rows]
        place = scores.index(max(scores))
        number, header = rows[place]
        header = [h if match(_singular(h), header) else _singular(h) for h in header]
        seen: set[str] = set()
        for heading in filter(None, header):
            if fold(heading) in seen:
                self._fault(number, heading, "stands twice in the header; remove or rename one")
            seen.add(fold(heading))
        body = [row for row in rows[place + 1 :] if row[1] != rows[place][1]]
        if body and _TOTAL.fullmatch(next(filter(None, body[-1][1]))):
            self.warnings.append(
                f"{self.path}, row {body.pop()[0]}: is a total, so it is left out."
            )
        return header, body

    def _refuse_headless_table(self, rows: list[Row]) -> None:
        """One comma may be part of a name; a separator in every row means columns."""
        lines = ["\t".join(filter(None, cells)) for _, cells in rows]
        is_table = all(re.search(r"[;\t|]|,\S|,.*,|,\s*\d", line) for line in lines)
        if lines and (is_table or any("\t" in line for line in lines)):
            raise ChargenError(
                f"{self.path}, row {rows[0][0]}: there are several columns but no header that "
                f"names one of {', '.join(_HEADER_WORDS)}. Add a row of column names on top."
            )

    def _entry(self, row: Row, rules: Rules, defaults: Order) -> Entry | None:
        number, cells = row
        for place, cell in enumerate(cells[len(self._header) :], len(self._header) + 1):
            if cell:
                reason = "lies past the last column; put quotes around text that has a separator"
                self._fault(number, str(place), f"{quoted(cell)} {reason}")
        named = [heading or f"Column {place}" for place, heading in enumerate(self._header, 1)]
        filled = {name: unguarded(cell) for name, cell in zip(named, cells, strict=False) if cell}
        own = Interview(filled)
        count = own(_COUNT)
        kind_name = own(Choice("kind", "Kind", KINDS, default="npc"))
        bend_rules = own(YesNo("bend_rules", "Bend rules", default=False))
        game_name = own(Choice("game", "Game", games.names(), default=rules.game.name))
        self._report(number, own.problems)
        try:
            if game_name != rules.game.name or (own.peek("house") and not rules.house):
                rules = rules_for(games.load(game_name), structured(own.peek("house") or "{}"))
        except RuleError as error:
            self._report(number, [p._replace(key=f"house.{p.key}") for p in error.problems])
            return None
        answers = self._answers(number, filled, rules, kind_name)
        levels = defaults.levels
        if kind_name == "npc" and "level" in answers:
            levels = self._levels(number, answers.pop("level"), rules)
        order = Order(defaults.answers | answers, count, levels, kind_name, filled.get("id", ""))
        return Entry(number, order, rules, bend_rules)

    def _answers(self, row: int, filled: Mapping[str, str], rules: Rules, kind: str) -> Record:
        questions = _questions(rules.game.name, kind)
        answers: Record = {}
        remarks = []
        for heading, cell in filled.items():
            top, dot, rest = unguarded(heading).partition(".")
            if match(top, _OWN_COLUMNS):
                continue
            key = match(top, questions)
            if key is None or (dot and questions[key]):
                self._warn_of_column(heading, questions)
                remarks.append(f"{heading}: {cell}")
                continue
            self._headings[key + dot + rest] = heading
            try:
                value = cell if isinstance(questions[key], Text) else structured(cell)
                keypaths.put(answers, key + dot + rest, value)
            except UnreadableError as error:
                self._fault(row, heading, str(error))
        if remarks:
            answers["notes"] = "\n".join(filter(None, [answers.get("notes"), *remarks]))
        if str(answers.get("number", "")).isdecimal() and len(answers["number"]) < 10:
            answers["number"] = int(answers["number"])
        return answers

    def _levels(self, row: int, cell: object, rules: Rules) -> range | None:
        try:
            return read_levels(rules.game, cell)
        except UnreadableError as error:
            reason = str(error)
            if _DATE.fullmatch(str(cell)[:100]):
                reason = (
                    f"{quoted(cell)} looks like a range that a spreadsheet turned into a date; "
                    'write ranges as "1 to 2", which is safe'
                )
            self._fault(row, self._headings["level"], reason)
            return None

    def _make(self, entry: Entry, batch: Batch) -> Character | None:
        try:
            return batch.make(entry.order, entry.rules, entry.bend_rules)
        except RuleError as error:
            self._report(entry.row, error.problems)
        except ChargenError as error:
            self._faults.append((entry.row, f"{self.path}, row {entry.row}: {error}"))
        return None

    def _warn_of_column(self, heading: str, known: Iterable[str]) -> None:
        if heading not in self._headings:
            self._headings[heading] = heading
            usual = (key for key, words in _OTHER_WORDS.items() if match(heading, words))
            close = next(usual, None) or nearest(heading, [*known, "count"])
            advice = f"; did you mean {close}? If so, rename it." if close else "."
            self.warnings.append(
                f"{self.path}: the column {quoted(heading)} is not known, so it goes into the "
                f"notes{advice}"
            )

    def _report(self, row: int, problems: Iterable[Problem]) -> None:
        for key, reason, _ in problems:
            self._fault(row, self._headings.get(key, key), reason)

    def _fault(self, row: int, column: str, reason: str) -> None:
        self._faults.append((row, f"{self.path}, row {row}, column {column}: {reason}"))


def _header_score(cells: Sequence[str]) -> int:
    """How many cells are column names. A lone House or Kind is more likely somebody's name."""
    headings = [_singular(cell) for cell in cells[:200] if 0 < len(cell) < 30]
    known = [*_questions(games.DEFAULT, "npc"), *_OWN_COLUMNS]
    return sum(bool(match(h, known if len(headings) > 1 else _HEADER_WORDS)) for h in headings)


def _singular(heading: str) -> str:
    """'Names' and 'Name:' head the same column as 'name'."""
    stem = heading.strip().rstrip(":").removesuffix("s").removesuffix("S")
    return stem if match(stem, _HEADER_WORDS) else heading


@cache
def _questions(game_name: str, kind_name: str) -> dict[str, Question[Any] | None]:
    """The top keys that a kind of character can have, with the question if it is a single one."""
    found: dict[str, Question[Any] | None] = {}
    for ask in _sample_interviews(rules_for(games.load(game_name)), kind_name):
        for key, question in ask.asked.items():
            top, dot, _ = key.partition(".")
            found[top] = None if dot else question
    return found


def _sample_interviews(rules: Rules, kind_name: str) -> Iterator[Interview]:
    """Several, since some questions are asked of only some characters."""
    batch = Batch(rules, Dealer(0))
    for _ in range(5):
        ask = Interview(batch.plan(Order({}, kind_name=kind_name)), batch.dealer)
        build(rules, kind_name, ask)
        yield ask
