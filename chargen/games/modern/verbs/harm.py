"""The verbs hurt, hit, heal and round."""

from typing import Annotated

from chargen.dice.notation import as_dice_text
from chargen.engine.actions import Verb
from chargen.engine.flags import Flag, Options
from chargen.errors import CallError
from chargen.games.modern.model.hero import DEAD_AT, MOST_DAMAGE, Hero
from chargen.games.modern.rules import wounds
from chargen.games.modern.verbs.checks import HeroTurn, living, roll_save
from chargen.kit.verbs import UnsuitedError

_MASSIVE_DC, _STABILIZING_DC = 15, 20
_ENERGIES = ("acid", "cold", "electricity", "fire", "sonic/concussion")


_DAMAGE = Flag("DAMAGE", "A number, or dice such as 2d6+1.", as_dice_text, required=True)
_EnergyFlag = Annotated[
    str | None,
    Flag(
        "--energy", "Resistance to this applies, and damage reduction does not.", choices=_ENERGIES
    ),
]
_MagicFlag = Annotated[
    bool, Flag("--magic", "A magic weapon: it overcomes a Thrasher's damage reduction.", bool)
]


class HurtOptions(Options):
    damage: Annotated[str, _DAMAGE]
    nonlethal: Annotated[
        bool, Flag("--nonlethal", "It can daze or knock out, but costs no hit points.", bool)
    ] = False
    energy: _EnergyFlag = None
    magic: _MagicFlag = False


def hurt(turn: HeroTurn, options: HurtOptions) -> None:
    living(turn.model)
    taken = _reduced(turn, _rolled(turn, options.damage), options.energy, options.magic)
    if options.nonlethal:
        _stun(turn, taken)
    else:
        _take(turn, taken)


class HitOptions(Options):
    damage: Annotated[str, _DAMAGE._replace(help="A number or dice, before any multiplier.")]
    at: Annotated[
        str | None,
        Flag("--at", "Where; by default it is rolled.", choices=(wounds.TORSO, *wounds.LOCATIONS)),
    ] = None
    critical: Annotated[
        int, Flag("--critical", "The multiplier of a critical hit.", range(1, 6), metavar="N")
    ] = 1
    energy: _EnergyFlag = None
    magic: _MagicFlag = False


def hit(turn: HeroTurn, options: HitOptions) -> None:
    if not living(turn.model).state.local_damage:
        turn.set({"local_damage": True})
        turn.say(f"Local Damage is now on for {turn.model.name}.")
    rolled = _rolled(turn, options.damage)
    place, faces = wounds.roll_location(turn.dice.die, options.at)
    times = wounds.multiplier(place, options.critical)
    dice = f" (d20: {', then '.join(map(str, faces))})" if faces else ""
    product = f"{rolled} ×{times} = " if times > 1 else ""
    turn.say(f"Hit in the {place}{dice}: {product}{rolled * times} damage.", location=place)
    taken = _reduced(turn, rolled * times, options.energy, options.magic)
    standing = turn.model.state.wounds.get(place, 0) + taken
    turn.set({wounds.wound_key(place): min(MOST_DAMAGE, standing)})
    _take(turn, taken)
    if turn.model.condition == "dead":
        return
    if dc := wounds.save_dc(place, taken):
        failure = wounds.FAILED_SAVES[wounds.part_of(place)]
        turn.say(f"Make a DC {dc} Fortitude save, or {failure}.", save_dc=dc)
    _say_penalties(turn)


def _rolled(turn: HeroTurn, amount: str) -> int:
    roll = turn.dice.roll(amount)
    if roll.faces:
        turn.say(str(roll))
    elif roll.total < 0:
        raise CallError(f"The amount cannot be negative, as {amount} is.")
    return max(1, roll.total) if roll.faces else roll.total


def _reduced(turn: HeroTurn, damage: int, energy: str | None, magic: bool) -> int:
    """Of two kinds of damage reduction, the better applies."""
    hero = turn.model
    reductions = [n for by, n in hero.damage_reduction.items() if by == "-" or not magic]
    stopped = min(damage, hero.resistances.get(energy, 0) if energy else max(reductions, default=0))
    if stopped:
        turn.say(f"{'Resistance' if energy else 'Damage reduction'} stops {stopped}.")
    return damage - stopped


def _take(turn: HeroTurn, damage: int) -> None:
    hero = turn.model
    left = hero.hit_points_left - damage
    if damage > hero.massive_damage and left > 0:
        turn.say(f"{damage} is massive damage: over {hero.massive_damage}.", massive=True)
        left = left if roll_save(turn, "fort", _MASSIVE_DC) else -1
    if damage and hero.state.status == "stable":
        turn.set({"status": None})
    _set_hit_points(turn, left, f"takes {damage}")
    turn.facts["damage"] = damage


def _stun(turn: HeroTurn, damage: int) -> None:
    hero = turn.model
    if damage < hero.massive_damage:
        turn.say(f"{damage} nonlethal is under the threshold of {hero.massive_damage}: no effect.")
    elif roll_save(turn, "fort", _MASSIVE_DC):
        turn.say(f"{hero.name} is dazed for 1 round.")
    else:
        turn.say(f"{hero.name} is knocked out for {turn.dice.roll('1d4+1')} rounds.")


def _set_hit_points(turn: HeroTurn, left: int, event: str) -> None:
    turn.set({"spent.hit_points": min(MOST_DAMAGE, turn.model.hit_points - left)})
    hero = turn.model
    condition = f", and is {hero.condition}" if hero.condition else ""
    turn.say(
        f"{hero.name} {event}: {hero.hit_points_left} of {hero.hit_points} hit points{condition}.",
        hit_points=hero.hit_points_left,
        condition=hero.condition,
    )


def _say_penalties(turn: HeroTurn) -> None:
    hero = turn.model
    standing = ", ".join(f"{place} {damage}" for place, damage in hero.state.wounds.items())
    penalties = hero.penalties.texts()
    effects = f" In all: {', '.join(penalties)}." if penalties else ""
    turn.say(
        f"Wounds: {standing or 'none'}.{effects}",
        wounds=dict(hero.state.wounds),
        penalties=penalties,
    )


class HealOptions(Options):
    amount: Annotated[
        str | None, Flag("AMOUNT", "A number, or dice such as 1d8+3.", as_dice_text)
    ] = None
    at: Annotated[
        str | None,
        Flag("--at", "The wound to heal first; by default the largest.", choices=wounds.LOCATIONS),
    ] = None
    rest: Annotated[bool, Flag("--rest", "A night's sleep: 1 a level.", bool)] = False
    bed_rest: Annotated[bool, Flag("--bed-rest", "A whole day in bed: 2 a level.", bool)] = False


def heal(turn: HeroTurn, options: HealOptions) -> None:
    if options.amount is None and not (options.rest or options.bed_rest):
        raise CallError("Give an amount to heal, or --rest or --bed-rest.")
    hero = living(turn.model)
    points = _rolled(turn, options.amount) if options.amount else 0
    if options.bed_rest:
        points += 2 * _natural_healing(hero)
    elif options.rest:
        points += _natural_healing(hero)
    healed = min(points, hero.state.damage)
    standing = dict(hero.state.wounds)
    if options.at and options.at not in standing:
        raise UnsuitedError(f"{hero.name} has no wound in the {options.at}.")
    for place in sorted(standing, key=lambda place: (place != options.at, -standing[place])):
        closed = (
            standing[place] if healed == hero.state.damage > 0 else min(points, standing[place])
        )
        turn.set({wounds.wound_key(place): standing[place] - closed})
        points = max(0, points - closed)
    left = hero.hit_points_left + healed
    if healed:
        turn.set({"status": "stable" if left < 0 else None})
    _set_hit_points(turn, left, f"heals {healed}")
    if standing:
        _say_penalties(turn)


def _natural_healing(hero: Hero) -> int:
    progress = hero.progress
    doublings = ("Stamina" in progress.talents) + ("Improved Natural Healing" in progress.feats)
    return hero.level * (1 + doublings)


def pass_round(turn: HeroTurn, _: Options) -> None:
    hero = turn.model
    if hero.condition == "dead" or not (hero.penalties.bleeding or hero.condition == "dying"):
        turn.say(f"{hero.name} is neither bleeding nor dying.")
        return
    if hero.penalties.bleeding:
        lost = turn.dice.roll(wounds.BLEEDING)
        _set_hit_points(turn, max(DEAD_AT, hero.hit_points_left - lost.total), f"bleeds {lost}")
    if hero.condition == turn.model.condition == "dying":
        if roll_save(turn, "fort", _STABILIZING_DC):
            turn.set({"status": "stable"})
            turn.say(f"{hero.name} is stable.", condition="stable")
        else:
            _set_hit_points(turn, turn.model.hit_points_left - 1, "loses 1")


HURT = Verb(
    "hurt",
    "Take damage, with any save against massive damage.",
    HurtOptions,
    hurt,
    example="hurt 2d6",
)
HIT = Verb(
    "hit",
    "Local Damage: take a hit in one location, and record the wound.",
    HitOptions,
    hit,
    example="hit 7 --at right-arm",
)
HEAL = Verb(
    "heal",
    "Regain hit points, and close wounds by as much.",
    HealOptions,
    heal,
    example="heal --rest",
    party=True,
)
ROUND = Verb("round", "A round passes: bleed, and if dying, save.", Options, pass_round, party=True)
