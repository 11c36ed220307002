"""Asking for a set of stats: the part that every game shares."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from chargen.dice.dealer import Dealer
from chargen.engine.interview import Interview
from chargen.engine.questions import Number
from chargen.text.english import listed


@dataclass(frozen=True)
class Scores:
    """A game's stats, in order, each with what it is for.

    Values outside `legal` break a rule; values outside `readable` cannot be used at all.
    """

    purposes: Mapping[str, str]
    legal: range
    readable: range
    key: str = "stats"

    def ask(
        self,
        ask: Interview,
        *,
        ranking: Callable[[Dealer], Sequence[str]],
        roll: Callable[[Dealer, Sequence[str]], Iterable[int]],
        ask_pool: Callable[[], Sequence[int] | None],
    ) -> dict[str, int]:
        """Ask for every stat.

        `ranking` orders the stats from most to least wanted, and `roll` gives a set of values for
        such an order. In the wizard `ask_pool` gets the values to hand out, or None to type each.
        """
        ranked = cache(lambda: ranking(ask.dice_for(f"{self.key}.ranking")))
        drawn = cache(lambda: best_first(roll(ask.dice_for(self.key), ranked()), ranked()))
        with ask.section("Stats"):
            unpinned = [stat for stat in self.purposes if ask.peek(f"{self.key}.{stat}") is None]
            pool = ask_pool() if ask.interactive and unpinned else None
            left = Counter(pool)
            if pool:
                uses = "\n".join(f"  {stat}  {purpose}" for stat, purpose in self.purposes.items())
                ask.tell(f"Give each value to a stat:\n{uses}")

            def suggest(stat: str, _: Dealer) -> int:
                if pool is None or stat not in unpinned:
                    return drawn()[stat]
                waiting = [name for name in ranked() if name in unpinned and name not in scores]
                return best_first(left.elements(), waiting)[stat]

            scores: dict[str, int] = {}
            for stat, purpose in self.purposes.items():
                values = sorted(left.elements(), reverse=True) if stat in unpinned else []
                question = Number(
                    f"{self.key}.{stat}",
                    f"{stat} ({purpose})",
                    self.readable[0],
                    self.readable[-1],
                    draw=partial(suggest, stat),
                    refuse=partial(self._refusal, stat, values),
                    help=f"Values left: {', '.join(map(str, values))}" if values else "",
                )
                scores[stat] = ask(question)
                if values:
                    left[scores[stat]] -= 1
        return scores

    def _refusal(self, stat: str, values_left: Sequence[int], value: int) -> str | None:
        if values_left and value not in values_left:
            return f"no {value} is left for {stat}; take {listed(dict.fromkeys(values_left), 'or')}"
        if value not in self.legal:
            return f"{stat} must be from {self.legal[0]} to {self.legal[-1]}, not {value}"
        return None


def best_first(values: Iterable[int], ranked: Sequence[str]) -> dict[str, int]:
    """Give the highest value to the first stat, and so on down."""
    return dict(zip(ranked, sorted(values, reverse=True), strict=False))
