"""A whole bundled font, for what a player may type into a form.

The page's own text uses subsets, which hold only the letters already printed.
"""

from sheets.pdf.backend.file import PdfFile, PdfObject, array, dictionary, stream, string
from sheets.pdf.backend.fonts import bundled_file, bundled_font
from sheets.pdf.backend.unicode_map import unicode_map
from sheets.styles import Face


def typing_font(file: PdfFile, face: Face) -> PdfObject:
    """Embed the face as a Type 0 font whose codes are its glyph numbers."""
    metrics, program = bundled_font(face).metrics, bundled_file(face)
    name = f"/{metrics.name.decode()}"
    descriptor = dictionary(
        Type="/FontDescriptor",
        FontName=name,
        Flags=metrics.flags,
        FontBBox=array(metrics.bbox),
        ItalicAngle=metrics.italicAngle,
        Ascent=metrics.ascent,
        Descent=metrics.descent,
        CapHeight=metrics.capHeight,
        StemV=metrics.stemV,
        FontFile2=file.add(stream(program, Length1=len(program))),
    )
    widths = " ".join(str(advance * 1000 // metrics.unitsPerEm) for advance, _ in metrics.hmetrics)
    glyphs = dictionary(
        Type="/Font",
        Subtype="/CIDFontType2",
        BaseFont=name,
        CIDSystemInfo=dictionary(
            Registry=string("Adobe"), Ordering=string("Identity"), Supplement=0
        ),
        FontDescriptor=file.add(descriptor),
        CIDToGIDMap="/Identity",
        W=f"[0 [{widths}]]",
    )
    font = dictionary(
        Type="/Font",
        Subtype="/Type0",
        BaseFont=name,
        Encoding="/Identity-H",
        DescendantFonts=array([file.add(glyphs)]),
        ToUnicode=file.add(stream(_to_unicode(metrics.glyphToChar))),
    )
    return file.add(font)


def _to_unicode(letters_of_glyph: dict[int, list[int]]) -> bytes:
    glyphs = sorted(letters_of_glyph.items())
    return unicode_map(((glyph, chr(min(letters))) for glyph, letters in glyphs if glyph), 2)
