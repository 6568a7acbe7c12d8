"""A task on a table, for lesson steps and puzzles alike."""
