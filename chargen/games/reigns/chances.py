"""The game's entries for `chargen roll` and `chargen odds`."""

from typing import Any

from chargen.dice.notation import Dice, Roller, parse
from chargen.dice.odds import Chart, at_least, distribution
from chargen.engine.actions import Rolled
from chargen.engine.flags import Flag
from chargen.engine.game import Action
from chargen.games.reigns.core import SIZES, hit_die, usual_dc
from chargen.games.reigns.person import Level, Training
from chargen.games.reigns.play import BONUS, DC, PARTY_LEVEL
from chargen.games.reigns.rulebook import Book
from chargen.games.reigns.totals import classes_of_flag
from chargen.kit.d20 import ROLLED_SCORES, roll_scores

CLASS = Flag(
    "--class", 'Classes and levels, such as "Rogue 3, Wizard 2".', many=True, metavar="CLASSES"
)
SIZE = Flag("--size", "Sets the hit die: d10 if medium, d8 if small.", choices=SIZES)

_HIT_POINT_FLAGS = (
    Flag("--con", "The Con score.", ROLLED_SCORES.legal, required=True, metavar="N"),
    CLASS._replace(required=True),
    SIZE,
)
_HIT_POINT_EXAMPLE = 'hit-points --con 14 --class "Fighter 1"'


def roll_stats(book: Book, roller: Roller) -> Rolled:
    rolls = roll_scores(book.score_dice, roller)
    return Rolled([str(roll) for roll in rolls], {"values": [roll.total for roll in rolls]})


def roll_hit_points(book: Book, roller: Roller, con: int, **flags: Any) -> Rolled:
    roll = roller.roll(_hit_point_dice(book, con, **flags))
    return Rolled([str(roll)], {"hit_die": roll.faces[0], "total": roll.total})


def stat_odds(book: Book) -> list[Chart]:
    return [Chart(f"One score ({book.score_dice})", distribution(book.score_dice))]


def hit_point_odds(book: Book, con: int, **flags: Any) -> list[Chart]:
    dice = _hit_point_dice(book, con, **flags)
    return [Chart(f"Hit points ({dice})", distribution(dice))]


def check_odds(_: Book, bonus: int = 0, dc: int | None = None, party_level: int = 1) -> list[Chart]:
    dc = usual_dc([party_level]) if dc is None else dc
    success = at_least(distribution(parse("1d20")), dc - bonus)
    chances = {"success": success, "failure": 1 - success}
    return [Chart(f"A check at {bonus:+} against DC {dc}", chances)]


def _hit_point_dice(book: Book, con: int, size: str = SIZES[0], **flags: Any) -> Dice:
    levels = [Level(name, {}, ()) for name in classes_of_flag(flags["class"], book)]
    training = Training(book=book, level=len(levels), stats={"CON": con}, favored=(), levels=levels)
    return parse(f"1d{hit_die(size)}+{training.most_hit_points(0)}")


ROLLS = (
    Action("stats", "Six ability scores.", roll_stats, (), "stats"),
    Action("hit-points", "Hit points.", roll_hit_points, _HIT_POINT_FLAGS, _HIT_POINT_EXAMPLE),
)
ODDS = (
    Action("stats", "One ability score.", stat_odds, (), "stats"),
    Action("hit-points", "Hit points.", hit_point_odds, _HIT_POINT_FLAGS, _HIT_POINT_EXAMPLE),
    Action(
        "check",
        "A check against the usual DC, or another.",
        check_odds,
        (BONUS._replace(help="The whole bonus."), DC, PARTY_LEVEL),
        "check --bonus 9 --party-level 4",
    ),
)
