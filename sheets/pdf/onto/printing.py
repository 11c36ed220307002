"""Copies of somebody else's form, filled in, as one PDF."""

from collections.abc import Iterable

from sheets import Block, Field, Title
from sheets.document import PAPERS, PrintOptions, Sheet
from sheets.forms.foreign import FOREIGN_PART, FormCopy, FormField, Spot, Value
from sheets.letters import clean, one_line
from sheets.pdf import Rendered
from sheets.pdf.backend.file import PdfObject
from sheets.pdf.backend.filler import Placing, Setting, begin_form, fill
from sheets.pdf.backend.foreign import ForeignForm
from sheets.pdf.layout.paint import moved
from sheets.pdf.marks import Region, edition_of
from sheets.pdf.onto.fitting import Fitter, cross, frame
from sheets.pdf.pages.press import Press
from sheets.pdf.pages.sheet_pages import print_sheets
from sheets.styles import LABEL_FLOOR

_NAME_SIZE = 8.0
_NAME_FLOOR = 1.0  # a tick box must hold its whole name, to be zoomed in on
_PALE_YELLOW, _RED = (1.0, 1.0, 0.8), (0.8, 0.0, 0.0)


def print_onto(
    form: ForeignForm,
    copies: Iterable[FormCopy],
    options: PrintOptions,
    *,
    title: str,
    attachment: bytes,
    are_several: bool,
) -> Rendered:
    """Text that no shrinking can fit follows its copy on a page of its own, with a warning.

    If there `are_several`, each copy's fields go under a parent that is named by its id.
    """
    printer = _Printer(form, Press(options, title, edition_of(attachment)), LABEL_FLOOR)
    for copy in copies:
        printer.add(copy, form.fields, copy.id if are_several else "")
    printer.press.file.attach(attachment)
    return printer.finish()


def with_names_shown(form: ForeignForm, options: PrintOptions, title: str) -> Rendered:
    """The form with every field turned into a text field that holds its own name."""
    fields = [
        field._replace(kind="text", cells=0, spots=[_as_label(spot) for spot in field.spots])
        for field in form.fields
    ]
    printer = _Printer(form, Press(options, title, edition_of(None)), _NAME_FLOOR)
    printer.add(FormCopy("", title, {field.name: field.name for field in fields}), fields, "")
    return printer.finish()


def _as_label(spot: Spot) -> Spot:
    colored = spot._replace(gray=0.0, background=_PALE_YELLOW, border=_RED)
    return colored._replace(size=_NAME_SIZE, border_width=0.3, is_underlined=False)


class _Printer:
    def __init__(self, form: ForeignForm, press: Press, floor: float) -> None:
        self.press, self._form, self._floor = press, form, floor
        self._placings: list[Placing] = []
        self._warnings: list[str] = []
        self._looks: list[PdfObject] = []
        self._too_long: dict[str, Block] = {}
        begin_form(press.file)

    def add(self, copy: FormCopy, fields: Iterable[FormField], parent: str) -> None:
        file = self.press.file
        self._looks, self._too_long = [], {}
        settings = {f.name: self._setting(f, copy.values.get(f.name)) for f in fields}
        self._placings.append(Placing(file.page_count, parent, settings))
        file.bookmark(copy.title)
        for number, page in enumerate(self._form.pdf.pages, 1):
            regions = [Region(copy.id, f"{FOREIGN_PART} {number}", page.area)] if copy.id else []
            file.add_page(page.area.size, "", self._looks if number == 1 else [], regions)
        if self._too_long:
            names = ", ".join(f'"{name}"' for name in self._too_long)
            self._warnings.append(
                f"{copy.title}: there is too much text for {names}, so it stands in full on page "
                f"{file.page_count + 1}."
            )
            title = f"{copy.title}, continued"
            sheet = Sheet(title, [Title(title), *self._too_long.values()])
            print_sheets(self.press, [sheet], PAPERS[self.press.options.paper])

    def finish(self) -> Rendered:
        file = self.press.file
        data = fill(self._form, file.finish(None), self._placings)
        return Rendered(data, file.page_count, [*self._warnings, *self.press.fonts.warnings()])

    def _setting(self, field: FormField, value: Value | None) -> Setting:
        """A field with no value stays as it is, but gets an appearance if the form has none."""
        if field.kind in ("tick", "radio"):
            return self._button(field, value)
        if value is None and field.is_calculated:  # it shows the sums for an empty form
            value = ""
        if value is None and all(spot.has_look for spot in field.spots):
            return Setting(field, None, [()] * len(field.spots))
        given = field.text if value is None else value
        assert not isinstance(given, bool)
        items = [given] if isinstance(given, str) else given
        labels = {option.value: option.label for option in field.options if field.kind != "text"}
        shown = [clean(labels.get(item, item)) for item in items]
        typeface = self.press.fonts.faces["regular"]
        fits = [Fitter(typeface, field, spot, self._floor).fit(shown) for spot in field.spots]
        for spot, fitted in zip(field.spots, fits, strict=True):
            self._draw(spot, fitted.ops)
        if not all(fitted.is_whole for fitted in fits):
            label = one_line(field.tooltip or field.name)
            self._too_long[field.name] = Field(label, "\n".join(shown), label_at="above")
        first = fits[0]
        stored = first.text if field.kind == "text" else items[0] if len(items) == 1 else items
        return Setting(
            field,
            None if value is None else stored,
            [("",)] * len(fits),
            first.size,
            field.spots[0].gray,
            first.wraps,
        )

    def _button(self, field: FormField, value: Value | None) -> Setting:
        for spot in field.spots:
            if not spot.has_look:
                self._draw(spot, cross(spot))
                self._draw(spot, "")
        looks = [() if spot.has_look else (spot.state, "Off") for spot in field.spots]
        if value is None:
            return Setting(field, None, looks)
        state = field.spots[0].state if isinstance(value, bool) else "".join(value)
        return Setting(field, state if value else "Off", looks)

    def _draw(self, spot: Spot, ops: str) -> None:
        art = moved(frame(spot) + ops, 0, -spot.height)
        self._looks.append(self.press.file.add_art(art, [0, 0, spot.width, spot.height]))
