"""The questions that make a hero or an NPC, in order."""

from functools import partial
from typing import Any

from chargen.engine.guidance import Guide
from chargen.engine.interview import Interview
from chargen.engine.keypaths import Record
from chargen.engine.questions import Choice, Number, Stage, Text, TextList
from chargen.games.reigns.book.house import FLAVOR
from chargen.games.reigns.book.tables import Book
from chargen.games.reigns.draws.choices import Draws
from chargen.games.reigns.model import Person, Training
from chargen.games.reigns.plan import totals
from chargen.games.reigns.questions.career import ask_favored, ask_levels
from chargen.games.reigns.rules.core import LEVELS, REIGNS, SIZES, hit_die
from chargen.games.reigns.rules.powers import MartialText, power_refusal
from chargen.kit.d20 import ask_rolled_scores
from chargen.kit.identity import (
    ask_card_number,
    ask_effects,
    ask_name,
    ask_notes,
    ask_player,
    ask_role,
    ask_status,
    ask_traits,
)
from chargen.text.english import counted

_GUIDE = Guide(quick=("name", "concept", "level"))


def build_person(ask: Interview, book: Book, *, is_npc: bool) -> Person:
    ask.follow(_GUIDE)
    ask.expand(totals.KEYS, partial(totals.laid_out, book=book))
    draws = Draws(ask, book, is_npc)
    identity = _ask_npc_identity(ask, draws) if is_npc else _ask_hero_identity(ask, draws)
    if ask.dealer:
        draws.role = book.role(identity["calling"])
    level = _ask_level(ask, draws)
    size = ask(
        Choice(
            "size",
            "Size",
            SIZES,
            describe=lambda name: f"Hit points start from 1d{hit_die(name)}",
            default=SIZES[0],
            draw=draws.size,
        )
    )
    stats = ask_rolled_scores(
        ask, book.score_dice, draws.stats, lambda: ("INT", draws.least_intelligence())
    )
    favored = ask_favored(ask, draws, stats["INT"])
    levels = ask_levels(ask, draws, level, stats, favored)
    training = Training(book=book, level=level, stats=stats, favored=favored, levels=levels)
    die = _ask_hit_die(ask, size)
    main = next(iter(training.classes), "")
    return Person(
        book=book,
        level=level,
        stats=stats,
        favored=favored,
        levels=levels,
        size=size,
        hit_die=die,
        is_npc=is_npc,
        **identity,
        powers={reign: _ask_powers(ask, draws, training, reign, main) for reign in REIGNS},
        **_ask_equipment(ask, draws, main),
        traits=ask_traits(ask, draws.trait) if is_npc else {},
        notes=ask_notes(ask),
        damage=_ask_damage(ask, training.most_hit_points(die)),
        status=ask_status(ask),
        effects=ask_effects(ask),
    )


def house_used(_: Person, house: Record) -> Record:
    return {key: part for key, part in house.items() if key not in FLAVOR}


def _ask_hero_identity(ask: Interview, draws: Draws) -> dict[str, Any]:
    return {
        "name": ask_name(ask, draws.name),
        "calling": ask(Text("concept", "Concept", default="", draw=draws.calling)),
        "player": ask_player(ask),
    }


def _ask_npc_identity(ask: Interview, draws: Draws) -> dict[str, Any]:
    return {
        "number": ask_card_number(ask),
        "name": ask_name(ask, draws.name),
        "calling": ask_role(ask, draws.book.roles, draws.calling),
    }


def _ask_level(ask: Interview, draws: Draws) -> int:
    listed = min(len(draws.given.spreads), LEVELS[-1]) or LEVELS[0]
    return ask(Number("level", "Level", LEVELS[0], LEVELS[-1], default=listed, draw=draws.level))


def _ask_hit_die(ask: Interview, size: str) -> int:
    sides = hit_die(size)
    question = Number(
        "levels.1.hit_die",
        f"Hit die (1d{sides})",
        1,
        99,
        draw=lambda dealer: dealer.randint(1, sides),
        refuse=lambda die: (
            f"a {size} character rolls 1d{sides}, not {die}" if die > sides else None
        ),
        stage=Stage.REVIEW,
    )
    return ask(question)


def _ask_powers(
    ask: Interview, draws: Draws, training: Training, reign: str, main: str
) -> list[str]:
    powers: list[str] = []
    slots, is_martial = training.power_slots(reign), reign == "martial"
    allowed = counted(slots, f"{reign} ability", f"{reign} abilities")
    advice = 'Any name with its path, as in "Lunge (maneuver)".' if is_martial else "Any name."
    with ask.section(f"{reign.title()} abilities"):
        keys = ask.slots(reign, slots, f"{training.class_text or 'no class'} allows {allowed}")
        for place, key in enumerate(keys, 1):
            question = (MartialText if is_martial else Text)(
                key,
                f"{reign.title()} ability {place} of {slots}",
                draws.book.power_names[reign],
                draw=partial(draws.power, reign, main, tuple(powers)),
                refuse=partial(power_refusal, reign, tuple(powers)),
                help=f"{advice} Type to see suggestions.",
            )
            if power := ask.maybe(question):
                powers.append(power)
    return powers


def _ask_equipment(ask: Interview, draws: Draws, main: str) -> dict[str, Any]:
    armor = draws.book.armor
    with ask.section("Equipment"):
        worn = Choice(
            "armor",
            "Armor",
            armor,
            describe=lambda name: f"Damage reduction {armor[name]}",
            default="none",
            draw=partial(draws.armor, main),
        )
        weapons = TextList("weapons", "Weapons", default=[], draw=partial(draws.weapons, main))
        gear = TextList("gear", "Gear", default=[], draw=partial(draws.gear, main))
        return {"armor": ask(worn), "weapons": ask(weapons), "gear": ask(gear)}


def _ask_damage(ask: Interview, hit_points: int) -> int:
    too_many = f"only {hit_points} hit points can be lost"
    question = Number(
        "spent.hit_points",
        "Hit points lost",
        default=0,
        refuse=lambda lost: f"{too_many}, not {lost}" if lost > hit_points else None,
        stage=Stage.STATE,
    )
    return ask(question)
