"""Dice: how they are written, rolled and reckoned, and the seeded source of chance."""
