"""The game's tables as typed entries, with house rules worked in."""
