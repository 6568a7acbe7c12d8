"""The ideas of puzzles on the rules that Bezique lacks: forming again, open cards and the like."""
