"""Two yardsticks in plain reportlab, which share no code with chargen.

python tests/bench/baseline.py floor OUT.pdf     the imports, three fonts, one page, an attachment
python tests/bench/baseline.py cards OUT.pdf N   N cards, with one canvas call for each mark
"""

import sys
from io import BytesIO
from pathlib import Path
from random import Random

import click  # noqa: F401 (any such tool pays for this import)
from reportlab import rl_config
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

FONTS = sorted((Path(__file__).parents[2] / "fonts").glob("*.ttf"))
REGULAR, BOLD, DISPLAY = (font.stem for font in FONTS)
TEXT = "keeps the spare key to a house that burned down and still pays its gas bill".split()  # noqa: SIM905
LABELS = ("LEVEL", "GOOD AT", "INJURIES", "ATTACK", "NERVE", "PROFILE", "REACTION")


def new_canvas(target):
    rl_config.useA85 = 0
    for font in FONTS:
        registerFont(TTFont(font.stem, font))
    return Canvas(target, pagesize=(612, 792), invariant=1)


def floor(target):
    from pypdf import PdfWriter

    page = BytesIO()
    canvas = new_canvas(page)
    for place, font in enumerate(FONTS):
        canvas.setFont(font.stem, 11)
        canvas.drawString(40, 740 - 16 * place, " ".join(TEXT))
    canvas.save()
    writer = PdfWriter(clone_from=page)
    writer.add_attachment("data.json", b"[]")
    writer.write(target)


def cards(target, count):
    canvas, rng = new_canvas(target), Random(0)
    for number in range(int(count)):
        row, column = divmod(number % 9, 3)
        canvas.saveState()
        canvas.translate(36 + 180 * column, 522 - 252 * row)
        draw_figures(canvas, rng)
        draw_words(canvas, rng, number)
        canvas.restoreState()
        if (row, column) == (2, 2):
            canvas.showPage()
    canvas.save()


def draw_figures(canvas, rng):
    canvas.rect(0, 0, 180, 252)
    canvas.setFont(DISPLAY, 15)
    for place in range(5):
        canvas.drawCentredString(22, 205 - 19 * place, f"+{rng.randrange(10)}")
    canvas.setFont(BOLD, 6)
    for place, label in enumerate(LABELS):
        canvas.drawString(40, 216 - 16 * place, label)
        canvas.line(10, 212 - 16 * place, 170, 212 - 16 * place)
    for box in range(rng.randint(4, 20)):
        canvas.rect(40 + 6.5 * box, 140, 6, 6)
    dark = rng.randrange(10)
    for face in range(1, 21):
        canvas.setFillGray(0.25 if face <= dark else 1)
        canvas.rect(2 + 8 * face, 90, 8, 10, fill=1)
        canvas.setFillGray(1 if face <= dark else 0)
        canvas.drawCentredString(6 + 8 * face, 93, str(face))


def draw_words(canvas, rng, number):
    def words(count):
        return " ".join(rng.choices(TEXT, k=count))

    canvas.setFont(DISPLAY, 15)
    canvas.drawString(10, 230, words(2).title())
    canvas.setFont(REGULAR, 7.5)
    for place in range(4):
        canvas.drawString(40, 207 - 16 * place, words(3))
    for place in range(3):
        for row, line in enumerate(simpleSplit(words(11), REGULAR, 7.5, 128)):
            canvas.drawString(40, 78 - 20 * place - 9 * row, line)
    canvas.drawRightString(170, 9, f"#{number + 1}")


if __name__ == "__main__":
    {"floor": floor, "cards": cards}[sys.argv[1]](*sys.argv[2:])
