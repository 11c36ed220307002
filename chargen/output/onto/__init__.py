"""Printing characters onto somebody else's fillable PDF."""
