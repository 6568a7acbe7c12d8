"""Playing for the game rather than for this deal's points, and what that is worth in points.

Near the target score, what matters is the chance of winning. In Rubicon and its kin one deal is a
game, and what matters is its settlement.
"""

import tomllib
from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from math import gcd, sqrt, tanh
from pathlib import Path
from typing import NamedTuple

from tutor.analysis.hopes import partner_meld
from tutor.engine import PASS, Action, Rules, State, View, apply, legal_actions
from tutor.engine.settlement import Settlement, settle
from tutor.engine.tricks import card_points, points_in_play
from tutor.players.forecast import Forecast
from tutor.players.solver import Search
from tutor.players.tally import THEIR, at_once, totals
from tutor.players.two_hand_search import TooBig, TwoHandSearch
from tutor.work import Steps

STAKE = 200
"""Half of what a proved win of the game adds: more than the last tricks can bring."""
NODES = 10_000
UNLIKELY_END = 0.1
"""Below this chance of the game's ending in this deal, points are all that is played for."""
NUDGE = 20
"""The step, in points, for the slope of the chance of winning."""
POINT = 0.0005
"""The least that a point is worth, as a chance, so that a decided game is still played well."""
IN_TRICKS = ("tricks", THEIR + "tricks", "ending")
PACES_FILE = Path(__file__).with_name("race.toml")
LARGEST_HOPES = 3
"""So many of a side's possible scores are tried both ways. The rest only add to its variance."""
CARD_SPREAD = 2.5
"""The standard deviation of a side's card points, over the root of its fair share of them."""
LOGISTIC = 1.7
"""A logistic curve this steep is nearly the normal distribution's."""
SETTLEMENT_NODES = 60_000


class Pace(NamedTuple):
    """How fast a game's scores grow. `scripts/fit_race.py` fits these figures to self-play."""

    target: int
    spread: float
    start: float
    good_deal: int
    """A side's score that only one deal in twenty beats."""

    def chance(self, need: float, their_need: float) -> float:
        """The chance of winning, between deals. A lead counts for less with further to go."""
        return _logistic((their_need - need) / sqrt(self.spread * (need + their_need + self.start)))


class SideForecast(NamedTuple):
    """What one side may score in the rest of a deal."""

    need: float
    """The points that it lacks to reach the target."""
    tricks: float
    """The card points that it expects."""
    fair_share: float
    """Its equal share of the card points left."""
    hopes: tuple[tuple[float, float], ...]
    """The chance and the points of each other score."""

    def ahead(self, points: float) -> "SideForecast":
        return self._replace(need=self.need - points)

    def futures(self) -> tuple[list[tuple[float, float]], float]:
        """The chance and the points of each way that the deal may go, and the spread round each."""
        hopes = sorted(self.hopes, key=_variance, reverse=True)
        great, small = hopes[:LARGEST_HOPES], hopes[LARGEST_HOPES:]
        ways = [(1.0, self.tricks + sum(chance * points for chance, points in small))]
        for chance, more in great:
            ways = [
                (weight * share, points + added)
                for weight, points in ways
                for share, added in ((chance, more), (1 - chance, 0))
                if share
            ]
        variance = 1 + CARD_SPREAD**2 * self.fair_share + sum(map(_variance, small))
        return ways, sqrt(variance) / LOGISTIC

    def reaches(self, points: float, spread: float) -> float:
        return 1 if self.need <= 0 else _logistic((points - self.need) / spread)


def is_near(seen: View) -> bool:
    """Whether a good deal would take somebody to the target."""
    return 0 < seen.rules.target <= max(totals(seen)) + pace_of(seen.rules).good_deal


def likely_worth(seen: View, forecasts: Mapping[Action, Forecast]) -> dict[Action, float]:
    """What to add to each value, so that the gaps are those in the chance of winning the game.

    A chance is converted to points by dividing by the chance that one more point would add.
    """
    if not is_near(seen):
        return {}
    state, rules = seen.layout(), seen.rules
    best = max(forecasts, key=lambda action: forecasts[action].value)
    sides = {action: side_forecasts(seen, action, each) for action, each in forecasts.items()}
    chances = {action: chance_to_win(rules, *each) for action, each in sides.items()}
    own, theirs = sides[best]
    more, less = (
        chance_to_win(rules, own.ahead(points / 2), theirs.ahead(-points / 2))
        for points in (NUDGE, -NUDGE)
    )
    rate = max(more - less, 0) / (2 * NUDGE)
    weight = max(chance_to_end(own, theirs) - UNLIKELY_END, 0) / (1 - UNLIKELY_END)
    worth = {}
    for action, each in forecasts.items():
        behind = forecasts[best].value - each.value
        worth[action] = weight * (chances[action] - chances[best] + rate * behind) / (rate + POINT)
    top = max(each.value + worth[action] for action, each in forecasts.items())
    for action, each in forecasts.items():
        if _wins_at_once(state, action):
            worth[action] = 2 * STAKE + top - each.value
    if PASS in worth and len(worth) > 1 and not partner_meld(seen):
        scoring = max(each.value + worth[one] for one, each in forecasts.items() if one != PASS)
        worth[PASS] = min(worth[PASS], scoring - forecasts[PASS].value)
    return worth


def side_forecasts(
    seen: View, action: Action, forecast: Forecast
) -> tuple[SideForecast, SideForecast]:
    """For the mover's side and for the opposing side that is furthest on, after `action`."""
    state, scores, parts = seen.layout(), totals(seen), forecast.parts
    now = at_once(state, action)
    cards = _points_left(state) / len(set(state.seating.sides))
    edge = sum(parts.get(part, 0) for part in IN_TRICKS) / 2
    rival = max(scores[seat] for seat in seen.seating.opponents(seen.seat))
    found, shares = [], (("", scores[seen.seat], cards + edge), (THEIR, rival, cards - edge))
    for side, score, tricks in shares:
        mine = [part for part in {**parts, **now} if part.startswith(THEIR) == bool(side)]
        sure = {part: abs(now.get(part, 0)) for part in mine}
        hopes = [
            _hope(abs(parts.get(part, 0)), sure[part], forecast.chances.get(part, 1))
            for part in mine
            if part not in IN_TRICKS
        ]
        need = seen.rules.target - score - sum(sure.values())
        found.append(SideForecast(need, tricks - sure.get(side + "tricks", 0), cards, tuple(hopes)))
    return found[0], found[1]


def _hope(points: float, sure: float, chance: float) -> tuple[float, float]:
    """The chance and the size of what a part may bring, beyond what is `sure`."""
    more = max(points - sure, 0)
    chance = min(more / sure, 1) if sure else chance
    return (chance, more / chance) if chance else (0, 0)


def _wins_at_once(state: State, action: Action) -> bool:
    """Whether it reaches the target, by itself or by a declaration that winning a trick allows."""
    if state.rules.game_end != "at-once":
        return False
    parts, after = at_once(state, action), apply(state, action)
    if action.kind == "play" and after.phase == "declare" and after.to_move == state.to_move:
        offers = [at_once(after, offer) for offer in legal_actions(after)]
        parts["declaration"] = max(sum(offer.values()) for offer in offers)
    waits = () if state.rules.count == "as-won" else ("tricks",)
    marked = sum(points for part, points in parts.items() if points > 0 and part not in waits)
    return marked >= state.rules.target - state.scores[state.to_move]


def _points_left(state: State) -> int:
    return card_points(state.rules, sum((s.hand for s in state.seats), state.trick + state.stock))


def proved_worth(state: State, values: Mapping[Action, float]) -> Steps[dict[Action, float]]:
    """As `likely_worth`, by exact search: every hand is known, and the game may end mid-deal."""
    if is_settled(state):
        return _settled_worth(settlements(state), values)
    rules, tricks, left = state.rules, [seat.tricks for seat in state.seats], _points_left(state)
    bonuses = rules.last_trick + rules.last_tricks + rules.most_tricks
    late = STAKE if rules.declare_late else 0
    race = (
        rules.game_end == "at-once"
        and 0 < rules.target <= max(totals(state)) + left + bonuses + late
    )
    vole = rules.vole and 0 < max(tricks) == sum(tricks)
    if not (race or vole) or len(set(state.seating.sides)) > 2:
        return {}
    search = Search(to_win=True, nodes=NODES)
    worth: dict[Action, float] = {}
    for action in legal_actions(state):
        yield 1
        try:
            worth[action] = 2 * STAKE * search.outcome_after(state, action)
        except TooBig:
            return {}
    return worth


@lru_cache(maxsize=64)
def pace_of(rules: Rules) -> Pace:
    """A game that was never measured takes the pace of the one with the nearest target."""
    rows = tomllib.loads(PACES_FILE.read_text("utf-8"))
    paces = {game: Pace(**row) for game, row in rows.items()}
    nearest = min(paces.values(), key=lambda pace: abs(pace.target - rules.target))
    return paces.get(rules.id, nearest)


def chance_to_win(rules: Rules, own: SideForecast, theirs: SideForecast) -> float:
    (my_ways, my_spread), (their_ways, their_spread) = own.futures(), theirs.futures()
    pace, total = pace_of(rules), 0.0
    for weight, mine in my_ways:
        arrives, short = own.reaches(mine, my_spread), own.need - mine
        for share, other in their_ways:
            they_arrive, their_short = theirs.reaches(other, their_spread), theirs.need - other
            if rules.game_end == "at-once":
                first = _sooner(own.need, mine, theirs.need, other)
            else:
                first = _logistic((their_short - short) / (my_spread + their_spread))
            later = pace.chance(max(short, my_spread), max(their_short, their_spread))
            wins = (
                arrives * (1 - they_arrive + they_arrive * first)
                + (1 - arrives) * (1 - they_arrive) * later
            )
            total += weight * share * wins
    return total


def chance_to_end(*sides: SideForecast) -> float:
    """The chance that somebody reaches the target in this deal."""
    goes_on = 1.0
    for side in sides:
        ways, spread = side.futures()
        goes_on *= 1 - sum(weight * side.reaches(points, spread) for weight, points in ways)
    return 1 - goes_on


def _sooner(need: float, points: float, their_need: float, their_points: float) -> float:
    """If both would reach the target: the chance of being first, each scoring at an even rate."""
    mine, theirs = max(need, 1) / max(points, 1), max(their_need, 1) / max(their_points, 1)
    return theirs**2 / (mine**2 + theirs**2)


def _variance(hope: tuple[float, float]) -> float:
    chance, points = hope
    return chance * (1 - chance) * points**2


def _logistic(x: float) -> float:
    return (1 + tanh(x / 2)) / 2


def is_settled(state: State) -> bool:
    """Whether the settlement now turns on nothing but the last trick and the cards won."""
    rules = state.rules
    more = rules.declare_late or rules.trick_marriage or rules.most_tricks or rules.last_tricks
    return bool(rules.rubicon_line) and state.stock_gone and state.phase == "play" and not more


def settlement_after(state: State, seat: int, last: bool, points: int) -> Settlement:
    """If `seat` wins `points` of the cards left, and the last trick or not."""
    rules, left = state.rules, _points_left(state)
    scores, won = [], []
    for index, each in enumerate(state.seats):
        more = points if index == seat else left - points
        waiting = points_in_play(rules, each.won) if rules.count == "at-end" else 0
        takes_last = rules.last_trick_at == "deal" and last == (index == seat)
        counted = 0 if rules.count == "if-needed" else more
        scores.append(each.score + waiting + counted + (rules.last_trick if takes_last else 0))
        won.append(card_points(rules, each.won) + more)
    return settle(rules, scores, won)


def for_seat(found: Settlement, seat: int) -> int:
    return found.points if found.winner == seat else -found.points


@lru_cache(maxsize=2)
def settlements(state: State) -> dict[Action, int]:
    """What the game is worth to the mover after each card, with best play on both sides."""

    def payoff(last: bool, points: int) -> int:
        return for_seat(settlement_after(state, state.leader, last, points), state.leader)

    search = TwoHandSearch(state, SETTLEMENT_NODES, payoff=payoff)
    return {action: search.value_of(action.cards[0]) for action in legal_actions(state)}


def is_rubicon(state: State, points: int) -> bool:
    """Whether the deal can settle for `points` to the mover only with the loser rubiconed."""
    seat = state.to_move
    left = _points_left(state)
    ends = product((True, False), range(0, left + 1, gcd(*state.rules.card_points) or 1))
    found = (settlement_after(state, seat, *end) for end in ends)
    return all(each.rubiconed for each in found if for_seat(each, seat) == points)


def _settled_worth(
    settled: Mapping[Action, int], values: Mapping[Action, float]
) -> dict[Action, float]:
    """What to add to each value, so that a card which settles worse is behind by just that."""
    best = max(settled, key=lambda action: (settled[action], values[action]))
    return {
        action: points - settled[best] + values[best] - values[action]
        for action, points in settled.items()
        if points < settled[best]
    }
