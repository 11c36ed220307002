import ast
import subprocess
import sys
from pathlib import Path

import sheets
from sheets import Column, Heading, Lines, Paragraph, Table

PACKAGE = Path(sheets.__file__).parent


def importers_of(library):
    found = set()
    for file in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            names += [node.module] if isinstance(node, ast.ImportFrom) else []
            if any(name.partition(".")[0] == library for name in names):
                found.add(file.relative_to(PACKAGE).parts[0])
    return found


def libraries_loaded_by(statement):
    script = f"{statement}; import sys; print(*{{'reportlab', 'pypdf'}} & set(sys.modules))"
    return subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_sheets_knows_no_game_and_keeps_each_library_in_one_place():
    assert importers_of("chargen") == set()
    assert importers_of("reportlab") == {"pdf"}
    assert importers_of("pypdf") == {"reading.py"}


def test_text_output_loads_no_pdf_library_and_printing_loads_one():
    assert libraries_loaded_by("import sheets.text, sheets.markdown, sheets.card_grid") == []
    assert libraries_loaded_by("import sheets.pdf") == ["reportlab"]


def test_blocks_built_from_lists_are_hashable_and_differ_by_kind():
    blocks = {
        Table(["A"], [["x"]]),
        Table(("A",), (("x",),)),
        Column([Heading("x")]),
        Column([Paragraph("x")]),
        Lines(["x"]),
        Lines("x"),
    }
    assert len(blocks) == 5
