"""The talents that a player may use on another's turn. Each is mentioned in a line, never asked."""

from collections.abc import Iterable

from chargen.games.target20.model.hero import Hero
from chargen.games.target20.verbs import sequence
from chargen.games.target20.verbs.actors import ActorTurn, has

REFLEXES = "Combat Reflexes"
DODGE = "Uncanny Dodge"
HARMS_WAY = "Harm's Way"


def mention_reflexes(turn: ActorTurn, opening: str) -> None:
    for hero in _able_to(sequence.nearby(turn, foes=True), REFLEXES, "DEX"):
        turn.say(
            f"{REFLEXES}: as {turn.model.name} {opening}, {hero.model.name} may spend 1 DEX to "
            "strike first (attack with --reflexes)."
        )


def mention_dodge(victim: ActorTurn) -> None:
    for hero in _able_to([victim], DODGE, "DEX"):
        victim.say(
            f"{DODGE}: {hero.model.name} may spend 1 DEX to deny that advantage (attack with "
            "--dodged)."
        )


def mention_harms_way(victim: ActorTurn) -> None:
    for hero in _able_to(sequence.nearby(victim, foes=False), HARMS_WAY, "WIS"):
        victim.say(
            f"{HARMS_WAY}: {hero.model.name} may spend 1 WIS to take this in "
            f"{victim.model.name}'s place."
        )


def _able_to(turns: Iterable[ActorTurn], talent: str, stat: str) -> list[ActorTurn]:
    return [
        turn
        for turn in turns
        if isinstance(hero := turn.model, Hero) and has(hero, talent)
        if hero.stats_left[stat] and not hero.status
    ]
