"""The rules on one page."""

from chargen.games.reigns.book.tables import Book
from chargen.games.reigns.pages import rules
from chargen.games.reigns.pages.parts import BANNER
from chargen.games.reigns.pages.rules import GROUP_TITLES, OURS, paragraphs
from chargen.games.reigns.rules.core import LEVELS, data
from sheets import LABEL, NOTE, SMALL, Block, Column, Heading, Paragraph, Row, Sheet, Space, Table


def reference(book: Book) -> Sheet:
    source = data("source")
    martial, *others = paragraphs(source["reigns"])
    paths = Row([Space(), Column(paragraphs(source["paths"]), gap=2)], (1, 30), gap=2)
    ours = "ours, or your house's" if book.house else "ours, not the source's"
    columns = [
        [Heading("The basics"), *paragraphs(rules.STATED)],
        [
            Heading("Actions"),
            *paragraphs(source["actions"]),
            Space(4),
            Heading(f"Defaults{OURS}", ours),
            *paragraphs(rules.defaults(book)),
        ],
        [
            Heading("The three reigns"),
            martial,
            paths,
            *others,
            Space(4),
            Heading(f"Wounds{OURS}"),
            *paragraphs({k: data("defaults")["rulings"][k] for k in ("Damage", "No hit points")}),
        ],
    ]
    blocks: list[Block] = [
        Row([Column(column, gap=2) for column in columns], gap=14),
        Column([Heading("Classes", rules.legend(book)), rules.class_table(book)], gap=2),
        Column([Heading("Progression", "add each class's row at its own level"), _table(book)]),
        Paragraph(rules.CREDIT, NOTE),
    ]
    return Sheet("Reigns rules summary", blocks, BANNER, "Rules summary")


def _table(book: Book) -> Block:
    """Tables side by side, so that each group of columns has its title."""
    groups = {title: rules.columns_of(group) for group, title in GROUP_TITLES.items()}
    groups["By character level"] = rules.level_columns(book)
    on_paper = {"Class": {"Level": [str(level) for level in LEVELS]}, **groups}
    tables = [
        Column([Paragraph(title, LABEL._replace(gray=0, align="center")), _grid(columns)], gap=1)
        for title, columns in on_paper.items()
    ]
    return Row(tables, [len(columns) for columns in on_paper.values()], gap=4)


def _grid(columns: dict[str, list[str]]) -> Table:
    rows = list(zip(*columns.values(), strict=True))
    headers = [header.replace("Medium", "Med") for header in columns]
    return Table(headers, rows, [1] * len(columns), "c" * len(columns), SMALL, padding=0.8)
