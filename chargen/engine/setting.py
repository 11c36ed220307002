"""Where and when a cast lives."""

from datetime import date
from typing import NamedTuple

from chargen.engine.keypaths import Record

FIRST_YEAR = 1880


def this_year() -> int:
    return date.today().year


class Setting(NamedTuple):
    """It steers draws, and is no rule. Without a place or a year, they are anywhere and today."""

    place: str = ""
    year: int | None = None

    def over(self, lower: "Setting") -> "Setting":
        """This setting, with `lower` supplying what it leaves open."""
        return Setting(self.place or lower.place, self.year or lower.year)

    def to_record(self) -> Record:
        return {key: value for key, value in self._asdict().items() if value}


NO_SETTING = Setting()
