"""The questions that make a hero or an NPC, in order."""

from dataclasses import replace
from functools import partial

from chargen.dice.dealer import Dealer
from chargen.dice.notation import parse
from chargen.engine.guidance import Guide
from chargen.engine.interview import Interview
from chargen.engine.keypaths import Record
from chargen.engine.questions import Choice, Number, Stage, Text, TextList, YesNo
from chargen.games.makeover.book.house import FLAVOR
from chargen.games.makeover.book.tables import NO_ARMOR, Book
from chargen.games.makeover.draws import Draws
from chargen.games.makeover.model import Person, ritual_slots, spell_slots
from chargen.games.makeover.questions.magic import ask_rituals, ask_spells
from chargen.games.makeover.questions.purchases import ask_classes, ask_feats, ask_tier, ask_xp
from chargen.games.makeover.rules.core import LAST_STEP, TIERS
from chargen.games.makeover.rules.entries import OpenChoice, read_feat, read_weapon, unlisted
from chargen.kit.d20 import ROLLED_SCORES, ask_rolled_scores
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
from chargen.text.matching import match

_GUIDE = Guide(quick=("name", "tier", "classes.1"))
_WEAPONS_OFFERED = 2
_KARMA = Number("karma", "Karma", -999, 999, stage=Stage.REVIEW)
_CONDITION = Number("condition", "Steps down the track", 0, LAST_STEP, default=0, stage=Stage.STATE)


def build_hero(ask: Interview, book: Book) -> Person:
    draws = Draws(ask, book)
    person = _ask_person(ask, book, draws)
    hero = replace(
        person,
        gear=ask(TextList("gear", "Gear", default=[], draw=draws.gear)),
        concept=ask(Text("concept", "Concept", default="", draw=draws.concept)),
        player=ask_player(ask),
        karma=ask.maybe(_KARMA),
    )
    return _ask_state(ask, hero)


def build_npc(ask: Interview, book: Book) -> Person:
    number = ask_card_number(ask)
    role_text = ask_role(ask, book.role_names, partial(_draw_role, ask, book))
    role = book.role(role_text)
    person = _ask_person(ask, book, Draws(ask, book, role))
    look, wants, hides = ask_traits(
        ask,
        lambda table, dealer: dealer.deal_mixed(getattr(role, table), book.people.traits[table]),
    ).values()
    npc = replace(person, number=number, role=role_text, look=look, wants=wants, hides=hides)
    return _ask_state(ask, npc)


def house_used(_: Person, house: Record) -> Record:
    """All but the tables that only feed the first random draws."""
    return {name: table for name, table in house.items() if name not in FLAVOR}


def _ask_person(ask: Interview, book: Book, draws: Draws) -> Person:
    ask.follow(_GUIDE)
    name = ask_name(ask, book.people.name)
    tier = ask_tier(ask, book, draws)
    xp = ask_xp(ask, book, draws, tier)
    classes = ask_classes(ask, book, draws, tier, xp)
    stats = draws.stats = _ask_stats(ask, book, draws)
    feat_entries = ask_feats(ask, book, draws, tier, xp)
    feats = [read_feat(draws.feat_menu, entry) for entry in feat_entries]
    return Person(
        book=book,
        name=name,
        tier=tier,
        xp=xp,
        classes=classes,
        stats=stats,
        feat_entries=feat_entries,
        feats=feats,
        spell_entries=ask_spells(ask, book, draws, tier, spell_slots(book, stats, feats)),
        ritual_entries=ask_rituals(ask, book, draws, tier, ritual_slots(feats)),
        weapon_entries=_ask_weapons(ask, book, draws),
        armor=_ask_armor(ask, book, draws),
    )


def _ask_stats(ask: Interview, book: Book, draws: Draws) -> dict[str, int]:
    dice = parse(book.figures["attributes"]["dice"])
    usual = ROLLED_SCORES.legal
    legal = range(min(dice.lowest, usual[0]), max(dice.highest, usual[-1]) + 1)
    return ask_rolled_scores(
        ask, dice, draws.attributes, scores=replace(ROLLED_SCORES, legal=legal)
    )


def _ask_weapons(ask: Interview, book: Book, draws: Draws) -> list[str]:
    held: list[str] = []

    def refuse(entry: str) -> str | None:
        weapon = read_weapon(book, entry)
        if weapon.damage:
            return None
        return unlisted(
            weapon.name, book.weapons, "its dice and any range", "Blowpipe (1d4, short)"
        )

    with ask.section("Weapons"):
        given = ask.count("weapons")
        for place in range(1, max(given, _WEAPONS_OFFERED) + 1):
            question = OpenChoice(
                f"weapons.{place}",
                f"Weapon {place}",
                book.weapons,
                describe=lambda name: f"{book.weapons[name].damage}, {book.weapons[name].range}",
                group=lambda name: book.weapons[name].skill,
                draw=partial(draws.weapon, held),
                refuse=refuse,
            )
            if entry := ask.maybe(question):
                held.append(entry)
            elif place > given:
                break
    return held


def _ask_armor(ask: Interview, book: Book, draws: Draws) -> str:
    def describe(name: str) -> str:
        return f"Threshold {book.armor[name].threshold:+}, Reflex {book.armor[name].reflex:+}"

    return ask(Choice("armor", "Armor", book.armor, describe, default=NO_ARMOR, draw=draws.armor))


def _ask_state(ask: Interview, person: Person) -> Person:
    """The notes, and all that changes in play."""

    def refuse(points: int) -> str | None:
        most = counted(person.action_points, "action point")
        return (
            f"{person.tier} gives {most}, not {points}" if points > person.action_points else None
        )

    spent = Number(
        "spent.action_points", "Action points spent", default=0, refuse=refuse, stage=Stage.STATE
    )
    return replace(
        person,
        notes=ask_notes(ask),
        condition=ask(_CONDITION),
        spent_points=ask(spent),
        cast=frozenset(
            spell.name
            for spell in person.spells
            if spell.is_limited
            and ask(
                YesNo(spell.cast_key, f"{spell.name} is used", default=False, stage=Stage.STATE)
            )
        ),
        status=ask_status(ask),
        effects=ask_effects(ask),
    )


def _draw_role(ask: Interview, book: Book, dealer: Dealer) -> str:
    """A role that suits any given tier and first class."""
    first_class = match(next(iter(ask.peek_texts("classes")), ""), book.classes)
    return dealer.deal(book.roles_for(match(str(ask.peek("tier")), TIERS), first_class))
