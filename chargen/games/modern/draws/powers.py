"""Psionic powers that a player would choose."""

from collections.abc import Iterable

from chargen.dice.dealer import Dealer
from chargen.games.modern.book.entries import Perk
from chargen.games.modern.model.details import details_of
from chargen.games.modern.rules.progress import Progress
from chargen.games.modern.rules.psionics import score_refusal


def usable(progress: Progress, names: Iterable[str]) -> list[str]:
    """Those that the scores allow, the ones with the highest key ability first."""
    powers, scores = map(progress.book.powers.__getitem__, names), progress.scores
    within = [
        power for power in powers if not score_refusal(scores, power, power.levels["psionic"])
    ]
    return [power.name for power in sorted(within, key=lambda power: -scores[power.ability])]


def draw_power(progress: Progress, options: Iterable[str], dealer: Dealer) -> str | None:
    """One that can be used, if there is any. A Wild Talent's power is not learned again."""
    options, scores, powers = list(options), progress.scores, progress.book.powers
    fresh = [
        name for name in usable(progress, options) if name not in progress.picks_of("Wild Talent")
    ]
    return max(
        fresh or options,
        key=lambda name: scores[powers[name].ability] + (8 if fresh else 1) * dealer.random(),
        default=None,
    )


def best_first(progress: Progress, perk: Perk, options: Iterable[str], dealer: Dealer) -> list[str]:
    """For a feat or feature that picks a power, or the key ability of some."""
    powers, scores = progress.book.powers, progress.scores
    if perk.choice == "ability":
        return sorted(options, key=lambda ability: -scores[ability])
    known = {name for names in progress.powers.values() for name in names}

    def worth(name: str) -> float:
        power = powers[name]
        if perk.choice == "listed power":
            return 4 * ("save" in details_of(power)) + (name in known) + dealer.random()
        return 4 * power.levels["psionic"] + scores[power.ability] + 8 * dealer.random()

    return sorted(options, key=worth, reverse=True)
