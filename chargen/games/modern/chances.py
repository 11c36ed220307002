"""The game's entries for `chargen roll` and `chargen odds`."""

from fractions import Fraction

from chargen.dice.notation import Roller
from chargen.dice.odds import Chart, distribution
from chargen.engine.actions import Rolled
from chargen.engine.flags import Flag
from chargen.engine.game import Action
from chargen.games.modern.asking.scores import may_reroll, roll_two_sets, set_text
from chargen.games.modern.rules import wounds
from chargen.games.modern.tables.book import Book
from chargen.kit.d20 import SCORE_DICE
from chargen.text.english import sentence_case

_TORSO = Flag("--torso", "The torso was hit: use only its chart.", bool)


def roll_location(_: Book, roller: Roller, torso: bool = False) -> Rolled:
    place, faces = wounds.roll_location(roller.die, wounds.TORSO if torso else None)
    shown = ", torso, then ".join(map(str, faces))
    lines = [f"d20 {shown}: {place}.", wounds.effect_of(place)]
    return Rolled(lines, {"location": place, "dice": faces, "multiplier": wounds.multiplier(place)})


def location_odds(_: Book, torso: bool = False) -> list[Chart]:
    chances = {} if torso else {p: Fraction(len(hits), 20) for p, hits in wounds.BODY_CHART.items()}
    share = chances.pop(wounds.TORSO, Fraction(1))
    chances |= {p: share * len(hits) / 20 for p, hits in wounds.TORSO_CHART.items()}
    named = {sentence_case(place): chance for place, chance in chances.items()}
    return [Chart("A hit on the torso" if torso else "Hit location", named)]


def roll_scores(_: Book, roller: Roller) -> Rolled:
    sets = roll_two_sets(lambda: roller.roll(SCORE_DICE).total)
    lines = [*map(set_text, sets), *["Both are poor, so you may roll again."] * may_reroll(sets)]
    return Rolled(lines, {"sets": sets, "may_reroll": may_reroll(sets)})


def score_odds(_: Book) -> list[Chart]:
    return [Chart("One ability score", distribution(SCORE_DICE))]


_LOCATION = "Local Damage: where a hit lands."
ROLLS = (
    Action("hit-location", _LOCATION, roll_location, (_TORSO,), "hit-location"),
    Action("stats", "Two sets of ability scores, the better first.", roll_scores, (), "stats"),
)
ODDS = (
    Action("hit-location", _LOCATION, location_odds, (_TORSO,), "hit-location"),
    Action("stats", "One rolled ability score.", score_odds, (), "stats"),
)
