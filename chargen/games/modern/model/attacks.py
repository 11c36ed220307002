"""Attack bonuses and damage, in general and with each weapon.

A creature's are printed, not worked out: creatures/model.py registers them where these dispatch.
"""

from functools import singledispatch
from typing import NamedTuple

from chargen.dice.notation import Dice, parse
from chargen.games.modern.book.entries import GRAPPLE, UNARMED
from chargen.games.modern.book.equipment import Weapon
from chargen.games.modern.model.hero import Hero, Parts
from chargen.games.modern.rules.weapons import BARE_HANDS, bulk, is_proficient, psi_blade

_UNTRAINED = -4


class Attack(NamedTuple):
    """`bonuses` are those of a full attack, the best first. `threat` is 0 without criticals.

    `energy` is further damage and its kind, `rider` tells what else a hit does, and `plus` is
    the magic bonus that it brings against damage reduction. A critical multiplies neither
    `energy` nor `extra`, which is further damage of the weapon's own kind.
    """

    weapon: Weapon
    bonuses: list[int]
    damage: Dice | None
    threat: int
    range: int
    is_trained: bool
    energy: tuple[Dice, str] | None = None
    rider: str = ""
    plus: int = 0
    extra: Dice | None = None

    @property
    def name(self) -> str:
        return self.weapon.name

    @property
    def bonus_text(self) -> str:
        return "-" if self.weapon.use == "placed" else series_text(self.bonuses)

    @property
    def damage_text(self) -> str:
        return (
            f"{self.damage}{' nonlethal' if self.weapon.nonlethal else ''}"
            if self.damage
            else "special"
        )

    @property
    def full_damage_text(self) -> str:
        """With the dice that a magic weapon adds."""
        more = (self.weapon.extra, self.weapon.energy)
        return " + ".join([self.damage_text, *filter(None, more)])

    @property
    def critical_text(self) -> str:
        if not self.threat:
            return "-"
        faces = "20" if self.threat == 20 else f"{self.threat}-20"
        return f"{faces}/×{self.weapon.multiplier}"


def series_text(bonuses: list[int]) -> str:
    return "/".join(f"{bonus:+}" for bonus in bonuses)


def series(hero: Hero, first: int) -> list[int]:
    """A further attack, 5 lower, at base attack +6, +11 and +16."""
    extra = min(3, max(0, hero.progress.base["base_attack"] - 1) // 5)
    return [first - 5 * step for step in range(extra + 1)]


def attack_parts(hero: Hero, melee: bool) -> Parts:
    ability = "STR" if melee else "DEX"
    other = hero.progress.bonus["melee_attack" if melee else "ranged_attack"]
    return {
        "base": hero.progress.base["base_attack"],
        ability: hero.modifier(ability),
        "other": other + hero.size.attack + _hindrance(hero),
    }


@singledispatch
def grapple_parts(hero: Hero) -> Parts:
    progress = hero.progress
    other = hero.size.grapple + progress.bonus["grapple"] + progress.pick_bonus["attack", GRAPPLE]
    return {
        "base": progress.base["base_attack"],
        "STR": _best_modifier(hero, GRAPPLE, "STR"),
        "other": other + hero.penalties.attack,
    }


def two_weapon_penalties(hero: Hero, light: bool, mixed: bool = False) -> tuple[int, int]:
    """On the main hand and the off hand; `light` says if the off-hand weapon is.

    A `mixed` pair, one melee and one ranged, needs the improved feat.
    """
    feat = "Improved Two-Weapon Fighting" if mixed else "Two-Weapon Fighting"
    main, off = (-4, -4) if feat in hero.progress.feats else (-6, -10)
    relief = 2 if light else 0
    return main + relief, off + relief


def off_hand_attacks(hero: Hero) -> int:
    steps = ("Improved Two-Weapon Fighting", "Advanced Two-Weapon Fighting")
    return 1 + sum(feat in hero.progress.feats for feat in steps)


@singledispatch
def attacks(hero: Hero) -> list[Attack]:
    """With any psi-blade, each weapon carried, and then with the body. A child has none."""
    if hero.is_child:
        return []
    weapons = (psi_blade(hero.progress), *carried_weapons(hero).values(), *_body_weapons(hero))
    return [attack_with(hero, weapon) for weapon in weapons if weapon]


def shots_left(hero: Hero, weapon: Weapon) -> int:
    return max(0, weapon.rounds - hero.state.used.shots.get(weapon.name, 0))


def carried_weapons(hero: Hero) -> dict[str, Weapon]:
    weapons = (hero.book.weapon_of(thing.item) for thing in hero.load.carried)
    return {weapon.name: weapon for weapon in weapons if weapon}


@singledispatch
def attack_with(hero: Hero, weapon: Weapon, thrown: bool = False, off_hand: bool = False) -> Attack:
    progress = hero.progress
    is_melee = weapon.use == "melee" and not thrown
    is_thrown = thrown or weapon.use == "thrown"
    # Feats in the unarmed strike also serve claws, brass knuckles and the like.
    focus = UNARMED if weapon.unarmed else weapon.plain_name
    if weapon.unarmed and weapon.plain_name in hero.book.weapons:
        weapon = _over_the_fist(hero, weapon)
    is_trained = is_proficient(progress, weapon)
    ability = "STR" if is_melee else "DEX"
    bonus = (
        sum(attack_parts(hero, is_melee).values())
        + _best_modifier(hero, focus, ability)
        - hero.modifier(ability)
        + progress.pick_bonus["attack", focus]
        + weapon.mastercraft
        + weapon.plus
        + (hero.race.thrown_attack if is_thrown or weapon.plain_name == "Sling" else 0)
        + (0 if is_trained else _UNTRAINED)
    )
    damage = parse(weapon.damage) if weapon.damage else None
    if damage:
        added = progress.pick_bonus["damage", focus] + (
            progress.bonus["melee_damage"] if is_melee else 0
        )
        added += weapon.plus + _strength_damage(hero, weapon, is_melee, off_hand)
        damage = damage._replace(modifier=damage.modifier + added)
    increment = weapon.range
    if "Far Shot" in progress.feats:
        increment = increment * 2 if is_thrown or weapon.use == "melee" else increment * 3 // 2
    threat = weapon.threat and weapon.threat - _wider_threat(hero, focus)
    attack = Attack(weapon, series(hero, bonus), damage, threat, increment, is_trained)
    return _with_magic(attack) if weapon.base else attack


def _with_magic(attack: Attack) -> Attack:
    weapon = attack.weapon
    dice, _, energy = weapon.energy.partition(" ")
    return attack._replace(
        plus=weapon.plus,
        rider=weapon.rider,
        energy=(parse(dice), energy) if energy else None,
        extra=parse(weapon.extra) if weapon.extra else None,
    )


def _hindrance(hero: Hero) -> int:
    return hero.load.penalty + hero.load.untrained_penalty + hero.penalties.attack


def _best_modifier(hero: Hero, weapon: str, usual: str) -> int:
    abilities = [usual]
    if weapon in hero.progress.picks_of("Weapon Finesse"):
        abilities.append("DEX")
    for held in hero.progress.features.values():
        if held.perk.effect == "intelligence_for_attack" and weapon in held.picks:
            abilities.append("INT")
    return max(map(hero.modifier, abilities))


def _strength_damage(hero: Hero, weapon: Weapon, is_melee: bool, off_hand: bool) -> int:
    strength = hero.modifier("STR") if weapon.strength else 0
    if strength > 0 and off_hand:
        return strength // 2
    takes_both_hands = is_melee and bulk(hero.progress, weapon) > 0
    return strength * 3 // 2 if strength > 0 and takes_both_hands else strength


def _wider_threat(hero: Hero, weapon: str) -> int:
    progress = hero.progress
    by_feat = (
        held.perk.choice_bonus.get("threat", 0)
        for held in progress.features.values()
        if not held.perk.choice and weapon in progress.picks_of(held.perk.weapon_feat)
    )
    return progress.pick_bonus["threat", weapon] + sum(by_feat)


def _body_weapons(hero: Hero) -> list[Weapon]:
    """The unarmed strike, lethal and nonlethal where those differ, and any claws or bite."""
    fist, lethal, nonlethal = _fist(hero)
    strikes = [fist._replace(damage=lethal)] if lethal else []
    if not lethal or parse(nonlethal).highest > parse(lethal).highest:
        name = "Brawling blow" if lethal else UNARMED
        strikes.append(fist._replace(name=name, damage=nonlethal, nonlethal=True))
    return strikes + [
        fist._replace(name=name, type=keys["type"], damage=_largest(keys["damage"], lethal))
        for name, keys in hero.race.natural_attacks.items()
    ]


def _fist(hero: Hero) -> tuple[Weapon, str, str]:
    """The unarmed strike under the best of each feat, with its lethal and nonlethal dice."""
    everything = [held.perk for held in hero.progress.everything()]
    feats = [perk.unarmed for perk in everything if perk.unarmed]
    fist = BARE_HANDS[UNARMED]._replace(
        unarmed=True,
        type="bludgeoning",
        mastercraft=max((keys.get("attack", 0) for keys in feats), default=0),
        threat=min((keys.get("threat", 20) for keys in feats), default=20),
        multiplier=max((keys.get("multiplier", 2) for keys in feats), default=2),
    )
    lethal = _largest(
        *(k.get("lethal", "") for k in feats), *(p.unarmed_damage for p in everything)
    )
    return fist, lethal, _largest(hero.size.unarmed, *(k.get("nonlethal", "") for k in feats))


def _over_the_fist(hero: Hero, weapon: Weapon) -> Weapon:
    """Brass knuckles or a gauntlet: the unarmed strike made lethal, plus their own damage."""
    fist, lethal, nonlethal = _fist(hero)
    if "d" in weapon.damage:
        return weapon
    damage = f"{_largest(lethal, nonlethal)}+{weapon.damage or 0}"
    own = ("name", "feat", "note", "base", "plus", "energy", "extra", "rider")
    craft = fist.mastercraft + weapon.mastercraft
    kept = {field: getattr(weapon, field) for field in own}
    return fist._replace(damage=damage, mastercraft=craft, **kept)


def _largest(*dice: str) -> str:
    return max(filter(None, dice), key=lambda text: parse(text).highest, default="")
