"""What the network is told. All of it is in the mover's view.

The *context* is the same for every choice in a position, so it is worked out once for them all.
"""

from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from tutor.engine.cards import ACE, JACK, KING, QUEEN, TEN
from tutor.players.learned.bits import (
    TRUMP_SEVENS,
    TRUMPS,
    Columns,
    Floats,
    Ints,
    Masks,
    count,
    index,
    of_ranks,
    once,
    twice,
    unpack,
)
from tutor.players.learned.options import LOST, WON, Options
from tutor.players.learned.table import LEAD, DealBatch
from tutor.players.learned.variant import (
    IN_FOUR,
    LEARNED_KINDS,
    MARRIED,
    SCORED_SEVEN,
    EncodedRules,
)

BRISQUES = of_ranks(ACE, TEN)
COUPLES = of_ranks(KING, QUEEN)
FOUR_RANKS = of_ranks(ACE, KING, QUEEN, JACK)
LEARNED = slice(LEARNED_KINDS)
UNLEARNED = slice(LEARNED_KINDS, -1)

# A combination's *progress* is one small number, which picks a row of figures from a table.
# Where its cards are all different, that number holds how many of those missing have two copies
# unseen and how many have one; otherwise, how many cards are missing and how many would do.
WIDTH = 9
COUNTED = 6 * WIDTH
DEAD = COUNTED + 4 * WIDTH
PROGRESSES = COUNTED + 5 * WIDTH
LEAD_FACTS = 17
CHANCE = 3
"""The column of the figures that holds the chance of getting the missing cards."""
HIDDEN_CARDS = 7
"""About how many unseen cards are in the other hand."""
STAGES = np.array([1, 3, 5, 7, 9, 13, 17, 23, 31, 39])


def progress(variant: EncodedRules, kinds: slice, usable: Masks, unseen: Masks) -> Ints:
    """By entry and kind. `usable` is the held cards that could score in that kind."""
    cards, need = variant.cards[kinds], variant.need[kinds]
    faces = once(cards).astype(np.uint32)
    wanted = faces & ~once(usable).astype(np.uint32)
    easy = count(wanted & twice(unseen).astype(np.uint32)[:, None])
    live = count(wanted & once(unseen).astype(np.uint32)[:, None])
    different = np.where((live == count(wanted)) & (faces > 0), easy * WIDTH + live - easy, DEAD)
    missing = need - np.minimum(count(usable), need)
    counted = COUNTED + missing * WIDTH + count(cards & unseen[:, None])
    return np.where(variant.all_different[kinds], different, counted)


@cache
def figures(share: float) -> Floats:
    """By progress, if `share` of the unseen cards come: 0, 1 or 2 missing, and the chance."""
    table = np.zeros((PROGRESSES, 5), np.float32)
    for row in range(PROGRESSES):
        if row < COUNTED:
            easy, hard = divmod(row, WIDTH)
            missing, chance = easy + hard, (1 - (1 - share) ** 2) ** easy * share**hard
        else:
            missing, outs = divmod(row - COUNTED, WIDTH)
            chance = sum(
                comb(outs, n) * share**n * (1 - share) ** (outs - n)
                for n in range(missing, outs + 1)
            )
        if chance:
            table[row] = missing == 0, missing == 1, missing == 2, chance, chance / 2**missing
    return table


@cache
def own_figures(left: int) -> Floats:
    """`figures` for the mover's draws: after a trick, then again with a card led.

    They shrink as the chances to declare run out.
    """
    draws = left // 2
    table = figures(draws / (left + HIDDEN_CARDS))
    return np.concatenate([table * (1 - 0.5**tricks) for tricks in (draws, draws + 1)])


@cache
def their_figures(left: int) -> Floats:
    """By hidden cards and progress: complete on the table, the chance now, the chance in time."""
    tables = []
    for hidden in range(HIDDEN_CARDS + 2):
        now, later = (figures((hidden + draws) / (left + hidden)) for draws in (0, left // 2))
        tables.append(np.column_stack([now[:, 0], now[:, CHANCE], later[:, CHANCE]]))
    return np.concatenate(tables)


class Sight(NamedTuple):
    """What the mover knows of the other cards, by deal."""

    theirs: Masks
    unseen: Masks
    hidden: Ints
    their_kinds: Floats
    """By kind: a row of `their_figures`."""
    threat: Floats
    """The points, in hundreds, that the opponent may be holding ready to declare."""


def look(table: DealBatch) -> Sight:
    variant = table.variant
    theirs, unseen = table.sight()
    hidden = (count(unseen) - table.left).astype(np.intp)
    stage = progress(variant, LEARNED, _usable(variant, LEARNED, theirs, table.spent), unseen)
    kinds = their_figures(table.left).take(hidden[:, None] * PROGRESSES + stage, axis=0)
    return Sight(theirs, unseen, hidden, kinds, kinds[:, :, 1] @ variant.points[LEARNED] / 100)


def context(table: DealBatch, sight: Sight) -> Floats:
    variant, left, (theirs, unseen, _, kinds, threat) = table.variant, table.left, sight
    planes = np.column_stack([once(unseen), twice(unseen), once(theirs)]).astype(np.uint32)
    totals = [
        count(unseen & TRUMPS) / 6,
        count(unseen & BRISQUES) / 8,
        count(theirs) / 4,
        count(theirs & TRUMPS) / 3,
        count(theirs & BRISQUES) / 3,
        threat,
    ]
    shared = np.concatenate([left <= STAGES, [left / 24], variant.switches])
    columns: Columns = [
        unpack(planes),
        kinds.reshape(len(kinds), -1),
        np.column_stack(totals),
        np.broadcast_to(shared, (len(kinds), len(shared))),
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def choices(table: DealBatch, options: Options, sight: Sight) -> Floats:
    variant, hand, spent = table.variant, options.hand, options.spent
    leading = table.step == LEAD
    has_seven = hand & TRUMP_SEVENS & ~spent[:, SCORED_SEVEN] > 0
    # The holder of the seven can count on the turn-up.
    usable = _usable(variant, LEARNED, hand | options.turn_up * has_seven, spent)
    stage = progress(variant, LEARNED, usable, sight.unseen[options.deal])
    kinds = own_figures(table.left)[leading * PROGRESSES :].take(stage, axis=0)
    # Marriages and fours share a plane: the married cards move down to the lowest ranks.
    used = hand & spent[:, IN_FOUR] & FOUR_RANKS | (hand & spent[:, MARRIED] & COUPLES) >> QUEEN
    planes = np.column_stack([once(hand), twice(hand), once(used), once(options.card * leading)])
    waiting = kinds[:, :, 0] @ variant.points[LEARNED] / 100
    threat, urgency = sight.threat[options.deal], 1 / (1 + table.left // 2)
    won, lost = options.standing == WON, options.standing == LOST
    facts: Columns = [
        won,
        lost,
        has_seven,
        count(hand & TRUMPS) / 3,
        count(hand & BRISQUES) / 3,
        count(hand & ~(FOUR_RANKS | BRISQUES | TRUMPS)) / 3,
        waiting,
        waiting * won,
        kinds[:, :, -1] @ variant.points[LEARNED] / 100,
        threat * lost,
        threat * lost * urgency,
    ]
    if leading:
        facts += _lead_facts(table, options, sight, [waiting, waiting * urgency, threat * urgency])
    columns: Columns = [
        unpack(planes.astype(np.uint32)),
        unpack(once(options.turn_up).astype(np.uint8)),
        kinds.reshape(len(kinds), -1),
        np.array(facts, np.float32).T,
        np.zeros((len(hand), 0 if leading else LEAD_FACTS), np.float32),
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def _lead_facts(table: DealBatch, options: Options, sight: Sight, stakes: Columns) -> Columns:
    """How likely the card led is to hold the trick, alone and times each thing that hangs on it."""
    led, deal = options.card, options.deal
    beaters = table.variant.beaten_by[index(led)]
    theirs, unseen = sight.theirs[deal], sight.unseen[deal]
    in_stock = table.left / (table.left + sight.hidden[deal])
    safe = [
        (cards & theirs == 0) * in_stock ** count(cards & unseen)
        for cards in (beaters & ~TRUMPS, beaters & TRUMPS)
    ]
    chances = [np.ones(len(led)), safe[0], safe[0] * safe[1]]
    factors: Columns = [chances[0], led & BRISQUES > 0, *stakes]
    facts = [chance * factor for chance in chances for factor in factors]
    return [*facts, count(beaters & unseen & ~TRUMPS) / 4, count(beaters & unseen & TRUMPS) / 6]


def unlearned_chances(table: DealBatch, options: Options, sight: Sight) -> Floats:
    """By entry and house-rule kind: a cautious chance of declaring it."""
    usable = _usable(table.variant, UNLEARNED, options.hand, options.spent)
    stage = progress(table.variant, UNLEARNED, usable, sight.unseen[options.deal])
    return own_figures(table.left)[(table.step == LEAD) * PROGRESSES :, -1].take(stage)


def ending(variant: EncodedRules, leader: Masks, follower: Masks) -> Floats:
    """The two hands when the stock has just gone."""
    hands = (leader, follower)
    planes = np.column_stack([fold(hand) for hand in hands for fold in (once, twice)])
    suits = TRUMPS << np.arange(0, 32, 8, dtype=np.uint64)
    columns: Columns = [
        unpack(planes.astype(np.uint32)),
        *(count(hand[:, None] & suits) / 3 for hand in hands),
        np.broadcast_to(variant.switches[2:4], (len(leader), 2)),
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def _usable(variant: EncodedRules, kinds: slice, hand: Masks, spent: Masks) -> Masks:
    return hand[:, None] & variant.cards[kinds] & ~spent[:, variant.use[kinds]]
