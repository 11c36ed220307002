"""Mysteries: an evening's case, built from a simulated night and proved fair by a solver."""
