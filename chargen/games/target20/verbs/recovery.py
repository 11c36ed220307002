"""The verbs that spend points and win them back: spend, end-scene and rest."""

from collections.abc import Iterable
from typing import Annotated

from chargen.engine.actions import Verb
from chargen.engine.flags import Flag, Options, OtherCharacter
from chargen.engine.questions import Choice
from chargen.errors import CallError, ChargenError
from chargen.games.target20.model.hero import Hero, adrenaline_rush
from chargen.games.target20.model.npc import Npc, fixed_nerve
from chargen.games.target20.rules.core import HIGHEST_STAT, STATS
from chargen.games.target20.verbs.actors import (
    STAT,
    Actor,
    ActorTurn,
    has,
    hero_of,
    pay,
    spent_nerve,
    without,
)
from chargen.games.target20.verbs.attack import STANCE
from chargen.kit.verbs import one_of
from chargen.text.english import listed

_NERVE_RESTORED = {"meal": 1, "night": 2, "safe": 2}
_RUSH = "Adrenaline Rush"
_RUSH_STATS = ("STR", "DEX", "CON")
_TENDED = "Tended by an Expert Healer"
_LAST_A_SCENE = (_RUSH, STANCE, "Blind-Fight", "Frightful Presence")


class SpendOptions(Options):
    stat: Annotated[str, STAT._replace(help="The stat to pay with.", required=True)]
    talent: Annotated[
        str | None,
        Flag("--talent", "The talent paid for, so that a lasting one is recorded.", metavar="NAME"),
    ] = None


def spend(turn: ActorTurn, options: SpendOptions) -> None:
    hero = hero_of(turn, "spend stat points")
    name = one_of(hero.name, "talent", options.talent, hero.talents) if options.talent else None
    if name and name in hero.book.talents:
        stats = _RUSH_STATS if name == _RUSH else (hero.book.talents[name].stat,)
        if options.stat not in stats:
            raise ChargenError(
                f"{name} is paid for with {listed(stats, 'or')}, not {options.stat}."
            )
    pay(turn, hero, options.stat)
    if name in _LAST_A_SCENE and name != STANCE:
        effect = adrenaline_rush(options.stat) if name == _RUSH else name
        turn.set({"effects": list(dict.fromkeys([*hero.effects, effect]))})
        news = f"{options.stat} counts as {HIGHEST_STAT}" if name == _RUSH else f"{name} lasts"
        turn.say(f"{news} until end-scene.")
    elif name:
        turn.say(f"{name}: {hero.talent_rule(name)}")
    elif options.stat in _RUSH_STATS and has(hero, _RUSH):
        turn.say(f'This was not for {_RUSH}, which needs --talent "{_RUSH}".')


class EndSceneOptions(Options):
    healer: Annotated[
        Actor | None,
        Flag("--healer", "A hero with Reassurance. A party finds its own.", OtherCharacter),
    ] = None


def end_scene(turn: ActorTurn, options: EndSceneOptions) -> None:
    ended = _end_scene_effects(turn)
    turn.say(f"{turn.model.name}: {listed(ended) or 'no effect'} ends.", ended=ended)
    comforters = _helpers(turn, options.healer, "Reassurance")
    if comforters and turn.model.status != "dead":
        comforter = max(comforters, key=lambda hero: hero.stats_left["WIS"])
        _restore_nerve(turn, comforter.stats_left["WIS"], f"{comforter.name}'s Reassurance")


class RestOptions(Options):
    kind: Annotated[
        str, Flag("KIND", "The kind of rest.", choices=tuple(_NERVE_RESTORED), required=True)
    ]
    recover: Annotated[
        str | None, Flag("--recover", "The stat that regains a point.", choices=tuple(STATS))
    ] = None
    healer: Annotated[
        Actor | None,
        Flag("--healer", "A hero with Expert Healer. A party finds its own.", OtherCharacter),
    ] = None


def rest(turn: ActorTurn, options: RestOptions) -> None:
    if turn.model.status == "dead":
        turn.say(f"{turn.model.name} is dead, and past resting.")
        return
    _end_scene_effects(turn)
    _restore_nerve(
        turn,
        _NERVE_RESTORED[options.kind],
        "A meal" if options.kind == "meal" else "A night's sleep",
    )
    if options.kind != "meal" and turn.model.status:
        turn.set({"status": None})
        turn.say(f"{turn.model.name} comes round.")
    if options.kind == "safe":
        turn.set({"effects": without(turn.model, _TENDED)})
        _roll_nerve(turn)
        _recover_point(turn, options.recover)
    elif options.kind == "night" and _helpers(turn, options.healer, "Expert Healer"):
        if _TENDED in turn.model.effects:
            turn.say("An Expert Healer helps only once before a safe night.")
        elif _recover_point(turn, options.recover):
            turn.set({"effects": [*turn.model.effects, _TENDED]})
    elif (options.recover or options.healer) and not turn.party:
        raise CallError(
            "A stat point returns only with `rest safe`, or `rest night --healer FILE`."
        )


def _end_scene_effects(turn: ActorTurn) -> list[str]:
    effects = turn.model.effects
    ended = [effect for effect in effects if effect.startswith(_LAST_A_SCENE)]
    turn.set({"effects": [effect for effect in effects if effect not in ended]})
    return ended


def _helpers(turn: ActorTurn, named: Actor | None, talent: str) -> list[Hero]:
    """Those who can use `talent` on this character: the one named, or the rest of the party."""
    if named and not has(named, talent):
        raise ChargenError(f"{named.name} does not have the talent {talent}.")
    others: Iterable[Actor] = [named] if named else turn.party
    return [h for h in others if isinstance(h, Hero) and has(h, talent) and not h.status]


def _restore_nerve(turn: ActorTurn, points: int, cause: str) -> None:
    actor = turn.model
    if actor.nerve is None:
        turn.say(f"{actor.name}'s Nerve is not rolled yet, so none is restored.")
        return
    turn.set({"spent.nerve": max(0, spent_nerve(actor) - points)})
    left = turn.model.nerve_left
    turn.say(
        f"{cause}: {actor.name}'s Nerve {actor.nerve_left} -> {left} of {actor.nerve}.",
        nerve_left=left,
    )


def _roll_nerve(turn: ActorTurn) -> None:
    actor = turn.model
    if isinstance(actor, Npc) and actor.nerve_is_fixed:
        nerve = fixed_nerve(actor.level, actor.creature)
        turn.set({"spent.nerve": 0})
        turn.say(f"Nerve is back at {nerve}.", nerve_left=nerve)
        return
    roll = turn.dice.roll(actor.nerve_dice)
    nerve = max(roll.total, actor.nerve_left or 0)
    turn.set({"nerve": nerve, "spent.nerve": 0})
    turn.say(f"The morning's roll: {roll}. Nerve is {nerve}, the higher.", nerve_left=nerve)


def _recover_point(turn: ActorTurn, stat: str | None) -> bool:
    """Whether there was a point to win back."""
    actor = turn.model
    if isinstance(actor, Npc):
        if actor.injury:
            turn.set({"spent.injury": actor.injury - 1})
            turn.say(f"The small bonus is back at +{actor.small_bonus_left + 1}.")
        return bool(actor.injury)
    lowered = [name for name in STATS if actor.spent[name]]
    if stat and stat not in lowered and not turn.party:
        cure = f"choose {listed(lowered, 'or')}" if lowered else "leave out --recover"
        raise ChargenError(f"{actor.name} has lost no {stat}; {cure}.")
    if not lowered:
        return False
    if stat is None or stat not in lowered:
        default = max(lowered, key=actor.spent.__getitem__)
        prompt = f"Which stat does {actor.name} recover?"
        stat = turn.choose(Choice("recover", prompt, lowered, default=default))
    turn.set({f"spent.{stat}": actor.spent[stat] - 1})
    turn.say(f"{stat} is back at {actor.stats_left[stat] + 1}.", recovered=stat)
    return True


SPEND = Verb(
    "spend",
    "Spend a stat point, as many talents ask.",
    SpendOptions,
    spend,
    example='spend DEX --talent "Adrenaline Rush"',
)
END_SCENE = Verb(
    "end-scene",
    "End an action sequence, and the effects that last for one.",
    EndSceneOptions,
    end_scene,
    party=True,
)
REST = Verb(
    "rest",
    "Recover with a meal, a night anywhere, or a night in a safe place.",
    RestOptions,
    rest,
    example="rest safe --recover DEX",
    party=True,
)
