"""Words as a search sees them: without case, accents or punctuation."""

import re
from functools import lru_cache

from tutor.engine.errors import fold


def words_of(text: str) -> list[str]:
    """The words of a text as the search sees them."""
    return [part for word in text.split() for part in _parts(word)]


@lru_cache(maxsize=8192)
def _parts(word: str) -> list[str]:
    return re.findall(r"[a-z0-9♠♥♣♦]+|[^\W\d_]+", fold(word).replace("œ", "oe"))
