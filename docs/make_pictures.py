"""Remake the README's pictures from real output: .venv/bin/python docs/make_pictures.py"""

import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps

import chargen

FOLDER = Path(__file__).with_name("pictures")
GAP = 24


def first_page(characters, scale):
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "page.pdf")
        chargen.save(characters, path)
        page = pypdfium2.PdfDocument(path.read_bytes())[0]
    return ImageOps.expand(page.render(scale=scale).to_pil().convert("L"), border=1, fill=170)


def side_by_side(name, pages):
    width = sum(page.width + GAP for page in pages) - GAP
    picture = Image.new("L", (width, pages[0].height), 255)
    for place, page in enumerate(pages):
        picture.paste(page, (place * (page.width + GAP), 0))
    FOLDER.mkdir(exist_ok=True)
    picture.quantize(16).save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    hero, cast = chargen.make_hero({"level": 4}, seed=11), chargen.make_npcs(level="1-3", seed=7)
    side_by_side("target20", [first_page([hero], 1.5), first_page(cast, 1.5)])
    others = {"modern": {"level": 6}, "makeover": {"tier": "paragon"}, "reigns": {"level": 6}}
    heroes = [chargen.make_hero(answers, game=game, seed=3) for game, answers in others.items()]
    side_by_side("other-games", [first_page([hero], 1.1) for hero in heroes])
