"""What there was to learn and to own in the setting's year."""

from collections.abc import Iterable

from chargen.games.modern.book.tables import Book, table


class Era:
    """Without a year, everything is there."""

    def __init__(self, book: Book) -> None:
        self._year = book.people.setting.year

    def has(self, name: str) -> bool:
        """Whether a skill, feat, class or thing has come yet."""
        if self._year is None:
            return True
        years = table("years")
        first: int = years["first"].get(name) or years["things"].get(name, {}).get("first", 0)
        return first <= self._year

    def things(self, names: Iterable[str]) -> list[str]:
        """Those of the year, with its own in place of later ones where it has any."""
        current = names if self._year is None else map(self._thing, names)
        return list(dict.fromkeys(filter(None, current)))

    def _thing(self, name: str) -> str:
        """A weapon with a bonus is as old as the plain one."""
        if (parts := name.rpartition(" +"))[0]:
            plain = self._thing(parts[0])
            return plain and f"{plain} +{parts[2]}"
        while name and not self.has(name):
            name = table("years")["things"][name].get("before", "")
        return name
