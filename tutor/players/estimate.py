"""A hand-written estimate of each choice, for any rules that the networks do not suit.

Every card has a worth if it is kept. A play is valued as the trick it leads to, with the reply
that suits the opponent best among the cards they may hold, plus the worth of the hand that is
left, plus its chances of combinations among the cards still unseen.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import fmean

from tutor.analysis.combinations import shape_groups
from tutor.analysis.hopes import draws_in_time, partner_meld, shortfalls
from tutor.engine import PASS, Action, Meld, View, play
from tutor.engine.cards import SUITS, Card, Cards, face_mask, suit_of
from tutor.engine.declarations import declarations_open, lacks_fresh_card
from tutor.engine.queries import trick_marriage_points
from tutor.engine.shapes import shape_of
from tutor.engine.tricks import beats, duty_rule, points_in_play, replies, winner
from tutor.players.hand_values import HandValue, LongDealHand, WonCardValues
from tutor.players.tally import THEIR, Parts, added, at_once
from tutor.players.two_hand_search import TwoHandSearch
from tutor.work import Steps

# The first five were tuned by matches of Brusquembille against `steady`; the last two are
# guesses. Those "in cards" are in units of the mean card's points.
TRUMP_WORTH = 0.8
"""In cards: what even the lowest trump will capture."""
CONTROL_WORTH = 0.8
"""In cards: what being the highest of a suit adds, twice over in trumps."""
MASTER_SAFETY = 0.65
"""The share of its points that the highest card left in a plain suit is worth if kept."""
RIVAL_RISK = 0.3
"""How much of that share each higher card still out takes away."""
LEAD_BURDEN = 0.3
"""In cards: having to lead while any reply is allowed."""
PATIENCE = 0.7
"""The chance that the rest of a combination is still held when each missing card comes."""
WAITING = 0.8
"""The chance that a complete combination, not declared now, is declared later."""
CROWDED_TRUMP_WORTH = 2.5
"""`TRUMP_WORTH` where three or more play a long deal, and a plain card seldom holds a trick."""
TEMPO = 8
"""Where combinations score again: what the chance to declare adds to the mean card's points."""
LAST_TRICK, FADING = 0.25, 0.8
"""In long deals: the share of the last trick's points added too, and how it fades for each draw."""


def estimate(seen: View, actions: Sequence[Action]) -> Steps[list[Parts]]:
    """What each action is expected to bring. Each must end the turn."""
    position = _Position(seen)
    if position.won_cards and seen.stock_gone and seen.deducible and len(seen.seats) == 2:
        # Too slow to solve, so it is searched as if each trick's worth stayed as it is now.
        search = TwoHandSearch(position.state, worth=position.won_cards.points)
        hopes = position.open_hopes(position.won_cards)
        return [{"tricks": search.value_of(action.cards[0]), **hopes} for action in actions]
    found = []
    for index, action in enumerate(actions):
        yield index / len(actions)
        found.append(position.after(action))
    return found


class _Position:
    """What the estimates of all the actions in one view share."""

    def __init__(self, seen: View) -> None:
        self.seen, self.state, self.rules = seen, seen.layout(), seen.rules
        self.melds = seen.seats[seen.seat].melds
        self.opponents = seen.seating.opponents(seen.seat)
        self.rivals = len(set(seen.seating.sides)) - 1
        self.shown = tuple(card for seat in self.opponents for card in seen.seats[seat].cards)
        self.out = seen.unseen + self.shown
        self.by_suit = [[card for card in self.out if suit_of(card) == suit] for suit in SUITS]
        self.draws = seen.draws_left
        after_win = self.rules.declare_when == "after-win"
        self.long = self.rules.packs > 2 and after_win and declarations_open(self.state)
        self.won_cards = WonCardValues(seen) if self.rules.from_tricks else None
        self.unit = self._unit()
        turn_up = () if seen.turn_up is None else (seen.turn_up,)
        self.worth = {card: self._worth(card) for card in seen.hand + turn_up}
        # `card & 31` is `face_of`, inlined here and below: these loops run over up to eight packs.
        one_of_each = {card & 31: card for card in self.out}
        by_face = {face: self._worth(card) for face, card in one_of_each.items()}
        self.worth |= {card: by_face[card & 31] for card in self.out}
        self.threat: Parts = {}
        """What it costs if an opponent wins this trick, and so may declare."""
        self.usual = fmean([self.worth[card] for card in seen.unseen or self.out] or [0])
        self.theirs = self._their_prospects()
        self.partner_urgent = self._partner_urgent()
        """What the chance to declare now is worth to the partner's waiting combination."""

    @cached_property
    def own_hand(self) -> LongDealHand:
        return LongDealHand(self.seen, self.melds, self.seen.hand, 0)

    def after(self, action: Action) -> Parts:
        seen, hand, melds = self.seen, self.seen.hand, self.melds
        if action.kind == "play":
            hand = tuple(card for card in hand if card != action.cards[0])
            now, holds = self._trick(action.cards[0])
        else:
            now, holds = at_once(self.state, action), 0.0
            if action == PASS:
                now = added(now, self.partner_urgent)
            if shape := shape_of(self.rules, seen.trump, action.cards):
                melds = (*melds, Meld(shape, action.cards))
                if shape.makes_trumps:
                    made = _Position(seen._replace(trump=suit_of(action.cards[0])))
                    return added(now, made.left_with(hand, melds, holds))
            elif action.kind == "exchange" and seen.turn_up is not None:
                hand = (*hand, seen.turn_up)
        return added(now, self.left_with(hand, melds, holds))

    def left_with(self, hand: Cards, melds: tuple[Meld, ...], holds: float) -> Parts:
        """The rest of the deal, where `holds` is the chance of declaring after this trick."""
        kept = {"tricks": sum(self.worth[card] for card in hand)}
        if self.long and melds == self.melds:
            hopes, urgent = self.own_hand.holding(hand)
        else:
            hopes, urgent = self._hopes(hand, melds, 0)
        # A trick won allows its side one declaration, from either hand.
        urgent = max(urgent, self.partner_urgent, key=lambda parts: sum(parts.values()))
        return added(kept, hopes, added(urgent, weight=holds), self.theirs)

    def _partner_urgent(self) -> Parts:
        if not (declarations_open(self.state) and partner_meld(self.seen)):
            return {}
        partner = self.seen.seats[self.seen.seating.partner(self.seen.seat)]
        return self._hopes(partner.cards, partner.melds, 0).urgent

    def open_hopes(self, won_cards: WonCardValues) -> Parts:
        theirs = added(*map(won_cards.hopes, self.opponents))
        return added(won_cards.hopes(self.seen.seat), self._against(theirs))

    def _against(self, parts: Parts) -> Parts:
        return {THEIR + rule: -points / len(self.opponents) for rule, points in parts.items()}

    def _points(self, *cards: Card) -> float:
        return self.won_cards.points(cards) if self.won_cards else points_in_play(self.rules, cards)

    def _unit(self) -> float:
        """The mean card's points, and in a long deal what else there is to win tricks for."""
        rules = self.rules
        if self.won_cards:
            return fmean(map(self._points, self.seen.hand + self.out))
        unit = fmean(rules.sure_points)
        if rules.packs > 2 and rules.last_trick_at == "deal":
            unit += LAST_TRICK * rules.last_trick * FADING**self.draws
        return unit + TEMPO if self.long and rules.reform == "any" else unit

    def _worth(self, card: Card) -> float:
        """What a card is expected to add to its holder's lead, if it is kept for now."""
        rules, trump = self.rules, self.seen.trump
        suit = [other for other in self.by_suit[suit_of(card)] if other != card]
        higher = sum(beats(rules, trump, other, card) for other in suit) / rules.packs
        points, control = self._points(card), CONTROL_WORTH / (1 + higher)
        if suit_of(card) == trump:
            crowded = rules.packs > 2 and len(self.seen.seats) > 2
            least = CROWDED_TRUMP_WORTH if crowded else TRUMP_WORTH
            return points * (1 - 0.05 * higher) + self.unit * (least + 2 * control)
        safety = max(MASTER_SAFETY - RIVAL_RISK * higher, -0.2)
        return points * safety + (self.unit * control / 2 if suit else 0)

    def _trick(self, card: Card) -> tuple[Parts, float]:
        """The expected outcome of the trick, and the chance that the mover's side takes it."""
        seen, players = self.seen, len(self.seen.seats)
        cards = (*seen.trick, card)
        later = [(seen.seat + step) % players for step in range(1, players - len(seen.trick))]
        repliers = [seat for seat in later if seat in self.opponents]
        outcome: Parts = {}
        if self.rules.seven_played:
            outcome["seven"] = at_once(self.state, play(card)).get("seven", 0)
        holds = 0.0
        chances: dict[int | None, tuple[Card | None, float]] = {}
        for reply, chance in self._replies(cards, repliers):
            face = None if reply is None else reply & 31
            chances[face] = reply, chance + chances.get(face, (reply, 0))[1]
        for reply, chance in chances.values():
            parts, ours = self._result(cards, reply)
            outcome = added(outcome, added(parts, weight=chance))
            holds += chance * ours
        return outcome, holds

    def _result(self, cards: Cards, reply: Card | None) -> tuple[Parts, bool]:
        seen, rules = self.seen, self.rules
        trick = cards if reply is None else (*cards, reply)
        best = winner(rules, seen.trump, trick)
        ours = best < len(cards) and (seen.leader + best) % len(seen.seats) not in self.opponents
        share, side = (1, "") if ours else (-1 / self.rivals, THEIR)
        points = self._points(*trick) + rules.most_tricks / 4
        parts = {} if ours else dict(self.threat)
        if self.state.last_of_stock:
            last = self.usual if seen.turn_up is None else self.worth[seen.turn_up]
            points -= last - self.usual + rules.last_draw
            bonus = rules.last_trick if rules.last_trick_at == "stock" else 0
            parts[side + "last_trick"] = share * bonus
        if rules.declare_when != "after-win":
            points -= self.unit * LEAD_BURDEN
        if marriages := trick_marriage_points(self.state, trick):
            parts[side + "trick_marriage"] = share * marriages
        spent = 0 if reply is None else self.worth[reply] / self.rivals
        return added(parts, {"tricks": share * points + spent}), ours

    def _replies(self, cards: Cards, repliers: list[int]) -> Iterator[tuple[Card | None, float]]:
        """Each reply and its chance. The opponents still to play are taken as one large hand."""
        seen = self.seen
        if not repliers:
            yield None, 1.0
            return
        known = {card for seat in repliers for card in seen.seats[seat].cards}
        hidden, pool = sum(seen.seats[seat].hidden for seat in repliers), len(seen.unseen)
        one_of_each = {card & 31: card for card in (*known, *seen.unseen)}
        liking = {face: self._lead_after(cards, card) for face, card in one_of_each.items()}
        left = tuple(sorted((*known, *seen.unseen), key=lambda card: liking[card & 31]))
        duty, none_yet = getattr(self.rules, duty_rule(self.state)), 1.0
        while left and none_yet:
            allowed, _ = replies(self.rules, seen.trump, duty, left, cards)
            tried = set(allowed)
            left = tuple([card for card in left if card not in tried])
            for reply in allowed:
                held = 1.0
                if reply not in known:
                    held, pool = hidden / pool, pool - 1
                if none_yet * held > 1e-3:
                    yield reply, none_yet * held
                none_yet *= 1 - held
                if none_yet <= 1e-3:
                    return

    def _lead_after(self, cards: Cards, reply: Card) -> tuple[float, int]:
        """A sort key: the opponent prefers the reply that leaves the mover the smallest lead."""
        parts, ours = self._result(cards, reply)
        value = sum(parts.values())
        helps_a_rival = (
            not ours
            and not self.seen.seating.paired
            and winner(self.rules, self.seen.trump, (*cards, reply)) < len(cards)
        )
        if helps_a_rival:
            spent = self.worth[reply] / self.rivals
            value = 2 * spent - value
        return value, reply & 31

    def _hopes(self, hand: Cards, melds: tuple[Meld, ...], hidden: int) -> HandValue:
        """The combinations that `hand`, with `hidden` more cards, is expected to score."""
        rules, seen = self.rules, self.seen
        if not declarations_open(self.state):
            return HandValue({}, {})
        if self.long:
            return LongDealHand(seen, melds, hand, hidden).holding(hand)
        draws = draws_in_time(seen)
        share = PATIENCE * min(1, (draws + hidden) / max(len(seen.unseen), 1))
        later = WAITING * (1 - 0.4**draws if not rules.declare_late else 1)
        unseen, ready = face_mask(seen.unseen), []
        hopes: Parts = {}
        for group in shape_groups(rules, seen.trump):
            usable = tuple(group.usable(hand, melds))
            if usable and lacks_fresh_card(rules, melds, usable):
                usable = usable[: len(group.shapes[0].faces) - 1]
            chances = shortfalls(group, face_mask(usable), unseen & group.copies)
            hope = max([points * share**missing for points, missing in chances], default=0)
            hopes[group.rule] = hopes.get(group.rule, 0) + hope * later
            ready += [(points, group.rule) for points, missing in chances if not missing]
        if not ready or rules.declare_when != "after-win":
            return HandValue(hopes, {})
        points, rule = max(ready)
        return HandValue(hopes, {rule: points * (1 - later)})

    def _their_prospects(self) -> Parts:
        """The opponents' cards and combinations, subtracted so that a level position is worth 0."""
        seen, parts = self.seen, {"tricks": 0.0}
        if self.won_cards:
            parts |= self.open_hopes(self.won_cards)
        for index, seat in enumerate(seen.seats):
            if index in self.opponents:
                held = sum(self.worth[card] for card in seat.cards) + seat.hidden * self.usual
                parts["tricks"] -= held / len(self.opponents)
                hopes, urgent = self._hopes(seat.cards, seat.melds, seat.hidden)
                if self.long:
                    threat = added(self._against(urgent), weight=1 / self.rivals)
                    self.threat = added(self.threat, threat)
                parts = added(parts, self._against(hopes))
        return parts
