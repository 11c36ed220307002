"""What people do to a PDF in other programs, done with three independent libraries."""

from io import BytesIO
from pathlib import Path

import pymupdf
import pypdfium2
from pypdf import PdfWriter


def _saved(save):
    result = BytesIO()
    save(result)
    return result.getvalue()


def merged_by_pypdf(first, second):
    writer = PdfWriter(clone_from=BytesIO(first))
    writer.append(BytesIO(second))
    return _saved(writer.write)


def appended_by_pypdf(first, second):
    """This way drops every attachment."""
    writer = PdfWriter()
    for data in (first, second):
        writer.append(BytesIO(data))
    return _saved(writer.write)


def merged_by_pdfium(first, second):
    document = pypdfium2.PdfDocument(first)
    document.import_pages(pypdfium2.PdfDocument(second))
    return _saved(document.save)


def merged_by_mupdf(first, second):
    document = pymupdf.open(stream=first)
    document.insert_pdf(pymupdf.open(stream=second))
    return document.tobytes()


MERGERS = (merged_by_pypdf, merged_by_pdfium, merged_by_mupdf)


def flattened_by_mupdf(data):
    document = pymupdf.open(stream=data)
    document.bake()
    return document.tobytes(garbage=1)


def flattened_by_pdfium(data):
    document = pypdfium2.PdfDocument(data)
    document.init_forms()
    for page in document:
        pypdfium2.raw.FPDFPage_Flatten(page, pypdfium2.raw.FLAT_NORMALDISPLAY)
    return _saved(document.save)


def touch_up(path, change):
    """Open a PDF in MuPDF, let `change` work on the document, and save it in its place."""
    document = pymupdf.open(stream=Path(path).read_bytes())
    change(document)
    Path(path).write_bytes(document.tobytes(garbage=1))


def notes_in(path):
    """Each annotation's page index, kind, text and rectangle."""
    return [
        (page.number, note.type[1], note.info["content"], note.rect)
        for page in pymupdf.open(stream=Path(path).read_bytes())
        for note in page.annots()
    ]
