"""What a player's cards would be after each of many choices."""

from dataclasses import dataclass, fields

import numpy as np

from tutor.players.learned.bits import (
    NONE,
    TRUMP_SEVENS,
    Bools,
    Floats,
    Ints,
    Masks,
    count,
    doubled,
    lowest,
    once,
    one_of_each,
)
from tutor.players.learned.variant import (
    IN_BEZIQUE,
    IN_DOUBLE,
    KINDS,
    PART_OF_KIND,
    SCORED_SEVEN,
    SEVEN_KIND,
    SEVEN_PART,
    EncodedRules,
)

LED, WON, LOST = range(3)
"""Where a choice leaves the mover: waiting for a reply, or about to draw first or second."""


@dataclass
class Options:
    """One entry for each choice. The methods change the entries in place."""

    deal: Ints
    """The row of the table that the choice belongs to."""
    card: Masks
    """The card played, if any."""
    standing: Ints
    hand: Masks
    spent: Masks
    """By use: the cards, of either player, that cannot score that way again."""
    turn_up: Masks
    gain: Floats
    """By side (the mover, then the opponent) and part: what the choice scores at once."""

    def take(self, picks: Ints) -> "Options":
        return Options(*(getattr(self, field.name)[picks] for field in fields(self)))

    def ready(self, variant: EncodedRules, at: Ints) -> Bools:
        """For the entries `at`, by kind: whether the hand can declare it."""
        usable = self.hand[at, None] & variant.cards & ~self.spent[at][:, variant.use]
        held = count(np.where(variant.all_different, once(usable), usable))
        return np.asarray(held >= variant.need)

    def usual_cards(self, variant: EncodedRules, at: Ints, kind: Ints) -> Masks:
        """The cards with which to declare `kind`, using face-up ones where there is a choice."""
        usable = self.hand[at] & variant.cards[kind] & ~self.spent[at, variant.use[kind]]
        shown = usable & np.bitwise_or.reduce(self.spent[at], axis=1)
        different = one_of_each(shown) | one_of_each(usable & ~doubled(once(shown)))
        cards = np.where(variant.all_different[kind], different, usable)
        while (extra := count(cards) > variant.need[kind]).any():
            hidden = cards & ~shown
            cards ^= lowest(np.where(hidden > 0, hidden, cards)) * extra
        return cards

    def declare(self, variant: EncodedRules, at: Ints, kind: Ints, cards: Masks) -> None:
        self.spent[at] |= cards[:, None] * variant.uses_up[kind]
        self.gain[at, 0, PART_OF_KIND[kind]] += variant.points[kind]
        if not variant.rules.join_beziques:
            singles = self.spent[at, IN_BEZIQUE] & self.hand[at]
            self.spent[at, IN_DOUBLE] |= singles * (count(singles) > 2)

    def with_declarations(self, variant: EncodedRules, may_declare: Bools) -> "Options":
        """These entries, with one that can declare replaced by a copy for each declaration.

        Passing over a declaration is left out. It is hardly ever right, and with it in, the
        network learns to put off declaring: each delay looks free, and its errors add up.
        """
        (at,) = np.nonzero(may_declare)
        offers = np.zeros((len(self.deal), 1 + len(KINDS)), np.bool_)
        offers[at, 1:] = self.ready(variant, at)
        offers[:, 0] = ~offers.any(axis=1)
        entry, offer = np.divmod(np.flatnonzero(offers), offers.shape[1])
        if not offer.any():
            return self
        options, declaring = self.take(entry), np.flatnonzero(offer)
        kind = offer[declaring] - 1
        cards = options.usual_cards(variant, declaring, kind)
        options.declare(variant, declaring, kind, cards)
        options.exchange(declaring, cards * (kind == SEVEN_KIND))
        return options

    def take_sevens(self, variant: EncodedRules, at: Ints) -> None:
        """Score the trump sevens, where that does not use up the declaration."""
        sevens = self.hand[at] & TRUMP_SEVENS & ~self.spent[at, SCORED_SEVEN]
        if variant.seven_is_free and sevens.any():
            self.spent[at, SCORED_SEVEN] |= sevens
            self.gain[at, 0, SEVEN_PART] += count(sevens) * variant.points[SEVEN_KIND]
            self.exchange(at, lowest(sevens))

    def exchange(self, at: Ints, seven: Masks) -> None:
        turn_up = self.turn_up[at]
        swap = np.where((seven > 0) & (turn_up & TRUMP_SEVENS == 0), seven | turn_up, NONE)
        self.hand[at] ^= swap
        self.turn_up[at] ^= swap
