"""Power points, and the powers that a psionic class knows."""

from collections.abc import Mapping

from chargen.games.modern.book.entries import HeroClass, Manifesting, Spell
from chargen.games.modern.rules.progress import Progress
from chargen.kit.d20 import modifier

PSYCHIC_SHIELD = "Psychic Shield"
HIGHEST_TRIGGER = 3


def manifesters(progress: Progress) -> dict[str, Manifesting]:
    return {entry.name: entry.manifesting for entry in progress.classes if entry.manifesting}


def power_cost(level: int) -> int:
    """A level 0 power costs this only once the day's free ones are used."""
    return max(1, 2 * level - 1)


def power_points(progress: Progress, scores: Mapping[str, int]) -> int:
    """A day's worth. Those of several classes make one reserve."""
    total = 0
    for name, rules in manifesters(progress).items():
        total += rules.points[min(progress.class_levels[name], len(rules.points)) - 1]
        if rules.bonus_ability:
            total += max(0, 2 * modifier(scores[rules.bonus_ability]) - 1)
    return total


def free_powers(progress: Progress) -> int:
    """How many times a day a level 0 power costs nothing."""
    levels = sum(progress.class_levels[name] for name in manifesters(progress))
    return 3 + levels if levels else 0


def score_refusal(scores: Mapping[str, int], power: Spell, level: int) -> str | None:
    if scores[power.ability] < 10 + level:
        return f"{power.name} needs {power.ability} {10 + level}"
    return None


def new_power_levels(progress: Progress, entry: HeroClass) -> list[int]:
    """The level of each power that the latest class level adds."""
    level = progress.class_levels[entry.name]
    if not entry.manifesting or level > entry.highest_level:
        return []
    rows = [(), *entry.manifesting.known]
    before = dict(enumerate(rows[level - 1]))
    return [n for n, known in enumerate(rows[level]) for _ in range(known - before.get(n, 0))]


def trigger_dc(level: int) -> int:
    return 11 + 2 * level


def shield_bonus(progress: Progress) -> int:
    return max((held.perk.shield for held in progress.features.values()), default=0)
