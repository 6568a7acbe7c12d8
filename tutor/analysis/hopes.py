"""Hopes: the combinations that a player may yet score, with the odds of getting their cards.

The viewer is supposed to remember every card. The odds are hypergeometric: every unseen card is as
likely as another to lie in any place.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from math import comb
from typing import Any, NamedTuple

from tutor.analysis.combinations import ShapeGroup, identity, ways_to_make
from tutor.engine import Meld, View
from tutor.engine.cards import (
    Card,
    Cards,
    Face,
    face_mask,
    face_of,
    make_face,
    mask_faces,
    rank_of,
    suit_of,
    without,
)
from tutor.engine.declarations import (
    declarations_open,
    held_melds,
    may_use,
    seven_obstacle,
    spent_cards,
)
from tutor.engine.open_cards import open_cards
from tutor.engine.shapes import Shape


class Hope(NamedTuple):
    """A combination that a player may yet score, with its odds."""

    shape: Shape
    held: Cards
    missing: Cards
    """The faces that the player is not known to hold, for the nearest way of making it."""
    any_suit: bool
    """Whether any suit of the missing rank will do."""
    live: int = 0
    """How many of the unseen cards would help."""
    chance: float = 0
    """That all the missing cards are in the player's hidden hand, or are drawn in time."""
    already: float = 0
    """The chance that they are all in the hidden hand already."""
    by_exchange: bool = False
    """Whether the turn-up is counted on, because the player is known to hold its seven."""

    @property
    def begun(self) -> bool:
        """Whether two of its cards are held, or one of a couple."""
        return len(self.held) >= min(2, len(self.shape.faces) - 1)

    @property
    def worth(self) -> float:
        return self.shape.points * self.chance

    def kind_of(self, card: Card) -> int:
        """Equal for cards that would serve alike: their rank if any suit will do, or their face."""
        return rank_of(card) if self.any_suit else face_of(card)

    def wants(self, card: Card) -> bool:
        return self.kind_of(card) in map(self.kind_of, self.missing)


class DeadHope(NamedTuple):
    """A combination that another player could still make, but for the viewer's cards."""

    shape: Shape
    held: Cards
    killers: Cards


def chance_of(wants: Sequence[tuple[int, int]], pool: int, taken: int) -> float:
    """The chance that `taken` random cards out of `pool` meet every want.

    A want is a pair: the cards needed of some kind, and how many of that kind the pool has.
    """
    return _chance_of(tuple(sorted(wants)), pool, taken)


@lru_cache(maxsize=1024)
def _chance_of(wants: tuple[tuple[int, int], ...], pool: int, taken: int) -> float:
    taken, rest = min(taken, pool), pool - sum(copies for _, copies in wants)
    ways = _ways_to_meet(wants).items()
    met = sum(times * comb(rest, taken - got) for got, times in ways if got <= taken)
    return met / comb(pool, taken)


@lru_cache(maxsize=1024)
def _ways_to_meet(wants: tuple[tuple[int, int], ...]) -> Counter[int]:
    """The number of ways to meet every want, by how many of the wanted cards are taken."""
    if not wants:
        return Counter({0: 1})
    (need, copies), before = wants[-1], _ways_to_meet(wants[:-1])
    ways: Counter[int] = Counter()
    for (so_far, times), got in product(before.items(), range(need, copies + 1)):
        ways[so_far + got] += times * comb(copies, got)
    return ways


def tricks_to_declare(seen: View) -> int:
    """How many tricks are still to be decided whose winner may then declare."""
    just_won = 1 if seen.phase == "declare" and not seen.stock_gone else 0
    with_a_stock = seen.draws_left - just_won
    if not seen.rules.declare_late:
        return with_a_stock
    # Nothing is left to declare after the very last trick.
    return with_a_stock + max(len(seen.hand) + just_won - 1, 0)


@lru_cache(maxsize=64)
def hopes(seen: View, seat: int) -> tuple[Hope, ...]:
    """What `seat` may yet score, as far as the viewer knows: the most points expected first."""
    found = (_with_odds(seen, seat, hope) for hope in prospects(seen, seat))
    return tuple(sorted(found, key=lambda hope: -hope.worth))


def hopes_without(seen: View, card: Card) -> tuple[Hope, ...]:
    """The viewer's hopes once `card` has been played."""
    return hopes(_with_seat(seen, seen.seat, cards=without(seen.hand, card)), seen.seat)


def having_declared(seen: View, meld: Meld) -> View:
    after = _with_seat(seen, seen.seat, melds=(*seen.seats[seen.seat].melds, meld))
    return after._replace(trump=suit_of(meld.cards[0])) if meld.shape.makes_trumps else after


def _with_seat(seen: View, seat: int, **changes: Any) -> View:
    seats = list(seen.seats)
    seats[seat] = seats[seat]._replace(**changes)
    return seen._replace(seats=tuple(seats))


def dead_hopes(seen: View, seat: int) -> list[DeadHope]:
    """What `seat` could still make if the viewer did not hold certain cards, the largest first."""
    if seen.rules.from_tricks:  # A card in the viewer's hand has yet to be played.
        return []
    alive = {identity(hope.shape) for hope in hopes(seen, seat)}
    unseen = unseen_counts(seen)
    found = []
    for each in prospects(seen._replace(unseen=seen.unseen + seen.hand), seat):
        short = (Counter(each.missing) - unseen).keys() & map(face_of, seen.hand)
        one_face = each.missing if each.any_suit else tuple(sorted(short)[-1:])
        killers = tuple(filter(each._replace(missing=one_face).wants, seen.hand))
        if killers and identity(each.shape) not in alive:
            found.append(DeadHope(each.shape, each.held, killers))
    return sorted(found, key=lambda dead: -dead.shape.points)


def _with_odds(seen: View, seat: int, hope: Hope) -> Hope:
    missing, hidden = hope.missing, seen.seats[seat].hidden
    if seen.rules.from_tricks:  # As if each player won an equal share of the rest, at random.
        pool = yet_to_be_won(seen)
        chance = chance_of(_wants(hope, missing, pool), len(pool), len(pool) // len(seen.seats))
        return hope._replace(live=_live(hope, pool), chance=chance)
    turn_up = _turn_up_to_take(seen, seat)
    if turn_up is not None and hope.wants(turn_up):
        missing = missing[1:] if hope.any_suit else without(missing, face_of(turn_up))
    wants = _wants(hope, missing, seen.unseen)
    return hope._replace(
        live=_live(hope, seen.unseen),
        chance=chance_of(wants, len(seen.unseen), hidden + draws_in_time(seen)),
        already=chance_of(wants, len(seen.unseen), hidden),
        by_exchange=missing != hope.missing,
    )


def _wants(hope: Hope, faces: Cards, pool: Cards) -> list[tuple[int, int]]:
    """For each kind of card among `faces`: how many are needed, and how many `pool` has."""
    counts = _counted(pool, rank_of if hope.any_suit else face_of)
    return [(need, counts[kind]) for kind, need in Counter(map(hope.kind_of, faces)).items()]


def _live(hope: Hope, pool: Cards) -> int:
    return sum(copies for _, copies in _wants(hope, hope.missing, pool))


@lru_cache(maxsize=8)
def _counted(pool: Cards, kind: Callable[[Card], int]) -> Counter[int]:
    return Counter(map(kind, pool))


def _turn_up_to_take(seen: View, seat: int) -> Card | None:
    """The turn-up, if `seat` is known to hold the seven that can be exchanged for it."""
    rules, turn_up = seen.rules, seen.turn_up
    if turn_up is None or not may_yet_exchange(seen) or rank_of(turn_up) == rules.low:
        return None
    seven = make_face(rules.low, suit_of(turn_up))
    return turn_up if seven in map(face_of, seen.seats[seat].cards) else None


def unseen_counts(view: View) -> Counter[Face]:
    return Counter(map(face_of, view.unseen))


def prospects(view: View, seat: int) -> list[Hope]:
    """The `hopes` of `seat` without their odds, the nearest first."""
    rules = view.rules
    combining = rules.from_tricks and (rules.declare_late or not view.stock_gone)
    if view.phase == "over" or not (combining or declarations_open(view.layout())):
        return []
    view = _without_old_melds(view, seat)
    obtainable, most = within_reach(view, seat)
    # Where combinations can score again, only the whole hand shows which are ready.
    ready = _known_melds(view, seat) if rules.scores_again else []
    nearest = {identity(s): Hope(s, cards, (), _any_suit(view, s)) for s, cards in ready}
    for key, ways in ways_to_make(rules, view.trump).items():
        free = _unspent(view, seat, ways[0])
        have = face_mask(free)
        for shape in ways:
            if key in nearest and (shape.mask & ~have).bit_count() >= len(nearest[key].missing):
                continue
            held, missing = _taken(view, seat, shape, free)
            if len(missing) > most or any(missing.count(f) > obtainable[f] for f in missing):
                continue
            if key not in nearest or len(missing) < len(nearest[key].missing):
                nearest[key] = Hope(shape, held, missing, _any_suit(view, shape))
    return sorted(nearest.values(), key=lambda each: (len(each.missing), -each.shape.points))


def _without_old_melds(view: View, seat: int) -> View:
    """For speed in long deals: a declaration no longer matters once all its cards have gone."""
    player = view.seats[seat]
    there = set(player.won if view.rules.from_tricks else player.cards)
    melds = tuple(meld for meld in player.melds if not there.isdisjoint(meld.cards))
    return _with_seat(view, seat, melds=melds)


def _any_suit(view: View, shape: Shape) -> bool:
    return shape.category == "four" and shape.level == 1 and not view.rules.four_suits


def partner_meld(view: View) -> Meld | None:
    """The largest combination that the viewer's partner is seen to hold and may be passed to."""
    partner = view.seating.partner(view.seat)
    if not view.rules.partner_declares or partner == view.seat or view.passed:
        return None
    return max(_known_melds(view, partner), key=lambda meld: meld.shape.points, default=None)


def _known_melds(view: View, seat: int) -> list[Meld]:
    """The combinations of two or more cards that `seat` is known to hold and could score."""
    state = view.layout()
    seats = list(state.seats)
    seats[seat] = seats[seat]._replace(hand=view.seats[seat].cards)
    melds = held_melds(state._replace(seats=tuple(seats), to_move=seat))
    return [meld for meld in melds if len(meld.cards) > 1]


def draws_in_time(seen: View) -> int:
    """The draws left whose cards could still be declared."""
    if seen.rules.declare_late:
        return seen.draws_left
    return max(seen.draws_left - 1, 0)  # Declaring ends with the stock, so the last is too late.


def yet_to_be_won(view: View) -> Cards:
    """Every card that is in no finished trick."""
    held = (card for seat in view.seats for card in seat.cards)
    return (*view.unseen, *held, *view.trick, *(() if view.turn_up is None else (view.turn_up,)))


def may_yet_exchange(seen: View) -> bool:
    if seen.rules.seven_exchange == "first-turn":
        return not seven_obstacle(seen.layout())
    return seen.rules.exchanges


@lru_cache(maxsize=1 << 14)
def shortfalls(group: ShapeGroup, held: int, unseen: int) -> tuple[tuple[int, int], ...]:
    """The points and the number of missing cards of each shape that can still be made.

    This is the quick form for players: `held` and `unseen` are masks of faces.
    """
    obtainable = face_mask(mask_faces(held) + mask_faces(unseen))
    live = (shape for shape in group.shapes if not shape.mask & ~obtainable)
    return tuple({(shape.points, (shape.mask & ~held).bit_count()) for shape in live})


def within_reach(view: View, seat: int) -> tuple[Counter[Face], int]:
    """The faces that a seat may hold or get in time to declare them, and how many at most."""
    rules, player = view.rules, view.seats[seat]
    if rules.from_tricks:
        live = yet_to_be_won(view)
        return Counter(map(face_of, live)), len(live)
    most = draws_in_time(view) + player.hidden
    faces = unseen_counts(view) if most else Counter()
    if view.turn_up is not None:
        seven = make_face(rules.low, suit_of(view.turn_up))
        holds_seven = seven in map(face_of, player.cards)
        exchange = may_yet_exchange(view) and rank_of(view.turn_up) != rules.low
        if rules.declare_late or (exchange and (holds_seven or faces[seven])):
            faces[face_of(view.turn_up)] += 1
            if exchange and holds_seven:
                most += 1
    return faces, most


def _unspent(view: View, seat: int, shape: Shape) -> list[Card]:
    """The cards of a seat that no earlier declaration bars from `shape`."""
    rules, player = view.rules, view.seats[seat]
    cards = open_cards(rules, view.trump, player.won) if rules.from_tricks else player.cards
    spent = spent_cards(rules, player.melds, shape, cards)
    return [card for card in cards if card not in spent]


def _taken(view: View, seat: int, shape: Shape, cards: list[Card]) -> tuple[Cards, Cards]:
    """Those of `cards` that serve in `shape`, and the faces still missing."""
    player, free = view.seats[seat], list(cards)
    held, missing = [], []
    for face in shape.faces:
        card = next((card for card in free if card & 31 == face), None)
        if card is None:
            missing.append(face)
        else:
            free.remove(card)
            held.append(card)
    if not missing and not may_use(view.rules, player.melds, shape, tuple(held), player.cards):
        missing.append(face_of(held.pop()))
    return tuple(held), tuple(missing)
