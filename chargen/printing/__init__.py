"""From characters to pages, and from pages to a PDF."""
