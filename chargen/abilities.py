"""The six abilities of the d20 family of games."""

from collections.abc import Sequence

from chargen.dealer import Dealer
from chargen.dice import Roller, parse
from chargen.interview import Interview
from chargen.questions import Choice, Stage
from chargen.scores import Scores

ABILITIES = {
    "STR": "muscle, melee",
    "DEX": "agility, aim",
    "CON": "health, stamina",
    "INT": "learning, reason",
    "WIS": "perception, will",
    "CHA": "presence, charm",
}
SCORE_DICE = parse("4d6kh3")
ROLLED_SCORES = Scores(ABILITIES, legal=range(3, 19), readable=range(1, 51))

_METHODS = {"roll": "4d6 six times, dropping the lowest die", "type": "Type finished scores"}


def modifier(score: int) -> int:
    return (score - 10) // 2


def ask_rolled_scores(ask: Interview, wanted: Sequence[str] = ()) -> dict[str, int]:
    """Six scores of 4d6, dropping the lowest. At random the best go to `wanted`, in order."""

    def ranking(dealer: Dealer) -> list[str]:
        others = [ability for ability in ABILITIES if ability not in wanted]
        return [*dict.fromkeys(wanted), *dealer.sample(others, len(others))]

    def ask_pool() -> list[int] | None:
        question = Choice(
            "roll.method", "Scores", _METHODS, _METHODS.__getitem__,
            default="roll", stage=Stage.SCRATCH,
        )  # fmt: skip
        if ask(question) == "type":
            return None
        roller = Roller(ask.dice_for("roll"))
        rolls = [roller.roll(SCORE_DICE) for _ in ABILITIES]
        ask.tell("\n".join(map(str, rolls)))
        return [roll.total for roll in rolls]

    return ROLLED_SCORES.ask(
        ask,
        ranking=ranking,
        roll=lambda dealer, ranked: [SCORE_DICE.roll(dealer) for _ in ranked],
        ask_pool=ask_pool,
    )
