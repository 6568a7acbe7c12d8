"""What a card is worth keeping for, and why another can be spared."""

from collections.abc import Iterator

from tutor.analysis.sameness import identity
from tutor.coach.explain.middle_game.contrast import Clause
from tutor.coach.explain.middle_game.situation import FAINT, TRUMP, Situation, Stake
from tutor.engine import Message, message
from tutor.engine.cards import Card, face_of, rank_of, suit_of

FEW_TRICKS = 4
WORTH_A_TRUMP = 20


def uses(at: Situation, kept: Card, played: Card) -> list[Clause]:
    """What speaks for keeping `kept`, and does not speak as much for keeping `played`."""
    return [*_combinations(at, kept, played), *_strength(at, kept, played)]


def _combinations(at: Situation, kept: Card, played: Card) -> Iterator[Clause]:
    also = {identity(stake.hope.shape) for stake in at.stakes(played)}
    own = [stake for stake in at.stakes(kept) if identity(stake.hope.shape) not in also]
    # The cards alone may put the two close together, and the coach then has the last word.
    margin = max(at.promise(kept) - at.promise(played), FAINT) / max(at.promise(kept), FAINT)
    for stake in own:
        yield Clause(stake.hope.shape.rule, 1.5 * stake.points * margin, _serves(stake))


def _serves(stake: Stake) -> Message:
    hope = stake.hope
    how = "whole" if not hope.missing else "half" if len(hope.held) == 1 else "some"
    return message(f"contrast.use.{how}", shape=hope.shape, held=len(hope.held))


def _strength(at: Situation, kept: Card, played: Card) -> Iterator[Clause]:
    power = at.rules.power
    higher = power[rank_of(kept)] > power[rank_of(played)]
    if at.is_trump(kept) and not at.is_trump(played):
        yield _trump(at, kept, played)
    elif at.is_trump(kept) and higher:
        yield Clause("tricks", 3, message("contrast.use.higher_trump"))
    elif at.is_trump(kept):
        return
    elif not any(suit_of(other) == suit_of(kept) for other in at.beaters(kept)):
        if any(suit_of(other) == suit_of(played) != at.seen.trump for other in at.beaters(played)):
            yield Clause("tricks", 3, message("contrast.use.master", suit=suit_of(kept)))
    elif higher and suit_of(kept) == suit_of(played) and not at.stakes(played):
        yield Clause("tricks", 0.5, message("contrast.use.higher"))


def _trump(at: Situation, kept: Card, played: Card) -> Clause:
    which = "only" if len(at.trumps) == 1 else "one"
    if at.must_win_to_declare and at.tricks_left > 1 and len(at.trumps) < 3:
        near = [h for h in at.hopes if len(h.missing) < 2 and h.worth >= WORTH_A_TRUMP]
        # A trump that could win this trick is not being kept for what is ready now.
        near = [h for h in near if (len(h.held) > 1 if h.missing else not at.takes(kept))]
        near = [h for h in near if played not in h.held and kept not in h.held]
        if plan := min(near, key=lambda hope: len(hope.missing), default=None):
            words = message(f"contrast.use.trump.{which}.declare", shape=plan.shape)
            return Clause("tricks", 1.5 * TRUMP, words)
    need = "ending" if 0 < at.seen.draws_left <= FEW_TRICKS else "capture"
    return Clause("tricks", TRUMP, message(f"contrast.use.trump.{which}.{need}"))


def spare(at: Situation, card: Card) -> Message:
    """Why `card` can go, or the most that can be said against letting it."""
    own = at.seen.seats[at.seen.seat]
    if stakes := at.stakes(card):
        hope = stakes[0].hope
        how = "hope" if hope.missing else "breaks"
        return message(f"contrast.spare.{how}", shape=hope.shape, short=len(hope.missing))
    if at.is_trump(card):
        how = "last_trump" if len(at.trumps) == 1 else "trump"
        return message(f"contrast.spare.{how}", trumps=len(at.trumps))
    if points := at.points(card):
        safe = not at.seen.trick and at.trumps_alone_beat(card)
        return message(f"contrast.spare.{'safe' if safe else 'cheap'}", points=points)
    if any(card in meld.cards for meld in own.melds):
        return message("contrast.spare.scored")
    twins = [other for other in own.cards if face_of(other) == face_of(card)]
    if len(twins) > 1 and any(face_of(card) in hope.shape.faces for hope in at.hopes):
        return message("contrast.spare.twin")
    if any(card in hope.held for hope in at.hopes):
        return message("contrast.spare.remote")
    alone = not any(at.is_idle(other) for other in own.cards if other != card)
    return message("contrast.spare.only_idle" if alone else "contrast.spare.idle")
