"""How long work reports its progress, and is stopped."""

from collections.abc import Callable
from typing import TypeAlias

Watch: TypeAlias = Callable[[float], None]
"""Called often with the fraction done. To stop the work, it raises, for example `Cancelled`."""


class Cancelled(Exception):
    """For a watch to raise when the answer is no longer wanted."""


def unwatched(fraction: float) -> None:
    """A watch for work that nobody is waiting to see."""


def share_of(watch: Watch, index: int, count: int) -> Watch:
    """A watch for one of `count` equal pieces of the work."""
    return lambda fraction: watch((index + fraction) / count)
