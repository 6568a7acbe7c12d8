"""Playing a game: its turns, what is on offer, the count, saving and the review."""
