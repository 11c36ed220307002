"""What the wizard tells a player who has no rulebook."""
