"""A hero's sheet."""

from functools import cache, lru_cache

from chargen.games.target20.model.hero import Hero
from chargen.games.target20.pages import sheet_parts
from chargen.games.target20.pages.parts import BANNER, nerve_text, notices
from chargen.games.target20.pages.sheet_parts import CENTERED_NOTE, CIRCUMSTANCE_HEADERS
from chargen.games.target20.rules.core import CIRCUMSTANCES, STATS, TARGET
from chargen.text.english import sentence_case, spelled
from sheets import (
    BODY,
    LABEL,
    STRONG,
    Block,
    Cell,
    Column,
    Heading,
    OnPaper,
    Paragraph,
    Sheet,
    Stat,
    Table,
    Tag,
)

_TALENT_NAME = STRONG._replace(size=10)
_ASIDE = BODY._replace(gray=0.33)


def hero_sheet(hero: Hero) -> Sheet:
    following = hero.next_level_xp
    head = sheet_parts.identity(
        hero.name,
        hero.concept,
        hero.player,
        level=hero.level,
        skill=f"+{hero.skill_bonus}",
        xp=f"{hero.xp:,}",
        xp_note=f"next {following:,}" if following else "",
    )
    abilities = sheet_parts.abilities(
        OnPaper(_stats(hero), _stats_as_they_stand(hero)),
        _nerve(hero),
        f"{len(hero.skills)} of {hero.skill_slots} · add +{hero.skill_bonus}",
        hero.skills,
        spare=max(1, hero.skill_slots - len(hero.skills)),
    )
    blocks = [
        head,
        *notices(hero.level, hero.status, hero.effects),
        abilities,
        _talents(hero),
        *sheet_parts.belongings(hero.gear, hero.contacts, hero.notes),
        sheet_parts.REMINDERS,
    ]
    return Sheet(hero.name, blocks, BANNER, "Hero file")


@cache
def _rolls_needed(stat: int, skill: int) -> list[tuple[int, int]]:
    """In each circumstance, the least d20 roll that succeeds without a skill and with one."""
    plain = (TARGET - stat - bonus for bonus in CIRCUMSTANCES)
    return [(max(1, roll), max(1, roll - skill)) for roll in plain]


def _stats(hero: Hero) -> Block:
    """Worked out from the maximums, so that the table stays right as points come and go."""
    rows = [
        _stat_row(stat, value, hero.spent[stat], len(hero.talents_of(stat)), hero.skill_bonus)
        for stat, value in hero.stats.items()
    ]
    return sheet_parts.stat_table("each point crossed off adds 1 to the roll needed", rows)


@lru_cache(maxsize=1024)
def _stat_row(stat: str, value: int, spent: int, talents: int, skill: int) -> tuple[Cell, ...]:
    figure = Stat("", value, f"stats.{stat}", boxed=False)
    rolls = (
        Paragraph(f"· {skilled}", CENTERED_NOTE, str(plain))
        for plain, skilled in _rolls_needed(value, skill)
    )
    return (*sheet_parts.stat_cells(stat, figure, value, spent), f"{talents} of {value}", *rolls)


def _stats_as_they_stand(hero: Hero) -> Block:
    """A screen has no points to cross off, so there the rolls follow the current values."""
    rows: list[list[Cell]] = []
    for stat, value in hero.stats.items():
        now = hero.current(stat)
        rolls = (f"{plain}/{skilled}" for plain, skilled in _rolls_needed(now, hero.skill_bonus))
        rows.append([stat, value if now == value else f"{now} of {value}", STATS[stat], *rolls])
    table = Table(["Stat", "Now", "For", *CIRCUMSTANCE_HEADERS], rows, align="lllrrrrr")
    note = "d20 roll needed in each circumstance, without/with a skill"
    return Column([Heading("Stats", note), table])


def _nerve(hero: Hero) -> Block:
    """Faint boxes run up to the best roll, for other days."""
    dice, boxes = hero.nerve_dice, hero.nerve or 0
    printed = sheet_parts.nerve_boxes(
        f"roll {dice} after a safe night",
        "" if hero.nerve is None else hero.nerve,
        boxes,
        hero.spent["nerve"],
        spare=max(0, dice.highest - boxes),
    )
    return OnPaper(printed, nerve_text(hero.nerve_left, hero.nerve, dice))


def _talents(hero: Hero) -> Block:
    rows = [_talent(hero, place, name) for place, name in enumerate(hero.talents, 1)]
    table = Table((), [*rows, *_open_slots(hero)], (106, 20, 340, 56), look="ruled", padding=3)
    note = f"{len(rows)} of {hero.talent_slots} · no more from a stat than its maximum"
    return Column([Heading("Talents", note), table], gap=0)


def _talent_name(place: int, name: str = "") -> Stat:
    return Stat("", name, f"talents.{place}", boxed=False, style=_TALENT_NAME)


def _talent(hero: Hero, place: int, name: str) -> list[Cell]:
    talent = hero.book.talents.get(name)
    if talent is None:
        return [_talent_name(place, name), "", Paragraph("Not in the rules in use.", _ASIDE)]
    stat, cost = Paragraph(talent.stat, LABEL), Tag(talent.cost, align="right")
    return [_talent_name(place, name), stat, hero.talent_rule(name), cost]


def _open_slots(hero: Hero) -> list[list[Cell]]:
    """A line for each talent that can be taken now, or else for the next one."""
    first = len(hero.talents) + 1
    places = range(first, hero.talent_slots + 1)
    if not places:
        remark = OnPaper(Paragraph(f"A talent comes at level {first}.", _ASIDE))
        return [[_talent_name(first), "", remark]]
    if hero.can_take_a_talent:
        remark_each = Paragraph("Open slot: choose a talent.", _ASIDE)
        return [[_talent_name(place), "", remark_each] for place in places]
    why = f"{spelled(len(places), 'open slot')}: every stat has all the talents that it allows."
    return [[_talent_name(first), "", Paragraph(sentence_case(why), _ASIDE)]]
