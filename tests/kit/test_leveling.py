import pytest

from chargen.errors import UnreadableError
from chargen.kit.leveling import class_levels

KNOWN = ("Rogue", "Wizard", "Field Medic")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rogue 3, Wizard 2", [("Rogue", 3), ("Wizard", 2)]),
        ("rogue3/WIZARD:2", [("Rogue", 3), ("Wizard", 2)]),
        (" field-medic ; rogue 12;", [("Field Medic", None), ("Rogue", 12)]),
        ("Rogue 1, Wizard 1, Rogue 2", [("Rogue", 1), ("Wizard", 1), ("Rogue", 2)]),
    ],
)
def test_classes_are_read_in_the_order_typed(text, expected):
    assert class_levels(text, KNOWN) == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Rouge 3", "did you mean Rogue"),
        ("Rogue 0", "one level or more"),
        ("Rogue -1", "one level or more"),
        (" , ", "needs a class"),
        ("3", "not a known class"),
    ],
)
def test_unreadable_classes_say_why(text, reason):
    with pytest.raises(UnreadableError, match=reason):
        class_levels(text, KNOWN)
