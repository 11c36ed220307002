"""The people on a page or in a list, whose lines may also be titles, details and prose."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from chargen import limits
from chargen.errors import ChargenError
from chargen.files.roster import phrases, wording
from chargen.files.roster.cells import stands_for_nobody
from chargen.files.roster.headers import NO_HEADER, find_header
from chargen.files.roster.phrases import Named
from chargen.files.roster.report import Report
from chargen.files.roster.rows import REMARK, Line, Person, Style
from chargen.files.roster.tables import people_in_table
from chargen.files.roster.vocabulary import COUNT, NAME, NAME_PARTS, NOTES, Vocabulary, spelling

Tags = tuple[str, ...]


@dataclass(slots=True)
class _Node:
    """A line, taken apart, with the lines that belong to it."""

    line: Line
    named: Named
    fields: list[tuple[str, str]]
    children: list["_Node"] = field(default_factory=list)

    @property
    def has_name(self) -> bool:
        return not self.fields and wording.is_name(self.named.name)

    @property
    def has_full_name(self) -> bool:
        return not self.fields and wording.is_full_name(self.named.name)

    @property
    def is_entry(self) -> bool:
        """A full name alone, or any name with a remark; not a sentence that starts with a name."""
        name, remark = self.named
        return self.has_name and not remark.startswith(name) if remark else self.has_full_name

    def descendants(self) -> Iterator["_Node"]:
        for child in self.children:
            yield child
            yield from child.descendants()


@dataclass(slots=True)
class _Draft:
    """A person whose lines are still being read. `is_record` says that a label named them."""

    number: int
    tags: Tags
    cells: list[tuple[str, str]]
    is_record: bool = False


def people_in_outline(
    lines: Sequence[Line], words: Vocabulary, report: Report, is_page: bool = False
) -> list[Person]:
    """On a page (`is_page`) a plain line is prose unless it is written like a name."""
    return _Outline(lines, words, report, is_page).people()


class _Outline:
    def __init__(
        self, lines: Sequence[Line], words: Vocabulary, report: Report, is_page: bool
    ) -> None:
        self.words, self.report, self.is_page = words, report, is_page
        self.nodes = [self._node(line) for line in lines]
        body = [node for node in self.nodes if node.line.style in (Style.ITEM, Style.PLAIN)]
        self.has_table = any(line.rows for line in lines)
        self.has_names = self.has_table or any(node.has_name for node in body)
        plain = [node for node in body if node.line.style is Style.PLAIN]
        self.has_entries = any(node.has_full_name and node.named.remark for node in plain)
        self.is_in_capitals = sum(node.named.name.isupper() for node in body) > len(body) / 2
        self.is_one_line = sum(not self._own_title(node) for node in body) == 1
        if any(re.fullmatch(r"\S+, \S+", node.named.name) for node in body):
            # Beside 'Cole, Ada', a line such as 'García Márquez, Gabriel José' is one name too.
            for node in body:
                if node.line.text.count(",") == 1 and self._is_surname_first(node):
                    node.named = Named(node.line.text)
        self.found: list[Person | _Draft] = []
        self.unknown_tables: list[Line] = []
        self.titles: list[tuple[Line, str]] = []

    def people(self) -> list[Person]:
        top = _nested(self.nodes)
        headings = [node for node in top if node.line.style is Style.HEADING]
        if top and headings == top[:1] and not self._is_profile(top[0]):
            # The title of the whole page would be a tag of everybody, and so tell nothing.
            top = top[0].children
        self._read(top, ())
        people = [person for each in self.found if (person := self._finished(each))]
        self._tell_of_tables(people)
        used = {tag for person in people for tag in person.tags}
        for line, title in self.titles:
            tell = self.report.title if title in used else self.report.leave_out
            tell(line.number, title)
        return people

    def _node(self, line: Line) -> _Node:
        fields = [] if line.style is Style.HEADING else phrases.fields(line.text, self.words)
        # 'Names:' alone is a title, not a field.
        if len(fields) == 1 and not fields[0][1] and self.words.says_who(fields[0][0]):
            fields = []
        return _Node(line, phrases.split_remark(line.text, self.words), fields)

    def _read(self, nodes: Sequence[_Node], outer_tags: Tags) -> None:
        """Read lines that stand side by side."""
        tags, draft = outer_tags, None
        items = [node for node in nodes if node.line.style is Style.ITEM]
        has_lists = any(
            other.line.style in (Style.ITEM, Style.TABLE) and (other.has_name or other.line.rows)
            for node in nodes
            for other in (node, *(node.children if self._group_title(node) else ()))
        )
        lists_people = not self.has_names or any(node.has_name for node in items)
        for place, node in enumerate(nodes):
            line = node.line
            if line.style is Style.TABLE:
                draft = None
                self._read_table(line, tags)
            elif line.style is Style.HEADING:
                draft = None
                self._read_section(node, outer_tags)
            elif node.fields:
                draft = self._add_fields(node, draft, tags)
            elif draft and draft.is_record and self._continues_record(node):
                self._add_details([node], draft)
            elif title := self._title(node, nodes[place + 1 : place + 2], place):
                draft = None
                self.titles.append((line, title))
                if node.children:
                    self._read(node.children, (*outer_tags, title))
                elif not (node is self.nodes[0] and self._is_file_title(node)):
                    tags = (*outer_tags, title)
            elif names := self._listed_names(node):
                self.found += [_Draft(line.number, tags, [(NAME, name)]) for name in names]
                self._read(node.children, tags)
            elif self._is_person(node, has_lists, lists_people):
                draft = self._add_person(node, tags)
            elif draft and line.style is Style.PLAIN and not line.follows_gap:
                self._add_details([node], draft)
            else:
                self.report.leave_out(line.number, line.text)
                self._read(node.children, tags)

    def _read_section(self, heading: _Node, tags: Tags) -> None:
        if self._is_profile(heading):
            self._add_details(heading.children, self._start(heading, tags))
            return
        self.titles.append((heading.line, heading.line.text))
        # The bullets under '## Ada Cole' tell about her, unless they are names themselves.
        below = list(heading.descendants())
        if heading.has_full_name and not any(n.has_name or n.fields or n.line.rows for n in below):
            for node in below:
                self.report.leave_out(node.line.number, node.line.text)
        else:
            self._read(heading.children, (*tags, heading.line.text))

    def _is_profile(self, heading: _Node) -> bool:
        """Whether a heading is the name for the fields below it, such as 'Role: guard'."""
        if not heading.has_name or wording.names_a_list(heading.named.name):
            return False
        has_fields = False
        for node in heading.descendants():
            labels = [label for label, _ in node.fields]
            if node.line.style is Style.HEADING and has_fields:
                continue
            is_other = node.line.style is Style.HEADING and not self.words.is_label(node.line.text)
            if node.line.rows or any(map(self._is_name_label, labels)):
                return False
            if not has_fields and (is_other or node.has_full_name):
                return False
            has_fields = has_fields or any(
                self.words.key_of(each) not in ("", NOTES) for each in labels
            )
        return has_fields and not wording.names_a_group(heading.named.name)

    def _own_title(self, node: _Node) -> str:
        """The words of a line that is a title by its own looks; else empty."""
        text = node.line.text
        if title := wording.decorated_title(text):
            return "" if node.has_full_name and not node.named.remark and text[-1] != ":" else title
        if node.line.style is Style.ITEM and not node.children:
            return ""
        is_list_title = wording.names_a_list(node.named.name) and not wording.is_sentence(text)
        is_shouted = wording.is_in_capitals(text) and not self.is_in_capitals
        return text if is_list_title or is_shouted else ""

    def _group_title(self, node: _Node) -> str:
        """The words of a line that heads a list of names; else empty."""
        people = [child for child in node.children if child.has_name or child.line.rows]
        if not people or wording.is_sentence(node.line.text):
            return ""
        if title := self._own_title(node):
            return title
        is_sure = any(child.has_full_name or child.line.rows for child in people)
        if node.line.style is Style.PLAIN and len(people) == len(node.children):
            is_sure = is_sure or len(people) > 1
        elif node.has_full_name or (node.has_name and node.named.remark):
            return ""
        return node.line.text if is_sure or wording.names_a_group(node.named.name) else ""

    def _title(self, node: _Node, following: Sequence[_Node], place: int) -> str:
        if node.children:
            # 'ADA COLE' or 'Ada Cole:' above her details is no title.
            has_details = wording.is_name(node.named.name) and not wording.names_a_list(
                node.line.text
            )
            return self._group_title(node) or ("" if has_details else self._own_title(node))
        if any(other.fields and not self._is_name_label(other.fields[0][0]) for other in following):
            return ""
        if title := self._own_title(node):
            return title
        # 'Harbor case', with an empty line below it and names after that.
        is_set_apart = place == 0 and any(n.line.follows_gap and n.has_name for n in following)
        is_plain = node.line.style is Style.PLAIN and not wording.is_sentence(node.line.text)
        return node.line.text if is_set_apart and is_plain and not node.has_name else ""

    def _is_file_title(self, first: _Node) -> bool:
        """Decoration or capitals mark the first of several sections instead."""
        return wording.names_a_list(first.line.text) or not self._own_title(first)

    def _is_surname_first(self, node: _Node) -> bool:
        name, remark = node.named
        is_all_name = node.line.text == f"{name}, {remark}" and wording.is_name(node.line.text)
        return is_all_name and not self.words.role_in(remark)

    def _listed_names(self, node: _Node) -> list[str]:
        if node.named.name.count(",") == 1 and not node.named.remark and not self.is_one_line:
            return []
        return phrases.several_names(node.line.text, self.words, self.is_one_line)

    def _is_person(self, node: _Node, has_lists: bool, lists_people: bool) -> bool:
        name = node.named.name
        if stands_for_nobody([name]) or wording.is_sentence(name) or wording.opens_prose(name):
            return False
        if phrases.counted_role(name, self.words):
            return True
        if node.line.style is Style.ITEM:
            return lists_people
        if has_lists or (self.is_page and wording.is_sentence(node.line.text)):
            return node.is_entry and (node.has_full_name or self.has_entries)
        return node.has_name or not self.is_page

    def _start(self, node: _Node, tags: Tags) -> _Draft:
        name, remark = node.named
        cells = [(NAME, name.removesuffix(":"))]
        if counted := phrases.counted_role(name, self.words):
            cells = [(COUNT, counted[0]), (self.words.keys.role, counted[1])]
        cells += phrases.fields(remark, self.words) or [(REMARK, remark)]
        self.found.append(draft := _Draft(node.line.number, tags, cells))
        return draft

    def _add_person(self, node: _Node, tags: Tags) -> _Draft:
        draft = self._start(node, tags)
        below = node.children
        if all(child.has_name for child in below) and any(child.has_full_name for child in below):
            self._read(below, tags)
        else:
            self._add_details(below, draft)
        return draft

    def _add_fields(self, node: _Node, draft: _Draft | None, tags: Tags) -> _Draft:
        """Fields go to the person above, until a label shows that the next one has begun."""
        label = node.fields[0][0]
        if draft is None or self._begins_another(label, draft):
            self.found.append(draft := _Draft(node.line.number, tags, [], is_record=True))
        if any(child.has_full_name for child in node.children) and not self._says_who(draft, node):
            # 'Location: the docks' above a list of names.
            self.titles.append((node.line, title := node.fields[0][1] or label))
            self._read(node.children, (*tags, title))
        else:
            self._add_details([node], draft)
        return draft

    def _begins_another(self, label: str, draft: _Draft) -> bool:
        if self._is_name_label(label):
            keys = {self.words.key_of(held) for held, _ in draft.cells}
            return self.words.key_of(label) in keys or not draft.is_record
        opening = draft.cells[0][0] if draft.cells else ""
        return draft.is_record and spelling(label) == spelling(opening)

    def _continues_record(self, node: _Node) -> bool:
        is_field = phrases.fields(node.line.text, self.words, any_label=True)
        if not node.line.follows_gap:
            return bool(is_field) or not node.has_full_name
        return wording.is_sentence(node.named.name)

    def _add_details(self, nodes: Iterable[_Node], draft: _Draft) -> None:
        for node in nodes:
            fields, below = node.fields, node.children
            if node.line.style is Style.HEADING and self.words.is_label(node.line.text):
                fields = [(node.line.text, "")]
            if len(fields) == 1 and not fields[0][1]:
                # 'Secrets:' has its value on the lines below.
                texts = [child.line.text for child in node.descendants()]
                fields, below = [(fields[0][0], "; ".join(texts))], []
            if node.line.rows:
                self._read_table(node.line, draft.tags)
            draft.cells += fields or [(REMARK, node.line.text)]
            self._add_details(below, draft)

    def _is_name_label(self, label: str) -> bool:
        return self.words.key_of(label) in (NAME, *NAME_PARTS)

    def _says_who(self, draft: _Draft, *more: _Node) -> bool:
        cells = [*draft.cells, *(cell for node in more for cell in node.fields)]
        return any(self.words.says_who(label) for label, _ in cells)

    def _finished(self, found: Person | _Draft) -> Person | None:
        if isinstance(found, Person):
            return found
        if not self._says_who(found):
            for label, value in found.cells[:1]:
                self.report.leave_out(found.number, f"{label}: {value}")
            return None
        if len(found.cells) > limits.COLUMNS:
            place = self.report.place(found.number)
            raise ChargenError(f"{place}: has more than {limits.COLUMNS:,} details; shorten it.")
        headings, cells = zip(*found.cells, strict=True)
        return Person(found.number, headings, list(cells), found.tags)

    def _read_table(self, line: Line, tags: Tags) -> None:
        """A page may also have tables of loot or rumours, which name neither people nor roles."""
        header = find_header(line.rows, self.words)
        is_only_table = sum(bool(node.line.rows) for node in self.nodes) == 1
        if header and (
            is_only_table or any(map(self.words.says_who, line.rows[header.place].cells))
        ):
            people = people_in_table(line.rows, header.place, self.words, self.report)
            self.found += [person._replace(tags=(*tags, *person.tags)) for person in people]
        else:
            self.unknown_tables.append(line)

    def _tell_of_tables(self, people: Sequence[Person]) -> None:
        for line in self.unknown_tables:
            advice = NO_HEADER.format(heading=next(filter(None, line.rows[0].cells)))
            if not people:
                raise ChargenError(f"{self.report.place(line.number)}: {advice}")
            self.report.warn(f"this table is left out: {advice}", line.number)


def _nested(nodes: Iterable[_Node]) -> list[_Node]:
    """The outermost lines, each with those that belong to it."""
    top: list[_Node] = []
    above: list[_Node] = []
    for node in nodes:
        while above and (above[-1].line.depth >= node.line.depth or above[-1].line.rows):
            above.pop()
        del above[limits.NESTING :]
        (above[-1].children if above else top).append(node)
        above.append(node)
    return top
