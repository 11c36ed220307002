"""d20 Modern with Urban Arcana, and the Local Damage variant."""
