"""The verbs for dealing with people: react, captivate and trick."""

from collections.abc import Callable
from functools import partial

from chargen.engine.flags import Flag, OtherCharacter
from chargen.engine.game import Action
from chargen.errors import CallError
from chargen.games.target20.core import (
    LEVELS,
    USUAL_CIRCUMSTANCE,
    captivate_target,
    reaction,
    trick_target,
)
from chargen.games.target20.npc import Npc
from chargen.games.target20.play.actors import Actor, ActorTurn, hero_of, require_talent
from chargen.games.target20.play.checks import (
    ADVANTAGE,
    CIRCUMSTANCE,
    DISADVANTAGE,
    SKILL,
    own_bonuses,
    roll_d20,
)


def react(
    turn: ActorTurn,
    target: Actor,
    skill: str | None = None,
    circumstance: int = USUAL_CIRCUMSTANCE,
    advantage: bool = False,
    disadvantage: bool = False,
) -> None:
    hero = hero_of(turn, "roll for a reaction: play the hero's file, with this as the --target")
    if not isinstance(target, Npc):
        raise CallError(f"{target.name} is a hero. The --target of react is an NPC.")
    bonuses = own_bonuses(hero, "CHA", skill, good=False) | {"circumstance": circumstance}
    roll = roll_d20(turn, f"{hero.name} meets {target.name}", bonuses, advantage, disadvantage)
    uses_total = hero.book.reaction_uses_total
    result = reaction(roll.die, roll.total, target.hostility, target.suspicion, uses_total)
    compared = f"The total is {roll.total}" if uses_total else f"The die shows {roll.die}"
    turn.say(
        f"{compared}, against Hostility {target.hostility} and Suspicion {target.suspicion}: "
        f"{target.name} is {result}.",
        reaction=result,
    )


def _sway(
    talent: str,
    needed: Callable[[int], int],
    turn: ActorTurn,
    target: Actor | None = None,
    level: int | None = None,
) -> None:
    hero = hero_of(turn, f"use {talent}")
    require_talent(hero, talent)
    level = target.level if target else level
    if level is None:
        raise CallError("Give the other person as --target FILE, or their --level.")
    bonuses = {"CHA": hero.current("CHA"), "level": hero.level}
    roll_d20(turn, f"{hero.name} uses {talent}", bonuses, target=needed(level))


_OTHER = (
    Flag("--target", "The other person.", OtherCharacter),
    Flag("--level", "Their level, if they have no file.", LEVELS, metavar="N"),
)
REACT = Action(
    "react",
    "Roll how an NPC takes to this hero.",
    react,
    (
        Flag("--target", "The NPC.", OtherCharacter, required=True),
        SKILL,
        CIRCUMSTANCE._replace(help="From 8, most innocent, to 0, most suspicious. Default 4."),
        ADVANTAGE,
        DISADVANTAGE,
    ),
    "react --target npcs.pdf --target-who 3",
)
CAPTIVATE = Action(
    "captivate",
    "Use the talent Captivate.",
    partial(_sway, "Captivate", captivate_target),
    _OTHER,
    "captivate --level 2",
)
TRICK = Action(
    "trick",
    "Use the talent Trick.",
    partial(_sway, "Trick", trick_target),
    _OTHER,
    "trick --level 2",
)
