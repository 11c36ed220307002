"""The seeded source of every random draw in a run."""

from collections.abc import Iterable, Sequence
from random import Random


class Dealer(Random):
    """A random generator that can also deal from tables as from packs of cards."""

    def __init__(self, seed: int | str | None = None) -> None:
        super().__init__(seed)
        self._taken: set[str] = set()
        self._forbidden: set[str] = set()
        # Keyed by identity, for speed; holding the table keeps its id from being reused.
        self._piles: dict[int, tuple[Sequence[str], list[int]]] = {}

    def withhold(self, entries: Iterable[object]) -> None:
        """Keep texts that are already in use from being dealt."""
        self._taken.update(entry for entry in entries if isinstance(entry, str))

    def forbid(self, entries: Iterable[object]) -> None:
        """Keep texts from being dealt even when the tables start afresh."""
        self._forbidden.update(entry for entry in entries if isinstance(entry, str))

    def deal(self, *tables: Sequence[str]) -> str:
        """An entry not dealt before, from the first table that has one.

        When all have run out they start afresh. If all that they hold is forbidden, the entry is
        empty. Pass the same table objects each time.
        """
        for table in tables:
            if (entry := self._deal_from(table)) is not None:
                return entry
        if all(entry in self._forbidden for table in tables for entry in table):
            return ""
        for table in tables:
            self._taken.difference_update(table)
            self._piles.pop(id(table), None)
        return self.deal(*tables)

    def deal_mixed(self, special: Sequence[str], general: Sequence[str]) -> str:
        """Deal from either table, with even chances while both last."""
        return self.deal(special, general) if self.random() < 0.5 else self.deal(general, special)

    def favoring(self, ranked: Sequence[str], chance: float = 0.5) -> str:
        """One of `ranked`, where each has `chance` of being taken before the next is tried."""
        return next((entry for entry in ranked if self.random() < chance), ranked[0])

    def _deal_from(self, table: Sequence[str]) -> str | None:
        if id(table) not in self._piles:
            self._piles[id(table)] = table, list(range(len(table)))
        pile = self._piles[id(table)][1]
        while pile:
            place = int(self.random() * len(pile))
            pile[place], pile[-1] = pile[-1], pile[place]
            entry = table[pile.pop()]
            if entry not in self._taken and entry not in self._forbidden:
                self._taken.add(entry)
                return entry
        return None
