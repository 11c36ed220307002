"""Which pages and exports a cast makes."""
