"""Proving lessons, puzzles and history, and mining new puzzles."""
