"""Names and traits for NPCs and heroes. Present-day ones are built in."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, overload

from chargen.dice.dealer import Dealer
from chargen.engine.schema import Named, Table, extended, merged
from chargen.kit.tables import load_table

_DATA = Path(__file__).parent / "data"
TRAIT_TABLES = {"look": "looks", "wants": "wants", "hides": "hides"}  # by save key
TRAITS = tuple(TRAIT_TABLES.values())
TRAITS_SHAPE = Table({"replace": bool, **dict.fromkeys(TRAITS, list)})
NAMES_SHAPE = Named(
    Table({"given": list, "family": list, "family_first": bool}, required=("given",)),
    switches=Table({"replace": bool}),
)


@dataclass(frozen=True)
class NamePool(Sequence[str]):
    """Every full name that one tradition's given and family names make, without listing them.

    With no family names, each given name stands alone.
    """

    given: Sequence[str]
    family: Sequence[str]
    family_first: bool = False

    def __len__(self) -> int:
        return len(self.given) * max(1, len(self.family))

    @overload
    def __getitem__(self, place: int) -> str: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[str]: ...
    def __getitem__(self, place: int | slice) -> str | Sequence[str]:
        if isinstance(place, slice):
            return list(self)[place]
        if not self.family:
            return self.given[place]
        row, column = divmod(place, len(self.family))
        given, family = self.given[row], self.family[column]
        return f"{family} {given}" if self.family_first else f"{given} {family}"

    def __iter__(self) -> Iterator[str]:
        return (self[place] for place in range(len(self)))


class People:
    """The `names` and `traits` tables, with a house file's worked in.

    A game with tables of its own passes its data `folder`.
    """

    def __init__(self, house: Mapping[str, Any], folder: Path = _DATA) -> None:
        self._folder = folder
        self._house = house

    @cached_property
    def _pools(self) -> dict[str, NamePool]:
        # One-word names stay so, even under the title of a tradition of ours that has families.
        own = {
            title: {"family": [], **pool} if isinstance(pool, dict) else pool
            for title, pool in self._house.get("names", {}).items()
        }
        pools = merged(load_table(self._folder, "names")["names"], own)
        return {title: NamePool(**pool) for title, pool in pools.items()}

    @cached_property
    def _titles(self) -> list[str]:
        return list(self._pools)

    @cached_property
    def traits(self) -> dict[str, list[str]]:
        """The general tables: looks, wants and hides."""
        return extended(load_table(self._folder, "traits"), self._house.get("traits", {}))

    def name(self, dealer: Dealer) -> str:
        """A full name. Traditions take turns, so that a small cast sounds varied."""
        return dealer.deal(self._pools[dealer.deal(self._titles)], *self._pools.values())
