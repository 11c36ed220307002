"""The questions that make a hero, in order."""

from collections.abc import Mapping
from functools import partial

from chargen.engine.interview import Interview
from chargen.engine.keypaths import Record
from chargen.engine.questions import Choice, Number, Stage, Text, TextList, YesNo
from chargen.games.target20.book import Book
from chargen.games.target20.draws.hero import HeroDraws
from chargen.games.target20.model.hero import Hero, nerve_dice, talent_refusal
from chargen.games.target20.questions.stats import ask_values
from chargen.games.target20.rules.core import (
    FIRST_SKILLS,
    HIGHEST_STAT,
    LEVELS,
    MOST_NERVE,
    MOST_XP,
    STATS,
    level_row,
)
from chargen.kit.identity import ask_effects, ask_name, ask_notes, ask_player, ask_status
from chargen.kit.leveling import ask_xp
from chargen.kit.scores import Scores
from chargen.text.english import spelled
from chargen.text.matching import match

_SCORES = Scores(STATS, legal=range(HIGHEST_STAT + 1), readable=range(11))


def build_hero(ask: Interview, book: Book) -> Hero:
    draws = HeroDraws(ask, book)
    name = ask_name(ask, book.people.name)
    concept = ask(Text("concept", "Concept", default="", draw=draws.concept_text))
    draws.follow(concept)
    player = ask_player(ask)
    level, xp = _ask_level(ask, draws)
    stats = _ask_stats(ask, book, draws)
    skills = _ask_skills(ask, book, level, draws)
    talents = _ask_talents(ask, book, level, stats, draws)
    nerve = _ask_nerve(ask, level, talents)
    return Hero(
        book=book,
        name=name,
        concept=concept,
        player=player,
        level=level,
        xp=xp,
        stats=stats,
        skills=skills,
        talents=talents,
        nerve=nerve,
        spent={key: ask_spent(ask, key, most) for key, most in {"nerve": nerve, **stats}.items()},
        gear=ask(TextList("gear", "Gear", default=[], draw=draws.gear)),
        contacts=ask(TextList("contacts", "Contacts", default=[], stage=Stage.REVIEW)),
        notes=ask_notes(ask),
        status=ask_status(ask),
        effects=ask_effects(ask),
    )


def ask_spent(ask: Interview, what: str, most: int | None) -> int:
    def refuse(points: int) -> str | None:
        if most is None and points:
            return f"{what} is not rolled yet, so none can be spent; give {what} a value"
        return f"only {most} can be spent, not {points}" if points > (most or 0) else None

    prompt = f"Spent {what}"
    return ask(
        Number(f"spent.{what}", prompt, 0, MOST_NERVE, default=0, refuse=refuse, stage=Stage.STATE)
    )


def house_used(hero: Hero, house: Record) -> Record:
    """The switches and talents, which later levels need too. The rest only feeds random draws."""
    return {key: house[key] for key in ("switches", "talents") if house.get(key)}


def _ask_level(ask: Interview, draws: HeroDraws) -> tuple[int, int]:
    earned = draws.earned_level()
    level = ask(
        Number(
            "level",
            "Level",
            LEVELS[0],
            LEVELS[-1],
            default=1 if earned is None else earned,
            draw=draws.level,
            help="Most heroes start at 1. The published table runs from 0 to 8.",
        )
    )
    return level, ask_xp(ask, level, level_row(level).xp, MOST_XP)


def _ask_stats(ask: Interview, book: Book, draws: HeroDraws) -> dict[str, int]:
    reroll = book.offers_reroll
    if ask.peek("no_reroll"):
        reroll = not ask(YesNo("no_reroll", "Keep a low roll", stage=Stage.SCRATCH))
    return _SCORES.ask(
        ask,
        ranking=draws.stat_ranking,
        roll=partial(draws.stat_values, reroll),
        ask_pool=partial(ask_values, ask, reroll),
    )


def _ask_skills(ask: Interview, book: Book, level: int, draws: HeroDraws) -> list[str]:
    skills: list[str] = []
    slots = book.skill_slots(level)

    def refuse(skill: str) -> str | None:
        return f"you have {skill} already" if match(skill, skills) else None

    with ask.section("Skills"):
        keys = ask.slots("skills", slots, f"level {level} allows {spelled(slots, 'skill')}")
        for place, key in enumerate(keys, 1):
            question = Text(
                key,
                f"Skill {place} of {slots}",
                book.skills,
                draw=partial(draws.skill, skills),
                refuse=refuse,
                help="Any skill of medium breadth, or a language. Type to see suggestions.",
            )
            if skill := ask(question) if place <= FIRST_SKILLS else ask.maybe(question):
                skills.append(skill)
    return skills


def _ask_talents(
    ask: Interview, book: Book, level: int, stats: Mapping[str, int], draws: HeroDraws
) -> list[str]:
    talents: list[str] = []
    refuse = partial(talent_refusal, book, stats, talents)
    with ask.section("Talents"):
        keys = ask.slots("talents", level, f"level {level} allows {spelled(level, 'talent')}")
        for place, key in enumerate(keys, 1):
            question = Choice(
                key,
                f"Talent {place} of {level}",
                book.talents,
                describe=lambda name: book.talents[name].summary,
                group=lambda name: f"{(stat := book.talents[name].stat)} {stats[stat]}",
                keeps_unknown=True,
                draw=partial(draws.talent, stats, talents),
                refuse=refuse,
            )
            if talent := ask.maybe(question):
                talents.append(talent)
    return talents


def _ask_nerve(ask: Interview, level: int, talents: list[str]) -> int | None:
    """A night's roll may keep an older, lower total, so only the top is a rule."""
    dice = nerve_dice(level, talents)
    too_high = f"{dice} gives at most {dice.highest} Nerve"
    return ask.maybe(
        Number(
            "nerve",
            f"Nerve today ({dice})",
            0,
            MOST_NERVE,
            draw=dice.roll,
            refuse=lambda nerve: f"{too_high}, not {nerve}" if nerve > dice.highest else None,
            stage=Stage.REVIEW,
        )
    )
