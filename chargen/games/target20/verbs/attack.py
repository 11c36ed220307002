"""The verb attack."""

from chargen.engine.actions import Verb
from chargen.errors import CannotActError
from chargen.games.target20.model import effects
from chargen.games.target20.model.effects import FRIGHTFUL, STANCE
from chargen.games.target20.model.hero import Hero
from chargen.games.target20.model.npc import Npc
from chargen.games.target20.rules.combat import (
    EXPOSED,
    HALF_COVERED,
    extra_shots_bonus,
    more_exposed,
)
from chargen.games.target20.rules.core import ON_GUARD, SURPRISED
from chargen.games.target20.rules.weapons import read_weapon
from chargen.games.target20.verbs.actors import (
    Actor,
    ActorTurn,
    able,
    has,
    join_scene,
    require_talent,
    without,
)
from chargen.games.target20.verbs.arming import Arms, AttackOptions, arms_of
from chargen.games.target20.verbs.checks import own_bonuses, roll_d20


def attack(turn: ActorTurn, options: AttackOptions) -> None:
    actor, target = able(turn), options.target
    arms = arms_of(actor, options)
    if target and target.status:
        turn.say(f"Warning: {target.name} is already {target.status}.", target_status=target.status)
    if isinstance(actor, Npc) and not (arms.is_ranged or arms.is_improvised):
        _point_to_ranged(turn, actor)
    bonuses = _bonuses(actor, arms, options) | {"Profile": _profile(turn, arms, options)}
    is_cowed = target is not None and not arms.is_ranged and frightens(target, actor)
    if target and is_cowed:
        turn.say(f"{target.name}'s {FRIGHTFUL} gives {actor.name} disadvantage.")
    title = [actor.name, "attacks", target.name if target else ""]
    title += [f"with {arms.weapon_name}"] if arms.weapon_name else []
    outcome = roll_d20(
        turn,
        " ".join(filter(None, title)),
        bonuses,
        options.advantage or options.outnumbered,
        options.disadvantage or is_cowed,
    )
    if outcome.success:
        _roll_threat(turn, arms, options)
        _remind_of_talents(turn, arms, options)
    stance = [effects.stance(options.defensive)] if options.defensive else []
    turn.set({"effects": without(actor, STANCE) + stance})
    join_scene(turn)
    if stance:
        turn.say(f"{actor.name}'s Profile is {options.defensive} lower until their next attack.")


def frightens(target: Actor, attacker: Actor) -> bool:
    """Whether the target's Frightful Presence gives a close attack disadvantage."""
    return FRIGHTFUL in target.effects and not target.status and attacker.level < target.level


def _point_to_ranged(turn: ActorTurn, npc: Npc) -> None:
    if read_weapon(npc.attack).is_ranged:
        turn.say(f"This attack is close. To shoot with {npc.name}'s {npc.attack}, add --ranged.")


def _bonuses(actor: Actor, arms: Arms, options: AttackOptions) -> dict[str, int]:
    is_practised = isinstance(actor, Npc) and actor.attack_skilled and not arms.is_improvised
    stat = "DEX" if arms.is_ranged else "STR"
    bonuses = own_bonuses(actor, stat, options.skill, options.good or is_practised)
    if options.shots > 1:
        skill = bonuses.get("skill", 0)
        if isinstance(actor, Npc) and "large bonus" in bonuses:
            skill = actor.large_bonus - actor.small_bonus
        bonuses["extra shots"] = extra_shots_bonus(options.shots, skill)
    for talent, traded in (("Power Attack", options.power), (STANCE, options.defensive)):
        if traded:
            require_talent(actor, talent)
            if traded > (left := sum(bonuses.values())):
                raise CannotActError(f"{talent} can trade at most {left} here, not {traded}.")
            bonuses[talent] = -traded
    return bonuses


def _profile(turn: ActorTurn, arms: Arms, options: AttackOptions) -> int:
    target = options.target
    if options.moved or options.unaimed:
        turn.say("Without a steady aim, the target's Profile is 0.", profile=0)
        return 0
    if options.profile is not None:
        profile = options.profile
    elif arms.is_ranged:
        profile = EXPOSED
    elif target is None:
        profile = ON_GUARD
    else:
        profile = SURPRISED if target.status else target.profile
    if options.in_melee:
        profile = min(profile, HALF_COVERED)
    if arms.is_ranged and profile and has(turn.model, "Sharp-shooter"):
        profile = more_exposed(profile)
        turn.say(f"Sharp-shooter makes the target's Profile {profile}.")
    if target and not target.status and (traded := effects.traded_for_stance(target.effects)):
        profile = max(0, profile - traded)
        turn.say(f"The target's {STANCE} makes their Profile {profile}.")
    turn.facts["profile"] = profile
    return profile


def _roll_threat(turn: ActorTurn, arms: Arms, options: AttackOptions) -> None:
    actor = turn.model
    roll = turn.dice.roll(arms.threat)
    threat, steps = max(0, roll.total), [str(roll)]
    if arms.cap and isinstance(actor, Hero) and threat > actor.current(arms.cap):
        threat = actor.current(arms.cap)
        steps.append(f"capped at {arms.cap} {threat}")
    if options.power:
        threat += options.power
        steps.append(f"+{options.power} for Power Attack")
    if options.hardness is not None:
        threat = max(0, threat - options.hardness)
        steps.append(f"-{options.hardness} for hardness")
        if isinstance(actor, Hero) and has(actor, "Ignore Hardness") and not arms.is_ranged:
            threat = max(threat, actor.current("STR"))
            steps.append(f"at least STR {actor.current('STR')} by Ignore Hardness")
    if options.nonlethal:
        steps.append("nonlethal")
    turn.say(f"Threat {threat}: {', '.join(steps)}.", threat=threat, nonlethal=options.nonlethal)
    if options.target and options.target.status != "dead":
        hurt = f"hurt {threat} --nonlethal" if options.nonlethal else f"hurt {threat}"
        turn.say(f"To apply it: {turn.command('play', hurt, 'target')}")


def _remind_of_talents(turn: ActorTurn, arms: Arms, options: AttackOptions) -> None:
    """Those that a hit opens, and that the player must choose to use."""
    if arms.is_ranged or options.hardness is not None:
        return
    if arms.is_unarmed and has(turn.model, "Improved Disarm"):
        turn.say("Improved Disarm: in place of the Threat, you may snatch what they hold.")
    if has(turn.model, "Cleave"):
        turn.say("Cleave: if this drops the foe, attack another within reach at once.")


ATTACK = Verb(
    "attack",
    "Attack, close or ranged, and on a hit roll the Threat.",
    AttackOptions,
    attack,
    example="attack pistol --profile 4 --skill --shots 2",
)
