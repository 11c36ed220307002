from fractions import Fraction
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chargen.dice.notation import Roller, parse
from chargen.dice.odds import distribution
from chargen.errors import CallError, UnreadableError


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("3d6+2", [1, 4, 6], 13),
        (" D20 - 1 ", [7], 6),
        ("4d6kh3", [1, 5, 3, 6], 14),
        ("4d6dl1", [1, 5, 3, 6], 14),
        ("2d20kl1", [17, 4], 4),
        ("3d6dh", [2, 6, 3], 5),
        ("d%", [100], 100),
        ("2d6-1d4+3", [2, 2, 4], 3),
        ("7", [], 7),
    ],
)
def test_totals(text, faces, total):
    assert Roller(Random(0), faces).roll(text).total == total


@pytest.mark.parametrize(
    "text", ["", "d", "3d", "0d6", "1d0", "2d6kh3", "2d6dl2", "3d6+", "1d6 2", "1001d6", "1d1001"]
)
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(UnreadableError):
        parse(text)


def test_a_face_that_the_die_lacks_is_refused():
    with pytest.raises(CallError, match="--roll 7 is no face of a d6"):
        Roller(Random(0), [7]).roll("1d6")


@given(st.integers(1, 5), st.integers(1, 10), st.data(), st.booleans(), st.integers(-5, 5))
def test_odds_agree_with_icepool(number, sides, data, lowest, bonus):
    keep = data.draw(st.integers(1, number))
    die = icepool.d(sides)
    oracle = (die.lowest if lowest else die.highest)(number, keep) - icepool.d(4) + bonus
    dice = parse(f"{number}d{sides}k{'l' if lowest else 'h'}{keep}-1d4{bonus:+}")
    expected = {total: Fraction(ways, oracle.denominator()) for total, ways in oracle.items()}
    assert distribution(dice) == expected
    assert (dice.lowest, dice.highest) == (min(expected), max(expected))


@pytest.mark.parametrize("text", ["1000d1000", "200d20kh100"])
def test_odds_too_large_to_work_out_are_refused(text):
    with pytest.raises(UnreadableError, match="too large"):
        distribution(parse(text))


@given(st.text("0123456789dkhl+-% ", max_size=12) | st.text(max_size=6))
def test_any_text_is_dice_that_spell_themselves_or_our_error(text):
    try:
        dice = parse(text)
    except UnreadableError:
        return
    assert parse(str(dice)).highest == dice.highest >= dice.roll(Random(1))
