"""The explorer: reading the history, comparing games, and trying their rules out."""

from tutor.reference.comparison import Change, Comparison, ComparisonCell, ComparisonRow

# For the front ends, which do not import `tutor.reference` themselves.
__all__ = ["Change", "Comparison", "ComparisonCell", "ComparisonRow"]
