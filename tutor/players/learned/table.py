"""Many deals of Bezique played in step while the stock lasts, for training and look-ahead.

It is the engine's game in another form, derived from the same rules; the tests play the two
side by side. It leaves out choices that are never worth making, such as keeping back a free seven.
"""

from dataclasses import dataclass, fields, replace

import numpy as np

from tutor.players.learned.bits import (
    BIT,
    CARDS,
    NONE,
    SECOND_PACK,
    TRUMP_SEVENS,
    Bools,
    Floats,
    Ints,
    Masks,
    index,
    twice,
    unpack,
)
from tutor.players.learned.options import LED, LOST, WON, Options
from tutor.players.learned.variant import (
    LAST_TRICK,
    PARTS,
    SCORED_SEVEN,
    SEVEN_PART,
    TRICKS,
    USES,
    EncodedRules,
)

LEAD, FOLLOW, DECLARE, STOCK_GONE = range(4)


@dataclass
class DealBatch:
    """Every array has a row for each deal. All the deals are at the same step."""

    variant: EncodedRules
    step: int
    mover: Ints
    hands: Masks
    """By seat."""
    spent: Masks
    known: Masks
    """Cards that both players have seen go into a hand, other than those in `spent`."""
    gone: Masks
    led: Masks
    turn_up: Masks
    stock: Masks
    """The face-down cards, top first. Seat 0 draws the first of each two, whoever won.

    That is as fair as the winner drawing first, and it gives a player the same cards after any
    choice, so that comparing choices is far less noisy.
    """
    declared: Bools
    """At the step for declaring: whether the winner has already chosen, with a winning reply."""
    scored: Floats
    """By seat and part: the points since the table was set up."""

    @classmethod
    def dealt(cls, variant: EncodedRules, deals: int, rng: np.random.Generator) -> "DealBatch":
        """Fresh deals in which seat 0 leads."""
        pack = BIT[rng.random((deals, CARDS)).argsort(axis=1)]
        held = 2 * variant.rules.hand
        spent = np.zeros((deals, len(USES)), np.uint64)
        spent[:, SCORED_SEVEN] = pack[:, held] & TRUMP_SEVENS
        table = cls(
            variant=variant,
            step=LEAD,
            mover=np.zeros(deals, np.intp),
            hands=pack[:, :held].reshape(deals, 2, -1).sum(axis=2),
            spent=spent,
            known=np.zeros(deals, np.uint64),
            gone=np.zeros(deals, np.uint64),
            led=np.zeros(deals, np.uint64),
            turn_up=pack[:, held].copy(),
            stock=pack[:, held + 1 :],
            declared=np.zeros(deals, np.bool_),
            scored=np.zeros((deals, 2, len(PARTS)), np.float32),
        )
        table.take_sevens()
        return table

    @property
    def rows(self) -> Ints:
        return np.arange(len(self.mover))

    @property
    def left(self) -> int:
        """How many face-down cards remain."""
        return int(self.stock.shape[1])

    def take(self, rows: Ints) -> "DealBatch":
        arrays = {field.name: getattr(self, field.name)[rows] for field in fields(self)[2:]}
        return replace(self, **arrays)

    def sight(self) -> tuple[Masks, Masks]:
        """What the mover knows: the opponent's cards that have been shown, and the unseen cards."""
        shown = self.known | np.bitwise_or.reduce(self.spent, axis=1)
        theirs = self.hands[self.rows, 1 - self.mover] & shown
        mine = self.hands[self.rows, self.mover]
        return theirs, ~(mine | theirs | self.gone | self.led | self.turn_up)

    def scored_by(self, seat: Ints) -> Floats:
        """`scored`, with `seat` as the first side."""
        return self.scored[self.rows[:, None], np.stack([seat, 1 - seat], axis=1)]

    def unchanged(self, deal: Ints) -> Options:
        """A choice that does nothing, for each of the rows `deal`."""
        return Options(
            deal=deal,
            card=np.zeros(len(deal), np.uint64),
            standing=np.full(len(deal), WON),
            hand=self.hands[deal, self.mover[deal]],
            spent=self.spent[deal],
            turn_up=self.turn_up[deal],
            gain=np.zeros((len(deal), 2, len(PARTS)), np.float32),
        )

    def options(self) -> Options:
        """The mover's choices in every deal, in order of deal."""
        if self.step == DECLARE:
            return self.unchanged(self.rows).with_declarations(self.variant, ~self.declared)
        hand = self.hands[self.rows, self.mover]
        fresh = hand & ~np.bitwise_or.reduce(self.spent, axis=1)
        places = np.flatnonzero(unpack(hand ^ twice(fresh) << SECOND_PACK).view(np.bool_))
        return self.plays(places // CARDS, BIT[places % CARDS])

    def plays(self, deal: Ints, card: Masks) -> Options:
        """Playing each `card`. A winning reply is chosen together with its declaration."""
        variant, options = self.variant, self.unchanged(deal)
        options.card = card
        options.hand ^= card
        unscored = card & TRUMP_SEVENS & ~options.spent[:, SCORED_SEVEN]
        options.gain[:, 0, SEVEN_PART] = (unscored > 0) * variant.rules.seven_played
        if self.step == LEAD:
            options.standing[:] = LED
            return options
        led, each = index(self.led[deal]), np.arange(len(deal))
        won = variant.beaten_by[led] & card > 0
        taker = np.where(won, 0, 1)
        options.standing = np.where(won, WON, LOST)
        options.gain[each, taker, TRICKS] = variant.worth[led] + variant.worth[index(card)]
        if self.left == 1 and variant.rules.last_trick_at == "stock":
            options.gain[each, taker, LAST_TRICK] = variant.rules.last_trick
        options.take_sevens(variant, np.flatnonzero(won))
        return options.with_declarations(variant, won)

    def advance(self, chosen: Options) -> None:
        """Carry out one choice in each deal."""
        self._keep(chosen)
        if self.step == LEAD:
            self.led, self.mover, self.step = chosen.card, 1 - self.mover, FOLLOW
            return
        if self.step == FOLLOW:
            self.gone = self.gone | self.led | chosen.card
            self.led = np.full_like(self.led, NONE)
            self.declared = chosen.standing == WON
            self.mover, self.step = np.where(self.declared, self.mover, 1 - self.mover), DECLARE
        else:
            self._draw()
        if self.step != STOCK_GONE:
            self.take_sevens()

    def take_sevens(self) -> None:
        options = self.unchanged(self.rows)
        options.take_sevens(self.variant, self.rows)
        self._keep(options)

    def _keep(self, chosen: Options) -> None:
        rows = self.rows
        self.hands[rows, self.mover] = chosen.hand
        self.known = self.known | (self.turn_up & chosen.hand)
        self.spent, self.turn_up = chosen.spent.copy(), chosen.turn_up.copy()
        self.scored[rows, self.mover] += chosen.gain[:, 0]
        self.scored[rows, 1 - self.mover] += chosen.gain[:, 1]

    def _draw(self) -> None:
        if self.left == 1:
            self.hands[self.rows, self.mover] |= self.stock[:, 0]
            self.hands[self.rows, 1 - self.mover] |= self.turn_up
        else:
            self.hands |= self.stock[:, :2]
        self.step = STOCK_GONE if self.left == 1 else LEAD
        self.stock = self.stock[:, 2:]
