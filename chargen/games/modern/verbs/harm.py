"""The verbs hurt and hit."""

from typing import Annotated

from chargen.dice.notation import as_dice_text
from chargen.engine.actions import Verb
from chargen.engine.flags import Flag, Options
from chargen.errors import CallError
from chargen.games.modern.model.hero import MOST_DAMAGE
from chargen.games.modern.rules import conditions, wounds
from chargen.games.modern.verbs.checks import HeroTurn, living, roll_save

_MASSIVE_DC = 15
ENERGIES = ("acid", "cold", "electricity", "fire", "sonic/concussion")


_DAMAGE = Flag("DAMAGE", "A number, or dice such as 2d6+1.", as_dice_text, required=True)
_EnergyFlag = Annotated[
    str | None,
    Flag(
        "--energy", "Resistance to this applies, and damage reduction does not.", choices=ENERGIES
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
    taken = _reduced(turn, roll_amount(turn, options.damage), options.energy, options.magic)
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
    rolled = roll_amount(turn, options.damage)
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
    if (dc := wounds.save_dc(place, taken)) and not turn.model.is_out:
        _save_the_limb(turn, place, dc)
    say_penalties(turn)


def _save_the_limb(turn: HeroTurn, place: str, dc: int) -> None:
    effect = wounds.FAILED_SAVES[wounds.part_of(place)]
    failure = "fall prone" if effect == conditions.PRONE else "drop what is held"
    turn.say(f"That calls for a DC {dc} Fortitude save, or {failure}.", save_dc=dc)
    if roll_save(turn, "fort", dc):
        turn.say(f"{turn.model.name} does not {failure}.", limb_saved=True)
    else:
        _suffer(turn, effect)
        advice = turn.command("play", "recover")
        turn.say(f"Recorded: {effect.lower()}, until {advice}.", limb_saved=False)


def _suffer(turn: HeroTurn, condition: str, rounds: int = 0) -> None:
    effects = conditions.with_added(turn.model.state.effects, condition, rounds)
    turn.set({"effects": effects})
    turn.facts["effects"] = effects


def roll_amount(turn: HeroTurn, amount: str) -> int:
    roll = turn.dice.roll(amount)
    if roll.faces:
        turn.say(str(roll))
    elif roll.total < 0:
        raise CallError(f"The amount cannot be negative, as {amount} is.")
    return max(1, roll.total) if roll.faces else roll.total


def _reduced(turn: HeroTurn, damage: int, energy: str | None, magic: bool) -> int:
    """Of two kinds of damage reduction, the better applies."""
    hero = turn.model
    if (percent := hero.race.energy_percent.get(energy or "", 100)) != 100:
        damage = damage * percent // 100
        turn.say(f"{hero.name} is {'vulnerable' if percent else 'immune'} to {energy}.")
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
    set_hit_points(turn, left, f"takes {damage}")
    turn.facts["damage"] = damage


def _stun(turn: HeroTurn, damage: int) -> None:
    hero = turn.model
    if damage < hero.massive_damage:
        turn.say(f"{damage} nonlethal is under the threshold of {hero.massive_damage}: no effect.")
    elif roll_save(turn, "fort", _MASSIVE_DC):
        _suffer(turn, conditions.DAZED, 1)
        turn.say(f"{hero.name} is dazed for 1 round.")
    else:
        roll = turn.dice.roll("1d4+1")
        wakes_early = "Stamina" in hero.progress.talents
        _suffer(turn, conditions.KNOCKED_OUT, roll.total // 2 if wakes_early else roll.total)
        halved = ", halved by Stamina" if wakes_early else ""
        turn.say(f"{hero.name} is knocked out for {roll} rounds{halved}.")


def set_hit_points(turn: HeroTurn, left: int, event: str) -> None:
    """Any loss sets a stable character dying again."""
    if left < turn.model.hit_points_left and turn.model.state.status in ("stable", "disabled"):
        turn.set({"status": None})
    turn.set({"spent.hit_points": min(MOST_DAMAGE, turn.model.hit_points - left)})
    hero = turn.model
    condition = f", and is {hero.condition}" if hero.condition else ""
    turn.say(
        f"{hero.name} {event}: {hero.hit_points_left} of {hero.hit_points} hit points{condition}.",
        hit_points=hero.hit_points_left,
        condition=hero.condition,
    )


def say_penalties(turn: HeroTurn) -> None:
    hero = turn.model
    standing = ", ".join(f"{place} {damage}" for place, damage in hero.state.wounds.items())
    penalties = hero.penalties.texts()
    effects = f" In all: {', '.join(penalties)}." if penalties else ""
    turn.say(
        f"Wounds: {standing or 'none'}.{effects}",
        wounds=dict(hero.state.wounds),
        penalties=penalties,
    )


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
