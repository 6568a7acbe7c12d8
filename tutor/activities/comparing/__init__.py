"""The comparisons that a reader works: which games, the same cards, and two tables."""
