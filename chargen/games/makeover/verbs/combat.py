"""The verbs attack and cast."""

from typing import Annotated, NamedTuple

from chargen.engine.actions import Verb
from chargen.engine.flags import Flag, Options, OtherCharacter
from chargen.engine.turn import Turn
from chargen.errors import CallError, CannotActError, ChargenError
from chargen.games.makeover.book.tables import SPELLCASTING, Book
from chargen.games.makeover.model import Person
from chargen.games.makeover.rules.core import (
    ENCOUNTER,
    ENGAGED,
    RANGES,
    RITUAL,
    SHORT,
    TACTICS,
    actions_left,
    steps_down,
)
from chargen.games.makeover.verbs.checks import BONUS, ActionPointFlag, living, throw
from chargen.kit.verbs import added, one_of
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


class Situation(Options):
    """The flags that both verbs take."""

    target: Annotated[
        Person | None,
        Flag("--target", "The target’s file, for its defenses.", OtherCharacter, metavar="FILE"),
    ] = None
    defense: Annotated[
        int | None, Flag("--defense", "The defense to reach.", range(100), metavar="N")
    ] = None
    distance: Annotated[
        str | None,
        Flag("--range", "By default engaged in melee, and otherwise short.", choices=RANGES),
    ] = None
    tactic: Annotated[str, Flag("--tactic", "The attacker’s tactic.", choices=TACTICS)] = ""
    target_tactic: Annotated[
        str, Flag("--target-tactic", "The target’s tactic.", choices=TACTICS)
    ] = ""
    sneak: Annotated[
        bool, Flag("--sneak", "A sneak attack, which needs a tactic that allows one.", bool)
    ] = False
    bonus: Annotated[int, BONUS] = 0
    action_point: ActionPointFlag = False

    @property
    def is_attack(self) -> bool:
        """Whether any of these flags asks for an attack roll."""
        aimed = self.target or self.defense is not None or self.distance
        tactical = self.tactic or self.target_tactic or self.sneak
        return bool(aimed or tactical or self.bonus or self.action_point)


class AttackOptions(Situation):
    weapon: Annotated[
        str | None, Flag("WEAPON", "A weapon, or unarmed. By default the first that reaches.")
    ] = None


class CastOptions(Situation):
    spell: Annotated[str, Flag("SPELL", "A spell or a ritual that is known.", required=True)]


def attack(turn: Turn[Person], situation: AttackOptions) -> None:
    person, weapon = living(turn), situation.weapon
    _need_actions(person, situation.tactic)
    weapons = {held.name: held for held in (*person.weapons, person.book.unarmed)}
    if weapon is None:
        wanted = RANGES.index(
            situation.distance or (SHORT if situation.tactic == "aim" else ENGAGED)
        )
        reaching = (name for name, held in weapons.items() if RANGES.index(held.range) >= wanted)
        weapon = next(reaching, next(iter(weapons)))
    used = weapons[one_of(person.name, "weapon", weapon, weapons)]
    _strike(turn, Blow(used.name, used.skill, "Reflex", person.damage(used), used.range), situation)


def cast(turn: Turn[Person], situation: CastOptions) -> None:
    person = living(turn)
    _need_actions(person, situation.tactic)
    known = {magic.name: magic for magic in (*person.rituals, *person.spells)}
    magic = known[one_of(person.name, "spell or ritual", situation.spell, known)]
    if magic.name in person.cast:
        rest = "encounter" if magic.kind == ENCOUNTER else "day"
        raise CannotActError(
            f"{person.name} has cast {magic.name} already. "
            f"It returns with `rest {rest}`, or with `spend` for an action point."
        )
    if magic.is_limited:
        turn.set({magic.cast_key: True})
    kind = "a ritual of several minutes" if magic.kind == RITUAL else magic.kind
    used_up = "; now used" if magic.is_limited else ""
    line = f"{person.name} casts {magic.name} ({kind}{used_up}). {magic.text}"
    turn.say(line.strip(), cast=magic.name, kind=magic.kind)
    if magic.attack or situation.is_attack:
        blow = Blow(magic.name, SPELLCASTING, magic.against or "Reflex", magic.damage, RANGES[-1])
        _strike(turn, blow, situation)


def _need_actions(person: Person, tactic: str) -> None:
    """A move trades down for a tactic, so any second action will do for one."""
    left = actions_left(person.condition)
    if not left:
        raise CannotActError(f"{person.name} has no actions left; `spend step` moves a step up.")
    if tactic not in ("", "prone") and len(left) == 1:
        raise CannotActError(f"{person.name} has only a standard action, so none for a tactic.")


def _strike(turn: Turn[Person], blow: Blow, situation: Situation) -> None:
    person, figures = turn.model, turn.model.book.figures
    distance = _distance(blow, situation)
    needed = _defense(person.book, blow, situation, distance)
    offense = figures["tactics"]["small_bonus"] if situation.tactic in _OFFENSIVE else 0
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
    distance = situation.distance or (ENGAGED if is_close else SHORT)
    if RANGES.index(distance) > RANGES.index(blow.reach):
        raise CannotActError(
            f"{blow.name} reaches {blow.reach} range, not {distance}; move closer."
        )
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
        "reckless": boost if situation.tactic == "reckless" else 0,
        "sneak": boost if situation.sneak else 0,
    }
    roll = turn.dice.roll(blow.damage)
    damage = max(0, roll.total + sum(boosts.values()))
    shown = f"{roll}{added(boosts)} = {damage}" if damage != roll.total else str(roll)
    turn.say(f"Damage{'' if is_sure else ', if it hits'}: {shown}.", damage=damage)
    if target := situation.target:
        threshold = target.defenses["threshold"]
        steps = steps_down(damage, threshold, critical)
        command = turn.command(
            "play", f"hurt {damage}{' --critical' if critical else ''}", "target"
        )
        result = f"{counted(steps, 'step')} down. To apply it: {command}" if steps else "no effect"
        turn.say(f"Against {target.name}’s Threshold {threshold}: {result}.", steps=steps)


ATTACK = Verb(
    "attack",
    "Roll Melee or Ranged against Reflex, and then damage.",
    AttackOptions,
    attack,
    example="attack --defense 13 --tactic offensive",
)
CAST = Verb(
    "cast",
    "Cast a spell or a ritual, mark its use, and roll any attack.",
    CastOptions,
    cast,
    example='cast "Ember Dart" --defense 13',
)
