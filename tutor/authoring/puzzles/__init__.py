"""Proving puzzle files, and mining new puzzles from self-play."""
