"""Text coming in from people, and going out to them."""
