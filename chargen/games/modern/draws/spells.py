"""Spells that a player would choose."""

from collections.abc import Collection, Mapping, Sequence

from chargen.dice.dealer import Dealer
from chargen.games.modern.book.tables import table
from chargen.games.modern.draws.aims import Aims

_ATTACKING_SCHOOLS = ("Evocation", "Enchantment")
_FEWEST, _VARIETY = 3, 0.75  # different spells of a level: at least, and for each slot


def liking(aims: Aims, spell: str, dealer: Dealer) -> float:
    """About 1.5 for the idea's own, 1 for a staple, 0.5 for the rest; under 0 if it is unfit."""
    lists = table("outfits")["spells"]
    if not aims.era.has(spell) or (spell in lists["dark"] and not aims.is_evil):
        return dealer.random() - 9
    return dealer.random() + (1 if spell in aims.role.spells else 0.5 * (spell in lists["staples"]))


def new_spell(
    aims: Aims, levels: Mapping[str, int], learned: Collection[str], fitting: range, dealer: Dealer
) -> str | None:
    """One of the highest level that there is room for, as a rule."""
    fresh = [spell for spell, level in levels.items() if level in fitting and spell not in learned]
    return max(fresh, key=lambda spell: levels[spell] + liking(aims, spell, dealer), default=None)


def schools(aims: Aims) -> list[str]:
    """For Spell Focus, which is wasted on spells that allow no save."""
    return [*(aims.book.spells[name].school for name in aims.role.spells[:1]), *_ATTACKING_SCHOOLS]


def prepare_spells(
    aims: Aims,
    slots: Sequence[int],
    to_hand: Mapping[str, int],
    dealer: Dealer,
    begun: dict[str, int],
) -> dict[str, int]:
    """Each slot gets a spell of its own level, and the best liked come more than once."""
    spread, borrowed = dict(begun), 0
    for level, count in enumerate(slots):
        spells = [spell for spell, own in to_hand.items() if own == level]
        spells.sort(key=lambda spell: -liking(aims, spell, dealer))
        free = count - sum(spread.get(spell, 0) for spell in spells) - borrowed
        borrowed = max(0, -free)
        del spells[max(_FEWEST, round(free * _VARIETY)) :]
        for turn in range(free if spells else 0):
            spell = spells[turn % len(spells)]
            spread[spell] = spread.get(spell, 0) + 1
    return {spell: spread[spell] for spell in to_hand if spell in spread}
