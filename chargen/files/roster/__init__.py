"""Tables and lists of people, as their keepers save them."""
