"""How open a target is to an attack: its Profile, and who has advantage."""

from typing import NamedTuple

from chargen.games.target20.model import effects
from chargen.games.target20.model.effects import STANCE
from chargen.games.target20.model.hero import Hero
from chargen.games.target20.rules.combat import EXPOSED, HALF_COVERED, more_exposed
from chargen.games.target20.rules.core import ON_GUARD, SURPRISED
from chargen.games.target20.verbs import sequence
from chargen.games.target20.verbs.actors import ActorTurn, has
from chargen.games.target20.verbs.arming import Arms, AttackOptions
from chargen.games.target20.verbs.sequence import AIM_SPOILED, AIMS_AT, COVER, FACES, zone_of


class Profile(NamedTuple):
    """`reason` is what the fight has worked out, to be shown in the sum."""

    value: int
    reason: str = ""

    @property
    def label(self) -> str:
        return f"Profile ({self.reason})" if self.reason else "Profile"


def profile_of(turn: ActorTurn, arms: Arms, options: AttackOptions) -> Profile:
    target = options.target
    if options.moved or options.unaimed:
        turn.say("Without a steady aim, the target's Profile is 0.", profile=0)
        return Profile(0)
    if options.profile is not None:
        value, reason = options.profile, ""
    elif target is None:
        value, reason = EXPOSED if arms.is_ranged else ON_GUARD, ""
    else:
        value, reason = _at_range(turn, turn.other()) if arms.is_ranged else _up_close(turn.other())
    if options.in_melee:
        value = min(value, HALF_COVERED)
    if arms.is_ranged and value and has(turn.model, "Sharp-shooter"):
        value = more_exposed(value)
        turn.say(f"Sharp-shooter makes the target's Profile {value}.")
    if target and not target.status and (traded := effects.traded_for_stance(target.effects)):
        value = max(0, value - traded)
        turn.say(f"The target's {STANCE} makes their Profile {value}.")
    turn.facts["profile"] = value
    return Profile(value, reason)


def _at_range(turn: ActorTurn, victim: ActorTurn) -> Profile:
    cover = sequence.number_marked(victim, COVER)
    profiles = [Profile(EXPOSED), *([] if cover is None else [Profile(cover, "cover")])]
    if zone_of(turn) and zone_of(victim):
        if turn.marked(AIMS_AT) != victim.character.id:
            return Profile(0, "too close to aim" if zone_of(turn) == zone_of(victim) else "no aim")
        if turn.marked(AIM_SPOILED):
            return Profile(0, "moved since the aim")
        if sequence.is_able(victim) and sequence.is_in_melee(victim):
            profiles.append(Profile(HALF_COVERED, "in a melee"))
    return min(profiles)


def _up_close(victim: ActorTurn) -> Profile:
    target = victim.model
    if target.status:
        return Profile(SURPRISED)
    if victim.fighter and victim.fighter.is_surprised:
        # An NPC's card does not say what guards it, but only armor and shield together give 1.
        armored = ON_GUARD if target.profile <= 1 else SURPRISED
        return Profile(target.guard.surprised if isinstance(target, Hero) else armored, "surprised")
    return Profile(target.profile)


def engage(turn: ActorTurn, victim: ActorTurn) -> str:
    """A close attack begins. If the victim is outnumbered, gives the name of whom they face.

    They face the last whom they attacked or chose; or else the first who attacked them.
    """
    if victim.fighter is None or not sequence.is_able(victim):
        return ""
    rivals = {other.character.id: other for other in (*sequence.menacing(victim), turn)}
    turn.mark(FACES, victim.character.id)
    if victim.marked(FACES) not in rivals and (len(rivals) > 1 or not sequence.faced(victim)):
        victim.mark(FACES, next(iter(rivals)))
    chosen = rivals.get(victim.marked(FACES), turn)
    return chosen.model.name if zone_of(turn) and chosen is not turn else ""
