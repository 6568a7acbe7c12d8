"""A series of choices as one large number, in which a likely choice takes less room.

This is range ANS (asymmetric numeral systems), on Python's unbounded integers.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate


class Encoder:
    """Is given the choices in advance, and learns the odds of each as it is asked for."""

    def __init__(self, choices: Iterable[int]) -> None:
        self._choices = iter(choices)
        self._ranges: list[tuple[int, int, int]] = []

    def choose(self, weights: Sequence[int]) -> int:
        choice = next(self._choices)
        self._ranges.append((sum(weights[:choice]), weights[choice], sum(weights)))
        return choice

    def number(self) -> int:
        """The last choice goes in first, so that the first comes out first."""
        number = 0
        for start, weight, total in reversed(self._ranges):
            rest, within = divmod(number, weight)
            number = rest * total + start + within
        return number


class Decoder:
    """Takes the choices out of a number. It must be given the same odds as the encoder was."""

    def __init__(self, number: int) -> None:
        self._number = number

    def choose(self, weights: Sequence[int]) -> int:
        ends = list(accumulate(weights))
        rest, slot = divmod(self._number, ends[-1])
        choice = bisect_right(ends, slot)
        self._number = rest * weights[choice] + slot - (ends[choice] - weights[choice])
        return choice
