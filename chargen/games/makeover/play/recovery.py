"""The verbs that move along the condition track, bring things back, or award XP."""

from chargen.engine.flags import Flag
from chargen.engine.game import Action
from chargen.engine.questions import Choice
from chargen.engine.turn import Turn
from chargen.errors import CallError, ChargenError
from chargen.games.makeover.core import ENCOUNTER, LAST_STEP, actions_left, steps_down
from chargen.games.makeover.house_shape import MOST_XP
from chargen.games.makeover.person import Person
from chargen.games.makeover.play.checks import living, one_of, spend_point
from chargen.text.english import counted, listed
from chargen.text.matching import match

_STEP = "step"


def hurt(turn: Turn[Person], damage: int | None = None, critical: bool = False) -> None:
    if damage is None and not critical:
        raise CallError("Give the damage, as in `hurt 7`, or --critical.")
    person = turn.model
    threshold = person.defenses["threshold"]
    steps = steps_down(damage or 0, threshold, critical)
    beats = "beats" if steps else "does not beat"
    cause = (
        "a critical hit" if critical else f"{damage} damage, which {beats} Threshold {threshold}"
    )
    turn.say(f"{person.name} takes {cause}.", steps=steps, condition=person.condition)
    if steps:
        _move(turn, steps)


def heal(turn: Turn[Person], steps: int = 1) -> None:
    living(turn)
    _move(turn, -steps)


def spend(turn: Turn[Person], what: str | None = None) -> None:
    person = living(turn)
    spells = {spell.name: spell for spell in person.spells}
    if what is None:
        wants = [_STEP] * bool(person.condition) + [name for name in spells if name in person.cast]
        if not wants:
            raise ChargenError(f"{person.name} is at full health, and has no spell to get back.")
        what = turn.choose(Choice("spend", "Spend the action point on", wants))
    if match(what, [_STEP]):
        if not person.condition:
            raise ChargenError(f"{person.name} is at full health already.")
        spend_point(turn)
        _move(turn, -1)
        return
    spell = spells[one_of(person, "spell", what, [*spells, _STEP])]
    if spell.name not in person.cast:
        raise ChargenError(f"{spell.name} is not used up, so there is nothing to get back.")
    spend_point(turn)
    turn.set({spell.cast_key: False})
    turn.say(f"{spell.name} can be cast again.", regained=[spell.name])


def rest(turn: Turn[Person], length: str) -> None:
    person = turn.model
    if person.status == "dead":
        turn.say(f"{person.name} is dead, and gains nothing.")
        return
    used = (spell for spell in person.spells if spell.name in person.cast)
    back = [spell for spell in used if length == "day" or spell.kind == ENCOUNTER]
    turn.set({"spent.action_points": 0, **{spell.cast_key: False for spell in back}})
    names = [spell.name for spell in back]
    points = [counted(person.spent_points, "action point")] * bool(person.spent_points)
    gains = f", and regains {listed(points + names)}" if points or names else ""
    deed = "rests for the day" if length == "day" else "ends the encounter"
    turn.say(
        f"{person.name} {deed}{gains}.", regained=names, action_points_left=person.action_points
    )
    if person.condition and (steps := person.book.figures["rest"][length]):
        _move(turn, -steps)


def award(turn: Turn[Person], points: int) -> None:
    before = turn.model
    if before.status == "dead":
        turn.say(f"{before.name} is dead, and gains no XP.")
        return
    turn.set({"xp": before.xp + points})
    person = turn.model
    can_buy = person.xp_left >= person.book.prices["feat"]
    advice = f": run {turn.command('level-up')}" if can_buy else ""
    line = f"{person.name}: {before.xp:,} + {points:,} = {person.xp:,} XP"
    turn.say(f"{line}, with {person.xp_left:,} to spend{advice}.", gained=points, xp=person.xp)


def _move(turn: Turn[Person], steps: int) -> None:
    """Move down the track, or up it for negative `steps`, as far as it goes."""
    person = turn.model
    step = min(LAST_STEP, max(0, person.condition + steps))
    turn.set({"condition": step})
    moved = counted(abs(step - person.condition), "step")
    verb = f"moves {moved} {'down' if steps > 0 else 'up'}, to"
    left = actions_left(step)
    actions = f"Actions left: {listed(left)}." if left else "No actions are left."
    place = f"step {step} of {LAST_STEP}. {actions}" if step else "full health."
    line = f"{person.name} {'stays at' if step == person.condition else verb} {place}"
    turn.say(line, condition=step, actions=list(left))


HURT = Action(
    "hurt",
    "Take damage: a step down if it beats Threshold, or two for a critical hit.",
    hurt,
    (
        Flag("DAMAGE", "The damage rolled.", range(1000)),
        Flag("--critical", "The hit was critical.", bool),
    ),
    "hurt 9",
)
HEAL = Action(
    "heal",
    "Move up the condition track, as by a healer’s spell.",
    heal,
    (Flag("STEPS", "How many steps. Default 1.", range(1, LAST_STEP + 1)),),
    "heal 2",
    party=True,
)
SPEND = Action(
    "spend",
    "Spend an action point on a step up the track, or to get a spell back.",
    spend,
    (Flag("WHAT", "step, or the name of a used spell."),),
    "spend step",
)
REST = Action(
    "rest",
    "End an encounter or a day: action points and spells return.",
    rest,
    (Flag("LENGTH", "What has ended.", choices=("encounter", "day"), required=True),),
    "rest encounter",
    party=True,
)
XP = Action(
    "xp",
    "Award experience. Everyone gets the whole award.",
    award,
    (Flag("POINTS", "A number of XP.", range(1, MOST_XP + 1), required=True),),
    "xp 300",
    party=True,
)
