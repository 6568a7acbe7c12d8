"""Proving lessons and courses."""
