"""Type: choosing a font for each letter, and shaping, measuring, wrapping and drawing text."""
