"""Exact play of the last tricks, with every hand known.

Two players with nothing to declare go to the quick search in `two_hand_search`. Everything else
goes to `Search`: late declarations, three or more players, and a race to the target.
"""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from tutor.engine import Action, Rules, Seat, Seating, State, apply, legal_actions
from tutor.engine.cards import KING, QUEEN, Cards, face_of, make_face, rank_of, suit_of
from tutor.engine.declarations import declarations_open, held_melds
from tutor.players.tally import lead, totals
from tutor.players.two_hand_search import TooBig, TwoHandSearch
from tutor.work import OnProgress, Steps, ignore_progress, run_steps

LARGEST_HAND = 9
"""With a node limit, `solving` tries a longer hand than this only if given `long_nodes`."""
GAME = 10_000
"""What winning the game adds to a value, where that is asked for: more than any deal brings."""
FAR = 10.0 * GAME
QUICK_NODES_A_STEP = 5
"""Nodes of the quick search that take about as long as one action on the engine."""
WON_CARDS_STEP = 8
"""The nodes charged for one action where won cards combine, since those actions are slow."""


class Solution(NamedTuple):
    values: dict[Action, float]
    """For each legal action: the mover's lead from now to the end of the deal."""
    exact: bool
    """False if, among three or more sides, a player's free choice between equals could matter."""

    @property
    def value(self) -> float:
        return max(self.values.values())

    @property
    def best(self) -> list[Action]:
        return [action for action, value in self.values.items() if value == self.value]


class Search:
    """Searches on the engine, with the stock open too if there is one.

    An object serves one layout of the cards, and caches what it has found. With `to_win`, the
    game is worth `GAME` to its winner. Without it, pass each state through `for_points` first.
    """

    def __init__(
        self,
        to_win: bool = False,
        nodes: int | None = None,
        on_progress: OnProgress = ignore_progress,
    ) -> None:
        self.to_win, self.allowed, self.on_progress = to_win, nodes, on_progress
        self.nodes, self.done = 0, 0.0
        self.ambiguous = False
        self.bounds: dict[Hashable, tuple[float, float]] = {}
        self.shares: dict[Hashable, list[float]] = {}

    def is_plain_two_hand(self, state: State) -> bool:
        """Whether the faster `TwoHandSearch` can take over."""
        if self.to_win or len(state.seats) > 2 or state.phase != "play":
            return False
        if not state.stock_gone or state.rules.from_tricks:
            return False
        return not declarations_open(state) or not any(
            held_melds(state._replace(to_move=seat)) for seat in (0, 1)
        )

    def value(self, state: State, seat: int) -> float:
        if len(set(state.seating.sides)) > 2:
            return lead(state.seating, seat, self._max_n(state))
        return self._two_sides(state, seat, -FAR, FAR)

    def value_after(self, state: State, action: Action, seat: int) -> float:
        after, gained = self._step(state, action)
        return lead(state.seating, seat, gained) + self.value(after, seat)

    def reaches(self, state: State, action: Action, least: float) -> bool:
        """Whether `action` is worth `least` or more to the mover. For two sides only."""
        after, gained = self._step(state, action)
        bar = least - lead(state.seating, state.to_move, gained)
        return self._two_sides(after, state.to_move, bar - 1, bar) >= bar

    def outcome_after(self, state: State, action: Action) -> int:
        """Whether the mover then wins the game in this deal (1), loses it (-1) or neither."""
        return sum(self.reaches(state, action, bar) for bar in (-GAME / 2, GAME / 2)) - 1

    def _count(self, nodes: int) -> None:
        self.nodes += nodes
        self.on_progress(self.done)
        if self.allowed is not None and self.nodes > self.allowed:
            raise TooBig

    def _step(self, state: State, action: Action) -> tuple[State, list[float]]:
        """The next state, and what each seat's side gains on the way."""
        self._count(WON_CARDS_STEP if state.rules.from_tricks else 1)
        after = apply(state, action)
        if len(after.events) == 1 and not after.over:
            return after, [0] * len(state.seats)
        gained: list[float] = [b - a for a, b in zip(totals(state), totals(after), strict=True)]
        for seat in after.winners if self.to_win else ():
            gained[seat] += GAME
        return after, gained

    def _key(self, state: State) -> Hashable:
        """The cache key: only what can still affect the result under these rules."""
        rules = state.rules
        counting = rules.most_tricks or rules.last_tricks or rules.vole
        return (
            state.to_move,
            state.phase,
            state.passed,
            state.trick,
            state.turn_up,
            state.trump,
            tuple([seat.melds for seat in state.seats])
            if rules.scores_again and rules.declare_late
            else (),
            tuple([(seat.hand, _spent(seat, state.trick)) for seat in state.seats]),
            (state.streak, *[seat.tricks for seat in state.seats]) if counting else (),
            tuple([frozenset(seat.won) for seat in state.seats]) if rules.from_tricks else (),
            tuple(totals(state)) if self.to_win else (),
        )

    def _two_sides(self, state: State, seat: int, low: float, high: float) -> float:
        """Alpha-beta: the value for `seat` if it lies between `low` and `high`, else a bound."""
        if state.over:
            return 0
        sides = state.seating.sides
        if sides[seat] != sides[state.to_move]:
            return -self._two_sides(state, state.to_move, -high, -low)
        key = self._key(state)
        least, most = self.bounds.get(key, (-FAR, FAR))
        if least == -FAR and most == FAR and self.is_plain_two_hand(state):
            two_hands = TwoHandSearch(state)
            least = most = two_hands.value()
            self._count(
                two_hands.size
                + (len(two_hands.at_least) + len(two_hands.at_most)) // QUICK_NODES_A_STEP
            )
            self.bounds[key] = least, most
        if least >= high or least == most:
            return least
        if most <= low:
            return most
        best = -FAR
        for action in _worth_trying(state):
            after, gained = self._step(state, action)
            gain = lead(state.seating, seat, gained)
            best = max(
                best, gain + self._two_sides(after, seat, max(low, best) - gain, high - gain)
            )
            if best >= high:
                break
        self.bounds[key] = (best if best > low else least, best if best < high else most)
        return best

    def _max_n(self, state: State) -> list[float]:
        """What each seat gains if every player makes the most of their own lead (max-n)."""
        if state.over:
            return [0] * len(state.seats)
        key = self._key(state)
        if key not in self.shares:
            outcomes = []
            for action in _worth_trying(state):
                after, gained = self._step(state, action)
                later = self._max_n(after)
                outcomes.append([now + then for now, then in zip(gained, later, strict=True)])
            leads = [lead(state.seating, state.to_move, outcome) for outcome in outcomes]
            best = [each for each, own in zip(outcomes, leads, strict=True) if own == max(leads)]
            self.ambiguous |= any(each != best[0] for each in best)
            self.shares[key] = best[0]
        return self.shares[key]


def solve(
    state: State, *, nodes: int | None = None, on_progress: OnProgress = ignore_progress
) -> Solution:
    return run_steps(solving(state, Search(nodes=nodes, on_progress=on_progress)))


def solving(state: State, search: Search, long_nodes: int = 0) -> Steps[Solution]:
    """The value of every legal action once the stock is gone.

    Points are played for to the end of the deal, whatever the score.
    """
    _require_no_stock(state)
    state = for_points(state)
    long = search.allowed is not None and not within_size(state)
    if long and not (long_nodes and search.is_plain_two_hand(state)):
        raise TooBig
    actions, values = legal_actions(state), {}
    plain = search.is_plain_two_hand(state)
    two_hands = TwoHandSearch(state, long_nodes if long else None) if plain else None
    for index, action in enumerate(actions):
        search.done = index / len(actions)
        values[action] = (
            two_hands.value_of(action.cards[0])
            if two_hands
            else search.value_after(state, action, state.to_move)
        )
        yield search.done
    _cached_search(state.rules, state.seating).bounds = search.bounds
    return Solution(values, not search.ambiguous)


def within_size(state: State) -> bool:
    return max(len(seat.hand) for seat in state.seats) <= LARGEST_HAND


def value(state: State, seat: int) -> float:
    """The lead that `seat` gains from now to the end of the deal, with best play by all."""
    _require_no_stock(state)
    return Search().value(for_points(state), seat)


def best_line(state: State) -> list[Action]:
    """Best play by everyone to the end. Between equals, the cheaper card is played."""
    line = []
    while not state.over:
        line.append(_best(state))
        state = apply(state, line[-1])
    return line


def _best(state: State) -> Action:
    """The cheapest of the best actions, found without valuing the rest."""
    state = for_points(state)
    search, actions = Search(), legal_actions(state)
    if len(actions) == 1:
        return actions[0]
    if len(set(state.seating.sides)) > 2:
        return cheapest(state, solve(state).best)
    if search.is_plain_two_hand(state):
        two_hands = TwoHandSearch(state)
        most = two_hands.value()
        while two_hands.value_of((action := cheapest(state, actions)).cards[0]) < most:
            actions.remove(action)
        return action
    search.bounds = _cached_search(state.rules, state.seating).bounds
    best = search.value(state, state.to_move)
    while not search.reaches(state, action := cheapest(state, actions), best):
        actions.remove(action)
    return action


@lru_cache(maxsize=1)
def _cached_search(rules: Rules, seating: Seating) -> Search:
    """A cache of what the last `solve` found, which makes that ending's lines quick to follow.

    No search with a limit reads it, so no answer depends on what was asked before.
    """
    return Search()


def cheapest(state: State, actions: Iterable[Action]) -> Action:
    """The natural choice among equals: the exchange, a declaration, the lowest card."""

    def expense(action: Action) -> tuple[int, bool, int]:
        if action.kind != "play":
            return {"exchange": -9, "pass": 0}.get(action.kind, -len(action.cards)), False, 0
        card = action.cards[0]
        return 0, suit_of(card) == state.trump, state.rules.power[rank_of(card)]

    return min(actions, key=expense)


def _require_no_stock(state: State) -> None:
    if not state.stock_gone:
        raise ValueError("the solver needs the stock to be gone")


def for_points(state: State) -> State:
    """`state` under rules that play the deal out, whoever reaches the target first."""
    return state._replace(rules=_played_out(state.rules))


@lru_cache(maxsize=64)
def _played_out(rules: Rules) -> Rules:
    return replace(rules, game_end="after-deal")


def _spent(seat: Seat, trick: Cards) -> Hashable:
    """All that still matters of a player's declarations: how high each live card has scored."""
    levels = {
        (card, shape.category): shape.level
        for shape, cards in seat.melds
        for card in cards
        if card in seat.hand or card in trick
    }
    return frozenset(levels.items())


def _worth_trying(state: State) -> list[Action]:
    """The legal actions, without playing a card first where declaring first cannot be worse.

    A hand only shrinks now, so waiting gains nothing, unless it keeps a king or queen free to
    marry another player's card in a trick.
    """
    actions = legal_actions(state)
    declarations = [action for action in actions if action.kind == "declare"]
    if not declarations or state.rules.declare_when != "own-turn" or not state.stock_gone:
        return actions
    others = [seat.hand for index, seat in enumerate(state.seats) if index != state.to_move]
    elsewhere = set(map(face_of, sum(others, state.trick)))
    partners = {
        make_face(KING + QUEEN - rank_of(card), suit_of(card))
        for action in declarations
        for card in action.cards
        if rank_of(card) in (KING, QUEEN)
    }
    return actions if state.rules.trick_marriage and partners & elsewhere else declarations
