"""Clauses that say what winning this trick would bring, even where won cards combine."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tutor.analysis.hopes import Hope, hopes, partner_meld
from tutor.coach.explain.comparison import Clause, weight
from tutor.coach.situation import NEAR, Situation
from tutor.engine import message
from tutor.engine.cards import Card, Cards, without
from tutor.engine.queries import trick_marriage_points
from tutor.engine.shapes import Shape
from tutor.engine.tricks import points_in_play
from tutor.players.tally import THEIR, Parts

SMALL_PRIZE = 4
"""Below this, what winning saves may matter more than what it brings."""
LARGE_PRIZE = 8
"""A second prize is named if it is this large, or weighs half as much as the first."""
NOTABLE = 4
"""The points that the coach must expect of a prize that the cards alone do not show.
Keeping an opponent from declaring takes twice as many, if no one combination stands out."""
CREDIBLE = 0.1
"""An opponent's combination is named only if there is this chance that it is already held."""
OBVIOUS = ("contrast.prize.declare", "contrast.prize.last_trick")
STEP = 0.25
"""The share of a combination's points that hangs on a card, for each card still lacking then."""


def prizes(at: Situation, card: Card, gap: Parts) -> list[Clause]:
    now = [*_points(at, card), *_declaring(at, card), *_seven(at, card)]
    return [*now, *_stopping(at, gap), *_last_lead(at, card, gap), *_won_card_prizes(at, card)]


def main_prizes(at: Situation, card: Card, gap: Parts) -> list[Clause]:
    """The one or two that are worth naming."""
    ranked = sorted(prizes(at, card, gap), key=lambda clause: -weight(clause, gap))
    least = min(weight(ranked[0], gap) / 2, LARGE_PRIZE) if ranked else 0
    large = [each for each in ranked if max(weight(each, gap), each.size) >= least]
    # A learner sees a declaration, or the bonus, first of all, and would wonder at its absence.
    obvious = [each for each in ranked if each.words.code in OBVIOUS]
    return [*dict.fromkeys((*large[:1], *obvious, *large))][:2]


def _points(at: Situation, card: Card) -> Iterator[Clause]:
    rules, trick = at.rules, at.seen.trick
    if pot := points_in_play(rules, trick):
        cards = tuple(each for each in trick if at.points(each))
        yield Clause("tricks", 2 * pot, message("contrast.prize.captures", cards=cards, points=pot))
    # A high trump comes home whenever it is played.
    if (own := at.points(card)) and not (at.is_trump(card) and len(at.beaters(card)) < 3):
        size = own / 4 if at.is_trump(card) else own
        yield Clause("tricks", size, message("contrast.prize.home", points=own))
    if points := trick_marriage_points(at.state, (*trick, card)):
        yield Clause("trick_marriage", points, message("contrast.prize.marriage", points=points))
    if at.state.last_of_stock and rules.last_trick and rules.last_trick_at == "stock":
        words = message("contrast.prize.last_trick", points=rules.last_trick)
        yield Clause("last_trick", 1.5 * rules.last_trick, words)


def _urgency(at: Situation) -> float:
    """The share of a declaration's points that hangs on this trick: all of them, at the last."""
    return 0.3 + 0.7 / max(at.tricks_left, 1)


def _declaring(at: Situation, card: Card) -> Iterator[Clause]:
    if not at.must_win_to_declare:
        return
    ready, partners = at.ready(without=card), partner_meld(at.seen)
    if partners and (not ready or partners.shape.points > ready.shape.points):
        words = message("contrast.prize.partner", shape=partners.shape)
        yield Clause(partners.shape.rule, 5 + _urgency(at) * partners.shape.points, words)
    elif ready:
        words = message("contrast.prize.declare", shape=ready.shape)
        yield Clause(ready.shape.rule, 5 + _urgency(at) * ready.shape.points, words)


def _stopping(at: Situation, gap: Parts) -> Iterator[Clause]:
    """Keeping an opponent from declaring is a prize only if the cards or the figures show it."""
    if not at.must_win_to_declare:
        return
    saved = gap.get("defence", 0)
    theirs = (hope for seat in at.opponents for hope in hopes(at.seen, seat))
    possible = [hope for hope in theirs if hope.already and len(hope.shape.faces) > 1]

    def at_stake(hope: Hope) -> float:
        if hope.missing and gap:
            return gap.get(THEIR + hope.shape.rule, 0)
        return _urgency(at) * hope.already * hope.shape.points

    worst = max(possible, key=at_stake, default=None)
    last = at.tricks_left == 1
    slots = {"shape": worst and worst.shape, "opponent": at.opponent}
    if worst and worst.already >= CREDIBLE and at_stake(worst) >= max(NOTABLE, saved / 2):
        code = "contrast.prize.stop.last" if last else "contrast.prize.stop.now"
        words = message(code if worst.missing else "contrast.prize.stop.ready", **slots)
        yield Clause("defence", max(saved, at_stake(worst)) / 2, words)
    elif saved >= 2 * NOTABLE:
        code = "contrast.prize.stop.any.last" if last else "contrast.prize.stop.any.now"
        yield Clause("defence", saved / 2, message(code, **slots))


def _last_lead(at: Situation, card: Card, gap: Parts) -> Iterator[Clause]:
    sure = [each for each in at.seen.hand if each != card and not at.beaters(each)]
    next_is_last = at.seen.draws_left == 2 and at.rules.last_trick_at == "stock"
    if sure and next_is_last and (gain := gap.get("last_trick", 0)) >= NOTABLE:
        words = message("contrast.prize.last_lead", card=sure[0], points=at.rules.last_trick)
        yield Clause("last_trick", gain / 2, words)


def _seven(at: Situation, card: Card) -> Iterator[Clause]:
    """Only a player who has won a trick, or is on lead, can use the seven."""
    rules, seen = at.rules, at.seen
    if rules.seven_exchange == "after-win" and at.ready(without=card):
        return
    unscored = any(at.is_unscored_seven(each) for each in seen.hand if each != card)
    on_lead = rules.exchanges and rules.seven_exchange == "on-lead" and seen.draws_left > 1
    if at.wins_an_exchange(card):
        words = message("contrast.prize.exchange", turn_up=seen.turn_up, low=rules.low)
        yield Clause("seven", 8, words)
    elif unscored and on_lead and rules.seven and seen.trick:
        words = message("contrast.prize.show", low=rules.low, points=rules.seven)
        yield Clause("seven", 2, words)


class Gain(NamedTuple):
    """What winning some cards does for one combination."""

    size: float
    shape: Shape
    step: Literal["completes", "nearer"]


def best_gain(at: Situation, seat: int, cards: Cards) -> Gain | None:
    """The most that winning `cards` would do for `seat`."""
    found = []
    for hope in hopes(at.seen, seat):
        missing = tuple(map(hope.kind_of, hope.missing))
        for card in cards:
            missing = without(missing, hope.kind_of(card))
        if len(missing) < len(hope.missing) and len(missing) <= NEAR:
            size = hope.shape.points * STEP ** len(missing)
            found.append(Gain(size, hope.shape, "nearer" if missing else "completes"))
    return max(found, key=lambda gain: gain.size, default=None)


def _won_card_prizes(at: Situation, card: Card) -> Iterator[Clause]:
    seen, rules = at.seen, at.rules
    if not rules.from_tricks:
        return
    sides = ("mine", seen.seat, (*seen.trick, card)), ("theirs", at.opponents[0], seen.trick)
    for whose, seat, cards in sides:
        if gain := best_gain(at, seat, cards):
            code = f"contrast.prize.open.{whose}.{gain.step}"
            yield Clause("tricks", gain.size, message(code, shape=gain.shape, opponent=at.opponent))
    if rules.exchanges and not seen.stock_gone and any(map(at.is_seven, (*seen.trick, card))):
        code, size = "contrast.prize.open.seven.plain", rules.seven
        if seen.turn_up is not None and at.combines_if_won(seen.turn_up):
            code, size = "contrast.prize.open.seven.turn_up", 2 * rules.seven
        words = message(code, low=rules.low, points=rules.seven, turn_up=seen.turn_up)
        yield Clause("tricks", size, words)


def reasons_to_keep_for_winning(at: Situation, kept: Card, played: Card) -> Iterator[Clause]:
    """Why `kept` should not be risked, or thrown away, when `played` can be."""
    if not at.combines_if_won(kept) or (at.plays_last and at.takes(kept)):
        return
    for whose, seat in (("mine", at.seen.seat), ("theirs", at.opponents[0])):
        gain, other = (best_gain(at, seat, (card,)) for card in (kept, played))
        if gain and (more := gain.size - (other.size if other else 0)) > 0:
            code = f"contrast.use.open.{whose}.{gain.step}"
            yield Clause("tricks", more, message(code, shape=gain.shape, opponent=at.opponent))
    if not at.combines_if_won(played):
        yield Clause("tricks", 3, message("contrast.use.if_won"))
