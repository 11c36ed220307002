"""Remake the README's pictures from real output: .venv/bin/python docs/make_pictures.py"""

import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps

FOLDER = Path(__file__).with_name("pictures")
GAP = 24
EVENING = [
    "npc --place Norway --year 1978 --ties --seed 5",
    "mystery death --venue cannery --place Norway --year 1978 --seed 3",
]
HEROES = [
    "hero --random --level 4 --seed 11",
    "hero --random --game modern --level 6 --seed 3",
    "hero --random --game makeover --tier paragon --seed 3",
    "hero --random --game reigns --level 6 --seed 3",
]
PICTURES = {"evening": (1.5, EVENING), "heroes": (0.9, HEROES)}


def first_page(line, scale):
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "page.pdf")
        subprocess.run([sys.executable, "-m", "chargen", *line.split(), "-o", path], check=True)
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
    for name, (scale, lines) in PICTURES.items():
        side_by_side(name, [first_page(line, scale) for line in lines])
