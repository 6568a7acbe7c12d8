"""One card against another. Each fact must hold of the one and not of the other."""

from collections import Counter

from tests.coach.truth.position import PositionFacts, faces
from tutor.engine import legal_actions
from tutor.engine.cards import face_of, suit_of
from tutor.engine.shapes import shapes
from tutor.engine.tricks import winner


class PlayChecks(PositionFacts):
    def is_wins(self, _, s):
        return self.is_may_win(_, s) and self.plays_last()

    def is_may_win(self, _, s):
        return self.heads(self.card) and not self.heads(self.other)

    is_takes = is_wins_to_keep = is_wins

    def is_price(self, _, s):
        """Its clause is checked as any other."""
        return "spare" in s

    def is_level(self, how, s):
        return (how == "card") == ("spare" in s)

    def is_wins_cheaply(self, _, s):
        return self.heads(self.other)

    def both_win(self):
        return self.heads(self.card) and self.heads(self.other)

    def is_home(self, _, s):
        more = s["points"] == self.points(self.card) > self.points(self.other)
        return self.both_win() and self.plays_last() and more

    def is_home_first(self, _, s):
        weaker = len(self.above(self.card)) > len(self.above(self.other))
        return self.both_win() and weaker and s["points"] == self.points(self.card)

    def is_holds(self, _, s):
        return self.both_win() and len(self.above(self.card)) < len(self.above(self.other))

    def is_marries(self, _, s):
        return self.both_win() and self.marriage_in(*self.seen.trick, self.card)

    def ducks(self):
        return self.heads(self.other) and not self.heads(self.card)

    def is_ducks(self, how, s):
        pot = self.points(*self.seen.trick)
        if how == "ready":
            return self.ducks() and not self.short(s["shape"], self.less(self.other))
        if how == "open":
            return self.ducks() and any(map(self.combines, s["led"]))
        if how == "dear":
            return self.ducks() and not pot and s["cost"] == self.points(self.card) > 0
        if how == "exchange":
            return self.ducks() and self.sevens(but=self.other) and self.can_exchange_later()
        bonus = (
            self.seen.stock == 1 and self.rules.last_trick_at == "stock" and self.rules.last_trick
        )
        if how == "last":
            return self.ducks() and bonus and s["bonus"] == bonus
        if how in ("empty", "own") and bonus:
            return False
        fits = {"rich": pot == s["points"] > 0, "own": self.points(self.other) and not pot}
        return self.ducks() and fits.get(how, not pot)

    def is_partner(self, _, s):
        return self.ducks() and self.partner_heads()

    def is_feeds(self, _, s):
        more = s["points"] == self.points(self.card) > self.points(self.other)
        return self.partner_heads() and more

    def is_turn_up(self, _, s):
        return self.ducks() and self.seen.stock == 1 and s["turn_up"] == self.seen.turn_up

    def is_plays_second(self, how, s):
        later = how != "ready" or self.chances_to_declare() > 1
        return self.is_ducks(how, s) and later and not self.points(*self.seen.trick)

    def is_second_to_last(self, _, s):
        beatable = all(self.above(card) for card in self.hand if card != self.other)
        next_scores = self.seen.draws_left == 2 and s["points"] == self.rules.last_trick
        return self.ducks() and next_scores and beatable

    def is_overtaken(self, _, s):
        return self.ducks() and not self.plays_last() and self.is_exposed("taken", s, True)

    def is_gives(self, _, s):
        more = s["points"] == self.points(self.other) > self.points(self.card)
        return self.seen.trick and not self.heads(self.other) and more

    def is_wins_to_save(self, _, s):
        return self.is_may_win(_, s) and self.is_gives(_, s)

    def is_gives_marriage(self, _, s):
        return not self.heads(self.other) and self.marriage_in(*self.seen.trick, self.other)

    def is_keeps(self, _, s):
        return self.heads(self.card) == self.heads(self.other)

    def is_least(self, _, s, cards=None):
        """Whatever is neither a trump nor a scoring card has a combination in view."""
        everything = shapes(self.rules, self.seen.trump).values()
        cards = cards or [a.cards[0] for a in legal_actions(self.state) if a.kind == "play"]
        plain = [card for card in cards if not (self.points(card) or self.trump(card))]
        plain = [card for card in plain if not self.combines(card)]
        for shape, _ in self.melds if self.rules.reform == "any" else ():
            on_table = {card for cards in self.scored(shape) for card in cards}
            plain = [c for c in plain if c not in on_table and not self.replaces(shape, c)]
        return all(
            any(self.needs(x, c) for x in everything if face_of(c) in x.faces) for c in plain
        )

    def is_leads_to_win(self, _, s):
        return not self.seen.trick and len(self.above(self.card)) < len(self.above(self.other))

    def is_exposed(self, how, s, any_card=False):
        above = self.above(self.other)
        more = any_card or self.points(self.other) > self.points(self.card)
        can = any(map(self.trump, above)) if how == "trumped" else above
        return can and more and s["points"] == self.points(self.other)

    def is_surer(self, _, s):
        return not self.seen.trick and len(self.above(self.other)) < len(self.above(self.card))

    def is_cashes(self, _, s):
        mine = self.captors(self.card)
        named = set(s["cards"]) == set(faces(mine)) and s["points"] == self.points(self.card) > 0
        return named and len(mine) > len(self.captors(self.other))

    def is_feeds_shown(self, _, s):
        shown = {c for foe in self.foes for c in foe.cards if self.points(c) and not self.trump(c)}
        return s["above"] in shown & set(self.above(self.other)) - set(self.above(self.card))

    def is_feeds_suit(self, how, s):
        fed, less = (
            [c for c in self.above(led) if self.points(c) and not self.trump(c)]
            for led in (self.other, self.card)
        )
        counts = (s["many"], s["few"]) == (len(fed), len(less)) and bool(less) == (how == "fewer")
        return counts and len(fed) > len(less) and faces(s["cards"]) == faces(fed)

    def is_risks_marriage(self, _, s):
        cards = (self.other, self.card)
        risks = [any(self.marriage_in(led, c) for c in self.above(led)) for led in cards]
        return risks == [True, False]

    def is_again(self, _, s):
        return self.forms_again(s["shape"], self.card)

    def is_reason_breaks(self, _, s):
        return not self.short(s["shape"]) and self.short(s["shape"], self.less(self.card))

    def is_prize_partner(self, _, s):
        return self.partner_holds(s["shape"])

    def is_prize_open(self, how, s):
        whose, how = how.split(".")
        trick = (*self.seen.trick, self.card)
        if whose == "seven":
            seven = any(self.trump(card) and card & 7 == self.rules.low for card in trick)
            takes = self.combines(self.seen.turn_up) == (how == "turn_up")
            return seven and takes and s["points"] == self.rules.seven
        if whose == "mine":
            return self.nears(self.seen.seats[self.seen.seat], s["shape"], trick, how)
        return self.nears(self.foes[0], s["shape"], self.seen.trick, how)

    def is_use_open(self, how, s):
        whose, how = how.split(".")
        seat = self.seen.seats[self.seen.seat] if whose == "mine" else self.foes[0]
        return self.nears(seat, s["shape"], [self.other], how)

    def is_use_again(self, how, s):
        if how == "spare":
            return self.replaces(s["shape"], self.other)
        held = any(self.other in cards for cards in self.scored(s["shape"]))
        return held and self.rules.reform == "any"

    def is_spare_again(self, _, s):
        return self.forms_again(s["shape"], self.card)

    def is_spare_replacement(self, _, s):
        return self.replaces(s["shape"], self.card)

    def is_spare_far_if_won(self, _, s):
        fitting = [x for x in shapes(self.rules, self.seen.trump).values() if len(x.faces) > 1]
        return not any(
            self.nears(seat, shape, [self.card], "completes")
            for seat in self.seen.seats
            for shape in fitting
        )

    def is_seven(self, _, s):
        return (self.scored_by(self.card), self.scored_by(self.other)) == (s["points"], 0)

    def is_void(self, _, s):
        rest = self.less(self.card)
        empty = s["suit"] == suit_of(self.card) and s["suit"] not in map(suit_of, rest)
        return empty and any(map(self.trump, rest)) and set(s["cards"]) <= set(self.out)

    def is_guard(self, _, s):
        suit = [card for card in self.hand if suit_of(card) == suit_of(self.other)]
        pair = sorted(suit) == sorted([self.other, s["guarded"]]) and self.card not in suit
        return pair and s["above"] in faces(self.above(s["guarded"]))

    def is_doomed(self, _, s):
        more = s["points"] == self.points(self.card) > self.points(self.other)
        return more and self.above(self.card) and self.seen.draws_left <= 6

    def is_counted(self, _, s):
        """It claims nothing of the cards."""
        return True

    def is_reason_nothing(self, how, s):
        others = [card for card in self.hand if face_of(card) in s["others"] and self.idle(card)]
        assert set(faces(others)) == set(s["others"])
        cards = [a.cards[0] for a in legal_actions(self.state) if a.kind == "play"]
        lost = how != "lost" or not any(map(self.heads, cards))
        return lost and self.idle(self.card) and not any(map(self.heads, [self.card, *others]))

    # Clauses.

    def is_prize(self, how, s):
        seen, after_win = self.seen, self.rules.declare_when == "after-win"
        match how:
            case "captures":
                return s["points"] == self.points(*s["cards"]) == self.points(*seen.trick) > 0
            case "home":
                return s["points"] == self.points(self.card) > 0
            case "marriage":
                return self.marriage_in(*seen.trick, self.card)
            case "last_trick":
                return seen.draws_left == 1 and s["points"] == self.rules.last_trick
            case "last_lead":
                sure = s["card"] in self.less(self.card) and not self.above(s["card"])
                return sure and seen.draws_left == 2 and s["points"] == self.rules.last_trick
            case "declare":
                return after_win and not self.short(s["shape"], self.less(self.card))
            case "exchange":
                open_ = self.can_exchange_later() and s["turn_up"] == seen.turn_up
                return self.sevens(but=self.card) and open_
            case "show":
                unscored = any(map(self.unscored, self.sevens(but=self.card)))
                return unscored and seen.stock > 1 and s["points"] == self.rules.seven
        return after_win and self.stops(how.removeprefix("stop."), s)

    def stops(self, how, s):
        timely = how == "ready" or (self.chances_to_declare() == 1) == how.endswith("last")
        if how.startswith("any"):
            return timely
        ways = [(f, w) for f in self.foes for w in self.ways(s["shape"], f.cards, f.melds)]
        lacks = [w for f, w in ways if w <= faces(self.seen.unseen) and w.total() <= f.hidden]
        return timely and lacks and (Counter() in lacks) == (how == "ready")

    def is_burden(self, how, s):
        left = self.less(self.other)
        if how == "dear":
            return self.is_least(how, s, left)
        scoring = faces(card for card in left if self.points(card) and not self.trump(card))
        return all(face in scoring for face in s.get("cards", ()))

    def is_use(self, how, s):
        card, other = self.card, self.other
        if how == "if_won":
            return self.combines(other) and not self.combines(card)
        if how in ("whole", "half", "some"):
            shape = s["shape"]
            held = len(shape.faces) - self.short(shape)
            size = s["held"] if how == "some" else len(shape.faces) / (1 if how == "whole" else 2)
            return held == size and self.needs(shape, other)
        if how.startswith("trump"):
            only = (len(self.trumps) == 1) == s["which"].code.endswith("only")
            if "shape" in s:
                fits = self.short(s["shape"], self.less(card)) == how.endswith("declare")
            else:
                fits = s["prey"] == sum(1 for c in self.out if self.points(c) and not self.trump(c))
            return self.trump(other) and not self.trump(card) and only and fits
        if how.startswith("seven"):
            waits = other in self.sevens() and self.unscored(other) and self.seen.stock > 1
            exchange = self.can_exchange_later() == (how != "seven.waits")
            if how == "seven.completes" and self.short(s["shape"], [*self.hand, s["turn_up"]]):
                return False
            return waits and exchange and s["points"] == self.rules.seven
        if how.startswith("master"):
            top = [all(map(self.trump, self.above(each))) for each in (other, card)]
            taken = [c for c in self.out if winner(self.rules, self.seen.trump, (c, other))]
            prey = {face_of(c) for c in taken if self.points(c)}
            return top == [True, False] and taken and prey == set(s.get("cards", ()))
        higher = winner(self.rules, self.seen.trump, (card, other))
        return higher and suit_of(card) == suit_of(other) and self.trump(card) == ("trump" in how)

    def is_spare(self, how, s):
        card = self.card
        if how in ("seven", "if_won"):
            return (
                self.scored_by(card) == s["points"] > 0 if how == "seven" else self.combines(card)
            )
        if how in ("home", "lost", "doomed"):
            kept = self.heads(card) or self.partner_heads()
            fate = kept == (how == "home") and (how != "doomed" or self.above(card))
            return fate and s["points"] == self.points(card) > 0
        if how.startswith(("hope", "whole")):
            shape, larger = s["shape"], s.get("larger")
            lesser = not larger or (larger.points > shape.points and not self.needs(larger, card))
            lacks = self.short(shape)
            told = 1 if how.endswith("one_short") else s.get("short", lacks)
            short = lacks == told and bool(lacks) == how.startswith("hope")
            slight = not how.endswith("unlikely") or self.at_most(s["odds"], 0.45)
            counted = not how.endswith("one_short") or s["live"] == self.completing(shape)
            return self.needs(shape, card) and short and lesser and slight and counted
        if how.startswith("trump"):
            twin = how != "trump.twin" or faces(self.hand)[face_of(card)] > 1
            return self.trump(card) and len(self.trumps) - 1 == s.get("left", 0) and twin
        if how == "scored_safe" and not any(card in meld.cards for meld in self.melds):
            return False
        if how in ("cheap", "safe", "scored_safe"):
            safe = how == "cheap" or all(map(self.trump, self.above(card)))
            return safe and s["points"] == self.points(card) > 0
        also = {
            "scored": any(card in meld.cards for meld in self.melds),
            "too_late": how == "too_late" and self.too_late(),
            "twin": faces(self.hand)[face_of(card)] > 1,
        }
        return self.idle(card) and also.get(how, True)

    def is_safety(self, how, s):
        above = self.above(self.card)
        plain = set(faces(card for card in above if not self.trump(card)))
        if how == "shown":
            known = faces(card for foe in self.foes for card in foe.cards)
            return not plain and s["above"] in faces(above) & known
        if how in ("sure", "trump", "higher_trump"):
            return not plain and bool(above) == (how != "sure")
        return plain == {s["above"]} and any(map(self.trump, above)) == (how == "one_or_trump")
