"""Type: choosing a font for each letter, and measuring, wrapping and drawing lines of text."""
