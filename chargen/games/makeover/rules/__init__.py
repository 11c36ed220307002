"""Pure functions of the rules. Nothing here asks a question."""
