"""The frame of the hero sheet, which a filled sheet and a blank one share."""

from collections.abc import Sequence

from chargen.games.target20.pages.parts import SAVE_BONUSES
from chargen.games.target20.rules.core import (
    CIRCUMSTANCES,
    IMPROVISED_THREAT,
    STATS,
    TARGET,
    WEAPON_THREAT,
)
from chargen.kit.heads import SheetHead
from sheets import (
    ENTRY,
    HEADING,
    LABEL,
    NOTE,
    NUMBER,
    SMALL,
    Block,
    Cell,
    Column,
    Field,
    Heading,
    Lines,
    OnPaper,
    Paragraph,
    Row,
    Rule,
    Stat,
    Table,
    Track,
)

CIRCUMSTANCE_HEADERS = tuple(f"+{bonus}" for bonus in CIRCUMSTANCES)
CENTERED_NOTE = NOTE._replace(size=8.5, align="center")

_MAIN_COLUMNS, _MAIN_GAP = (372, 154), 14
_HEAD_FIGURE = NUMBER._replace(size=25)
_STAT_NAME = HEADING._replace(size=13, caps=False)
# Past these, a third of the page is too narrow a column, and the section takes the whole width.
_MOST_NARROW_ITEMS, _MOST_NARROW_LETTERS = 20, 700
_MOST_LARGE_BOXES = 18
_MOST_SKILL_LINES = 10  # more than this go in two columns

_REMINDERS = {
    "Checks": f"Roll d20 + stat + skill + circumstance (0 hardest, 8 easiest), and reach {TARGET}. "
    f"Saves take {SAVE_BONUSES}.",
    "Each round": "Do two: move a zone, aim, attack or make a check. Only moves repeat. The "
    "target's Profile is an attack's circumstance.",
    "Threat": f"Improvised {IMPROVISED_THREAT}, weapon {WEAPON_THREAT}. What Nerve cannot take "
    "costs stat points, and a CON save against death. With too few points, you die.",
    "Rest": "A meal restores 1 Nerve, any night 2. After a safe night, regain a stat point, roll "
    "Nerve and keep the higher.",
}
_REMINDER_ROW = Row(
    [
        Column(
            [
                Paragraph(title, LABEL._replace(size=7.5, gray=0)),
                Paragraph(text, SMALL._replace(size=7.5)),
            ],
            gap=1,
        )
        for title, text in _REMINDERS.items()
    ],
    widths=(8, 7, 7, 6),
    gap=12,
)
REMINDERS = OnPaper(Column([Rule(1), _REMINDER_ROW], gap=5))


def identity(
    name: str = "",
    concept: str = "",
    player: str = "",
    *,
    level: int | str = "",
    skill: str = "",
    xp: str = "",
    xp_note: str = "",
) -> Block:
    about = Row(
        [Field("Concept", concept, "concept", ENTRY), Field("Player", player, "player", ENTRY)],
        (5, 2),
        valign="bottom",
    )
    figures = [
        Stat("Level", level, "level", style=_HEAD_FIGURE),
        Stat("Skill", skill, style=_HEAD_FIGURE),
        Stat("XP", xp, "xp", xp_note, style=_HEAD_FIGURE),
    ]
    return SheetHead(name, [about], Row(figures, (4, 4, 6), gap=5), _MAIN_COLUMNS[1])


def stat_cells(stat: str, value: Block, points: int, spent: int) -> list[Cell]:
    """The start of a row of `stat_table`."""
    name = Column([Paragraph(stat, _STAT_NAME), Paragraph(STATS[stat], NOTE)], gap=0)
    return [name, value, Track(points, spent, f"spent.{stat}", "circle", size=9.5)]


def stat_table(note: str, rows: Sequence[Sequence[Cell]]) -> Block:
    """Each row is `stat_cells`, the talents taken, and the roll needed in each circumstance."""
    table = Table(
        ["Stat", "Max", "Points", "Talents", *CIRCUMSTANCE_HEADERS],
        rows,
        widths=(62, 25, 59, 30, *[28] * len(CIRCUMSTANCES)),
        align="lclcccccc",
        style=CENTERED_NOTE,
        valign="middle",
    )
    legend = Paragraph(
        "d20 roll needed in each circumstance, easiest to hardest: without a skill · with one",
        NOTE._replace(align="right"),
    )
    return Column([Heading("Stats", note), table, legend], gap=2)


def nerve_boxes(note: str, today: int | str, boxes: int, spent: int, spare: int) -> Block:
    size = 14.5 if boxes + spare <= _MOST_LARGE_BOXES else 8.7
    track = Track(boxes, spent, "spent.nerve", size=size, spare=spare)
    boxed = Stat("Today", today, "nerve", style=_HEAD_FIGURE)
    return Column([Heading("Nerve", note), Row([boxed, track], (42, 106), gap=6)], gap=5)


def abilities(stats: Block, nerve: Block, note: str, skills: Sequence[str], spare: int) -> Block:
    if len(skills) + spare > _MOST_SKILL_LINES:
        lines = Lines(skills, "skills", -(-spare // 2), style=SMALL, pitch=12, columns=2)
    else:
        lines = Lines(skills, "skills", spare, pitch=16)
    side = Column([nerve, Column([Heading("Skills", note), lines], gap=0)], gap=8)
    return Row([stats, side], _MAIN_COLUMNS, _MAIN_GAP)


def belongings(gear: Sequence[str], contacts: Sequence[str], notes: str) -> list[Block]:
    """Three columns to the foot of the page. One that is very long goes under them, full width."""
    narrow: list[Block] = []
    wide: list[Block] = []
    for heading, key, content in (
        (Heading("Gear"), "gear", gear),
        (Heading("Contacts"), "contacts", contacts),
        (Heading("Clues and notes"), "notes", notes),
    ):
        is_long = len(content) > (_MOST_NARROW_LETTERS if key == "notes" else _MOST_NARROW_ITEMS)
        lines = Lines(content, key, spare=2, stretch=True, columns=3 if is_long else 1)
        (wide if is_long else narrow).append(Column([heading, lines], gap=0))
    return [Row(narrow, gap=_MAIN_GAP), *wide]
