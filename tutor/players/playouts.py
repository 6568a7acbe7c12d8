"""Values each choice by playing the deal out thousands of times. For two players and one pack.

The play-outs run side by side in NumPy arrays. Every choice is tried in the same layouts, and each
seat draws the same cards whoever wins, so most of the luck cancels in the gaps. What is legal, who
wins and what scores are read from the engine into tables. The rare scores that no choice of card
affects, such as carte blanche, are left out.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tutor.engine import Action, Rules, View
from tutor.engine.cards import FACE_COUNT, Trump, make_face, rank_of, suit_of
from tutor.engine.declarations import bars, declarations_open, is_marriage, may_use
from tutor.engine.rules import Duty
from tutor.engine.shapes import Shape, shape_of, shapes
from tutor.engine.tricks import beats, replies
from tutor.players.batch_endings import Endings
from tutor.players.forecast import TRICK, Forecast
from tutor.players.learned.bits import Bools, Floats, Ints
from tutor.players.sampling import rng_for
from tutor.players.tally import THEIR, at_once
from tutor.work import Steps

LAYOUTS, MOST_BATCHES = 150, 14
"""The layouts in a batch."""
PRECISION = 1.0
"""No more batches are played once the standard error of every gap is this small, in points."""
RANKS, SUITS = (np.array([*map(of, range(FACE_COUNT))]) for of in (rank_of, suit_of))
CLOSED = 9
"""Added to the cards that a shape lacks, when it can no longer be scored."""
NEVER = -1e6

# In a play-out, both sides play the card with the best sum of these, in points. They were tuned by
# self-play in four of the games together.
HELD = np.array([0.15**lacks * (lacks < CLOSED) for lacks in range(2 * CLOSED)], np.float32)
"""By the cards that a shape lacks: the share of its points lost by playing one of the others."""
TRUMP, RANK, TRUMP_RANK = -11, -0.25, -1.8
"""For spending a trump, for each rank above the lowest, and for each rank of a trump."""
POINT_LED, POINT_BROUGHT_HOME, POINT_CAPTURED, WINNING = -0.6, 0.4, 2.4, 3
SOLVED = 5
"""With no stock and so many cards each, the rest is searched in place of the rule of thumb."""


class CardTables(NamedTuple):
    """By the card led, and then the reply."""

    wins: Bools
    stock_tier: Ints
    end_tier: Ints
    """A reply is legal if no card of a lower tier is held."""


@lru_cache(maxsize=16)
def card_tables(rules: Rules, trump: Trump) -> CardTables:
    faces = range(FACE_COUNT)

    def tiers(duty: Duty) -> Ints:
        found = np.zeros((FACE_COUNT, FACE_COUNT), np.intp)
        for led in faces:
            left = tuple(faces)
            while left:
                allowed, _ = replies(rules, trump, duty, left, (led,))
                left = tuple([card for card in left if card not in allowed])
                found[led, list(left)] += 1
        return found

    wins = np.array([[beats(rules, trump, reply, led) for reply in faces] for led in faces])
    return CardTables(wins, tiers(rules.stock_play), tiers(rules.end_play))


class ShapeTables:
    """The shapes still to be scored, in the order to declare them, and a last that never is.

    With one pack, a shape that is closed to one player is closed to both.
    """

    def __init__(self, seen: View) -> None:
        rules, state = seen.rules, seen.layout()
        melds = sum((seat.melds for seat in seen.seats), ())
        live = {*seen.unseen, *seen.trick, seen.turn_up, *(c for s in seen.seats for c in s.cards)}
        self.shapes = [
            shape
            for shape in shapes(rules, seen.trump).values()
            if shape.category != "seven" and declarations_open(state)
            if live.issuperset(shape.faces) and may_use(rules, melds, shape, shape.faces)
        ]
        # On one's own turn the lesser can go first, and the greater follow it.
        lesser_first = rules.declare_when == "own-turn"
        self.shapes.sort(key=lambda s: (lesser_first and (s.category != "ace", s.level), -s.points))
        self.rules = [*dict.fromkeys(shape.rule for shape in self.shapes)]
        self.rule = np.array([*(self.rules.index(shape.rule) for shape in self.shapes), 0])
        self.points = np.array([*(shape.points for shape in self.shapes), 0], np.float32)
        self.size = np.array([*(len(shape.faces) for shape in self.shapes), 1], np.uint8)
        count = len(self.shapes)
        self.uses = np.zeros((FACE_COUNT, count + 1), np.uint8)
        """By card and shape."""
        self.marriage = np.full((FACE_COUNT, FACE_COUNT), count)
        for index, shape in enumerate(self.shapes):
            self.uses[shape.faces, index] = 1
            if rules.trick_marriage and is_marriage(shape):
                self.marriage[shape.faces, shape.faces[::-1]] = index
        ranked = np.where(self.uses, np.arange(count + 1), count)
        self.of_card = np.sort(ranked)[:, : max(self.uses.sum(axis=1).max(), 1)].T.copy()
        """A column for each card: the shapes that use it."""
        self.closes = np.array([self.closed_by(shape) for shape in self.shapes], np.uint8)

    def closed_by(self, declared: Shape) -> list[bool]:
        return [*(bool(declared.mask & s.mask) and bars(declared, s) for s in self.shapes), True]


class Table:
    """Many deals at one trick. Seat 0 is the player whose choice is being valued.

    The last axis of an array is the deal, except in `closed`.
    """

    def __init__(self, seen: View, known: ShapeTables, hands: Ints, stock: Ints) -> None:
        rules, deals = seen.rules, hands.shape[-1]
        self.rules, self.known, self.cards = rules, known, card_tables(rules, seen.trump)
        self.hands, self.stock, self.rows = hands, stock, np.arange(deals)
        """`hands` is by seat and slot. `stock` leaves out the turn-up."""
        self.turn_up = np.full(deals, seen.turn_up)
        self.seven = make_face(rules.low, seen.trump or 0)
        self.closed = np.zeros((deals, len(known.points)), np.uint8)
        self.closed[:, -1] = 1
        self.leader = np.full(deals, int(seen.leader != seen.seat))
        self.streak = np.full(deals, seen.streak)
        tricks = seen.seats[seen.seat].tricks - seen.seats[1 - seen.seat].tricks
        self.tricks_ahead = np.full(deals, tricks)
        self.draws = seen.draws_left
        self.is_trump: Bools = np.equal(SUITS, suit_of(self.seven))
        power = np.array(rules.power, np.float32)[RANKS]
        self.spending = RANK * power + self.is_trump * (TRUMP + TRUMP_RANK * power)
        self.points = np.array(rules.sure_points, np.float32)[RANKS]
        self.scored: dict[str, Floats] = {}
        """By part, seat and deal."""

    def score(self, part: str, seat: Ints, points: ArrayLike, rows: Ints | None = None) -> None:
        if np.any(points):
            found = self.scored.setdefault(part, np.zeros((2, len(self.rows)), np.float32))
            found[seat, self.rows if rows is None else rows] += np.asarray(points)

    def hand_of(self, seat: Ints) -> Ints:
        return np.asarray(np.where(seat, self.hands[1], self.hands[0]))

    def lacking(self, hand: Ints) -> Ints:
        """By deal and shape: how many of its cards are not in the hand."""
        lacks: Ints = self.known.size + CLOSED * self.closed
        for cards in hand:
            lacks -= self.known.uses.take(cards, axis=0)
        return lacks

    def declare(self, seat: Ints, lacks: Ints, once: bool) -> Ints:
        """Make the declarations that are ready, and close their shapes. Returns the rows."""
        rows = any_made = np.flatnonzero(lacks.min(axis=1) == 0)
        while len(rows):
            shape = lacks[rows].argmin(axis=1)
            for index, rule in enumerate(self.known.rules):
                points = self.known.points[shape] * (self.known.rule[shape] == index)
                self.score(rule, seat[rows], points, rows)
            self.closed[rows] |= self.known.closes[shape]
            lacks[rows] += CLOSED * (self.known.closes[shape] & (lacks[rows] < CLOSED))
            rows = rows[:0] if once else rows[lacks[rows].min(axis=1) == 0]
        return any_made

    def exchange(self, seat: Ints, barred: Ints | None = None) -> None:
        holds = (self.hand_of(seat) == self.seven) & (self.draws > 0)
        if barred is not None:
            holds[:, barred] = False
        slots, rows = holds.nonzero()
        self.hands[seat[rows], slots, rows], self.turn_up[rows] = self.turn_up[rows], self.seven
        self.score("seven", seat[rows], self.rules.seven, rows)

    def turn(self, seat: Ints, led: Ints | None) -> Ints:
        """The seat exchanges and declares if it may. Returns the slot of the card that it plays."""
        rules, known = self.rules, self.known
        if rules.seven_exchange in (("own-turn", "on-lead") if led is None else ("own-turn",)):
            self.exchange(seat)
        hand, waiting = self.hand_of(seat), np.zeros(len(self.rows), np.float32)
        lacks = self.lacking(hand)
        if rules.declare_when == "own-turn" and (self.draws or rules.declare_late):
            self.declare(seat, lacks, once=False)
        elif self.draws:
            waiting = ((lacks == 0) * known.points).max(axis=1)
        if self.draws == 1 and rules.declare_late:
            return self._for_the_last_draw(seat, led)
        liking = self.spending.take(hand) - self._stakes(hand, lacks) * bool(self.draws)
        liking += (
            POINT_LED * self.points[hand] if led is None else self._as_reply(hand, led, waiting)
        )
        return np.asarray(liking.argmax(axis=0))

    def _stakes(self, hand: Ints, lacks: Ints) -> Floats:
        """By slot: what the card's shapes are worth."""
        found = np.zeros(hand.shape, np.float32)
        for shape in (row.take(hand) for row in self.known.of_card):
            missing = lacks.take(shape + self.rows * lacks.shape[1])
            found += self.known.points.take(shape) * HELD.take(missing)
        return found

    def _for_the_last_draw(self, seat: Ints, led: Ints | None) -> Ints:
        """The loser of this trick gets the turn-up, which may complete a shape for either side.

        So every lead is tried against every reply. All but one of the cards are known by now.
        """
        leader, follower = self.hand_of(self.leader), self.hand_of(1 - self.leader)
        (won, lost), (they_won, they_lost) = map(self._after_the_last_draw, (leader, follower))
        lead, reply = leader[:, None], follower[None]
        points = self.points[lead] + self.points[reply] + self.marriage_points(lead, reply)
        kept = points + won[:, None] - they_lost
        values = np.where(self.cards.wins[lead, reply], lost[:, None] - they_won - points, kept)
        tiers = self.cards.stock_tier[lead, reply]
        values = np.where(tiers == tiers.min(axis=1, keepdims=True), values, -NEVER)
        if led is None:
            return np.asarray(values.min(axis=1).argmax(axis=0))
        return np.asarray(values[(leader == led).argmax(axis=0), :, self.rows].argmin(axis=1))

    def _after_the_last_draw(self, hand: Ints) -> tuple[Floats, Floats]:
        """By the slot played: the hand's worth after winning the trick, and after losing it."""
        known, lacks = self.known, self.lacking(hand)
        with_turn_up = known.uses.take(self.turn_up, axis=0)
        hopes = (lacks == 1) * (1 - with_turn_up) * known.points * (1 / (len(hand) + 1))
        sure = (lacks == with_turn_up) * with_turn_up * known.points
        won, lost = np.zeros((2, *hand.shape), np.float32)
        for slot, cards in enumerate(hand):
            left = 1 - known.uses.take(cards, axis=0)
            won[slot], lost[slot] = (hopes * left).sum(axis=1), (sure * left).max(axis=1)
        spent = self.spending.take(hand)
        usual = self.spending.take(self.hands).mean(axis=(0, 1))
        bonus = self.rules.last_draw * (1 if self.rules.last_draw_to == "drawer" else -1)
        return won + spent - usual, lost + spent - self.spending.take(self.turn_up) + bonus

    def _as_reply(self, hand: Ints, led: Ints, waiting: Floats) -> Floats:
        own, marriage = self.points[hand], self.marriage_points(led, hand)
        won = POINT_CAPTURED * self.points[led] + POINT_BROUGHT_HOME * own + WINNING
        liking = np.where(self.cards.wins[led, hand], won + marriage + waiting / 2, -own - marriage)
        return np.where(self.legal(hand, led), liking, NEVER)

    def legal(self, hand: Ints, led: Ints) -> Bools:
        tiers = (self.cards.stock_tier if self.draws else self.cards.end_tier)[led, hand]
        return np.asarray(tiers == tiers.min(axis=0))

    def marriage_points(self, led: Ints, reply: Ints) -> Floats:
        shape = self.known.marriage[led, reply]
        return np.asarray(self.known.points[shape] * (1 - self.closed[self.rows, shape]))

    def trick(self, lead: Ints | None = None, reply: Ints | None = None) -> None:
        """Play a trick. Either card's slot may have been chosen already."""
        lead = self.turn(self.leader, None) if lead is None else lead
        if reply is None:
            reply = self.turn(1 - self.leader, self.hands[self.leader, lead, self.rows])
        self.collect(lead, reply)

    def collect(self, lead: Ints, reply: Ints) -> None:
        rules, rows, leader = self.rules, self.rows, self.leader
        led, answer = self.hands[leader, lead, rows], self.hands[1 - leader, reply, rows]
        changes = self.cards.wins[led, answer]
        winner = self.leader = leader ^ changes
        self.streak = np.where(changes, 1, self.streak + 1)
        self.tricks_ahead += 1 - 2 * winner
        self.score("tricks", winner, self.points[led] + self.points[answer])
        self.score("trick_marriage", winner, self.marriage_points(led, answer))
        for seat, slot, card in ((leader, lead, led), (1 - leader, reply, answer)):
            self.score("seven", seat, (card == self.seven) * bool(self.draws) * rules.seven_played)
            self.closed |= self.known.uses.take(card, axis=0)
            self.hands[seat, slot, rows] = self.hands[seat, -1, rows]
        self.hands = self.hands[:, :-1]
        last = self.draws == 1 if rules.last_trick_at == "stock" else not self.hands.size
        self.score("last_trick", winner, last * rules.last_trick)

    def declare_after_win(self) -> None:
        rules, winner = self.rules, self.leader
        if rules.declare_when == "after-win" and (self.draws or rules.declare_late):
            declared = self.declare(winner, self.lacking(self.hand_of(winner)), once=True)
            if rules.seven_exchange == "after-win":
                self.exchange(winner, barred=declared)

    def draw(self) -> None:
        rules, winner = self.rules, self.leader
        if not self.draws:
            return
        self.draws -= 1
        drawn, self.stock = self.stock[:2], self.stock[2:]
        if not self.draws:
            drawn = np.where(np.stack([winner == 0, winner == 1]), drawn[0], self.turn_up)
            self.score("last_draw", winner ^ (rules.last_draw_to == "drawer"), rules.last_draw)
        self.hands = np.concatenate([self.hands, drawn[:, None]], axis=1)
        for seat in () if self.draws else (winner, 1 - winner):
            all_trumps = self.is_trump[self.hand_of(seat)].all(axis=0)
            self.score("all_trumps", seat, all_trumps * rules.all_trumps)

    def play_to_the_end(self, done: float = 0) -> Steps[None]:
        """From just before a draw. Yields `done` between tricks, so that input need not wait."""
        self.draw()
        while self.draws or self.hands.shape[1] > SOLVED:
            yield done
            self.trick()
            self.declare_after_win()
            self.draw()
        yield done
        yield from self._play_the_ending(done)
        rules, ahead = self.rules, self.tricks_ahead
        self.score("last_tricks", self.leader, (self.streak >= rules.hand) * rules.last_tricks)
        self.score("most_tricks", (ahead < 0) * 1, (ahead != 0) * rules.most_tricks)

    def _play_the_ending(self, done: float) -> Steps[None]:
        """Nothing is drawn, so whatever can be declared on a turn is declared before any card."""
        rules, rows, hands = self.rules, self.rows, self.hands.copy()
        if rules.declare_late and rules.declare_when == "own-turn":
            for seat in (self.leader, 1 - self.leader):
                self.declare(seat, self.lacking(self.hand_of(seat)), once=False)
        led, reply = hands[:, :, None], hands[::-1, None]
        points = self.points[led] + self.points[reply] + self.marriage_points(led, reply)
        # The bonuses for most tricks and for the last ones are spread over every trick.
        points += (rules.most_tricks + rules.last_tricks) / (2 * rules.hand)
        last_trick = rules.last_trick * (rules.last_trick_at == "deal")
        tiers, wins = self.cards.end_tier[led, reply], self.cards.wins[led, reply]
        ending = Endings(points.round(), wins, tiers, last_trick)
        yield from ending.solve(done)
        for _ in hands[0]:
            yield done
            leader = self.leader
            lead, answer = ending.best_trick(leader)
            cards = hands[leader, lead, rows], hands[1 - leader, answer, rows]
            slots = (self.hand_of(leader) == cards[0]), (self.hand_of(1 - leader) == cards[1])
            self.collect(*(each.argmax(axis=0) for each in slots))
            self.declare_after_win()


def deal(seen: View, known: ShapeTables, size: int, rng: np.random.Generator) -> Table:
    """`size` layouts of the unseen cards. A card that has been led is back in its hand, first."""
    other = seen.seats[1 - seen.seat]
    unseen = rng.permuted(np.tile(np.array(seen.unseen)[:, None], size), axis=0)
    mine, shown = (
        np.tile(np.array(c, int)[:, None], size) for c in (seen.hand, seen.trick + other.cards)
    )
    hands = np.stack([mine, np.concatenate([shown, unseen[: other.hidden]])])
    table = Table(seen, known, hands, unseen[other.hidden :])
    if seen.trick and seen.rules.declare_when == "own-turn":
        # The opponent has just led, and would first have declared whatever they could.
        likely = np.flatnonzero(table.lacking(hands[1]).min(axis=1))
        rows = np.resize(likely, size) if len(likely) else table.rows
        table.hands, table.stock = hands[..., rows], table.stock[:, rows]
    return table


def begin(seen: View, layouts: Table, actions: Sequence[Action]) -> Table:
    """Every layout after the first action, then after the second, and so on, up to the draw."""
    known, size, state = layouts.known, len(layouts.rows), seen.layout()
    hands, stock = (np.tile(each, len(actions)) for each in (layouts.hands, layouts.stock))
    table = Table(seen, known, hands, stock)
    if seen.phase == "play":
        slots = np.repeat([seen.hand.index(action.cards[0]) for action in actions], size)
        table.trick(*((np.zeros_like(slots), slots) if seen.trick else (slots,)))
        table.declare_after_win()
        return table
    for index, action in enumerate(actions):
        rows, seat = table.rows[index * size : (index + 1) * size], np.zeros(size, int)
        if action.kind == "exchange":
            table.hands[0, seen.hand.index(table.seven), rows] = table.turn_up[rows]
            table.turn_up[rows] = table.seven
        elif shape := shape_of(seen.rules, seen.trump, action.cards):
            table.closed[rows] |= np.array(known.closed_by(shape), np.uint8)
        for part, points in at_once(state, action).items():
            table.score(part, seat, points, rows)
    return table


def evaluate(seen: View, actions: Sequence[Action]) -> Steps[list[Forecast]]:
    """What each action is expected to bring. Each must end the turn."""
    known, rng = ShapeTables(seen), np.random.default_rng(rng_for(seen).getrandbits(64))
    points: dict[str, Floats] = {}
    chances: dict[str, Floats] = {}
    leads = np.zeros((len(actions), 0), np.float32)
    for batch in range(1, MOST_BATCHES + 1):
        yield batch / MOST_BATCHES
        table = begin(seen, deal(seen, known, LAYOUTS, rng), actions)
        takes = (table.leader == 0).reshape(len(actions), -1)
        chances[TRICK] = chances.get(TRICK, 0) + takes.mean(axis=1)
        yield from table.play_to_the_end(batch / MOST_BATCHES)
        lead = np.zeros((len(actions), LAYOUTS), np.float32)
        for part, scored in table.scored.items():
            mine, theirs = scored.reshape(2, len(actions), -1)
            lead += mine - theirs
            for key, signed in ((part, mine), (THEIR + part, -theirs)):
                points[key] = points.get(key, 0) + signed.mean(axis=1)
                if part != "tricks":
                    chances[key] = chances.get(key, 0) + (signed != 0).mean(axis=1)
        leads = np.concatenate([leads, lead], axis=1)
        gaps = leads - leads[leads.mean(axis=1).argmax()]
        if gaps.std(axis=1).max() <= PRECISION * (batch * LAYOUTS) ** 0.5:
            break
    if seen.phase != "play":
        del chances[TRICK]

    def means(sums: dict[str, Floats], row: int) -> dict[str, float]:
        return {key: float(each[row]) / batch for key, each in sums.items()}

    return [Forecast(means(points, row), means(chances, row)) for row in range(len(actions))]
