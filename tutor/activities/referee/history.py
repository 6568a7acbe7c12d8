"""Reading earlier declarations where combinations score again, without asking for primes.

People say "KH QH" three times. Which king was which is worked out here.
"""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from functools import lru_cache

from tutor.activities.referee.enquiry import Mentions
from tutor.engine import InputError, Rules
from tutor.engine.cards import Trump
from tutor.formats.placing import Holding, Pack, declared_copies

_MOST_TRIES = 600
"""The answer follows every key, so a history that cannot be right must be given up soon."""


@lru_cache(maxsize=8)
def with_copies_told_apart(
    rules: Rules, trump: Trump, hand: Mentions, typed: tuple[Mentions, ...]
) -> list[Mentions]:
    """The nearest reading that the rules allow. Failing that, the declarations as typed."""
    tries = iter(range(_MOST_TRIES))

    def read(holding: Holding, rest: tuple[Mentions, ...]) -> list[Mentions] | None:
        if not rest:
            return []
        for reading, _ in zip(_readings(holding, rest[0]), tries, strict=False):
            after = _after(holding, reading)
            if after and (later := read(after, rest[1:])) is not None:
                return [reading, *later]
        return None

    pack = Pack(rules)
    return read(Holding(pack, trump, pack.take_all(hand)), typed) or list(typed)


def _readings(holding: Holding, mentions: Mentions) -> Iterator[Mentions]:
    """As typed; with the latest copy of each card; and those with one card another copy."""
    seen = [len(declared_copies(holding.melds, mention.face)) for mention in mentions]
    faces = [mention.face for mention in mentions]
    latest = tuple(
        mention._replace(copy=mention.copy or max(0, copies - faces.count(mention.face)))
        for mention, copies in zip(mentions, seen, strict=True)
    )
    found = [mentions, latest]
    for gone in (False, True):
        for base in (latest, mentions):
            for at, (mention, copies) in enumerate(zip(base, seen, strict=True)):
                for primes in (copies, *range(copies)):
                    other = mention._replace(copy=primes, gone=gone or mention.gone)
                    found.append((*base[:at], other, *base[at + 1 :]))
    return iter(dict.fromkeys(found))


def _after(holding: Holding, mentions: Mentions) -> Holding | None:
    """A copy with one more declaration, if the rules allow it."""
    pack, after = copy(holding.pack), copy(holding)
    pack.left, pack.declared = set(pack.left), set(pack.declared)
    after.pack, after.melds = pack, list(after.melds)
    after.hand, after.unwon = list(after.hand), list(after.unwon)
    with suppress(InputError):
        after.declare(mentions, ())
        return after
    return None
