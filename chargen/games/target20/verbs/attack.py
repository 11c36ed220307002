"""The verb attack."""

import re
from typing import Annotated

from chargen.dice.notation import as_dice_text
from chargen.engine.actions import Verb
from chargen.engine.flags import Flag, Options, OtherCharacter
from chargen.errors import CallError, CannotActError
from chargen.games.target20.model.hero import Hero
from chargen.games.target20.model.npc import Npc
from chargen.games.target20.rules.core import (
    CIRCUMSTANCES,
    HIGHEST_SKILL,
    IMPROVISED_THREAT,
    ON_GUARD,
    WEAPON_THREAT,
)
from chargen.games.target20.verbs.actors import Actor, ActorTurn, able, has, require_talent, without
from chargen.games.target20.verbs.checks import (
    GOOD,
    AdvantageFlag,
    DisadvantageFlag,
    SkillFlag,
    own_bonuses,
    roll_d20,
)

STANCE = "Defensive Stance"

_EXPOSED = CIRCUMSTANCES[0]
_HALF_COVERED = 4
# Below this, 1d6 capped by the stat averages less than the 1d3 that is always allowed.
_STAT_WORTH_A_D6 = 3
_RANGED_ONLY = ("--shots", "--moved", "--unaimed", "--in-melee")
_CLOSE_ONLY = ("--outnumbered", "--unarmed", "--power")


class AttackOptions(Options):
    ranged: Annotated[
        bool,
        Flag(
            "--ranged", "Shoot or throw, with DEX. Otherwise the attack is close, with STR.", bool
        ),
    ] = False
    profile: Annotated[
        int | None,
        Flag(
            "--profile", "The target's Profile. Default 4 close, 8 ranged.", range(9), metavar="N"
        ),
    ] = None
    target: Annotated[
        Actor | None,
        Flag("--target", "The target, for its Profile. It is not changed.", OtherCharacter),
    ] = None
    skill: SkillFlag = None
    good: Annotated[bool, GOOD] = False
    shots: Annotated[
        int,
        Flag("--shots", "Each after the first adds 1 skill, up to 5.", range(1, 100), metavar="N"),
    ] = 0
    moved: Annotated[
        bool, Flag("--moved", "The target moved after you aimed: Profile 0.", bool)
    ] = False
    unaimed: Annotated[bool, Flag("--unaimed", "You took no aim: Profile 0.", bool)] = False
    in_melee: Annotated[
        bool, Flag("--in-melee", "The target is in close combat: Profile 4 at most.", bool)
    ] = False
    outnumbered: Annotated[
        bool, Flag("--outnumbered", "The target is outnumbered and faces another: advantage.", bool)
    ] = False
    improvised: Annotated[
        bool, Flag("--improvised", "With a makeshift weapon: Threat 1d3.", bool)
    ] = False
    unarmed: Annotated[bool, Flag("--unarmed", "With no weapon: Threat 1d3.", bool)] = False
    threat: Annotated[
        str | None,
        Flag("--threat", "Roll these dice for the Threat.", as_dice_text, metavar="DICE"),
    ] = None
    power: Annotated[
        int, Flag("--power", "Power Attack: bonus to trade for Threat.", range(1, 21), metavar="N")
    ] = 0
    defensive: Annotated[
        int,
        Flag("--defensive", f"{STANCE}: bonus to trade for Profile.", range(1, 21), metavar="N"),
    ] = 0
    hardness: Annotated[
        int | None,
        Flag("--hardness", "The target is an object this hard.", range(100), metavar="N"),
    ] = None
    advantage: AdvantageFlag = False
    disadvantage: DisadvantageFlag = False


def attack(turn: ActorTurn, options: AttackOptions) -> None:
    actor = able(turn)
    for flag in options.given():
        if flag.name in (_CLOSE_ONLY if options.ranged else _RANGED_ONLY):
            cure = "leave out --ranged" if options.ranged else "add --ranged"
            kind = "close" if options.ranged else "ranged"
            raise CallError(f"{flag.name} is for {kind} attacks; {cure}.")
    bonuses = _bonuses(actor, options)
    bonuses["Profile"] = _profile(turn, options)
    title = f"{actor.name} attacks {options.target.name if options.target else ''}".strip()
    outcome = roll_d20(
        turn, title, bonuses, options.advantage or options.outnumbered, options.disadvantage
    )
    if outcome.success:
        _roll_threat(turn, options)
    stance = [f"{STANCE} ({options.defensive})"] if options.defensive else []
    turn.set({"effects": without(actor, STANCE) + stance})
    if stance:
        turn.say(f"{actor.name}'s Profile is {options.defensive} lower until their next attack.")


def _bonuses(actor: Actor, options: AttackOptions) -> dict[str, int]:
    uses_own_attack = isinstance(actor, Npc) and not (options.improvised or options.unarmed)
    good = options.good or (uses_own_attack and isinstance(actor, Npc) and actor.attack_skilled)
    bonuses = own_bonuses(actor, "DEX" if options.ranged else "STR", options.skill, good)
    if options.shots > 1:
        skill = bonuses.get("skill", 0)
        if isinstance(actor, Npc) and "large bonus" in bonuses:
            skill = actor.large_bonus - actor.small_bonus
        bonuses["extra shots"] = max(0, min(options.shots - 1, HIGHEST_SKILL - skill))
    for talent, traded in (("Power Attack", options.power), (STANCE, options.defensive)):
        if traded:
            require_talent(actor, talent)
            if traded > (left := sum(bonuses.values())):
                raise CannotActError(f"{talent} can trade at most {left} here, not {traded}.")
            bonuses[talent] = -traded
    return bonuses


def _profile(turn: ActorTurn, options: AttackOptions) -> int:
    if options.moved or options.unaimed:
        turn.say("Without a steady aim, the target's Profile is 0.", profile=0)
        return 0
    if options.profile is not None:
        profile = options.profile
    elif options.ranged:
        profile = _EXPOSED
    else:
        profile = options.target.profile if isinstance(options.target, Npc) else ON_GUARD
    if options.in_melee:
        profile = min(profile, _HALF_COVERED)
    if options.ranged and profile and has(turn.model, "Sharp-shooter"):
        profile = min((step for step in CIRCUMSTANCES if step > profile), default=_EXPOSED)
        turn.say(f"Sharp-shooter makes the target's Profile {profile}.")
    for effect in options.target.effects if options.target else ():
        if stance := re.fullmatch(rf"{STANCE} \((\d\d?)\)", effect):
            profile = max(0, profile - int(stance[1]))
            turn.say(f"The target's {STANCE} makes their Profile {profile}.")
    turn.facts["profile"] = profile
    return profile


def _roll_threat(turn: ActorTurn, options: AttackOptions) -> None:
    actor = turn.model
    dice, cap = _threat_dice(actor, options)
    roll = turn.dice.roll(dice)
    threat, steps = max(0, roll.total), [str(roll)]
    if cap and isinstance(actor, Hero) and threat > actor.current(cap):
        threat = actor.current(cap)
        steps.append(f"capped at {cap} {threat}")
    if options.power:
        threat += options.power
        steps.append(f"+{options.power} for Power Attack")
    if options.hardness is not None:
        threat = max(0, threat - options.hardness)
        steps.append(f"-{options.hardness} for hardness")
        if isinstance(actor, Hero) and has(actor, "Ignore Hardness") and not options.ranged:
            threat = max(threat, actor.current("STR"))
            steps.append(f"at least STR {actor.current('STR')} by Ignore Hardness")
    turn.say(f"Threat {threat}: {', '.join(steps)}.", threat=threat)
    if options.target:
        turn.say(f"To apply it: {turn.command('play', f'hurt {threat}', 'target')}")


def _threat_dice(actor: Actor, options: AttackOptions) -> tuple[str, str | None]:
    """The dice, and the stat that caps them."""
    if options.threat:
        return options.threat, None
    if not (options.unarmed or options.improvised):
        return actor.threat if isinstance(actor, Npc) else WEAPON_THREAT, None
    talent, stat = (
        ("Combat Martial Arts", "STR") if options.unarmed else ("Combat Improvisation", "INT")
    )
    if isinstance(actor, Hero) and has(actor, talent) and actor.current(stat) >= _STAT_WORTH_A_D6:
        return WEAPON_THREAT, stat
    return IMPROVISED_THREAT, None


ATTACK = Verb(
    "attack",
    "Attack, close or ranged, and on a hit roll the Threat.",
    AttackOptions,
    attack,
    example="attack --ranged --profile 4 --skill --shots 2",
)
