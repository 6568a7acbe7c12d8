"""The facts of a game in which combinations are made of the cards won."""

from collections.abc import Iterator

from tutor.analysis.hopes import Hope, hopes
from tutor.coach.explain.middle_game.contrast import Clause
from tutor.coach.explain.middle_game.situation import Situation
from tutor.engine import message
from tutor.engine.cards import Card, Cards, face_of, rank_of, without

NEAR = 2
"""A combination that lacks more cards than this is not spoken of."""
STEP = 0.25
"""The share of its points that hangs on a card, for each card that would still be lacking."""


def nearest(at: Situation, seat: int) -> Hope | None:
    """The most promising combination that the open cards of `seat` have begun."""
    found = (hope for hope in hopes(at.seen, seat) if hope.begun)
    return next((hope for hope in found if 0 < len(hope.missing) <= NEAR), None)


def helped(at: Situation, seat: int, cards: Cards) -> tuple[float, Hope, str] | None:
    """The most that winning `cards` would do for `seat`: its size, the hope, and how it fares."""
    found = []
    for hope in hopes(at.seen, seat):
        short = _still_short(hope, cards)
        if short < len(hope.missing) and short <= NEAR:
            size = hope.shape.points * STEP**short
            found.append((size, hope, "nearer" if short else "completes"))
    return max(found, key=lambda each: each[0], default=None)


def _still_short(hope: Hope, cards: Cards) -> int:
    kind = rank_of if hope.any_suit else face_of
    missing = tuple(map(kind, hope.missing))
    for card in cards:
        missing = without(missing, kind(card))
    return len(missing)


def prizes(at: Situation, card: Card) -> Iterator[Clause]:
    seen, rules = at.seen, at.rules
    if not rules.from_tricks:
        return
    if found := helped(at, seen.seat, (*seen.trick, card)):
        size, hope, how = found
        yield Clause("tricks", size, message(f"contrast.prize.open.mine.{how}", shape=hope.shape))
    if found := helped(at, at.opponents[0], seen.trick):
        size, hope, how = found
        slots = {"shape": hope.shape, "opponent": at.opponent}
        yield Clause("tricks", size, message(f"contrast.prize.open.theirs.{how}", **slots))
    if rules.exchanges and not seen.stock_gone and any(map(at.is_seven, (*seen.trick, card))):
        takes = seen.turn_up is not None and at.combines_if_won(seen.turn_up)
        code = f"contrast.prize.open.seven.{'turn_up' if takes else 'plain'}"
        words = message(code, low=rules.low, points=rules.seven, turn_up=seen.turn_up)
        yield Clause("tricks", rules.seven * (1 + takes), words)


def wanted(at: Situation, kept: Card, played: Card) -> Iterator[Clause]:
    """Why `kept` should not be risked, or thrown, when `played` can be."""
    if not at.combines_if_won(kept) or (at.plays_last and at.takes(kept)):
        return
    for whose, seat in (("mine", at.seen.seat), ("theirs", at.opponents[0])):
        found, other = (helped(at, seat, (card,)) for card in (kept, played))
        if found and (more := found[0] - (other[0] if other else 0)) > 0:
            slots = {"shape": found[1].shape, "opponent": at.opponent}
            yield Clause("tricks", more, message(f"contrast.use.open.{whose}.{found[2]}", **slots))
    if not at.combines_if_won(played):
        yield Clause("tricks", 3, message("contrast.use.if_won"))
