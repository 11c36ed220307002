"""The questions that make an NPC, with random answers that suit its role."""

from functools import partial

from chargen.dice.dealer import Dealer
from chargen.engine.actions import Advance
from chargen.engine.interview import Interview
from chargen.engine.keypaths import Record
from chargen.engine.questions import Choice, DiceText, Number, Stage, Text, YesNo
from chargen.games.target20.core import (
    IMPROVISED_THREAT,
    LEVELS,
    ON_GUARD,
    WEAPON_THREAT,
    level_row,
)
from chargen.games.target20.hero_rules import MOST_NERVE, ask_spent
from chargen.games.target20.npc import Npc, fixed_nerve, nerve_dice
from chargen.games.target20.rulebook import ATTITUDES, Attack, Book, Role
from chargen.kit.identity import (
    ask_card_number,
    ask_effects,
    ask_name,
    ask_notes,
    ask_role,
    ask_status,
    ask_traits,
)
from chargen.kit.leveling import next_level
from chargen.text.english import sentence_case
from chargen.text.matching import fold

_HIGHEST_RATING = 19
_BEAST = Role(
    levels=(1, 5),
    attitude="wary",
    good_at=("hunting", "hiding", "keen senses", "sudden speed", "climbing"),
    attacks=(Attack("Bite", skilled=True), Attack("Claws", skilled=True)),
)
_ANYONE = ("local gossip", "reading people", "haggling", "keeping calm", "small talk", "driving")

_ATTITUDE = Choice("attitude", "Attitude", ATTITUDES, default="", stage=Stage.SCRATCH)
_ROLL_NERVE = YesNo("roll_nerve", "Roll Nerve", default=False, stage=Stage.SCRATCH)


def build_npc(ask: Interview, book: Book) -> Npc:
    number = ask_card_number(ask)
    role_text = ask_role(ask, book.role_names, partial(_draw_role, ask, book))
    role = book.role(role_text)
    creature = ask(YesNo("creature", "A creature", default=False, draw=lambda _: role.creature))
    if creature and role == Role():
        role = _BEAST
    level = ask(
        Number("level", "Level", 0, LEVELS[-1], draw=lambda d: d.randint(*sorted(role.levels)))
    )
    name = ask_name(ask, partial(_draw_name, book, role, creature))
    good_at = ask(
        Text("good_at", "Good at", default="", draw=partial(_draw_good_at, role_text, role))
    )
    attack = _ask_attack(ask, book, role)
    profile = ask(Number("profile", "Profile", 0, 8, default=ON_GUARD, draw=lambda _: role.profile))
    hostility, suspicion = _ask_reaction(ask, role)
    look, wants, hides = ask_traits(ask, partial(_draw_trait, book, role, creature)).values()
    given_nerve = _ask_nerve(ask, level, creature)
    nerve = fixed_nerve(level, creature) if given_nerve is None else given_nerve
    return Npc(
        book=book,
        number=number,
        name=name,
        role=role_text,
        level=level,
        creature=creature,
        good_at=good_at,
        attack=attack.name,
        attack_skilled=attack.skilled,
        threat=attack.threat,
        profile=profile,
        hostility=hostility,
        suspicion=suspicion,
        look=look,
        wants=wants,
        hides=hides,
        notes=ask_notes(ask),
        nerve=nerve,
        nerve_is_fixed=given_nerve is None,
        spent_nerve=ask_spent(ask, "nerve", nerve),
        injury=ask_spent(ask, "injury", level_row(level).small),
        status=ask_status(ask),
        effects=ask_effects(ask),
    )


def advance(npc: Npc, to: int | None = None) -> Advance:
    return Advance({"level": next_level(npc.name, npc.level, to, LEVELS)})


def house_used(npc: Npc, house: Record) -> Record:
    """The switches. An NPC's record holds all else that it took from the tables."""
    return {"switches": house["switches"]} if house.get("switches") else {}


def _draw_role(ask: Interview, book: Book, dealer: Dealer) -> str:
    return dealer.deal(book.roles_at(ask.peek_number("level"), ask.peek_yes("creature")))


def _draw_name(book: Book, role: Role, creature: bool, dealer: Dealer) -> str:
    if creature:
        return dealer.deal(role.names, book.creature_traits["names"])
    return dealer.deal(role.names) if role.names and not role.creature else book.people.name(dealer)


def _draw_good_at(role_text: str, role: Role, dealer: Dealer) -> str:
    article = "an" if role_text.lower().startswith(tuple("aeiou")) else "a"
    own = [f"being {article} {role_text}"] if role_text else []
    main, *others = role.good_at or (*own, *_ANYONE)
    return sentence_case(", ".join([main, *dealer.sample(others, min(2, len(others)))]))


def _ask_attack(ask: Interview, book: Book, role: Role) -> Attack:
    name = ask(
        Text("attack", "Attack", default="Unarmed", draw=lambda d: d.choice(role.attacks).name)
    )
    usual = next((attack for attack in role.attacks if fold(attack.name) == fold(name)), None)
    if usual is None:
        threat = IMPROVISED_THREAT if fold(name) == "unarmed" else WEAPON_THREAT
        is_fighter = any(attack.skilled for attack in role.attacks)
        usual = Attack(name, book.threats.get(fold(name), threat), is_fighter)
    skilled = YesNo("attack_skilled", "Good at it", default=False, draw=lambda _: usual.skilled)
    return Attack(
        name, skilled=ask(skilled), threat=ask(DiceText("threat", "Threat", default=usual.threat))
    )


def _ask_reaction(ask: Interview, role: Role) -> tuple[int, int]:
    hostile, suspicious = ATTITUDES[ask(_ATTITUDE) or role.attitude]

    def draw_hostility(dealer: Dealer) -> int:
        pinned = ask.peek_number("suspicion")
        drawn = dealer.choice(hostile)
        return drawn if pinned is None else max(0, min(drawn, pinned - 1))

    def refuse(suspicion: int) -> str | None:
        if suspicion > hostility:
            return None
        return f"Suspicion must exceed Hostility, and {suspicion} does not exceed {hostility}"

    hostility = ask(Number("hostility", "Hostility", 0, _HIGHEST_RATING - 1, draw=draw_hostility))
    suspicion = Number(
        "suspicion",
        "Suspicion",
        0,
        _HIGHEST_RATING,
        draw=lambda dealer: max(dealer.choice(suspicious), hostility + 1),
        refuse=refuse,
    )
    return hostility, ask(suspicion)


def _draw_trait(book: Book, role: Role, creature: bool, table: str, dealer: Dealer) -> str:
    general = book.creature_traits if creature else book.people.traits
    special = getattr(role, table) if role.creature == creature else ()
    return dealer.deal_mixed(special, general[table])


def _ask_nerve(ask: Interview, level: int, creature: bool) -> int | None:
    """Open unless rolled or given. The Referee may give any figure."""
    is_reroll = bool(ask.settled)
    is_rolled = ask(_ROLL_NERVE) or is_reroll
    draw = nerve_dice(level, creature).roll if is_rolled else None
    return ask.maybe(Number("nerve", "Nerve", 0, MOST_NERVE, draw=draw, stage=Stage.REVIEW))
