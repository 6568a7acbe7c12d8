"""What is so in a position, from the engine and by counting."""

import random
from collections import Counter
from functools import lru_cache

from tutor.analysis.combinations import identity
from tutor.engine import Meld, Seat, apply, legal_actions, play
from tutor.engine.cards import face_of, rank_of, suit_of
from tutor.engine.declarations import held_melds, may_use, spent_cards
from tutor.engine.shapes import shape_of, shapes
from tutor.engine.tricks import winner

DRAWS, TOLERANCE = 500, 0.13
"""Odds are rounded to a simple fraction, and checked by drawing cards."""


def faces(cards):
    return Counter(map(face_of, cards))


@lru_cache(maxsize=1)
def chances_to_declare(seen):
    """Counted by playing on: the tricks from here whose winner may declare."""
    state, count = seen.layout(), 0
    state = state._replace(seats=tuple(seat._replace(score=-9999) for seat in state.seats))
    while not state.over:
        state = apply(state, legal_actions(state)[-1])
        count += state.phase == "declare"
    return count


class PositionFacts:
    """`good` is the action spoken for, and `rival` the one spoken against."""

    def __init__(self, seen, good, rival=None):
        self.seen, self.state, self.rules = seen, seen.layout(), seen.rules
        self.good, self.rival, self.hand = good, rival, list(seen.hand)
        self.card = good.cards[0] if good.kind == "play" else None
        self.other = rival.cards[0] if rival and rival.kind == "play" else None
        self.melds = seen.seats[seen.seat].melds
        self.foes = [seen.seats[seat] for seat in seen.seating.opponents(seen.seat)]
        self.out = [*seen.unseen, *(card for foe in self.foes for card in foe.cards)]
        self.trumps = [card for card in self.hand if self.trump(card)]

    def check(self, said):
        trump = apply(self.state, self.good).trump
        if said.code.startswith("plan.") and trump != self.seen.trump:
            type(self)(self.seen._replace(trump=trump), self.good).check(said)
            return
        code = said.code.removeprefix("contrast.").removesuffix(".for").removesuffix(".against")
        names = (code.rsplit(".", cut)[0] for cut in range(code.count(".") + 1))
        name = next(name for name in names if hasattr(self, "is_" + name.replace(".", "_")))
        slots = dict(said.arguments)
        check = getattr(self, "is_" + name.replace(".", "_"))
        assert check(code.removeprefix(name).strip("."), slots), said
        for key in ("use", "spare", "safety", "stop", "burden"):
            if key in slots:
                self.check(slots[key])
        for prize in slots.get("prizes", ()):
            self.check(prize)

    # The position.

    def points(self, *cards):
        return sum(self.rules.sure_points[rank_of(card)] for card in cards)

    def partner_holds(self, shape):
        partner = self.seen.seats[self.seen.seating.partner(self.seen.seat)]
        return self.rules.partner_declares and not self.short(shape, partner.cards, partner.melds)

    def trump(self, card):
        return suit_of(card) == self.seen.trump

    def heads(self, card):
        trick = (*self.seen.trick, card)
        return len(trick) > 1 and winner(self.rules, self.seen.trump, trick) == len(trick) - 1

    def above(self, card):
        return [c for c in self.out if winner(self.rules, self.seen.trump, (card, c))]

    def captors(self, card):
        suit = [c for c in self.out if suit_of(c) == suit_of(card)]
        held = [c for c in self.hand if suit_of(c) == suit_of(card)]
        trump = self.seen.trump
        return [c for c in suit if not any(winner(self.rules, trump, (c, mine)) for mine in held)]

    def less(self, card):
        return [each for each in self.hand if each != card]

    def ways(self, shape, cards, melds):
        """For each way to make a combination, the faces that `cards` lack."""
        if self.rules.scores_again and self.makes(shape, cards, melds):
            return [Counter()]
        usable = self.unspent(shape, cards, melds)
        everything = shapes(self.rules, self.seen.trump).values()
        alike = [each for each in everything if identity(each) == identity(shape)]
        return [faces(each.faces) - faces(usable) for each in alike]

    def short(self, shape, cards=None, melds=None):
        cards, melds = self.hand if cards is None else cards, melds or self.melds
        if self.rules.scores_again and self.makes(shape, cards, melds):
            return 0
        short = min(way.total() for way in self.ways(shape, cards, melds))
        some = self.some(shape, cards, melds)
        return short or int(not may_use(self.rules, melds, shape, some, tuple(cards)))

    def completing(self, shape):
        """How many of the unseen cards would each make it."""
        return sum(self.makes(shape, (*self.hand, card), self.melds) for card in self.seen.unseen)

    def makes(self, shape, cards, melds):
        seats = list(self.state.seats)
        seats[self.state.to_move] = Seat(tuple(cards), melds)
        held = held_melds(self.state._replace(seats=tuple(seats)))
        return identity(shape) in [identity(meld.shape) for meld in held]

    def unspent(self, shape, cards, melds):
        spent = spent_cards(self.rules, melds, shape, tuple(cards))
        return [card for card in cards if card not in spent]

    def some(self, shape, cards, melds):
        usable = self.unspent(shape, cards, melds)
        return tuple(card for card in usable if face_of(card) in shape.faces)

    def needs(self, shape, card):
        return self.short(shape, self.less(card)) > self.short(shape)

    def declared(self, action):
        shape = shape_of(self.rules, self.seen.trump, action.cards)
        declares = action.kind == "declare"
        return (*self.melds, Meld(shape, action.cards)) if declares else self.melds

    def chances_to_declare(self):
        return chances_to_declare(self.seen)

    def agrees(self, odds, chance):
        if odds.code == "coach.odds.about":
            return abs(odds.argument("some") / odds.argument("of") - chance) < TOLERANCE
        return chance < 0.1 if odds.code == "coach.odds.slim" else chance > 0.87

    def at_most(self, odds, chance):
        about = odds.code == "coach.odds.about"
        return not about or odds.argument("some") / odds.argument("of") < chance + TOLERANCE

    def drawn(self, ways, hidden=0, given=()):
        """How often the cards to come fill one of the `ways`."""
        seen, rng = self.seen, random.Random(1)
        draws = max(seen.draws_left - (not self.rules.declare_late), 0)
        number = min(hidden + draws, len(seen.unseen))
        got = (faces([*rng.sample(seen.unseen, number), *given]) for _ in range(DRAWS))
        return sum(any(way <= each for way in ways) for each in got) / DRAWS

    def lacks(self, words, ways):
        if words.code.startswith("plan.lacks.cards"):
            return faces(words.argument("cards")) in ways
        ranks = {rank_of(face) for way in ways for face in way}
        least = min(way.total() for way in ways)
        return ranks == {words.argument("rank")} and least == words.argument("count")

    def marriage_in(self, *cards):
        couples = [c for c in cards if rank_of(c) == 5 and face_of(c) - 1 in faces(cards)]
        return self.rules.trick_marriage and bool(couples)

    def partner_heads(self):
        seen = self.seen
        taker = seen.leader + winner(self.rules, seen.trump, seen.trick)
        return taker % len(seen.seats) in seen.seating.allies(seen.seat)

    def plays_last(self):
        return len(self.seen.trick) == len(self.seen.seats) - 1

    def too_late(self):
        """The last trick to declare after, and no reply wins it and leaves anything whole."""
        if not self.seen.trick or self.rules.declare_when != "after-win":
            return False
        everything = [s for s in shapes(self.rules, self.seen.trump).values() if len(s.faces) > 1]
        rests = [self.less(card) for card in self.hand if self.heads(card)]
        saved = any(not self.short(shape, rest) for rest in rests for shape in everything)
        return not saved and self.chances_to_declare() == 1

    def sevens(self, but=None):
        return [c for c in self.trumps if rank_of(c) == self.rules.low and c != but]

    def unscored(self, card):
        return not any(meld.cards == (card,) for meld in self.melds)

    def can_exchange_later(self):
        turn_up = self.seen.turn_up
        return self.rules.exchanges and self.seen.stock > 1 and rank_of(turn_up) != self.rules.low

    def scored_by(self, card):
        events = apply(self.state, play(card)).events
        return sum(event.points for event in events if event.rule == "seven_played")

    def combines(self, card):
        everything = shapes(self.rules, self.seen.trump).values()
        fits = any(face_of(card) in s.faces and len(s.faces) > 1 for s in everything)
        return self.rules.from_tricks and fits

    def open_short(self, seat, shape, more=()):
        """The cards that a seat's won cards lack for `shape`, with `more` won too."""
        return min(way.total() for way in self.ways(shape, [*seat.won, *more], seat.melds))

    def nears(self, seat, shape, cards, how):
        before, after = self.open_short(seat, shape), self.open_short(seat, shape, cards)
        return self.rules.from_tricks and after < before and bool(after) == (how == "nearer")

    def scored(self, shape):
        """The declarations of `shape` that are still whole."""
        alike = [meld.cards for meld in self.melds if identity(meld.shape) == identity(shape)]
        return [cards for cards in alike if set(cards) <= set(self.hand)]

    def forms_again(self, shape, card):
        made = [self.makes(shape, hand, self.melds) for hand in (self.hand, self.less(card))]
        return made == [False, True]

    def replaces(self, shape, card):
        gaps = [c for cards in self.scored(shape) if card not in cards for c in cards]
        fits = (c for c in gaps if rank_of(c) == rank_of(card))
        return any(self.forms_again(shape, other) for other in fits)

    def idle(self, card):
        """No points, no trump, and in no combination that waits to be declared."""
        if self.rules.from_tricks:
            return not (self.points(card) or self.trump(card) or self.combines(card))
        everything = shapes(self.rules, self.seen.trump).values()
        near = [s for s in everything if face_of(card) in s.faces and len(s.faces) > 1]
        whole = any(not self.short(s) and self.needs(s, card) for s in near)
        closed = self.seen.stock_gone and not self.rules.declare_late
        return (
            not self.points(card)
            and not self.trump(card)
            and (closed or not whole or self.too_late())
        )
