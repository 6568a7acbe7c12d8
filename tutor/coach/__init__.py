"""Hints, reviews, and the explanation of why one move beats another."""
