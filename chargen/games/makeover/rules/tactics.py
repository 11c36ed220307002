"""What the eight tactics do to an attack. `figures` is the book's table of that name."""

from collections.abc import Mapping

from chargen.games.makeover.rules.core import ENGAGED, actions_left

OFFENSIVE = ("offensive", "flank", "aim")
OPPORTUNISTIC = ("opportunistic", "flank")
SNEAKY = (*OPPORTUNISTIC, "aim")


def counts_as(tactic: str, distance: str) -> str:
    """How a tactic stands against an attacker at a distance."""
    if tactic == "prone":
        return "reckless" if distance == ENGAGED else "cover"
    return tactic


def attack_bonus(figures: Mapping[str, int], tactic: str) -> int:
    return figures["small_bonus"] if tactic in OFFENSIVE else 0


def defense_bonus(figures: Mapping[str, int], tactic: str, attackers: str, distance: str) -> int:
    """What a target gains from `tactic` against the `attackers` one. A flank guards up close."""
    return {
        "defensive": figures["small_bonus"],
        "flank": figures["small_bonus"] if distance == ENGAGED else 0,
        "cover": 0 if attackers == "aim" else figures["cover_bonus"],
        "reckless": -figures["reckless_penalty"],
    }.get(counts_as(tactic, distance), 0)


def damage_boosts(figures: Mapping[str, int], tactic: str, is_sneak: bool) -> dict[str, int]:
    boost = figures["damage_boost"]
    return {"reckless": boost if tactic == "reckless" else 0, "sneak": boost if is_sneak else 0}


def provokes(tactic: str, distance: str) -> bool:
    """Whether it allows an attack of opportunity."""
    return counts_as(tactic, distance) in ("reckless", "aim")


def can_afford(tactic: str, step: int, other_actions: int) -> bool:
    """Whether a tactic and some other actions fit one turn. Anyone can lie prone.

    A greater action trades down for a tactic, so only the count matters.
    """
    needed = other_actions + (tactic not in ("", "prone"))
    return len(actions_left(step)) >= needed
