"""The six scores, rolled so that Int is high enough for the choices already pinned."""

from collections.abc import Callable, Sequence
from functools import cache

from chargen.abilities import ABILITIES, ROLLED_SCORES
from chargen.dealer import Dealer
from chargen.dice import Dice, Roll, Roller
from chargen.interview import Interview
from chargen.questions import Choice, Stage

_MOST_SETS = 1000  # house dice may never reach the Int that is needed


def roll_scores(dice: Dice, roller: Roller) -> list[Roll]:
    return [roller.roll(dice) for _ in ABILITIES]


def ask_scores(
    ask: Interview, dice: Dice, wanted: Callable[[], Sequence[str]], least_int: Callable[[], int]
) -> dict[str, int]:
    """At random the best scores go to `wanted`, in order. Reading a file calls neither function."""
    needed = cache(least_int)

    @cache
    def rolls() -> list[Roll]:
        roller = Roller(ask.dice_for("roll"))
        for _ in range(_MOST_SETS):
            rolled = roll_scores(dice, roller)
            if max(roll.total for roll in rolled) >= needed():
                break
        return rolled

    def ranking(dealer: Dealer) -> list[str]:
        ranked = list(dict.fromkeys([*wanted(), *dealer.sample(list(ABILITIES), len(ABILITIES))]))
        high_enough = sum(roll.total >= needed() for roll in rolls())
        place = min(ranked.index("INT"), max(0, high_enough - 1))
        ranked.remove("INT")
        ranked.insert(place, "INT")
        return ranked

    def ask_pool() -> list[int] | None:
        methods = {"roll": f"Roll {dice} six times", "type": "Type finished scores"}
        method = Choice(
            "roll.method",
            "Scores",
            methods,
            methods.__getitem__,
            default="roll",
            stage=Stage.SCRATCH,
        )
        if ask(method) == "type":
            return None
        ask.tell("\n".join(map(str, rolls())))
        return [roll.total for roll in rolls()]

    return ROLLED_SCORES.ask(
        ask, ranking=ranking, roll=lambda *_: [roll.total for roll in rolls()], ask_pool=ask_pool
    )
