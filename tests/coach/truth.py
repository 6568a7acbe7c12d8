"""Whether a reason is true of a position, worked out without the coach.

Each code has a check of its own, so a new kind of reason fails until it is given one.
"""

import random
from collections import Counter

from tutor.analysis.sameness import identity
from tutor.engine import Meld, apply, legal_actions, play
from tutor.engine.cards import face_of, rank_of, suit_of
from tutor.engine.declarations import may_use, used_card
from tutor.engine.shapes import shape_of, shapes
from tutor.engine.tricks import winner

DRAWS, TOLERANCE = 500, 0.13
"""Odds are rounded to a simple fraction, and checked by drawing cards."""


def faces(cards):
    return Counter(map(face_of, cards))


class Truth:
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
        code = said.code.removeprefix("contrast.").removesuffix(".for").removesuffix(".against")
        names = (code.rsplit(".", cut)[0] for cut in range(code.count(".") + 1))
        name = next(name for name in names if hasattr(self, "is_" + name.replace(".", "_")))
        slots = dict(said.arguments)
        check = getattr(self, "is_" + name.replace(".", "_"))
        assert check(code.removeprefix(name).strip("."), slots), said
        for key in ("use", "spare", "safety", "stop"):
            if key in slots:
                self.check(slots[key])
        for prize in slots.get("prizes", ()):
            self.check(prize)

    # The position.

    def points(self, *cards):
        return sum(self.rules.card_points[rank_of(card)] for card in cards)

    def trump(self, card):
        return suit_of(card) == self.seen.trump

    def heads(self, card):
        trick = (*self.seen.trick, card)
        return len(trick) > 1 and winner(self.rules, self.seen.trump, trick) == len(trick) - 1

    def above(self, card):
        return [c for c in self.out if winner(self.rules, self.seen.trump, (card, c))]

    def less(self, card):
        return [each for each in self.hand if each != card]

    def ways(self, shape, cards, melds):
        """For each way to make a combination, the faces that `cards` lack."""
        usable = [card for card in cards if not used_card(melds, shape, (card,))]
        everything = shapes(self.rules, self.seen.trump).values()
        alike = [each for each in everything if identity(each) == identity(shape)]
        return [faces(each.faces) - faces(usable) for each in alike]

    def short(self, shape, cards=None, melds=None):
        cards, melds = self.hand if cards is None else cards, melds or self.melds
        short = min(way.total() for way in self.ways(shape, cards, melds))
        return short or int(not may_use(self.rules, melds, shape, self.some(shape, cards, melds)))

    def some(self, shape, cards, melds):
        usable = (card for card in cards if not used_card(melds, shape, (card,)))
        return tuple(card for card in usable if face_of(card) in shape.faces)

    def needs(self, shape, card):
        return self.short(shape, self.less(card)) > self.short(shape)

    def declared(self, action):
        shape = shape_of(self.rules, self.seen.trump, action.cards)
        declares = action.kind == "declare"
        return (*self.melds, Meld(shape, action.cards)) if declares else self.melds

    def chances_to_declare(self):
        """Counted by playing on: the tricks from here whose winner may declare."""
        far_from_winning = tuple(seat._replace(score=-9999) for seat in self.state.seats)
        state, count = self.state._replace(seats=far_from_winning), 0
        while not state.over:
            state = apply(state, legal_actions(state)[-1])
            count += state.phase == "declare"
        return count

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

    def idle(self, card):
        """No points, no trump, and in no combination that waits to be declared."""
        everything = shapes(self.rules, self.seen.trump).values()
        near = [s for s in everything if face_of(card) in s.faces and len(s.faces) > 1]
        whole = any(not self.short(s) and self.needs(s, card) for s in near)
        closed = self.seen.stock_gone and not self.rules.declare_late
        return not self.points(card) and not self.trump(card) and (closed or not whole)

    # The plan and the threat.

    def after(self):
        return self.less(self.card), self.declared(self.good)

    def is_plan_drawn(self, many, s):
        ways = self.ways(s["shape"], *self.after())
        least = min(way.total() for way in ways)
        if not least:  # Two beziques that may not be joined want one fresh card.
            return self.short(s["shape"], *self.after()) == 1
        named = s["lacks"].code.startswith("plan.lacks.cards")
        ways = [faces(s["lacks"].argument("cards"))] if named and len(ways) == 1 else ways
        wanted = {face for way in ways if way.total() == least for face in way}
        chance = self.drawn(ways)
        return (
            self.lacks(s["lacks"], self.ways(s["shape"], *self.after()))
            and least == {"one": 1, "both": 2}[many]
            and s["live"] == sum(face_of(card) in wanted for card in self.seen.unseen)
            and self.agrees(s["odds"], chance)
            and ("scored" not in s or self.at_most(s["scored"], chance))
        )

    is_plan_scored = is_plan_drawn

    def is_plan_turn_up(self, how, s):
        hand, melds = self.after()
        seven = any(self.trump(card) and rank_of(card) == self.rules.low for card in hand)
        short = self.short(s["shape"], [*hand, self.seen.turn_up], melds)
        return seven and short == (how != "only") == self.short(s["shape"], hand, melds) - 1

    def is_plan_waiting(self, how, s):
        named = [each.argument("shape") for each in s["shapes"]]
        left = [self.short(shape, *self.after()) for shape in named]
        if how.startswith("given_up"):
            return all(left) and not self.short(named[0])
        if how == "own_turn":
            return not any(left) and self.rules.declare_when == "own-turn"
        tricks = self.chances_to_declare()
        timing = {
            "no_time": tricks == 0,
            "last_chance": tricks == 1,
            "lost": tricks == 1 and not (self.card is not None and self.heads(self.card)),
        }.get(how, tricks >= 6 if "few" not in how else 0 < tricks <= 6)
        return not any(left) and timing and (s["tricks"], s["later"]) == (tricks, tricks - 1)

    def foe(self, s):
        foe = self.seen.seats[self.seen.seating.titles().index(s["opponent"])]
        assert foe in self.foes and set(s["held"]) <= set(foe.cards)
        return foe, self.ways(s["shape"], foe.cards, foe.melds)

    def is_threat_ready(self, _, s):
        return Counter() in self.foe(s)[1]

    def is_threat_growing(self, how, s):
        foe, ways = self.foe(s)
        if Counter() in ways:
            return not self.rules.join_beziques
        seven = any(self.trump(card) and rank_of(card) == self.rules.low for card in foe.cards)
        given = [self.seen.turn_up] if seven and self.seen.turn_up is not None else []
        chance = self.drawn(ways, foe.hidden, given)
        fits = self.at_most if how == "scored" else self.agrees
        return self.lacks(s["lacks"], ways) and fits(s["odds"], chance)

    def is_threat_dead(self, _, s):
        _, ways = self.foe(s)
        killers = Counter({m.argument("card"): m.argument("count") for m in s["killers"]})
        to_come = faces(self.seen.unseen)
        with_turn_up = to_come + faces(filter(None, [self.seen.turn_up]))
        dead = not any(way <= to_come for way in ways)
        alive_with_them = any(way <= with_turn_up + faces(self.hand) for way in ways)
        return killers <= faces(self.hand) and dead and alive_with_them

    def is_threat_stop(self, how, s):
        if how == "never":
            return self.rules.declare_when == "own-turn"
        tricks = self.chances_to_declare()
        return s["tricks"] == tricks and {"one": tricks == 1, "few": tricks < 7}.get(
            how, tricks > 6
        )

    # One card against another. Each fact must hold of the one and not of the other.

    def is_wins(self, _, s):
        return self.is_may_win(_, s) and self.plays_last()

    def is_may_win(self, _, s):
        return self.heads(self.card) and not self.heads(self.other)

    is_wins_to_keep = is_wins

    def is_denies(self, _, s):
        return self.is_wins(_, s) and self.rules.declare_when == "after-win"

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
        fits = {"rich": pot == s["points"] > 0, "own": self.points(self.other) and not pot}
        return self.ducks() and fits.get(how, not pot)

    def is_partner(self, _, s):
        return self.ducks() and self.partner_heads()

    def is_feeds(self, _, s):
        more = s["points"] == self.points(self.card) > self.points(self.other)
        return self.partner_heads() and more

    def is_turn_up(self, _, s):
        return self.ducks() and self.seen.stock == 1 and s["turn_up"] == self.seen.turn_up

    def is_plays_second(self, _, s):
        return self.ducks() and not self.points(*self.seen.trick)

    def is_second_to_last(self, _, s):
        return self.ducks() and self.seen.draws_left == 2 and s["points"] == self.rules.last_trick

    def is_overtaken(self, _, s):
        return self.ducks() and not self.plays_last() and self.is_exposed("taken", s, True)

    def is_gives(self, _, s):
        more = s["points"] == self.points(self.other) > self.points(self.card)
        return self.seen.trick and not self.heads(self.other) and more

    def is_wins_to_save(self, _, s):
        return self.is_may_win(_, s) and self.is_gives(_, s)

    def is_keeps_too(self, _, s):
        return not self.seen.trick

    def is_gives_marriage(self, _, s):
        return not self.heads(self.other) and self.marriage_in(*self.seen.trick, self.other)

    def is_keeps(self, _, s):
        return self.heads(self.card) == self.heads(self.other)

    def is_least(self, _, s):
        """Whatever is neither a trump nor a scoring card has a combination in view."""
        everything = shapes(self.rules, self.seen.trump).values()
        cards = [a.cards[0] for a in legal_actions(self.state) if a.kind == "play"]
        plain = [card for card in cards if not (self.points(card) or self.trump(card))]
        return all(
            any(self.needs(x, c) for x in everything if face_of(c) in x.faces) for c in plain
        )

    def is_leads_to_win(self, _, s):
        return not self.seen.trick and len(self.above(self.card)) < len(self.above(self.other))

    is_keeps_lead = is_leads_to_win

    def is_exposed(self, how, s, any_card=False):
        above = self.above(self.other)
        more = any_card or self.points(self.other) > self.points(self.card)
        can = any(map(self.trump, above)) if how == "trumped" else above
        return can and more and s["points"] == self.points(self.other)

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

    def is_seven(self, _, s):
        marked = (
            sum(e.points for e in apply(self.state, play(card)).events if e.rule == "seven_played")
            for card in (self.card, self.other)
        )
        return tuple(marked) == (s["points"], 0)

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
        return more and self.above(self.card) and self.seen.draws_left <= 4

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
            case "declare":
                return after_win and not self.short(s["shape"], self.less(self.card))
            case "exchange":
                sevens = [c for c in self.trumps if rank_of(c) == s["low"] and c != self.card]
                return sevens and s["turn_up"] == seen.turn_up
            case "stop.ready" | "stop.likely":
                ways = (w for f in self.foes for w in self.ways(s["shape"], f.cards, f.melds))
                return after_win and (Counter() in ways) == (how == "stop.ready")
        tricks = self.chances_to_declare()
        return s["tricks"] == tricks and (tricks == 1) == (how == "stop.last")

    def is_use(self, how, s):
        card, other = self.card, self.other
        if how in ("whole", "half", "some"):
            shape = s["shape"]
            held = len(shape.faces) - self.short(shape)
            size = {"whole": len(shape.faces), "half": len(shape.faces) / 2}.get(how, s["held"])
            return held == size and self.needs(shape, other)
        if how.startswith("trump"):
            only = (len(self.trumps) == 1) == ("only" in how)
            near = "shape" not in s or self.short(s["shape"], self.less(card)) < 2
            return self.trump(other) and not self.trump(card) and only and near
        if how == "master":
            top = [all(map(self.trump, self.above(each))) for each in (other, card)]
            return top == [True, False] and s["suit"] == suit_of(other)
        higher = winner(self.rules, self.seen.trump, (card, other))
        return higher and suit_of(card) == suit_of(other) and self.trump(card) == ("trump" in how)

    def is_spare(self, how, s):
        card = self.card
        if how in ("hope", "breaks"):
            return self.needs(s["shape"], card) and self.short(s["shape"]) == s["short"]
        if "trump" in how:
            return self.trump(card) and len(self.trumps) == s["trumps"]
        if how in ("cheap", "safe"):
            safe = how == "cheap" or all(map(self.trump, self.above(card)))
            return safe and s["points"] == self.points(card) > 0
        also = {
            "scored": any(card in meld.cards for meld in self.melds),
            "twin": faces(self.hand)[face_of(card)] > 1,
        }
        return self.idle(card) and also.get(how, True)

    def is_safety(self, how, s):
        above = self.above(self.card)
        plain = set(faces(card for card in above if not self.trump(card)))
        if how in ("sure", "trump", "higher_trump"):
            return not plain and bool(above) == (how != "sure")
        return plain == {s["above"]} and any(map(self.trump, above)) == (how == "one_or_trump")

    # Declarations.

    def is_scores(self, how, s):
        state = apply(self.state, self.good)
        goes_on = state.winners or (state.to_move, state.phase) == (self.seen.seat, self.seen.phase)
        after = self.declared(self.good)
        also = {
            "free": lambda: goes_on,
            "unbroken": lambda: goes_on and self.other in self.good.cards,
            "last": lambda: not self.chances_to_declare(),
            "onward": lambda: (
                self.some(s["later"], self.good.cards, after) or s["later"].category == "four"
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

    def is_either(self, _, s):
        return s["shape"].points == s["later"].points and self.follows(self.good, s["later"])

    def is_shows_less(self, _, s):
        up = set(self.seen.seats[self.seen.seat].face_up)
        return len(set(self.good.cards) - up) < len(set(self.rival.cards) - up)

    def is_shuts_out(self, how, s):
        pasts = map(self.declared, (self.good, self.rival))
        kept, spoiled = (self.short(s["shape"], melds=melds) for melds in pasts)
        return kept < spoiled and bool(kept) == (how == "hope")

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
