import pytest

from chargen.text.console import padded


@pytest.mark.parametrize(("text", "spaces"), [("Al", 4), ("龍王", 2), ("Zoe\u0308", 3)])
def test_padding_counts_columns_and_not_letters(text, spaces):
    assert padded(text, 6) == text + " " * spaces
