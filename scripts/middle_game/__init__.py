"""Mining the middle-game puzzles of the bank, for `scripts/build_middle_game.py`. Needs Numba."""
