"""The PDF file format. Only this package imports reportlab, to write, and pypdf, to read."""
