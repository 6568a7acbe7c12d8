"""Clauses that say what a card is worth keeping for, and why another can be spared."""

from collections.abc import Iterator

from tutor.analysis.combinations import identity
from tutor.analysis.dominance import equally_strong
from tutor.analysis.hopes import Hope
from tutor.coach.explain.comparison import Clause
from tutor.coach.explain.middle_game import trick_prizes
from tutor.coach.phrases import odds
from tutor.coach.situation import FAINT, PLENTY, TRUMP, Situation, Stake, chance_to_score
from tutor.engine import Message, message, play
from tutor.engine.cards import Card, face_of, in_order, rank_of, suit_of
from tutor.players.forecast import Chances
from tutor.players.tally import at_once

FEW_TRICKS = 4
WORTH_A_TRUMP = 20
"""The expected points of a combination for which a trump is kept to win the trick."""
WORTH_A_CARD = 25
"""A combination expected to bring more than this is never called unlikely on the draw alone."""
UNLIKELY = 0.45
COSTLY = 12
"""Giving up a card that adds so many points to a combination needs explaining."""


def reasons_to_keep(at: Situation, kept: Card, played: Card) -> list[Clause]:
    """What speaks for keeping `kept`, and does not speak as much for keeping `played`."""
    return [
        *_combinations(at, kept, played),
        *_scoring_again(at, kept, played),
        *trick_prizes.reasons_to_keep_for_winning(at, kept, played),
        *_strength(at, kept, played),
    ]


def _scoring_again(at: Situation, kept: Card, played: Card) -> Iterator[Clause]:
    for code, find, share in (
        ("contrast.use.again.table", at.holds_together, 0.15),
        ("contrast.use.again.spare", at.replaces, 0.5),
    ):
        if (shape := find(kept)) and shape != find(played):
            yield Clause(shape.rule, share * shape.points, message(code, shape=shape))


def _combinations(at: Situation, kept: Card, played: Card) -> Iterator[Clause]:
    also = {identity(stake.hope.shape) for stake in at.stakes(played)}
    own = [stake for stake in at.stakes(kept) if identity(stake.hope.shape) not in also]
    own = [stake for stake in own if _nearness(stake) not in map(_nearness, at.stakes(played))]
    # If both cards serve about as much, the clause is small, and the coach's values decide.
    margin = max(at.promise(kept) - at.promise(played), FAINT) / max(at.promise(kept), FAINT)
    for stake in own:
        yield Clause(stake.hope.shape.rule, 1.5 * stake.points * margin, serves(stake))


def _nearness(stake: Stake) -> object:
    """The same for two marriages that are as near as each other."""
    return stake.hope.shape.rule, len(stake.hope.missing), stake.hope.live


def serves(stake: Stake) -> Message:
    hope = stake.hope
    if not hope.missing:
        return message("contrast.use.whole", shape=hope.shape)
    code = "contrast.use.half" if len(hope.held) == 1 else "contrast.use.some"
    return message(code, shape=hope.shape, held=len(hope.held))


def _strength(at: Situation, kept: Card, played: Card) -> Iterator[Clause]:
    power = at.rules.power
    if equally_strong(at.seen, kept, played):
        return
    higher = power[rank_of(kept)] > power[rank_of(played)]
    if at.is_trump(kept) and not at.is_trump(played):
        yield _trump_use(at, kept, played)
    elif at.is_trump(kept) and higher:
        yield Clause("tricks", 3, message("contrast.use.higher_trump"))
    elif at.is_trump(kept):
        return
    elif at.trumps_alone_beat(kept) and not at.trumps_alone_beat(played):
        below = (c for c in at.out if suit_of(c) == suit_of(kept) and face_of(c) != face_of(kept))
        if prey := in_order({face_of(card) for card in below if at.points(card)}):
            yield Clause("tricks", 3, message("contrast.use.master", cards=prey))
    elif higher and suit_of(kept) == suit_of(played) and not at.stakes(played):
        yield Clause("tricks", 0.5, message("contrast.use.higher"))


def _trump_use(at: Situation, kept: Card, played: Card) -> Clause:
    can_capture = at.takes(kept) and any(map(at.points, at.seen.trick))
    plan = None if can_capture else _needs_a_trick(at, kept, played)
    if _seven_can_wait(at, kept) and (at.exchange_is_open or not plan):
        return Clause("tricks", TRUMP, _seven_use(at))
    prey = sum(1 for card in at.out if at.points(card) and not at.is_trump(card))
    which = message("contrast.which.only" if len(at.trumps) == 1 else "contrast.which.one")
    if not plan:
        code = _trump_use_without_a_plan(at, prey, can_capture)
        return Clause("tricks", TRUMP, message(code, which=which, prey=prey))
    if plan.missing:
        code, topic = "contrast.use.trump.declare", plan.shape.rule
    elif not prey or (at.short_of_time and not at.seen.trick):
        code, topic = "contrast.use.trump.reserve", "tricks"
    else:
        code, topic = "contrast.use.trump.both", "tricks"
    return Clause(topic, 1.5 * TRUMP, message(code, which=which, shape=plan.shape))


def _trump_use_without_a_plan(at: Situation, prey: int, can_capture: bool) -> str:
    if not any(at.rules.sure_points) and at.must_win_to_declare and at.tricks_left > FEW_TRICKS:
        return "contrast.use.trump.to_declare"
    if 0 < at.seen.draws_left <= FEW_TRICKS or prey < 2:
        return "contrast.use.trump.ending"
    return "contrast.use.trump.later" if can_capture else "contrast.use.trump.capture"


def _seven_can_wait(at: Situation, card: Card) -> bool:
    """Whether `card` is the only trump seven still to score, with time left to score it."""
    if [*filter(at.is_unscored_seven, at.trumps)] != [card] or not at.rules.seven:
        return False
    now_or_never = at.rules.seven_exchange in ("first-turn", "in-trick")
    return at.seen.draws_left > FEW_TRICKS and not now_or_never


def _seven_use(at: Situation) -> Message:
    slots = {"points": at.rules.seven, "turn_up": at.seen.turn_up}
    if not at.exchange_is_open:
        return message("contrast.use.seven.waits", **slots)
    if shape := next((h.shape for h in at.hopes if h.by_exchange and len(h.missing) == 1), None):
        return message("contrast.use.seven.completes", shape=shape, **slots)
    return message("contrast.use.seven.exchange", **slots)


def _needs_a_trick(at: Situation, kept: Card, played: Card) -> Hope | None:
    """A combination without either card that is ready, or is one short while trumps are few."""
    if not at.must_win_to_declare or at.tricks_left < 2:
        return None
    spoiled = [stake.hope for card in (kept, played) for stake in at.stakes(card)]
    wanted = [hope for hope in at.hopes if not hope.missing]
    if sum(not at.stakes(card) for card in at.trumps) < 3:
        one_short = (hope for hope in at.hopes if len(hope.missing) == 1 and len(hope.held) > 1)
        wanted += [hope for hope in one_short if hope.worth >= WORTH_A_TRUMP]
    return next((hope for hope in wanted if hope not in spoiled), None)


def is_costly(at: Situation, card: Card) -> bool:
    """Whether a learner would hesitate to play `card`, for more than its being a trump."""
    if at.points(card) and at.plays_last and not _comes_home(at, card):
        return True
    return any(
        len(stake.hope.held) > 2 or not stake.hope.missing or stake.points >= COSTLY
        for stake in at.stakes(card)
    )


def why_spare(at: Situation, card: Card, if_kept: Chances) -> Message:
    """Why `card` can be played, or the most that can be said against it.

    `if_kept` has the best chances of scoring after any card, where the networks give them.
    """
    if again := at.forms_again(card):
        return message("contrast.spare.again", shape=again.shape)
    if stakes := at.stakes(card):
        chief = min(stakes, key=lambda stake: bool(stake.hope.missing))
        return _gives_up(at, card, chief.hope, if_kept)
    if shape := at.replaces(card):
        return message("contrast.spare.replacement", shape=shape)
    if at.combines_if_won(card):
        near = any(trick_prizes.best_gain(at, seat, (card,)) for seat in range(len(at.seen.seats)))
        return message("contrast.spare.if_won" if near else "contrast.spare.far_if_won")
    if at.is_trump(card):
        return _spare_trump(at, card)
    code = _scoring_card_code(at, card) if at.points(card) else _small_card_code(at, card)
    return message(code, points=at.points(card))


def _spare_trump(at: Situation, card: Card) -> Message:
    if at.rules.seven_played and (points := at_once(at.state, play(card)).get("seven")):
        return message("contrast.spare.seven", points=round(points))
    if len(at.trumps) == 1:
        return message("contrast.spare.trump.last")
    code = "contrast.spare.trump.twin" if is_spare_copy(at, card) else "contrast.spare.trump.free"
    return message(code, left=len(at.trumps) - 1)


def _scoring_card_code(at: Situation, card: Card) -> str:
    if at.plays_last:
        if _comes_home(at, card):
            return "contrast.spare.home"
        return "contrast.spare.doomed" if is_doomed(at, card) else "contrast.spare.lost"
    if at.seen.trick or not at.trumps_alone_beat(card):
        return "contrast.spare.cheap"
    return "contrast.spare.scored_safe" if has_scored(at, card) else "contrast.spare.safe"


def _small_card_code(at: Situation, card: Card) -> str:
    hoped = any(card in hope.held for hope in at.hopes)
    if at.too_late and hoped:
        return "contrast.spare.too_late"
    if has_scored(at, card):
        return "contrast.spare.scored"
    if is_spare_copy(at, card):
        return "contrast.spare.twin"
    if hoped:
        return "contrast.spare.remote"
    alone = not any(at.is_worthless(other) for other in at.seen.hand if other != card)
    return "contrast.spare.only_idle" if alone else "contrast.spare.idle"


def has_scored(at: Situation, card: Card) -> bool:
    return any(card in meld.cards for meld in at.seen.seats[at.seen.seat].melds)


def is_spare_copy(at: Situation, card: Card) -> bool:
    copies = sum(face_of(other) == face_of(card) for other in at.seen.hand)
    return copies > 1 and any(face_of(card) in hope.shape.faces for hope in at.hopes)


def _comes_home(at: Situation, card: Card) -> bool:
    return at.takes(card) or at.partner_is_winning


def _gives_up(at: Situation, card: Card, hope: Hope, if_kept: Chances) -> Message:
    learned = chance_to_score(hope, if_kept)
    chance = hope.chance if learned is None else learned
    # The odds of the draw alone mislead for a large hope, and leave out a turn-up still to be had.
    misleading = learned is None and hope.missing and hope.worth > WORTH_A_CARD
    # A hope that the draw would probably fill is not unlikely, even if the coach would not wait.
    may_come = _may_get_turn_up(at, hope) or (hope.missing and hope.chance > UNLIKELY)
    if chance <= UNLIKELY and not (misleading or may_come):
        code = "contrast.spare.hope.unlikely" if hope.missing else "contrast.spare.whole.unlikely"
        return message(code, shape=hope.shape, odds=odds(chance))
    others = (each for each in at.hopes if each.begun and card not in each.held)
    if larger := next((each.shape for each in others if each.worth > hope.shape.points), None):
        code = "contrast.spare.hope.lesser" if hope.missing else "contrast.spare.whole.lesser"
        return message(code, shape=hope.shape, larger=larger)
    if not hope.missing:
        return message("contrast.spare.whole.likely", shape=hope.shape)
    if len(hope.missing) == 1 and hope.live:
        return message("contrast.spare.hope.one_short", shape=hope.shape, live=hope.live)
    return message("contrast.spare.hope.likely", shape=hope.shape, short=len(hope.missing))


def _may_get_turn_up(at: Situation, hope: Hope) -> bool:
    """Whether a seven that is not yet in the hand could fetch a missing card."""
    turn_up = at.seen.turn_up
    if turn_up is None or not at.exchange_is_open or hope.by_exchange:
        return False
    return hope.wants(turn_up)


def is_doomed(at: Situation, card: Card) -> bool:
    """Whether a plain card that does not win now could be lost soon, with suit to be followed."""
    late = 0 < at.seen.draws_left <= PLENTY and at.rules.end_play != "free"
    safe = _comes_home(at, card) or at.is_trump(card) or not at.beaters(card)
    return late and not safe
