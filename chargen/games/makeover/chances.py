"""The game's entries for `chargen roll` and `chargen odds`."""

from fractions import Fraction
from functools import cache

from chargen.dice.notation import Roller, as_dice_text, parse
from chargen.dice.odds import Chart, at_least, distribution
from chargen.engine.actions import Rolled
from chargen.engine.flags import Flag
from chargen.engine.game import Action
from chargen.games.makeover.core import KEPT_DICE, pool, steps_down
from chargen.games.makeover.play.checks import AGAINST, BONUS, difficulty
from chargen.games.makeover.rulebook import Book
from chargen.kit.d20 import ABILITIES

_DICE = Flag("--dice", "How many d10. Default 2.", range(KEPT_DICE, 31), metavar="N")
_MODIFIER = BONUS._replace(help="The attribute modifier, and any other bonus.")
_RESULTS = ("hit, no effect", "hit, one step", "critical, two steps")


@cache
def pool_chance(dice: int, target: int) -> Fraction:
    """The chance that the best two of the dice reach the target."""
    return at_least(distribution(pool(dice)), target)


def percent(chance: Fraction) -> str:
    """A whole percentage that never rounds to a false certainty."""
    return f"{round(chance * 100) if chance in (0, 1) else min(99, max(1, round(chance * 100)))}%"


def roll_stats(book: Book, roller: Roller) -> Rolled:
    rolls = [roller.roll(book.figures["attributes"]["dice"]) for _ in ABILITIES]
    return Rolled([*map(str, rolls)], {"values": [roll.total for roll in rolls]})


def roll_pool(_: Book, roller: Roller, dice: int = KEPT_DICE, bonus: int = 0) -> Rolled:
    roll = roller.roll(pool(dice, bonus))
    return Rolled([str(roll)], {"dice": roll.faces, "total": roll.total})


def stat_odds(book: Book) -> list[Chart]:
    return [Chart("One attribute", distribution(parse(book.figures["attributes"]["dice"])))]


def pool_odds(
    book: Book, dice: int = KEPT_DICE, bonus: int = 0, against: str | None = None
) -> list[Chart]:
    totals = distribution(pool(dice, bonus))
    charts = [Chart(_title(dice, bonus), totals)]
    for name in book.figures["difficulties"] if against is None else [against]:
        target = difficulty(book, name)
        success = at_least(totals, target)
        title = f"Against {target}" + (f" ({name})" if against is None else "")
        charts.append(Chart(title, {"success": success, "failure": 1 - success}))
    return charts


def attack_odds(
    book: Book, defense: int, damage: str, threshold: int, dice: int = KEPT_DICE, bonus: int = 0
) -> list[Chart]:
    chances = dict.fromkeys(("miss", *_RESULTS), Fraction())
    damages = distribution(parse(damage))
    for kept, chance in distribution(pool(dice)).items():
        critical = kept >= book.figures["attacks"]["critical"]
        is_hit = critical or kept + bonus >= defense
        for dealt, share in damages.items():
            result = _RESULTS[steps_down(dealt, threshold, critical)] if is_hit else "miss"
            chances[result] += chance * share
    title = f"{_title(dice, bonus)} against {defense}; {damage} against Threshold {threshold}"
    return [Chart(title, chances)]


def _title(dice: int, bonus: int) -> str:
    return f"The best two of {dice}d10" + (f" {bonus:+}" if bonus else "")


ROLLS = (
    Action(
        "pool", "Some d10, keeping the best two.", roll_pool, (_DICE, _MODIFIER), "pool --dice 4"
    ),
    Action("stats", "Six attribute scores.", roll_stats, (), "stats"),
)
ODDS = (
    Action(
        "pool",
        "Any pool: each total, and the chance of success.",
        pool_odds,
        (_DICE, _MODIFIER, AGAINST),
        "pool --dice 3 --against 15",
    ),
    Action(
        "attack",
        "How far one attack moves its target down the track.",
        attack_odds,
        (
            _DICE,
            _MODIFIER,
            Flag("--defense", "The defense to reach.", range(100), required=True, metavar="N"),
            Flag("--damage", "The damage dice.", as_dice_text, required=True, metavar="DICE"),
            Flag("--threshold", "The target’s Threshold.", range(100), required=True, metavar="N"),
        ),
        "attack --dice 4 --bonus 3 --defense 13 --damage 1d8+3 --threshold 6",
    ),
    Action("stats", "One attribute score.", stat_odds, (), "stats"),
)
