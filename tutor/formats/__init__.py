"""Notation and files: reading them, writing them, and saying where a fault lies."""
