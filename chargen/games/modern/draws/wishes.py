"""Feats and talents that someone wants."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from chargen.games.modern.book.entries import Perk
from chargen.games.modern.rules.perks import split_picks
from chargen.games.modern.rules.progress import Progress
from chargen.text.matching import match


class Wish(NamedTuple):
    """Without `picks`, any will do."""

    perk: Perk
    picks: Sequence[str] = ()

    @property
    def text(self) -> str:
        return f"{self.perk.name} ({', '.join(self.picks)})" if self.picks else self.perk.name


class Wishes(NamedTuple):
    """What flags ask for, and the classes that no draw may add levels to."""

    perks: Sequence[Wish] = ()
    closed: Collection[str] = ()


def read_wish(text: str, known: Mapping[str, Perk]) -> Wish | None:
    name, picks = split_picks(text.strip(), known)
    return Wish(known[name], picks) if name else None


def unmet(progress: Progress, wishes: Sequence[Wish]) -> Iterator[Wish]:
    """Those not held yet. One that is listed twice needs taking twice, if it can be."""
    for place, wish in enumerate(wishes):
        held = progress.holder_of(wish.perk)
        if not held or not all(match(pick, held.picks) for pick in wish.picks):
            yield wish
        elif wish.perk.repeat and not wish.picks:
            listings = sum(other.perk is wish.perk for other in wishes[: place + 1])
            if held.times < listings:
                yield wish
