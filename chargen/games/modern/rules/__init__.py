"""What a character may take, and what taking it does. Nothing here asks or draws."""
