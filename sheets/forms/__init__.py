"""Fillable sheets: what their fields stand for, and reading back what was typed in them."""
