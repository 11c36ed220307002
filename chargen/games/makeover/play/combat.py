"""The verbs attack and cast."""

from typing import Any, NamedTuple

from chargen.engine.flags import Flag, OtherCharacter
from chargen.engine.game import Action
from chargen.engine.turn import Turn
from chargen.errors import CallError, ChargenError
from chargen.games.makeover.core import (
    ENCOUNTER,
    ENGAGED,
    RANGES,
    RITUAL,
    SHORT,
    TACTICS,
    actions_left,
    steps_down,
)
from chargen.games.makeover.person import Person
from chargen.games.makeover.play.checks import ACTION_POINT, BONUS, added, living, one_of, throw
from chargen.games.makeover.rulebook import SPELLCASTING, Book
from chargen.text.english import counted, listed

_OFFENSIVE = ("offensive", "flank", "aim")
_SNEAKY = ("opportunistic", "flank", "aim")


class Blow(NamedTuple):
    """What a weapon or a spell brings to an attack."""

    name: str
    skill: str
    against: str
    damage: str
    reach: str


class Situation(NamedTuple):
    """The flags that both verbs take."""

    target: Person | None = None
    defense: int | None = None
    range: str | None = None
    tactic: str = ""
    target_tactic: str = ""
    sneak: bool = False
    bonus: int = 0
    action_point: bool = False


def attack(turn: Turn[Person], weapon: str | None = None, **flags: Any) -> None:
    person, situation = living(turn), Situation(**flags)
    _need_actions(person, situation.tactic)
    weapons = {held.name: held for held in (*person.weapons, person.book.unarmed)}
    if weapon is None:
        wanted = RANGES.index(situation.range or (SHORT if situation.tactic == "aim" else ENGAGED))
        reaching = (name for name, held in weapons.items() if RANGES.index(held.range) >= wanted)
        weapon = next(reaching, next(iter(weapons)))
    used = weapons[one_of(person, "weapon", weapon, weapons)]
    _strike(turn, Blow(used.name, used.skill, "Reflex", person.damage(used), used.range), situation)


def cast(turn: Turn[Person], spell: str, **flags: Any) -> None:
    person, situation = living(turn), Situation(**flags)
    _need_actions(person, situation.tactic)
    known = {magic.name: magic for magic in (*person.rituals, *person.spells)}
    magic = known[one_of(person, "spell or ritual", spell, known)]
    if magic.name in person.cast:
        rest = "encounter" if magic.kind == ENCOUNTER else "day"
        raise ChargenError(
            f"{person.name} has cast {magic.name} already. "
            f"It returns with `rest {rest}`, or with `spend` for an action point."
        )
    if magic.is_limited:
        turn.set({magic.cast_key: True})
    kind = "a ritual of several minutes" if magic.kind == RITUAL else magic.kind
    used_up = "; now used" if magic.is_limited else ""
    line = f"{person.name} casts {magic.name} ({kind}{used_up}). {magic.text}"
    turn.say(line.strip(), cast=magic.name, kind=magic.kind)
    if magic.attack or situation != Situation():
        blow = Blow(magic.name, SPELLCASTING, magic.against or "Reflex", magic.damage, RANGES[-1])
        _strike(turn, blow, situation)


def _need_actions(person: Person, tactic: str) -> None:
    """A move trades down for a tactic, so any second action will do for one."""
    left = actions_left(person.condition)
    if not left:
        raise ChargenError(f"{person.name} has no actions left; `spend step` moves a step up.")
    if tactic not in ("", "prone") and len(left) == 1:
        raise ChargenError(f"{person.name} has only a standard action, so none for a tactic.")


def _strike(turn: Turn[Person], blow: Blow, situation: Situation) -> None:
    person, figures = turn.model, turn.model.book.figures
    distance = _distance(blow, situation)
    needed = _defense(person.book, blow, situation, distance)
    offense = figures["tactics"]["small_bonus"] * (situation.tactic in _OFFENSIVE)
    extras = {situation.tactic: offense, "bonus": situation.bonus}
    rolled = throw(turn, person.skills[blow.skill], situation.action_point, extras)
    critical = rolled.kept >= figures["attacks"]["critical"]
    hit = True if critical else None if needed is None else rolled.total >= needed
    verdict = "Critical hit." if critical else {True: "Hit.", False: "Miss.", None: ""}[hit]
    against = f"{blow.against} {needed}" if needed is not None else blow.against
    line = f"{person.name} attacks with {blow.name}: {rolled.shown}, against {against}. {verdict}"
    turn.say(line.strip(), hit=hit, critical=critical, defense=needed)
    if blow.damage and hit is not False:
        _roll_damage(turn, blow, situation, is_sure=bool(hit), critical=critical)


def _distance(blow: Blow, situation: Situation) -> str:
    """The range band, once it is clear that the weapon and the tactic allow it."""
    tactic = situation.tactic
    is_close = blow.reach == ENGAGED or tactic == "flank"
    distance = situation.range or (ENGAGED if is_close else SHORT)
    if RANGES.index(distance) > RANGES.index(blow.reach):
        raise ChargenError(f"{blow.name} reaches {blow.reach} range, not {distance}; move closer.")
    if tactic == "flank" and distance != ENGAGED:
        raise ChargenError("Flanking needs an engaged foe; leave out --range or --tactic.")
    if situation.sneak and tactic not in _SNEAKY:
        raise ChargenError(f"A sneak attack needs --tactic {listed(_SNEAKY, 'or')}.")
    if situation.sneak and (tactic == "aim") == (distance == ENGAGED):
        raise ChargenError(
            "A sneak attack needs aim at range, and opportunistic or flank up close."
        )
    return distance


def _defense(book: Book, blow: Blow, situation: Situation, distance: str) -> int | None:
    """The total to reach, with the target's tactic; None if no target or defense was given."""
    defense, stance = situation.defense, situation.target_tactic
    if defense is None and situation.target:
        defense = situation.target.defenses[blow.against.lower()]
    if defense is None:
        if stance:
            raise CallError("--target-tactic needs a defense to change: add --target or --defense.")
        return None
    if stance == "prone":
        stance = "reckless" if distance == ENGAGED else "cover"
    figures: dict[str, int] = book.figures["tactics"]
    return defense + {
        "defensive": figures["small_bonus"],
        "flank": figures["small_bonus"],
        "cover": 0 if situation.tactic == "aim" else figures["cover_bonus"],
        "reckless": -figures["reckless_penalty"],
    }.get(stance, 0)


def _roll_damage(
    turn: Turn[Person], blow: Blow, situation: Situation, is_sure: bool, critical: bool
) -> None:
    boost = turn.model.book.figures["tactics"]["damage_boost"]
    boosts = {
        "reckless": boost * (situation.tactic == "reckless"),
        "sneak": boost * situation.sneak,
    }
    roll = turn.dice.roll(blow.damage)
    damage = max(0, roll.total + sum(boosts.values()))
    shown = f"{roll}{added(boosts)} = {damage}" if damage != roll.total else str(roll)
    turn.say(f"Damage{'' if is_sure else ', if it hits'}: {shown}.", damage=damage)
    if target := situation.target:
        threshold = target.defenses["threshold"]
        steps = steps_down(damage, threshold, critical)
        command = turn.command("play", f"hurt {damage}{' --critical' * critical}", "target")
        result = f"{counted(steps, 'step')} down. To apply it: {command}" if steps else "no effect"
        turn.say(f"Against {target.name}’s Threshold {threshold}: {result}.", steps=steps)


_SITUATION = (
    Flag("--target", "The target’s file, for its defenses.", OtherCharacter, metavar="FILE"),
    Flag("--defense", "The defense to reach.", range(100), metavar="N"),
    Flag("--range", "By default engaged in melee, and otherwise short.", choices=RANGES),
    Flag("--tactic", "The attacker’s tactic.", choices=TACTICS),
    Flag("--target-tactic", "The target’s tactic.", choices=TACTICS),
    Flag("--sneak", "A sneak attack, which needs a tactic that allows one.", bool),
    BONUS,
    ACTION_POINT,
)
ATTACK = Action(
    "attack",
    "Roll Melee or Ranged against Reflex, and then damage.",
    attack,
    (Flag("WEAPON", "A weapon, or unarmed. By default the first that reaches."), *_SITUATION),
    "attack --defense 13 --tactic offensive",
)
CAST = Action(
    "cast",
    "Cast a spell or a ritual, mark its use, and roll any attack.",
    cast,
    (Flag("SPELL", "A spell or a ritual that is known.", required=True), *_SITUATION),
    'cast "Ember Dart" --defense 13',
)
