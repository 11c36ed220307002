"""Printing onto somebody else's fillable PDF."""
