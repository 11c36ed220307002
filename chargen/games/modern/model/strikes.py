"""One attack as it is made: what range, posture and tactics do to its roll and its damage."""

from functools import singledispatch
from typing import NamedTuple

from chargen.dice.notation import Dice, parse
from chargen.errors import CannotActError
from chargen.games.modern.book.equipment import Weapon
from chargen.games.modern.model import attacks as arms
from chargen.games.modern.model.attacks import Attack
from chargen.games.modern.model.hero import Hero, Parts
from chargen.games.modern.rules import conditions
from chargen.games.modern.rules.weapons import bulk

AREA_DEFENSE = 10
ADJACENT = 5
_POINT_BLANK = 30
_AWKWARD = -4
_AUTOFIRE_DC = 15
_STREETFIGHTING = {"Advanced Streetfighting": "1d4+4", "Improved Streetfighting": "1d4+2"}


class FireMode(NamedTuple):
    """`rate` is the letter that the weapon needs. Without `feat`, only autofire can be tried."""

    rate: str
    feat: str
    penalty: int
    extra_dice: int
    shots: int


AUTOFIRE = "auto"
FIRE_MODES = {
    "double-tap": FireMode("S", "Double Tap", -2, 1, 2),
    "burst": FireMode("A", "Burst Fire", -4, 2, 5),
    AUTOFIRE: FireMode("A", "Advanced Firearms Proficiency", 0, 0, 10),
}


class Tactics(NamedTuple):
    """What the attacker chooses. `is_lethal` is None to deal the weapon's usual kind of damage."""

    distance: int | None = None
    is_lethal: bool | None = None
    fire: str | None = None
    power: int = 0


class Strike(NamedTuple):
    """An attack, ready to roll.

    Attributes:
        attack: With the damage that the tactics leave it.
        parts: All that is added to the d20.
        is_area: It is aimed at a square, so it has no critical hit and no hit location.
        needs_roll: False for what cannot miss, such as a grenade thrown a short way.
    """

    attack: Attack
    parts: Parts
    is_melee: bool
    is_area: bool
    needs_roll: bool


def ready(hero: Hero, weapon: Weapon, distance: int | None, is_off_hand: bool = False) -> Attack:
    """A melee weapon is thrown if it must be."""
    is_thrown = _is_beyond_reach(hero, weapon, distance)
    if is_thrown and not weapon.range:
        raise CannotActError(f"{weapon.name} cannot reach {distance} feet.")
    return arms.attack_with(hero, weapon, is_thrown, is_off_hand and not _is_living(hero, weapon))


@singledispatch
def swings(
    hero: Hero, main: Attack, second: Attack | None, is_full: bool
) -> list[tuple[Attack, Parts]]:
    """Each attack of one action, with its bonus. A `second` weapon makes it a full attack."""
    if second is None:
        return [(main, {"attack": bonus}) for bonus in main.bonuses[: None if is_full else 1]]
    is_double = second.name == main.name and bool(main.weapon.off_damage)
    if is_double:
        # Each end is swung as if in one hand.
        end = main.weapon._replace(size=hero.race.size)
        main = arms.attack_with(hero, end)
        second = arms.attack_with(hero, end._replace(damage=end.off_damage), off_hand=True)
    is_light = is_double or bulk(hero.progress, second.weapon) < 0
    is_mixed = (main.weapon.use == "melee") != (second.weapon.use == "melee")
    first_penalty, second_penalty = arms.two_weapon_penalties(hero, is_light, is_mixed)
    return [
        *((main, {"attack": bonus, "two weapons": first_penalty}) for bonus in main.bonuses),
        *(
            (second, {"attack": second.bonuses[0] - 5 * step, "off hand": second_penalty})
            for step in range(arms.off_hand_attacks(hero))
        ),
    ]


def strike(hero: Hero, attack: Attack, parts: Parts, tactics: Tactics) -> Strike:
    """Raises CannotActError for tactics that this character or weapon does not allow."""
    weapon, distance = attack.weapon, tactics.distance
    is_melee = weapon.use == "melee" and not _is_beyond_reach(hero, weapon, distance)
    increments = 0 if is_melee else _increments(attack, distance)
    is_close = distance is not None and distance <= _POINT_BLANK and not is_melee
    is_adjacent = distance is not None and distance <= ADJACENT
    is_explosive = weapon.group == "explosive"
    is_area = is_explosive or bool(weapon.burst) or weapon.no_roll or tactics.fire == AUTOFIRE
    point_blank = 1 if is_close and "Point Blank Shot" in hero.progress.feats else 0
    power = _power(hero, tactics.power) if is_melee else 0
    parts = parts | {
        "range": _range_penalty(weapon, increments),
        "point blank": point_blank,
        "longarm up close": _AWKWARD if weapon.group == "longarm" and is_adjacent else 0,
        "prone": conditions.posture_attack(hero.state.effects, is_melee),
        "Power Attack": -power,
    }
    if attack.damage and not is_explosive:
        change = point_blank + power - (increments if weapon.scatters else 0)
        damage = attack.damage._replace(modifier=attack.damage.modifier + change)
        attack = attack._replace(damage=damage)
    if tactics.is_lethal == weapon.nonlethal:
        parts["lethal" if tactics.is_lethal else "nonlethal"] = _change_of_kind(
            hero, weapon, is_melee
        )
        attack = attack._replace(weapon=weapon._replace(nonlethal=not tactics.is_lethal))
    if tactics.fire:
        attack, parts[tactics.fire] = _fired(hero, attack, tactics.fire)
    is_short_throw = weapon.use == "thrown" and distance is not None and distance <= attack.range
    cannot_miss = weapon.no_roll or weapon.use == "placed" or (is_explosive and is_short_throw)
    return Strike(attack, parts, is_melee, is_area, not cannot_miss)


def is_helpless(hero: Hero) -> bool:
    return hero.is_out or conditions.is_running(hero.state.effects, conditions.PARALYZED)


def defense_against(target: Hero, made: Strike, distance: int | None) -> int:
    if is_helpless(target):
        return conditions.HELPLESS_DEFENSE + target.size.defense
    weapon = made.attack.weapon
    usual = target.touch_defense if weapon.touch or weapon.splash else target.defense
    return usual + posture_defense(target, made, distance)


def posture_defense(target: Hero, made: Strike, distance: int | None) -> int:
    is_adjacent = distance is not None and distance <= ADJACENT
    return conditions.posture_defense(target.state.effects, made.is_melee, is_adjacent)


def after_reflex_save(target: Hero, weapon: Weapon, damage: int) -> int:
    """What is left of an area's damage for one who made the save."""
    return 0 if weapon.on_failure or target.evades else damage // 2


def is_sure_critical(hero: Hero, attack: Attack) -> bool:
    """A Soldier's Critical Strike needs no second roll."""
    return hero.progress.has_feature("Critical Strike") and _is_specialized(hero, attack.weapon)


def streetfighting(hero: Hero, made: Strike) -> Dice | None:
    """The dice that a Streetfighter adds to one hit a round."""
    progress = hero.progress
    is_light = made.is_melee and bulk(progress, made.attack.weapon) < 0
    if not (is_light and "Streetfighting" in progress.feats):
        return None
    better = (dice for name, dice in _STREETFIGHTING.items() if progress.has_feature(name))
    return parse(next(better, "1d4"))


def _is_beyond_reach(hero: Hero, weapon: Weapon, distance: int | None) -> bool:
    arm = max(ADJACENT, hero.reach)
    return weapon.use == "melee" and (distance or 0) > arm * (2 if weapon.reach else 1)


def _is_living(hero: Hero, weapon: Weapon) -> bool:
    return weapon.unarmed and hero.progress.has_feature("Living Weapon")


def _is_specialized(hero: Hero, weapon: Weapon) -> bool:
    return weapon.plain_name in hero.progress.feature_picks("Weapon Specialization")


def _increments(attack: Attack, distance: int | None) -> int:
    """How many whole range increments lie between the attacker and the target."""
    weapon = attack.weapon
    farthest = weapon.farthest or attack.range * (10 if weapon.use == "ranged" else 5)
    if distance is None or not farthest:
        return 0
    if distance > farthest:
        raise CannotActError(f"{attack.name} reaches {farthest} feet at most.")
    return distance // attack.range if attack.range else 0


def _range_penalty(weapon: Weapon, increments: int) -> int:
    steady = weapon.steady_increments
    return -max(0, increments - steady) if steady else -2 * increments


def _power(hero: Hero, points: int) -> int:
    most = hero.progress.base["base_attack"]
    if points and "Power Attack" not in hero.progress.feats:
        raise CannotActError(f"{hero.name} does not have Power Attack.")
    if points > most:
        raise CannotActError(f"{hero.name} can trade {most} at most, the base attack bonus.")
    return points


def _change_of_kind(hero: Hero, weapon: Weapon, is_melee: bool) -> int:
    """The penalty for lethal damage from a nonlethal weapon, or the other way round."""
    progress = hero.progress
    if weapon.nonlethal:
        if not weapon.unarmed:
            raise CannotActError(f"{weapon.name} deals only nonlethal damage.")
        return _AWKWARD
    if progress.has_feature("Nonlethal Force"):
        return 0
    if not is_melee:
        raise CannotActError(f"{weapon.name} cannot deal nonlethal damage at range.")
    is_martial = weapon.unarmed and "Combat Martial Arts" in progress.feats
    stuns = progress.has_feature("Weapon Stun") and _is_specialized(hero, weapon)
    return 0 if weapon.subdues or is_martial or stuns else _AWKWARD


def _fired(hero: Hero, attack: Attack, name: str) -> tuple[Attack, int]:
    """The attack in one of FIRE_MODES, and the penalty on its roll."""
    mode, weapon = FIRE_MODES[name], attack.weapon
    if mode.rate not in weapon.rate or not (attack.damage and attack.damage.pools):
        kind = "a semiautomatic" if mode.rate == "S" else "an automatic"
        raise CannotActError(f"--fire {name} needs {kind} firearm, which {weapon.name} is not.")
    is_trained = mode.feat in hero.progress.feats
    if name == AUTOFIRE:
        sprayed = weapon._replace(reflex_dc=_AUTOFIRE_DC, on_failure="take the damage")
        return attack._replace(weapon=sprayed), 0 if is_trained else _AWKWARD
    if not is_trained:
        raise CannotActError(f"{hero.name} does not have {mode.feat}.")
    first, *others = attack.damage.pools
    number = first.number + mode.extra_dice
    pools = (first._replace(number=number, keep=number), *others)
    return attack._replace(damage=attack.damage._replace(pools=pools)), mode.penalty
