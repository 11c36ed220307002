"""The game's entries for `chargen roll` and `chargen odds`."""

from collections import Counter
from fractions import Fraction

from chargen.dice.notation import Roller, parse
from chargen.dice.odds import Chart, at_least, convolve, distribution
from chargen.engine.actions import Rolled
from chargen.engine.flags import Flag
from chargen.engine.game import Action
from chargen.errors import CallError
from chargen.games.target20 import stat_roll
from chargen.games.target20.core import REACTIONS, STATS, TARGET, USUAL_CIRCUMSTANCE, reaction
from chargen.games.target20.play.checks import ADVANTAGE, CIRCUMSTANCE, DISADVANTAGE
from chargen.games.target20.rulebook import Book

_BONUSES = range(-20, 61)


def roll_stats(book: Book, roller: Roller) -> Rolled:
    throws = stat_roll.cascade(lambda _, dice: [roller.die(stat_roll.SIDES) for _ in range(dice)])
    values = stat_roll.values_of(throws)
    may_reroll = book.offers_reroll and sum(values) <= stat_roll.REROLL_AT
    lines = [*map(str, throws), stat_roll.summary(values)]
    lines += [f"The total is {stat_roll.REROLL_AT} or less, so you may roll again."] * may_reroll
    facts = {"throws": [throw.faces for throw in throws], "values": values, "total": sum(values)}
    return Rolled(lines, facts | {"may_reroll": may_reroll})


def stat_odds(_: Book) -> list[Chart]:
    one = stat_roll.stat_chances()
    outcomes = stat_roll.SIDES**stat_roll.SIDES
    ways = Counter({0: 1})
    for _stat in STATS:
        ways = convolve(ways, {value: int(chance * outcomes) for value, chance in one.items()})
    totals = {total: Fraction(ways[total], ways.total()) for total in sorted(ways)}
    high = at_least(totals, stat_roll.REROLL_AT + 1)
    reroll = {
        f"{stat_roll.REROLL_AT} or less": 1 - high,
        f"{stat_roll.REROLL_AT + 1} or more": high,
    }
    return [Chart("One stat", one), Chart("All six added", totals), Chart("The reroll", reroll)]


def check_odds(
    _: Book,
    bonus: int = 0,
    circumstance: int = 0,
    advantage: bool = False,
    disadvantage: bool = False,
) -> list[Chart]:
    added = bonus + circumstance
    success = at_least(_d20(advantage, disadvantage), TARGET - added)
    title = f"A check at {added:+}{_manner(advantage, disadvantage)}"
    return [Chart(title, {"success": success, "failure": 1 - success})]


def reaction_odds(
    book: Book,
    hostility: int,
    suspicion: int,
    cha: int = 0,
    bonus: int = 0,
    circumstance: int = USUAL_CIRCUMSTANCE,
    advantage: bool = False,
    disadvantage: bool = False,
) -> list[Chart]:
    if suspicion <= hostility:
        raise CallError("Suspicion must exceed Hostility.")
    added = cha + bonus + circumstance
    chances = dict.fromkeys(REACTIONS, Fraction())
    for die, chance in _d20(advantage, disadvantage).items():
        chances[reaction(die, die + added, hostility, suspicion, book.reaction_uses_total)] += (
            chance
        )
    title = f"A reaction at {added:+}{_manner(advantage, disadvantage)}"
    return [Chart(f"{title}, against Hostility {hostility} and Suspicion {suspicion}", chances)]


def _d20(advantage: bool, disadvantage: bool) -> dict[int, Fraction]:
    dice = "1d20" if advantage == disadvantage else "2d20kh1" if advantage else "2d20kl1"
    return distribution(parse(dice))


def _manner(advantage: bool, disadvantage: bool) -> str:
    if advantage == disadvantage:
        return ""
    return " with advantage" if advantage else " with disadvantage"


ROLLS = (Action("stats", "The cascading stat roll, throw by throw.", roll_stats, (), "stats"),)
ODDS = (
    Action("stats", "The cascading stat roll.", stat_odds, (), "stats"),
    Action(
        "check",
        "A check, a save or an attack.",
        check_odds,
        (
            Flag("--bonus", "Stat + skill, or an NPC's bonus.", _BONUSES, metavar="N"),
            CIRCUMSTANCE._replace(help="Added to the bonus. Default 0."),
            ADVANTAGE,
            DISADVANTAGE,
        ),
        "check --bonus 7 --advantage",
    ),
    Action(
        "reaction",
        "How an NPC takes to a hero.",
        reaction_odds,
        (
            Flag("--hostility", "The NPC's Hostility.", range(19), required=True, metavar="N"),
            Flag("--suspicion", "The NPC's Suspicion.", range(20), required=True, metavar="N"),
            Flag("--cha", "The hero's CHA.", range(11), metavar="N"),
            Flag("--bonus", "Any skill bonus.", _BONUSES, metavar="N"),
            CIRCUMSTANCE,
            ADVANTAGE,
            DISADVANTAGE,
        ),
        "reaction --cha 2 --hostility 3 --suspicion 8",
    ),
)
