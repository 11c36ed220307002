"""Putting sheets and cards on paper, page by page."""
