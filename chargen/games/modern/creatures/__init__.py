"""The creatures of both books. The game imports `hooks` alone, which loads the rest when needed."""
