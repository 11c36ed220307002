"""The verb attack."""

import re
from dataclasses import dataclass
from typing import Any

from chargen.dice.notation import as_dice_text
from chargen.engine.flags import Flag, OtherCharacter
from chargen.engine.game import Action
from chargen.errors import CallError, ChargenError
from chargen.games.target20.core import (
    CIRCUMSTANCES,
    HIGHEST_SKILL,
    IMPROVISED_THREAT,
    ON_GUARD,
    WEAPON_THREAT,
)
from chargen.games.target20.hero import Hero
from chargen.games.target20.npc import Npc
from chargen.games.target20.play.actors import Actor, ActorTurn, able, has, require_talent, without
from chargen.games.target20.play.checks import (
    ADVANTAGE,
    DISADVANTAGE,
    GOOD,
    SKILL,
    own_bonuses,
    roll_d20,
)

STANCE = "Defensive Stance"

_EXPOSED = CIRCUMSTANCES[0]
_HALF_COVERED = 4
# Below this, 1d6 capped by the stat averages less than the 1d3 that is always allowed.
_STAT_WORTH_A_D6 = 3
_RANGED_ONLY = ("shots", "moved", "unaimed", "in_melee")
_CLOSE_ONLY = ("outnumbered", "unarmed", "power")


@dataclass(frozen=True, kw_only=True)
class Attack:
    """The verb's flags."""

    ranged: bool = False
    profile: int | None = None
    target: Actor | None = None
    skill: str | None = None
    good: bool = False
    shots: int = 0
    moved: bool = False
    unaimed: bool = False
    in_melee: bool = False
    outnumbered: bool = False
    improvised: bool = False
    unarmed: bool = False
    threat: str | None = None
    power: int = 0
    defensive: int = 0
    hardness: int | None = None
    advantage: bool = False
    disadvantage: bool = False


def attack(turn: ActorTurn, **flags: Any) -> None:
    actor, how = able(turn), Attack(**flags)
    for name in _CLOSE_ONLY if how.ranged else _RANGED_ONLY:
        if name in flags:
            cure = "leave out --ranged" if how.ranged else "add --ranged"
            kind = "close" if how.ranged else "ranged"
            raise CallError(f"--{name.replace('_', '-')} is for {kind} attacks; {cure}.")
    bonuses = _bonuses(actor, how)
    bonuses["Profile"] = _profile(turn, how)
    title = f"{actor.name} attacks {how.target.name if how.target else ''}".strip()
    outcome = roll_d20(turn, title, bonuses, how.advantage or how.outnumbered, how.disadvantage)
    if outcome.success:
        _roll_threat(turn, how)
    stance = [f"{STANCE} ({how.defensive})"] if how.defensive else []
    turn.set({"effects": without(actor, STANCE) + stance})
    if stance:
        turn.say(f"{actor.name}'s Profile is {how.defensive} lower until their next attack.")


def _bonuses(actor: Actor, how: Attack) -> dict[str, int]:
    uses_own_attack = isinstance(actor, Npc) and not (how.improvised or how.unarmed)
    good = how.good or (uses_own_attack and isinstance(actor, Npc) and actor.attack_skilled)
    bonuses = own_bonuses(actor, "DEX" if how.ranged else "STR", how.skill, good)
    if how.shots > 1:
        skill = bonuses.get("skill", 0)
        if isinstance(actor, Npc) and "large bonus" in bonuses:
            skill = actor.large_bonus - actor.small_bonus
        bonuses["extra shots"] = max(0, min(how.shots - 1, HIGHEST_SKILL - skill))
    for talent, traded in (("Power Attack", how.power), (STANCE, how.defensive)):
        if traded:
            require_talent(actor, talent)
            if traded > (left := sum(bonuses.values())):
                raise ChargenError(f"{talent} can trade at most {left} here, not {traded}.")
            bonuses[talent] = -traded
    return bonuses


def _profile(turn: ActorTurn, how: Attack) -> int:
    if how.moved or how.unaimed:
        turn.say("Without a steady aim, the target's Profile is 0.", profile=0)
        return 0
    if how.profile is not None:
        profile = how.profile
    elif how.ranged:
        profile = _EXPOSED
    else:
        profile = how.target.profile if isinstance(how.target, Npc) else ON_GUARD
    if how.in_melee:
        profile = min(profile, _HALF_COVERED)
    if how.ranged and profile and has(turn.model, "Sharp-shooter"):
        profile = min((step for step in CIRCUMSTANCES if step > profile), default=_EXPOSED)
        turn.say(f"Sharp-shooter makes the target's Profile {profile}.")
    for effect in how.target.effects if how.target else ():
        if stance := re.fullmatch(rf"{STANCE} \((\d\d?)\)", effect):
            profile = max(0, profile - int(stance[1]))
            turn.say(f"The target's {STANCE} makes their Profile {profile}.")
    turn.facts["profile"] = profile
    return profile


def _roll_threat(turn: ActorTurn, how: Attack) -> None:
    actor = turn.model
    dice, cap = _threat_dice(actor, how)
    roll = turn.dice.roll(dice)
    threat, steps = max(0, roll.total), [str(roll)]
    if cap and isinstance(actor, Hero) and threat > actor.current(cap):
        threat = actor.current(cap)
        steps.append(f"capped at {cap} {threat}")
    if how.power:
        threat += how.power
        steps.append(f"+{how.power} for Power Attack")
    if how.hardness is not None:
        threat = max(0, threat - how.hardness)
        steps.append(f"-{how.hardness} for hardness")
        if isinstance(actor, Hero) and has(actor, "Ignore Hardness") and not how.ranged:
            threat = max(threat, actor.current("STR"))
            steps.append(f"at least STR {actor.current('STR')} by Ignore Hardness")
    turn.say(f"Threat {threat}: {', '.join(steps)}.", threat=threat)
    if how.target:
        turn.say(f"To apply it: {turn.command('play', f'hurt {threat}', 'target')}")


def _threat_dice(actor: Actor, how: Attack) -> tuple[str, str | None]:
    """The dice, and the stat that caps them."""
    if how.threat:
        return how.threat, None
    if not (how.unarmed or how.improvised):
        return actor.threat if isinstance(actor, Npc) else WEAPON_THREAT, None
    talent, stat = (
        ("Combat Martial Arts", "STR") if how.unarmed else ("Combat Improvisation", "INT")
    )
    if isinstance(actor, Hero) and has(actor, talent) and actor.current(stat) >= _STAT_WORTH_A_D6:
        return WEAPON_THREAT, stat
    return IMPROVISED_THREAT, None


ATTACK = Action(
    "attack",
    "Attack, close or ranged, and on a hit roll the Threat.",
    attack,
    (
        Flag(
            "--ranged", "Shoot or throw, with DEX. Otherwise the attack is close, with STR.", bool
        ),
        Flag(
            "--profile", "The target's Profile. Default 4 close, 8 ranged.", range(9), metavar="N"
        ),
        Flag("--target", "The target, for its Profile. It is not changed.", OtherCharacter),
        SKILL,
        GOOD,
        Flag("--shots", "Each after the first adds 1 skill, up to 5.", range(1, 100), metavar="N"),
        Flag("--moved", "The target moved after you aimed: Profile 0.", bool),
        Flag("--unaimed", "You took no aim: Profile 0.", bool),
        Flag("--in-melee", "The target is in close combat: Profile 4 at most.", bool),
        Flag("--outnumbered", "The target is outnumbered and faces another: advantage.", bool),
        Flag("--improvised", "With a makeshift weapon: Threat 1d3.", bool),
        Flag("--unarmed", "With no weapon: Threat 1d3.", bool),
        Flag("--threat", "Roll these dice for the Threat.", as_dice_text, metavar="DICE"),
        Flag("--power", "Power Attack: bonus to trade for Threat.", range(1, 21), metavar="N"),
        Flag("--defensive", f"{STANCE}: bonus to trade for Profile.", range(1, 21), metavar="N"),
        Flag("--hardness", "The target is an object this hard.", range(100), metavar="N"),
        ADVANTAGE,
        DISADVANTAGE,
    ),
    "attack --ranged --profile 4 --skill --shots 2",
)
