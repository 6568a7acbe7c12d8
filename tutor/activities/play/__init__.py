"""Playing a game: setting it up, its turns, the coach, the count and saving."""
