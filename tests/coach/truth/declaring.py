"""One declaration against another, or against none."""

from tests.coach.truth.position import PositionFacts, faces
from tutor.engine import apply
from tutor.engine.cards import JACK, rank_of, suit_of


class DeclaringChecks(PositionFacts):
    def is_scores(self, how, s):
        state = apply(self.state, self.good)
        goes_on = state.winners or (state.to_move, state.phase) == (self.seen.seat, self.seen.phase)
        after = self.declared(self.good)
        also = {
            "free": lambda: goes_on,
            "unbroken": lambda: goes_on and self.other in self.good.cards,
            "last": lambda: not self.chances_to_declare(),
            "onward": lambda: (
                set(self.some(s["later"], self.hand, after)) & set(self.good.cards)
                or s["later"].category == "four"
            ),
            "frees": lambda: set(s["cards"]) <= set(faces(self.good.cards)),
            "now": lambda: self.chances_to_declare(),
        }
        return s["shape"] == after[-1].shape and also[how]()

    def follows(self, first, shape):
        return shape.category == "seven" or not self.short(shape, melds=self.declared(first))

    def is_first(self, _, s):
        return self.follows(self.good, s["later"]) and not self.follows(self.rival, s["shape"])

    def is_larger(self, how, s):
        mine, other = (self.declared(each)[-1].shape for each in (self.good, self.rival))
        last = (how == "last") == (not self.chances_to_declare())
        follows = how != "then" or self.follows(self.good, other)
        named = (s["shape"], s["later"]) == (mine, other)
        return named and mine.points > other.points and last and follows

    def is_frees(self, _, s):
        ours = set(s["cards"]) <= set(faces(self.good.cards))
        time = s["tricks"] == self.chances_to_declare()
        return ours and time and self.follows(self.good, s["later"])

    def is_kept_anyway(self, _, s):
        needed = set(faces(self.rival.cards)) <= set(s["hope"].faces)
        near = s["hope"].points > s["later"].points and 0 < self.short(s["hope"]) <= 2
        return needed and near and self.follows(self.good, s["later"])

    def is_either(self, _, s):
        return s["shape"].points == s["later"].points and self.follows(self.good, s["later"])

    def is_shows_less(self, _, s):
        up = set(self.seen.seats[self.seen.seat].face_up)
        return len(set(self.good.cards) - up) < len(set(self.rival.cards) - up)

    def is_shuts_out(self, how, s):
        pasts = map(self.declared, (self.good, self.rival))
        kept, spoiled = (self.short(s["shape"], melds=melds) for melds in pasts)
        return kept < spoiled and bool(kept) == (how == "hope")

    def is_trumps(self, how, s):
        made, other = (apply(self.state, each).trump for each in (self.good, self.rival))
        mine, theirs = ([c for c in self.hand if suit_of(c) == suit] for suit in (made, other))
        high = [sum(rank_of(card) >= JACK for card in cards) for cards in (mine, theirs)]
        also = {
            "first": other is None,
            "longer": len(mine) > len(theirs) == s.get("fewer"),
            "higher": high[0] > high[1],
        }
        named = (s["suit"], s["other"], s["held"]) == (made, other, len(mine))
        return self.seen.trump is None and named and also[how]

    def is_passes(self, _, s):
        return self.good.kind == "pass" and self.partner_holds(s["shape"])

    def is_secret(self, _, s):
        return self.rules.declare_when == "own-turn" and self.rival.kind == "declare"

    def is_exchange(self, how, s):
        marks, gain = how.split(".")
        events = apply(self.state, self.good).events
        points = sum(event.points for event in events if event.rule == "seven")
        if s["points"] != points or bool(points) != (marks == "scoring"):
            return False
        if gain == "higher":
            return rank_of(self.seen.turn_up) != self.rules.low
        short = self.short(s["shape"], [*self.hand, self.seen.turn_up])
        return short < self.short(s["shape"]) and bool(short) == (gain == "helps")
