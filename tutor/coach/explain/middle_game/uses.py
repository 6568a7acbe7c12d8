"""What a card is worth keeping for, and why another can be spared."""

from collections.abc import Iterator

from tutor.analysis.hopes import hopes_without
from tutor.analysis.sameness import identity
from tutor.coach.explain.middle_game.contrast import Clause
from tutor.coach.explain.middle_game.situation import FAINT, TRUMP, Situation, Stake
from tutor.engine import Message, message, play
from tutor.engine.cards import Card, face_of, in_order, rank_of, suit_of
from tutor.players.tally import at_once

FEW_TRICKS = 4
WORTH_A_TRUMP = 20
OUTSIDE_CHANCE = 0.1


def uses(at: Situation, kept: Card, played: Card) -> list[Clause]:
    """What speaks for keeping `kept`, and does not speak as much for keeping `played`."""
    found = [*_combinations(at, kept, played), *_strength(at, kept, played)]
    return found or [*_outside_chance(at, kept, played)][:1]


def _outside_chance(at: Situation, kept: Card, played: Card) -> Iterator[Clause]:
    if at.stakes(played) or at.too_late:
        return
    left = {identity(hope.shape): len(hope.missing) for hope in hopes_without(at.seen, kept)}
    for hope in at.hopes:
        needed = left.get(identity(hope.shape)) != len(hope.missing)
        possible = hope.missing and hope.chance >= OUTSIDE_CHANCE
        if needed and possible and kept in hope.held and played not in hope.held:
            yield Clause(hope.shape.rule, 0.5, message("contrast.use.remote", shape=hope.shape))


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
    elif at.trumps_alone_beat(kept) and not at.trumps_alone_beat(played):
        yield from _master(at, kept)
    elif higher and suit_of(kept) == suit_of(played) and not at.stakes(played):
        yield Clause("tricks", 0.5, message("contrast.use.higher"))


def _master(at: Situation, kept: Card) -> Iterator[Clause]:
    """The top card of a plain suit is worth keeping only while there is something to take."""
    suit = suit_of(kept)
    below = [c for c in at.out if suit_of(c) == suit and face_of(c) != face_of(kept)]
    if prey := in_order({face_of(card) for card in below if at.points(card)}):
        yield Clause("tricks", 3, message("contrast.use.master.prey", cards=prey))
    elif below and at.must_win_to_declare and at.tricks_left > 1:
        yield Clause("tricks", 1, message("contrast.use.master.entry", suit=suit))


def _trump(at: Situation, kept: Card, played: Card) -> Clause:
    which = "only" if len(at.trumps) == 1 else "one"
    ready = at.ready(without=played)
    if ready and at.pressed and at.tricks_left > 1 and not at.seen.trick and kept not in ready.held:
        words = message(f"contrast.use.trump.{which}.reserve", shape=ready.shape)
        return Clause("tricks", 1.5 * TRUMP, words)
    if at.is_unscored_seven(kept) and at.rules.seven and at.seen.draws_left > FEW_TRICKS:
        how = "exchange" if at.exchange_is_open else "waits"
        slots = {"points": at.rules.seven, "turn_up": at.seen.turn_up}
        return Clause("tricks", TRUMP, message(f"contrast.use.seven.{how}", **slots))
    if at.must_win_to_declare and at.tricks_left > 1 and len(at.trumps) < 3:
        near = [h for h in at.hopes if len(h.missing) < 2 and h.worth >= WORTH_A_TRUMP]
        # A trump that could win this trick is not being kept for what is ready now.
        near = [h for h in near if (len(h.held) > 1 if h.missing else not at.takes(kept))]
        near = [h for h in near if played not in h.held and kept not in h.held]
        if plan := min(near, key=lambda hope: len(hope.missing), default=None):
            words = message(f"contrast.use.trump.{which}.declare", shape=plan.shape)
            return Clause("tricks", 1.5 * TRUMP, words)
    need = "ending" if 0 < at.seen.draws_left <= FEW_TRICKS else "capture"
    if need == "capture" and at.takes(kept) and any(map(at.points, at.seen.trick)):
        need = "later"
    return Clause("tricks", TRUMP, message(f"contrast.use.trump.{which}.{need}"))


def _spare_trump(at: Situation, card: Card) -> Message:
    if at.rules.seven_played and (points := at_once(at.state, play(card)).get("seven")):
        return message("contrast.spare.seven", points=round(points))
    how = "last_trump" if len(at.trumps) == 1 else "trump"
    return message(f"contrast.spare.{how}", trumps=len(at.trumps))


def _fate(at: Situation, card: Card) -> str:
    """Of a scoring card that is played."""
    if at.plays_last:
        return "home" if at.takes(card) or at.partner_is_winning else "lost"
    return "safe" if not at.seen.trick and at.trumps_alone_beat(card) else "cheap"


def spare(at: Situation, card: Card) -> Message:
    """Why `card` can go, or the most that can be said against letting it."""
    own = at.seen.seats[at.seen.seat]
    scored = any(card in meld.cards for meld in own.melds)
    if stakes := at.stakes(card):
        hope = stakes[0].hope
        how = "breaks" if not hope.missing else "scored_hope" if scored else "hope"
        return message(f"contrast.spare.{how}", shape=hope.shape, short=len(hope.missing))
    if at.is_trump(card):
        return _spare_trump(at, card)
    if points := at.points(card):
        return message(f"contrast.spare.{_fate(at, card)}", points=points)
    if at.too_late:
        return message("contrast.spare.too_late")
    if scored:
        return message("contrast.spare.scored")
    twins = [other for other in own.cards if face_of(other) == face_of(card)]
    if len(twins) > 1 and any(face_of(card) in hope.shape.faces for hope in at.hopes):
        return message("contrast.spare.twin")
    if any(card in hope.held for hope in at.hopes):
        return message("contrast.spare.remote")
    alone = not any(at.is_idle(other) for other in own.cards if other != card)
    return message("contrast.spare.only_idle" if alone else "contrast.spare.idle")
