"""What sheets and cards share on their way into one PDF."""

from collections.abc import Iterable, Sequence

from sheets.document import Card, PrintOptions, Sheet
from sheets.pdf.backend.acroform import AcroForm, UnitForm
from sheets.pdf.backend.file import PdfFile
from sheets.pdf.backend.gallery import Gallery
from sheets.pdf.layout.drawing import Drawing, compose
from sheets.pdf.layout.layout import Layout
from sheets.pdf.marks import Region
from sheets.pdf.type.typefaces import Fonts


class Press:
    """One document being printed."""

    def __init__(self, options: PrintOptions, title: str, edition: int) -> None:
        self.options = options
        self.file = PdfFile(title, edition)
        self.fonts = Fonts(self.file, options.fonts)
        self.gallery = Gallery(self.file)
        self.acroform = AcroForm(self.file)
        self.two_sided = options.backs in ("long-edge", "short-edge")

    def layout_at(self, scale: float, least_size: float = 0.0) -> Layout:
        return Layout(self.file, self.fonts, self.gallery, scale, least_size, self.options.fillable)

    def form_for(self, unit: Sheet | Card) -> UnitForm | None:
        return (
            self.acroform.begin(unit.id, unit.title, unit.saved) if self.options.fillable else None
        )

    def add_page(
        self,
        size: tuple[float, float],
        placed: Iterable[tuple[float, float, Drawing, UnitForm | None]],
        regions: Sequence[Region],
        under: str = "",
    ) -> None:
        """Add a page of drawings, each with its place and the form that its fields belong to."""
        ops, fields = [under], []
        for x, y, drawing, form in placed:
            moved = compose("", [(x, y, drawing)])
            ops.append(moved.ops)
            if form:
                fields += form.add(moved.widgets, size[1])
        self.file.add_page(size, "".join(ops), fields, regions)
