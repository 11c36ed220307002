"""The verb attack."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from chargen.engine.actions import Verb
from chargen.engine.flags import Flag, Options, OtherCharacter
from chargen.errors import CannotActError
from chargen.games.modern.model import attacks as arms
from chargen.games.modern.model.attacks import Attack
from chargen.games.modern.model.hero import Hero, Parts
from chargen.games.modern.rules import wounds
from chargen.games.modern.rules.weapons import bulk
from chargen.games.modern.verbs.checks import (
    ActionPointFlag,
    HeroTurn,
    ModifierFlag,
    able,
    extras,
    roll_d20,
)
from chargen.kit.verbs import UnsuitedError
from chargen.text.english import quoted
from chargen.text.matching import fold, hint, match

CALLED = (*wounds.BODY_CHART, "arm", "hand", "leg")
_POINT_BLANK = 30
_HIT = ("Miss", "Hit")


class AttackOptions(Options):
    weapon: Annotated[
        Sequence[str], Flag("WEAPON", "One that is carried; by default the first.", many=True)
    ] = ()
    defense: Annotated[
        int | None, Flag("--defense", "The target's Defense.", range(-20, 200), metavar="N")
    ] = None
    target: Annotated[
        Hero | None, Flag("--target", "Take the Defense from a saved character.", OtherCharacter)
    ] = None
    called: Annotated[
        str | None,
        Flag("--called", "Local Damage: aim at a location, at its penalty.", choices=CALLED),
    ] = None
    full: Annotated[
        bool, Flag("--full", "A full attack: every attack that the bonus allows.", bool)
    ] = False
    off_hand: Annotated[
        str | None,
        Flag("--off-hand", "A full attack with this second weapon too.", metavar="WEAPON"),
    ] = None
    distance: Annotated[
        int | None,
        Flag(
            "--distance", "Feet to the target, for range penalties.", range(100_000), metavar="FEET"
        ),
    ] = None
    modifier: ModifierFlag = 0
    action_point: ActionPointFlag = False


def attack(turn: HeroTurn, options: AttackOptions) -> None:
    called, defense = options.called, options.defense
    hero = able(turn.model)
    if defense is None and options.target:
        defense = options.target.defense
    is_local = bool(
        called or hero.state.local_damage or (options.target and options.target.state.local_damage)
    )
    aim = {"called shot": wounds.CALLED_SHOTS[wounds.part_of(called)] if called else 0}
    if called and called not in wounds.BODY_CHART:
        called = f"right {called}"
    swings = _swings(
        hero, " ".join(options.weapon), options.off_hand, options.full, options.distance
    )
    exchange = _Exchange(turn, defense, called, is_local)
    results = []
    for place, (used, parts) in enumerate(swings):
        shot = _range_parts(hero, used, options.distance)
        spent = extras(turn, options.modifier, options.action_point and place == 0)
        results.append(exchange.swing(used, parts | aim | shot | spent))
    turn.facts["attacks"] = results


def _swings(
    hero: Hero, name: str, off_hand: str | None, full: bool, distance: int | None
) -> list[tuple[Attack, Parts]]:
    main = _find(hero, name, distance)
    if off_hand is None:
        return [(main, {"attack": bonus}) for bonus in main.bonuses[: None if full else 1]]
    second = _find(hero, off_hand, distance, is_off_hand=True)
    is_light = bulk(hero.progress, second.weapon) < 0 or bool(second.weapon.off_damage)
    first_penalty, second_penalty = arms.two_weapon_penalties(hero, is_light)
    return [
        *((main, {"attack": bonus, "two weapons": first_penalty}) for bonus in main.bonuses),
        *(
            (second, {"attack": second.bonuses[0] - 5 * step, "off hand": second_penalty})
            for step in range(arms.off_hand_attacks(hero))
        ),
    ]


def _find(hero: Hero, text: str, distance: int | None, is_off_hand: bool = False) -> Attack:
    """By name or the start of one; by default the first. A melee weapon is thrown if it must be."""
    ready = {one.name: one for one in arms.attacks(hero)}
    begun = next((name for name in ready if fold(name).startswith(fold(text))), None)
    name = match(text, ready) or begun
    if name is None:
        raise UnsuitedError(f"{hero.name} does not carry {quoted(text)}{hint(text, ready)}")
    weapon = hero.book.weapons.get(name, ready[name].weapon)
    is_far = weapon.use == "melee" and (distance or 0) > (10 if weapon.reach else 5)
    if is_far and not weapon.range:
        raise CannotActError(f"{name} cannot reach {distance} feet.")
    return arms.attack_with(hero, weapon, is_far, is_off_hand)


def _range_parts(hero: Hero, used: Attack, distance: int | None) -> Parts:
    if distance is None or not used.range or (used.weapon.use == "melee" and distance <= 5):
        return {}
    farthest = used.range * (10 if used.weapon.use == "ranged" else 5)
    if distance > farthest:
        raise CannotActError(f"{used.name} reaches {farthest} feet at most.")
    is_close = distance <= _POINT_BLANK and "Point Blank Shot" in hero.progress.feats
    return {"range": -2 * (distance // used.range), "point blank": int(is_close)}


@dataclass
class _Exchange:
    turn: HeroTurn
    defense: int | None
    called: str | None
    is_local: bool

    def swing(self, used: Attack, parts: Parts) -> dict[str, object]:
        """Without a Defense to beat, shows what a hit would do."""
        turn = self.turn
        title = f"{turn.model.name}, {used.name}"
        roll = roll_d20(turn, title, parts, self.defense, naturals=True, verdicts=_HIT)
        result: dict[str, object] = {"weapon": used.name, "total": roll.total, "hit": roll.success}
        critical = 1
        if roll.success is not False and used.threat and roll.die >= used.threat:
            verdicts = ("Not critical", "Critical")
            again = roll_d20(
                turn, "  Threat", parts, self.defense, naturals=True, verdicts=verdicts
            )
            critical = used.weapon.multiplier if again.success else 1
            if again.success is None:
                turn.say(f"  If that hits too, the damage is ×{used.weapon.multiplier}.")
        if roll.success is not False:
            result |= self._damage(used, critical, parts.get("point blank", 0))
        turn.facts.update(die=roll.die, total=roll.total, success=roll.success)
        return result

    def _damage(self, used: Attack, critical: int, added: int) -> dict[str, object]:
        turn = self.turn
        if used.damage is None:
            turn.say(f"  {used.weapon.note}")
            return {}
        dice = used.damage._replace(modifier=used.damage.modifier + added)
        is_located = self.is_local and not used.weapon.nonlethal
        rolls = [turn.dice.roll(dice) for _ in range(1 if is_located else critical)]
        damage = max(1, sum(roll.total for roll in rolls))
        shown = " and ".join(map(str, rolls))
        if not is_located:
            is_nonlethal = used.weapon.nonlethal
            turn.say(
                f"  {shown}: {damage}{' nonlethal' if is_nonlethal else ''} damage.", damage=damage
            )
            self._suggest(f"hurt {damage}{' --nonlethal' if is_nonlethal else ''}")
            return {"damage": damage}
        place, _ = wounds.roll_location(turn.dice.die, self.called)
        dealt = damage * wounds.multiplier(place, critical)
        turn.say(f"  {shown}, to the {place}: {dealt} damage.", damage=dealt, location=place)
        times = f" --critical {critical}" if critical > 1 else ""
        self._suggest(f"hit {damage} --at {place.replace(' ', '-')}{times}")
        return {"damage": dealt, "location": place}

    def _suggest(self, verb: str) -> None:
        self.turn.say(f"  To apply it: {self.turn.command('play', verb, 'target')}")


ATTACK = Verb(
    "attack",
    "Roll an attack, any critical hit, and the damage. The target's file is not changed.",
    AttackOptions,
    attack,
    example="attack --defense 15",
)
