"""The table by which a viewer turns a font's codes back into text."""

from collections.abc import Iterable

_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <{least}> <{most}> endcodespacerange
{sections}
endcmap CMapName currentdict /CMap defineresource pop end end"""
_SECTION = 100  # the most entries that the format allows in one


def unicode_map(letters: Iterable[tuple[int, str]], code_bytes: int) -> bytes:
    """A ToUnicode stream's content, from pairs of a code and its letter."""
    pairs = [
        f"<{code:0{2 * code_bytes}X}> <{letter.encode('utf-16-be').hex()}>"
        for code, letter in letters
    ]
    sections = [pairs[at : at + _SECTION] for at in range(0, len(pairs), _SECTION)]
    body = (f"{len(section)} beginbfchar {' '.join(section)} endbfchar" for section in sections)
    least, most = "00" * code_bytes, "FF" * code_bytes
    return _CMAP.format(least=least, most=most, sections="\n".join(body)).encode()
