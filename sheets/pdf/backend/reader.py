"""Opens a PDF with pypdf, and takes out its attachment and the values of its fields."""

import logging
from io import BytesIO
from typing import Any, NamedTuple

from pypdf import PdfReader
from pypdf.errors import DependencyError, LimitReachedError
from pypdf.generic import StreamObject, create_string_object

from sheets.document import SheetError
from sheets.forms.manifest import ATTACHMENT_NAME, CREATOR, TICKED
from sheets.letters import plain_newlines

MOST_ATTACHMENT_BYTES = 64 * 2**20

DAMAGED = "This PDF is damaged and cannot be read. Use another copy."
_ENCRYPTED = "This PDF is encrypted. Save a copy without a password, and use that."
_TOO_LARGE = "The data attached to this PDF unpacks to more than 64 MiB, which is the limit."

# pypdf logs each repair that it makes, and with no handler Python would print those.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


class RawContents(NamedTuple):
    """`ours` says that the metadata names this program. `values` are by field name."""

    attachment: bytes | None
    ours: bool
    values: dict[str, str]


def read_raw(data: bytes) -> RawContents:
    """Raises SheetError if the data is not a PDF, or is damaged, encrypted or too large."""
    if b"%PDF-" not in data[:1024]:
        raise SheetError("This is not a PDF file.")
    try:
        reader = PdfReader(BytesIO(data))
        if reader.is_encrypted:
            raise SheetError(_ENCRYPTED)
        metadata = reader.metadata
        ours = metadata is not None and CREATOR in (metadata.creator, metadata.author)
        return RawContents(_attachment(reader), ours, _field_values(reader))
    except SheetError:
        raise
    except DependencyError as error:  # pypdf asks for a cipher library as it opens the file
        raise SheetError(_ENCRYPTED) from error
    except Exception as error:  # damage surfaces in pypdf as almost any exception
        raise SheetError(DAMAGED) from error


def _attachment(reader: PdfReader) -> bytes | None:
    for attachment in reader.attachment_list:
        if ATTACHMENT_NAME in (attachment.name, attachment.alternative_name):
            try:
                content = attachment.content  # pypdf stops unpacking a little past our limit
            except LimitReachedError as error:
                raise SheetError(_TOO_LARGE) from error
            if len(content) > MOST_ATTACHMENT_BYTES:
                raise SheetError(_TOO_LARGE)
            if attachment.size not in (None, len(content)):
                raise ValueError("the attachment has lost part of its data")
            return content
    return None


def _field_values(reader: PdfReader) -> dict[str, str]:
    """Values by field name, from the pages: some viewers save a stale or empty list of fields."""
    values = {}
    for page in reader.pages:
        annotations: Any = page["/Annots"] if "/Annots" in page else []  # noqa: SIM401 (resolves)
        for reference in annotations:
            widget = reference.get_object()
            if isinstance(widget, dict) and widget.get("/Subtype") == "/Widget":
                values[str(_inherited(widget, "/T"))] = _value(widget)
    return values


def _inherited(widget: Any, name: str) -> Any:
    """A viewer may save a field as a parent with the widget as its child."""
    if name not in widget and "/Parent" in widget:
        widget = widget["/Parent"]
    return widget[name] if name in widget else None  # noqa: SIM401 (only indexing resolves)


def _value(widget: Any) -> str:
    value = _inherited(widget, "/V")
    if _inherited(widget, "/FT") == "/Btn":
        state = value or _inherited(widget, "/AS")
        return "" if state in (None, "/Off", "Off") else TICKED
    if isinstance(value, StreamObject):
        value = create_string_object(value.get_data())
    return plain_newlines(str(value)) if isinstance(value, str) else ""
