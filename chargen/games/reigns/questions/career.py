"""The questions on favored skills, and on each level's class, ranks and feats."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from chargen.dice.dealer import Dealer
from chargen.engine import keypaths
from chargen.engine.interview import Interview
from chargen.engine.questions import Choice, Points, Stage, Text
from chargen.games.reigns.book.tables import CharacterClass
from chargen.games.reigns.draws.choices import Draws
from chargen.games.reigns.model import Level, Training
from chargen.games.reigns.rules.core import REIGNS, TRAIT_TITLES, data, favored_slots
from chargen.games.reigns.rules.favored import describe_skill, favored_refusal
from chargen.games.reigns.rules.powers import repeat_refusal
from chargen.games.reigns.rules.ranks import Lesson
from chargen.text.english import counted, spelled
from chargen.text.matching import nearest


def ask_favored(ask: Interview, draws: Draws, intelligence: int) -> list[str]:
    book, favored = draws.book, list[str]()
    slots = favored_slots(intelligence)
    too_many = f"INT {intelligence} allows {spelled(slots, 'favored skill')}"
    with ask.section("Favored skills"):
        for place, key in enumerate(ask.slots("favored", slots, too_many), 1):
            question = Choice(
                key,
                f"Favored skill {place} of {slots}",
                draws.given.skills,
                describe=partial(describe_skill, book, tuple(favored)),
                draw=partial(draws.favored, tuple(favored), slots),
                refuse=partial(favored_refusal, book, tuple(favored), slots),
                help="A class opens once two of its skills are favored.",
            )
            if skill := _ask_required(ask, question):
                favored.append(skill)
    for skill in favored:
        if skill not in book.skills and (close := nearest(skill, book.skills, 0.9)):
            ask.note(f"{skill} is taken as a field of its own; did you mean {close}?")
    return favored


def ask_levels(
    ask: Interview, draws: Draws, level: int, stats: Mapping[str, int], favored: Sequence[str]
) -> list[Level]:
    levels: list[Level] = []
    keys = ask.slots("levels", level, f"has more entries than level {level} allows")
    for number in range(1, len(keys) + 1):
        before = Training(
            book=draws.book, level=number, stats=stats, favored=favored, levels=tuple(levels)
        )
        with ask.section(f"Level {number}"):
            class_name = _ask_class(ask, draws, before)
            ranks = _ask_ranks(ask, draws, before, class_name)
            levels.append(Level(class_name, ranks, _ask_feats(ask, draws, before)))
    return levels


def _ask_required(ask: Interview, question: Choice) -> str | None:
    """None for a missing answer, so that a half-filled sheet shows no made-up one."""
    answer = ask(question)
    return answer if keypaths.get(ask.record, question.key) else None


def _ask_class(ask: Interview, draws: Draws, before: Training) -> str | None:
    classes = draws.book.classes
    taken = [level.class_name for level in before.levels if level.class_name]
    question = Choice(
        f"levels.{before.level}.class",
        f"Class for level {before.level}",
        classes,
        describe=lambda name: _describe_class(classes[name]),
        draw=partial(draws.class_name, before.favored, taken),
        # A closed class is refused once, at the level that first takes it.
        refuse=lambda name: None if name in taken else classes[name].why_closed(before.favored),
    )
    return _ask_required(ask, question)


def _describe_class(entry: CharacterClass) -> str:
    reign = max(REIGNS, key=partial(entry.at, 20))
    attack, hit_points = entry.columns["attack"], entry.columns["hit_points"]
    return f"{TRAIT_TITLES[reign]}; {attack} attack, {hit_points} HP, {entry.ranks} ranks"


def _ask_ranks(
    ask: Interview, draws: Draws, before: Training, class_name: str | None
) -> dict[str, int]:
    book, number, skills = draws.book, before.level, draws.given.skills
    budget = (
        book.classes[class_name].ranks
        if class_name
        else max(data("source")["skill_ranks"].values())
    )
    later = [] if ask.interactive else draws.given.spreads[number:]
    lesson = Lesson(
        number, class_name or "any class", budget, before.stats["INT"], before.ranks, later
    )

    def describe(skill: str, ranks: int) -> str:
        after = replace(before, levels=[*before.levels, Level(class_name, {skill: ranks}, ())])
        line = after.skill(skill)
        marks = ["favored"] if skill in before.favored else []
        if after.is_class_skill(skill):
            marks.append("class")
        return ", ".join([f"total {line.total:+}", counted(line.ranks, "rank"), *marks])

    def fill(dealer: Dealer, start: dict[str, int]) -> dict[str, int]:
        ranked = list(dict.fromkeys([*before.favored, *draws.ranked_skills]))
        return lesson.fill(before.favored, ranked, dealer, start)

    is_full = ask.interactive and not lesson.with_room(skills, {})
    question = Points(
        f"levels.{number}.ranks",
        f"Skill ranks for level {number}",
        skills,
        budget=lesson.what_is_left,
        describe=describe,
        fill=fill,
        default={},
        refuse=lesson.refusal,
        stage=Stage.REVIEW if is_full else Stage.ASKED,
    )
    return ask(question)


def _ask_feats(ask: Interview, draws: Draws, before: Training) -> list[str]:
    number = before.level
    list_key, slots = f"levels.{number}.feats", draws.book.feat_levels.count(number)
    if not slots and ask.peek(list_key) is None:
        return []
    feats: list[str] = []
    for key in ask.slots(list_key, slots, f"level {number} brings {spelled(slots, 'feat')}"):
        taken = [*before.feats, *feats]
        question = Text(
            key,
            f"Feat for level {number}",
            data("ideas")["feats"],
            draw=partial(draws.feat, taken),
            refuse=partial(repeat_refusal, taken),
            help="Any name that your table agrees on. Type to see suggestions.",
        )
        if feat := ask.maybe(question):
            feats.append(feat)
    return feats
