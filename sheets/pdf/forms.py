"""Form fields that show their values in any viewer, and remember what they stood for."""

import json
from collections.abc import Iterable

from sheets.letters import one_line
from sheets.manifest import MANIFEST_PREFIX, Manifest
from sheets.pdf.drawing import Widget
from sheets.pdf.file import PdfFile, PdfObject, array, dictionary, string
from sheets.pdf.paint import moved
from sheets.pdf.pen import Pen
from sheets.pdf.typing_font import typing_font
from sheets.styles import Face

_HIDDEN, _PRINTED = 2, 4  # annotation flags
_READ_ONLY, _MULTILINE, _NO_SPELL_CHECK = 1, 1 << 12, 1 << 22  # field flags
_QUADDING = {"left": 0, "center": 1, "right": 2}
_NAME_LETTERS = 30


class AcroForm:
    """All the fields of one document."""

    def __init__(self, file: PdfFile) -> None:
        self.file = file
        self._fields: list[PdfObject] = []
        self._units: list[UnitForm] = []
        self._fonts: dict[Face, PdfObject] = {}
        self._appearances: dict[tuple[str, float, float], PdfObject] = {}

    def begin(self, title: str, saved: str) -> "UnitForm":
        """The form of one more sheet or card."""
        self._units.append(UnitForm(self, len(self._units) + 1, title, saved))
        return self._units[-1]

    def add_field(self, **entries: PdfObject) -> tuple[PdfObject, PdfObject]:
        """Add a field to the next page. Returns its dictionary and a reference to that."""
        field = dictionary(Type="/Annot", Subtype="/Widget", P=self.file.next_page(), **entries)
        self._fields.append(self.file.add(field))
        return field, self._fields[-1]

    def text_entries(self, widget: Widget, pen: Pen) -> dict[str, PdfObject]:
        face = pen.style.face
        if face not in self._fonts:
            self._fonts[face] = typing_font(self.file, face)
        return {
            "FT": "/Tx",
            "Ff": _NO_SPELL_CHECK | (_MULTILINE if widget.multiline else 0),
            "V": string(widget.value),
            "DV": string(widget.value),
            "DA": string(f"/{face} {pen.size:g} Tf 0 g"),
            "Q": _QUADDING[pen.style.align],
            "AP": dictionary(N=self._appearance(widget, widget.ops)),
        }

    def tick_entries(self, widget: Widget) -> dict[str, PdfObject]:
        state = "/Yes" if widget.value else "/Off"
        looks = {
            name: self._shared_appearance(widget, ops)
            for name, ops in (("Yes", widget.ops), ("Off", ""))
        }
        return {
            "FT": "/Btn",
            "V": state,
            "DV": state,
            "AS": state,
            "MK": dictionary(CA=string("8")),  # a cross, for viewers that draw their own
            "AP": dictionary(N=dictionary(**looks)),
        }

    def _appearance(self, widget: Widget, ops: str) -> PdfObject:
        """Text fields never share one, because some viewers redraw it in place after an edit."""
        return self.file.add_art(moved(ops, 0, -widget.height), [0, 0, widget.width, widget.height])

    def _shared_appearance(self, widget: Widget, ops: str) -> PdfObject:
        look = ops, widget.width, widget.height
        if look not in self._appearances:
            self._appearances[look] = self._appearance(widget, ops)
        return self._appearances[look]

    def finish(self) -> None:
        for unit in self._units:
            unit.finish()
        if self._fields:
            resources = dictionary(Font=dictionary(**self._fonts))
            self.file.document.Catalog.AcroForm = dictionary(
                Fields=array(self._fields), DR=resources
            )


class UnitForm:
    """The fields of one sheet or card, which may run over several pages."""

    def __init__(self, acroform: AcroForm, number: int, title: str, saved: str) -> None:
        self._acroform, self._number = acroform, number
        self._prefix = f"{one_line(title)[:_NAME_LETTERS]} ({number})".strip()
        self._manifest: Manifest = {"saved": saved, "keys": {}}
        self._hidden_field: PdfObject = None
        self._finished_keys: set[str] = set()

    def add(self, widgets: Iterable[Widget], page_height: float) -> list[PdfObject]:
        """Add fields to the next page, in tab order, and return references to them."""
        fields = [self._add_widget(widget, page_height) for widget in widgets]
        if self._manifest["saved"] and self._hidden_field is None:
            name = string(f"{MANIFEST_PREFIX}{self._number}")
            self._hidden_field, reference = self._acroform.add_field(
                FT="/Tx", T=name, F=_HIDDEN, Ff=_READ_ONLY | _MULTILINE, Rect=array([0, 0, 1, 1])
            )
            fields.append(reference)
        return fields

    def _add_widget(self, widget: Widget, page_height: float) -> PdfObject:
        key, label, kind, joint, continues = widget.editable
        if key in self._finished_keys:
            raise ValueError(f"two blocks of one sheet or card have the key {key!r}")
        if kind == "text" and not continues:
            self._finished_keys.add(key)
        parts = self._manifest["keys"].setdefault(key, {"kind": kind, "parts": []})["parts"]
        words = key.replace(".", " ")
        place = f" #{len(parts) + 1}" if parts or kind != "text" else ""
        # In a field's name, a period would mean a parent field.
        name = f"{self._prefix}: {words}{place}".replace(".", "")
        parts.append((name, widget.value, joint))
        form, top = self._acroform, page_height - widget.y
        entries = form.text_entries(widget, widget.pen) if widget.pen else form.tick_entries(widget)
        return form.add_field(
            T=string(name),
            TU=string(one_line(label or words[0].upper() + words[1:].replace("_", " ")) + place),
            F=_PRINTED,
            Rect=array([widget.x, top - widget.height, widget.x + widget.width, top]),
            **entries,
        )[1]

    def finish(self) -> None:
        if self._hidden_field is not None:
            # The default too, so that a viewer's "reset form" does not erase it.
            manifest = string(json.dumps(self._manifest, separators=(",", ":")))
            self._hidden_field["V"] = self._hidden_field["DV"] = manifest
