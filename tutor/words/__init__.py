"""Sentences: whole templates with named slots, and the one place that fills them."""

from tutor.words.rendering import say

__all__ = ["say"]
