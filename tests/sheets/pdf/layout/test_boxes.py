import random

import pytest

from sheets import (
    Bullets,
    Column,
    Field,
    Heading,
    Lines,
    Paragraph,
    Row,
    Sheet,
    Stat,
    Table,
    Tag,
    Track,
)
from tests import pdf_checks as checks


def random_block(rng, words, depth=0):
    def text():
        count = rng.choice([1, 1, 3, 12, 150])
        words.append(count)
        return " ".join("@" + "m" * rng.choice([0, 3, 3, 8, 45]) for _ in range(count))

    def several(make):
        return [make() for _ in range(rng.randint(1, 3))]

    def inner():
        return random_block(rng, words, depth + 1)

    place = rng.choice(["below", "above", "beside"])
    leaves = [
        lambda: Paragraph(text(), lead=text()),
        lambda: Heading("Head", "a note " * rng.choice([1, 9])),
        lambda: Field("Label", text(), label_at=place),
        lambda: Stat("Stat", 12, note=text()),
        lambda: Tag(text()),
        lambda: Bullets(several(text)),
        lambda: Lines(several(text), stretch=True, columns=rng.randint(1, 2)),
        lambda: Lines(text(), stretch=True),
        lambda: Track(rng.randint(0, 120)),
    ]
    containers = [
        lambda: Row(several(inner), valign=rng.choice(["top", "baseline", "middle", "bottom"])),
        lambda: Column(several(inner)),
        lambda: Table(["A", "B"], several(lambda: [text(), inner()])),
    ]
    return rng.choice(leaves + containers * 3 * (depth < 2))()


@pytest.mark.parametrize("seed", range(8))
def test_any_nesting_of_blocks_prints_every_word_clear_of_the_others(seed):
    rng, words = random.Random(seed), []
    sheet = Sheet("Ada", [random_block(rng, words) for _ in range(4)])
    pages = checks.assert_well_set(checks.printed(sheet).data, margin=28)
    assert sum(glyph.letter == "@" for _, glyphs in pages for glyph in glyphs) == sum(words)
