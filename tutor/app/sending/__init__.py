"""Sending house rules, positions, puzzles and deals as codes, and opening those received."""
