"""Sentences: whole templates with named slots, and the one place that fills them."""
