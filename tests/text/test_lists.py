import pytest
from hypothesis import given
from hypothesis import strategies as st

from chargen.text.lists import split_list, typed_list


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("a, b", ["a", "b"]),
        ("Rope, 50 ft; Lamp", ["Rope, 50 ft", "Lamp"]),
        ("a; b\nc", ["a; b", "c"]),
        ("a,, b,", ["a", "b"]),
    ],
)
def test_lists_split_at_their_strongest_mark(text, items):
    assert split_list(text) == items


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("$7,250, Bag (wire, wax)", ["$7,250", "Bag (wire, wax)"]),
        ("Bag (wire, box (pins, wax), tape), Lamp", ["Bag (wire, box (pins, wax), tape)", "Lamp"]),
        ("Bag [wire, wax],Lamp {oil, wick}", ["Bag [wire, wax]", "Lamp {oil, wick}"]),
        ("Bag (wire; wax), Lamp", ["Bag (wire; wax)", "Lamp"]),
        ("1) Bag, 2) Lamp", ["1) Bag", "2) Lamp"]),
        ("Bag (torn, Lamp (lit, hot)", ["Bag (torn", "Lamp (lit, hot)"]),
        ("1,250,000 yen,Lamp", ["1,250,000 yen", "Lamp"]),
        ("Rs1,25,000, Lamp", ["Rs1,25,000", "Lamp"]),
        ("1,5 kg of flour, 1.200,50 €", ["1,5 kg of flour", "1.200,50 €"]),
        ("Pistol 1d6,2 knives", ["Pistol 1d6", "2 knives"]),
        ("STR=3,DEX=2", ["STR=3", "DEX=2"]),
    ],
)
def test_a_comma_in_brackets_or_in_a_number_does_not_split(text, items):
    assert split_list(text) == items


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("3,5", ["3", "5"]),
        ("15,14,13,12,10,8", ["15", "14", "13", "12", "10", "8"]),
        ("100,200,300", ["100", "200", "300"]),
        ("0,100", ["0", "100"]),
        ("3,5-7, 9", ["3", "5-7", "9"]),
        ("12,500", ["12,500"]),
        ("100,000", ["100,000"]),
        ("500, 1,000, 250,500", ["500", "1,000", "250,500"]),
    ],
)
def test_plain_numbers(text, items):
    assert split_list(text) == items


@given(st.lists(st.sampled_from(["Rope, 50 ft", "$7,250", "Bag (a; b, c)", "3,5", "Lamp", "8"])))
def test_a_list_written_for_typing_reads_back(items):
    assert split_list(typed_list(items)) == items


def test_only_a_lone_item_that_would_split_gets_a_closing_mark():
    assert typed_list(["Rope, 50 ft"]) == "Rope, 50 ft;"
    assert typed_list(["$7,250"]) == "$7,250"
