"""Traditions of naming, and drawing a name from them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from chargen.dice.dealer import Dealer
from chargen.engine.persona import MAN, NONBINARY, WOMAN
from chargen.engine.schema import Named, Table
from chargen.text.matching import fold

GIVEN_LISTS = ("women", "men", "given")
NAMES_SHAPE = Named(
    Table(
        {**dict.fromkeys((*GIVEN_LISTS, "family"), list), "family_first": bool},
        one_of=("given", "women", "men"),
    ),
    switches=Table({"replace": bool}),
)
# Those born before this year take their given names from a tradition's older lists.
OLDER_BEFORE = 1950
_TRIES = 30


class Name(NamedTuple):
    """A name in its parts. A surname is held in the form that a man bears."""

    given: str
    surnames: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Tradition:
    """Any of its given names goes with any of its family names.

    Attributes:
        given: The given names that suit any gender.
        older_women, older_men: Those of people born before OLDER_BEFORE, if they differ.
        family: With none, each given name stands alone.
        feminine: The endings of a surname that change for a woman, as "ski" does to "ska".
        surnames: How many a person has: the father's, and with two the mother's as well.
        patronymic: A son's ending and a daughter's, where the surname is made from a parent's name.
        wives_keep_names: A woman does not take her husband's surname.
    """

    women: Sequence[str] = ()
    men: Sequence[str] = ()
    given: Sequence[str] = ()
    older_women: Sequence[str] = ()
    older_men: Sequence[str] = ()
    family: Sequence[str] = ()
    family_first: bool = False
    feminine: Mapping[str, str] = field(default_factory=dict)
    surnames: int = 1
    patronymic: Sequence[str] = ()
    wives_keep_names: bool = False

    @cached_property
    def _given_names(self) -> dict[tuple[str, bool], Sequence[str]]:
        women, men = [*self.women, *self.given], [*self.men, *self.given]
        anyone = self.given if len(self.given) > 1 or not (self.women or self.men) else ()
        return {
            (WOMAN, False): women,
            (MAN, False): men,
            (WOMAN, True): self.older_women or women,
            (MAN, True): self.older_men or men,
            (NONBINARY, False): anyone,
            (NONBINARY, True): anyone,
        }

    @cached_property
    def all_given(self) -> Sequence[str]:
        return [*self.women, *self.men, *self.given]

    def given_names(self, gender: str, born: int | None = None) -> Sequence[str]:
        """Those that suit one of GENDERS. There may be none."""
        return self._given_names[gender, born is not None and born < OLDER_BEFORE]

    def genders(self) -> Iterator[tuple[str, str]]:
        """Each given name, with a gender that bears it."""
        for gender, names in (
            (WOMAN, (*self.women, *self.older_women, *self.given)),
            (MAN, (*self.men, *self.older_men, *self.given)),
        ):
            yield from ((name, gender) for name in names)

    def draw(self, dealer: Dealer, gender: str, born: int | None = None) -> Name:
        given = dealer.rotate(self.given_names(gender, born) or self.all_given)
        surnames = [dealer.rotate(self.family) for _ in range(self.surnames if self.family else 0)]
        return Name(given, surnames)

    def written(self, name: Name, gender: str) -> str:
        surnames = [self.borne_by(gender, surname) for surname in name.surnames]
        return " ".join([*surnames, name.given] if self.family_first else [name.given, *surnames])

    def borne_by(self, gender: str, surname: str) -> str:
        """A surname in the form that someone of this gender bears."""
        if gender == WOMAN:
            for ending in sorted(self.feminine, key=len, reverse=True):
                if surname.endswith(ending):
                    return surname.removesuffix(ending) + self.feminine[ending]
        return surname

    @cached_property
    def _every_name(self) -> dict[str, list[str]]:
        return {}

    def every_name(self, gender: str) -> Sequence[str]:
        """All the full names for a gender, to deal from when chance no longer finds a free one."""
        if gender not in self._every_name:
            families = [[surname] for surname in self.family] or [[]]
            self._every_name[gender] = [
                self.written(Name(given, surnames), gender)
                for given in self.given_names(gender) or self.all_given
                for surnames in families
            ]
        return self._every_name[gender]


def house_tradition(title: str, entry: Mapping[str, Any]) -> dict[str, Any]:
    """A house file's pool, which takes no names from a tradition of ours that has its title.

    A title that ends in "(women)" or "(men)" says whose its `given` names are.
    """
    lists: dict[str, Any] = dict.fromkeys((*GIVEN_LISTS, "older_women", "older_men", "family"), ())
    for whose in ("women", "men"):
        if title.casefold().endswith(f"({whose})") and "given" in entry:
            return {**lists, **entry, whose: [*entry.get(whose, ()), *entry["given"]], "given": ()}
    return {**lists, **entry}


class Names:
    """The traditions that a cast draws on. One that is listed more often is drawn more often."""

    def __init__(self, traditions: Sequence[Tradition]) -> None:
        self.traditions = traditions
        self._for_gender: dict[str, Sequence[Tradition]] = {}

    def suiting(self, gender: str) -> Sequence[Tradition]:
        if gender not in self._for_gender:
            suiting = [tradition for tradition in self.traditions if tradition.given_names(gender)]
            self._for_gender[gender] = suiting or self.traditions
        return self._for_gender[gender]

    def draw(self, dealer: Dealer, gender: str, born: int | None = None) -> str:
        """A full name not dealt before. Traditions take turns, so that a small cast is varied."""
        traditions = self.suiting(gender)
        for _ in range(_TRIES):
            tradition = dealer.rotate(traditions)
            name = tradition.written(tradition.draw(dealer, gender, born), gender)
            if dealer.claim(name):
                return name
        return dealer.deal(*(tradition.every_name(gender) for tradition in traditions))

    @cached_property
    def _genders(self) -> dict[str, set[str]]:
        genders: dict[str, set[str]] = {}
        for tradition in dict.fromkeys(self.traditions):
            for name, gender in tradition.genders():
                genders.setdefault(name.casefold(), set()).add(gender)
        return genders

    @cached_property
    def _leading_surnames(self) -> set[str]:
        return {fold(name) for t in set(self.traditions) if t.family_first for name in t.family}

    def genders_of(self, name: str) -> set[str]:
        """The genders that bear the given name in a full name: none if it is in no list."""
        words = name.casefold().split()
        is_family_first = len(words) > 1 and fold(words[0]) in self._leading_surnames
        if is_family_first and (genders := self._genders.get(" ".join(words[1:]))):
            return genders
        beginnings = (" ".join(words[:count]) for count in (2, 1))
        return next(filter(None, map(self._genders.get, beginnings)), set())
