import pytest

from chargen.errors import UnreadableError
from chargen.text.parse import as_pairs, as_range, as_whole_number


@pytest.mark.parametrize(
    ("raw", "number"),
    [(3, 3), (3.0, 3), (" +3 ", 3), ("0,0", 0), ("2.00", 2), ("1,600", 1600), ("25 000", 25000)],
)
def test_whole_numbers_as_people_write_them(raw, number):
    assert as_whole_number(raw) == number


@pytest.mark.parametrize("raw", [True, 1.5, "1,5", "two", "", [], float("nan"), "9" * 5000])
def test_what_is_no_whole_number_is_refused(raw):
    with pytest.raises(UnreadableError, match="whole number"):
        as_whole_number(raw)


@pytest.mark.parametrize("raw", ["1-3", "1 to 3", "1–3", "1 TO 3", "3-1"])
def test_ranges(raw):
    assert as_range(raw, range(31)) == range(1, 4)


def test_pairs():
    assert as_pairs("STR=3, dex 2,Move Silently: 1") == {"STR": 3, "dex": 2, "Move Silently": 1}
    with pytest.raises(UnreadableError, match="twice"):
        as_pairs("STR=3,str=1")
