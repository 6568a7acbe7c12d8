"""What the player to move can read from the cards, cached for all the reasons of one decision."""

from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

from tutor.analysis.combinations import identity
from tutor.analysis.hopes import Hope, having_declared, hopes, hopes_without, tricks_to_declare
from tutor.engine import Action, Meld, Message, View, message
from tutor.engine.cards import Card, Cards, face_of, rank_of, suit_of
from tutor.engine.declarations import (
    declarations_open,
    other_levels,
    seven_has_scored,
    seven_of_trumps,
    used_card,
)
from tutor.engine.open_cards import open_cards
from tutor.engine.shapes import COMBINATIONS, Shape, shape_of
from tutor.engine.tricks import beats, winner
from tutor.players.forecast import Chances

STILL_HELD = 0.6
"""For each missing card: the chance that the rest of a combination is kept until it comes."""
TRUMP = 6
"""Roughly what a trump is worth, kept."""
FAINT = 1.0
"""A card that adds fewer points than this to a combination does not help it."""
PLENTY = 6
"""With more tricks than this left to declare in, a declaration can wait."""
REAL_THREAT = 5
"""The points that an opponent must expect from a combination for it to be worth a word."""
NEAR = 2
"""A combination of won cards that lacks more cards than this is not mentioned."""
IN_ANY_SUIT = {each.rule for each in COMBINATIONS if each.suits == "plain"}


class Stake(NamedTuple):
    """A hoped-for combination that needs a card, and the expected points lost by playing it."""

    hope: Hope
    points: float


class Situation:
    """Questions about one view. The explainer calls it `at`: `at.takes(card)`."""

    def __init__(self, seen: View) -> None:
        self.seen, self.state, self.rules = seen, seen.layout(), seen.rules
        self.opponents = seen.seating.opponents(seen.seat)
        self.hopes = hopes(seen, seen.seat)
        self.hopes_without = cache(partial(hopes_without, seen))
        self.tricks_left = tricks_to_declare(seen)
        self.trumps = tuple(card for card in seen.hand if self.is_trump(card))
        self.out = (*seen.unseen, *(c for seat in self.opponents for c in seen.seats[seat].cards))
        """The cards that an opponent may hold."""
        self._stakes: dict[Card, list[Stake]] = {}
        self._beaters: dict[Card, Cards] = {}

    @property
    def opponent(self) -> Message:
        if len(self.opponents) > 1:
            return message("coach.opponent.any")
        return message("coach.opponent.one", name=self.seen.seating.titles()[self.opponents[0]])

    @property
    def must_win_to_declare(self) -> bool:
        return self.rules.declare_when == "after-win" and declarations_open(self.state)

    @property
    def short_of_time(self) -> bool:
        """Whether this is the last trick of the stock, or a declaration is short of time."""
        waiting = self.ready() and self.tricks_left <= PLENTY
        return self.must_win_to_declare and bool(waiting or self.state.last_of_stock)

    @property
    def plays_last(self) -> bool:
        return len(self.seen.trick) == len(self.seen.seats) - 1

    @property
    def partner_is_winning(self) -> bool:
        seen = self.seen
        if not seen.trick:
            return False
        taker = (seen.leader + winner(self.rules, seen.trump, seen.trick)) % len(seen.seats)
        return taker not in self.opponents

    @property
    def partner_may_pass(self) -> bool:
        """Whether a partner may yet win this trick, and then let the mover declare."""
        seen, partner = self.seen, self.seen.seating.partner(self.seen.seat)
        if not self.rules.partner_declares or partner == seen.seat:
            return False
        has_played = (partner - seen.leader) % len(seen.seats) < len(seen.trick)
        return self.partner_is_winning or not has_played

    @cached_property
    def threats(self) -> list[tuple[int, Hope]]:
        """By seat, what at least two of an opponent's known cards could make: the worst first."""
        found = [
            (seat, hope)
            for seat in self.opponents
            for hope in hopes(self.seen, seat)
            if len(hope.held) > 1 and hope.worth >= REAL_THREAT
        ]
        return sorted(found, key=lambda each: -_menace(each[1]))

    @cached_property
    def too_late(self) -> bool:
        """Whether this is the last chance to declare, and no reply wins it with a combination."""
        if not (self.must_win_to_declare and self.tricks_left == 1 and self.seen.trick):
            return False
        if self.partner_may_pass:
            return False
        return not any(self.takes(card) and self.ready(without=card) for card in self.seen.hand)

    def is_seven(self, card: Card) -> bool:
        return face_of(card) == seven_of_trumps(self.state)

    def is_unscored_seven(self, card: Card) -> bool:
        return self.is_seven(card) and not seven_has_scored(self.state.seats[self.seen.seat], card)

    @property
    def exchange_is_open(self) -> bool:
        """Whether the turn-up is worth taking, and will still be there after this trick."""
        turn_up = self.seen.turn_up
        there = turn_up is not None and not self.is_seven(turn_up) and self.seen.draws_left > 1
        later = self.rules.seven_exchange not in ("first-turn", "in-trick")
        return self.rules.exchanges and later and there

    def wins_an_exchange(self, card: Card) -> bool:
        """Whether it takes a trick to exchange, and winning this one with `card` would do."""
        kept = any(self.is_seven(each) for each in self.seen.hand if each != card)
        return (
            kept and self.exchange_is_open and self.rules.seven_exchange in ("on-lead", "after-win")
        )

    def points(self, card: Card) -> int:
        return self.rules.sure_points[rank_of(card)]

    def is_trump(self, card: Card) -> bool:
        return suit_of(card) == self.seen.trump

    def takes(self, card: Card) -> bool:
        """Whether `card` is a reply that beats the cards played so far."""
        trick = self.seen.trick
        return bool(trick) and winner(self.rules, self.seen.trump, (*trick, card)) == len(trick)

    def beaters(self, card: Card) -> Cards:
        """The cards that an opponent may hold and that would beat `card` if it were led."""
        if card not in self._beaters:
            rules, trump = self.rules, self.seen.trump
            self._beaters[card] = tuple(c for c in self.out if beats(rules, trump, c, card))
        return self._beaters[card]

    def captors(self, card: Card) -> Cards:
        """The cards of its suit that nothing of that suit in the hand would beat, if led."""
        held = [c for c in self.seen.hand if suit_of(c) == suit_of(card)]
        suit = (c for c in self.out if suit_of(c) == suit_of(card))
        rules, trump = self.rules, self.seen.trump
        return tuple(c for c in suit if not any(beats(rules, trump, mine, c) for mine in held))

    def trumps_alone_beat(self, card: Card) -> bool:
        return all(map(self.is_trump, self.beaters(card)))

    def is_strong(self, card: Card) -> bool:
        return self.is_trump(card) or self.trumps_alone_beat(card)

    def ready(self, without: Card | None = None) -> Hope | None:
        """The largest combination that is complete in the hand, or left so by playing a card."""
        found = self.hopes if without is None else self.hopes_without(without)
        return next((hope for hope in found if not hope.missing), None)

    def shape(self, action: Action) -> Shape | None:
        """The combination that `action` declares, if any."""
        return (
            shape_of(self.rules, self.seen.trump, action.cards)
            if action.kind == "declare"
            else None
        )

    def hopes_after(self, action: Action) -> tuple[Hope, ...]:
        if action.kind == "play":
            return self.hopes_without(action.cards[0])
        if shape := self.shape(action):
            return hopes(having_declared(self.seen, Meld(shape, action.cards)), self.seen.seat)
        return self.hopes

    def broken_by(self, card: Card) -> list[Shape]:
        """The combinations waiting to be declared that playing `card` breaks, the largest first."""
        waiting = [hope for hope in self.hopes if not hope.missing and card in hope.held]
        if not waiting or self.rules.from_tricks:
            return []
        left = {identity(hope.shape) for hope in self.hopes_without(card) if not hope.missing}
        return [hope.shape for hope in waiting if identity(hope.shape) not in left]

    def stakes(self, card: Card) -> list[Stake]:
        """The hopes that playing `card` would set back, the most harmed first."""
        if card not in self._stakes:
            after = {identity(hope.shape): hope for hope in self.hopes_without(card)}
            found = [
                Stake(
                    hope, expected_points(hope) - expected_points(after.get(identity(hope.shape)))
                )
                for hope in self.hopes
                if card in hope.held and hope.begun and not self.too_late
            ]
            found.sort(key=lambda stake: -stake.points)
            self._stakes[card] = [stake for stake in found if stake.points >= FAINT]
        return self._stakes[card]

    def promise(self, card: Card) -> float:
        """The points that `card` adds to the hand's combinations."""
        return sum(stake.points for stake in self.stakes(card))

    def expense(self, card: Card) -> float:
        """What playing `card` appears to cost, to a sensible learner."""
        strength = TRUMP * self.is_trump(card) + self.rules.power[rank_of(card)] / 10
        comes_home = self.takes(card) != self.partner_is_winning and not self.is_trump(card)
        points = -self.points(card) / 2 if comes_home else self.points(card)
        return self.promise(card) + strength + points

    def wants_home(self, card: Card) -> bool:
        """Whether `card` is useful only for its own points, which it scores by winning a trick."""
        return bool(self.points(card)) and not (self.is_trump(card) or self.stakes(card))

    def is_worthless(self, card: Card) -> bool:
        """Whether a card counts nothing, is no trump, and is not needed for a combination."""
        wanted = self.stakes(card) or self.combines_if_won(card)
        wanted = wanted or bool(self.holds_together(card) or self.replaces(card))
        return not (self.points(card) or self.is_trump(card) or wanted)

    @cached_property
    def on_the_table(self) -> list[Meld]:
        """The scored combinations that are still whole and could score again, the largest first."""
        if self.rules.reform != "any" or self.tricks_left < 2:
            return []
        held, melds = set(self.seen.hand), self.seen.seats[self.seen.seat].melds
        whole = [meld for meld in melds if len(meld.cards) > 1 and held.issuperset(meld.cards)]
        free = [m for m in whole if not used_card(other_levels(melds, m.shape), *m)]
        return sorted(free, key=lambda meld: -meld.shape.points)

    def holds_together(self, card: Card) -> Shape | None:
        """The scored combination in which a draw could replace some other card than `card`."""
        twins = {other for other in self.seen.hand if face_of(other) == face_of(card)}
        to_come = set(map(face_of, self.seen.unseen)) - {face_of(card)}
        found = (meld.shape for meld in self.on_the_table if twins <= set(meld.cards))
        return next((s for s in found if s.category != "four" and to_come & set(s.faces)), None)

    def replaces(self, card: Card) -> Shape | None:
        """The scored combination that `card` could form again, if a card of it were played."""
        for shape, cards in self.on_the_table:
            for other in cards if card not in cards else ():
                found = self.forms_again(other) if rank_of(other) == rank_of(card) else None
                if found and identity(found.shape) == identity(shape) and card in found.held:
                    return shape
        return None

    def forms_again(self, card: Card) -> Hope | None:
        """What is ready to be declared again once `card` has been played, and not before."""
        if not any(card in meld.cards for meld in self.on_the_table):
            return None
        now = {identity(hope.shape) for hope in self.hopes if not hope.missing}
        ready = (hope for hope in self.hopes_without(card) if not hope.missing)
        return next((hope for hope in ready if identity(hope.shape) not in now), None)

    def combines_if_won(self, card: Card) -> bool:
        return bool(open_cards(self.rules, self.seen.trump, (card,)))


def chance_to_score(hope: Hope, learned: Chances) -> float | None:
    """The networks' chance for `hope`. None if their figure also covers the other suits."""
    if hope.shape.rule not in learned or hope.shape.rule in IN_ANY_SUIT:
        return None
    return min(learned[hope.shape.rule], hope.chance)


def expected_points(hope: Hope | None) -> float:
    """A hope's worth, less the risk that its cards have to be played before the rest come."""
    return hope.worth * STILL_HELD ** len(hope.missing) if hope else 0


def _menace(hope: Hope) -> float:
    """How much to fear an opponent's hope. A pair is usually left over, and not being collected."""
    return expected_points(hope) / (3 if hope.any_suit and len(hope.missing) > 1 else 1)


@lru_cache(maxsize=8)
def situation_of(seen: View) -> Situation:
    return Situation(seen)
