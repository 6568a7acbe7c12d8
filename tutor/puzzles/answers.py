"""The right answer to a puzzle, found from only what the learner can see.

Questions on the rules are answered by `rulings`. The others take a search, which values every
action. With the stock gone both hands are known, and the solver gives exact values. At the last
trick of the stock one card is face down, so the unseen cards can lie in only a few ways
(*layouts*), and each is searched. The opponent is assumed to see everything, but the learner must
choose alike in layouts that look alike. Any earlier position is judged by the coach.
"""

from functools import lru_cache
from typing import NamedTuple

from tutor.analysis.dominance import stand_ins
from tutor.analysis.offers import declarations
from tutor.coach.explain import Comparison
from tutor.engine import (
    Action,
    InputError,
    Message,
    State,
    View,
    apply,
    ask,
    legal_actions,
    view,
    write_action,
)
from tutor.engine.cards import code, in_order
from tutor.players import solver
from tutor.players.sampling import LastOfStockSearch, best_play
from tutor.puzzles import rulings
from tutor.puzzles.model import NOTHING, Proof, Puzzle
from tutor.puzzles.rulings import plays_last, richest, trick_gains
from tutor.text import say
from tutor.work import OnProgress, ignore_progress

CHOICES = ("find", "first", "legal", "most", "play")
"""The questions whose answers are actions."""
CLEAR = 5
"""A proved answer must beat another by this many points for the other to count as wrong."""
CLEAR_TO_THE_COACH = 12
"""The same, where the values are the coach's estimates."""


def answer_of(puzzle: Puzzle) -> tuple[str, ...]:
    """The right answer as a file would state it. A list holds all that are equally good."""
    state = puzzle.state
    match puzzle.question:
        case "may":
            return ("yes" if ask(state, puzzle.action).legal else "no",)
        case "score":
            return (str(ask(state, puzzle.action).points),)
        case "versus":
            return (_game_that_allows(puzzle),)
        case "legal":
            return tuple(f"play {code(face)}" for face in in_order(rulings.legal_faces(state)))
        case "secret":
            waits = any(action.kind == "play" for action in analysis_of(puzzle).accepted)
            return ("yes" if waits else "no",)
        case "find":
            actions = declarations(state)
        case "most":
            actions = richest(state)
        case "first":
            actions = rulings.best_firsts(state)
        case "play":
            actions = analysis_of(puzzle).accepted
    return tuple(write_action(state, action) for action in actions) or (NOTHING,)


def _game_that_allows(puzzle: Puzzle) -> str:
    assert puzzle.rival
    games = [s.rules.id for s in (puzzle.state, puzzle.rival) if ask(s, puzzle.action).legal]
    if len(games) == 1:
        return games[0]
    return "both" if games else "neither"


def rests_on_coach(puzzle: Puzzle) -> bool:
    return puzzle.is_searched and not provable(puzzle.seen)


def proof_of(puzzle: Puzzle) -> Proof:
    return analysis_of(puzzle).proof if puzzle.is_searched else "rules"


def check_question(puzzle: Puzzle) -> None:
    """Raise `InputError` if the question cannot be put in this position. No search is made."""
    state, question = puzzle.state, puzzle.question
    if puzzle.action and (verdict := ask(state, puzzle.action)).rule == "hand":
        raise InputError(f"it names a card that is not held. {say(verdict)}", ("action",))
    if question == "legal" and state.phase != "play":
        raise InputError("no card can be played before the draw", ("phase",))
    if question == "most" and not (plays_last(state) and richest(state) != [*trick_gains(state)]):
        cause = '"most" needs the last card of a trick, and one that brings more than another'
        raise InputError(cause, ("question",))
    if question == "first" and len(rulings.orders(state)) < 2:
        raise InputError('"first" needs two or more combinations on offer', ("question",))
    if question == "secret" and (state.phase != "play" or len(declarations(state)) != 1):
        cause = '"secret" needs one declaration that may be made on the turn to play'
        raise InputError(cause, ("question",))


# The search


class Analysis(NamedTuple):
    proof: Proof
    costs: dict[Action, float]
    """For each legal action: the points it gives up against the best, on average."""
    layouts: tuple[State, ...] = ()
    """Every way the unseen cards can lie, once for each card that could be the face-down one."""
    values: dict[Action, list[float]] = {}  # noqa: RUF012 (never changed)
    """For each action, by layout."""
    reasons: dict[Action, tuple[Message, ...]] = {}  # noqa: RUF012 (never changed)
    """The coach's reasons for each action, where the coach is the judge."""
    clear: float = CLEAR
    """The cost from which an action is wrong."""

    @property
    def accepted(self) -> list[Action]:
        """The actions that count as right, best first."""
        ranked = sorted(self.costs, key=self.costs.__getitem__)
        return [action for action in ranked if self.costs[action] < self.clear]

    @property
    def wrong(self) -> list[Action]:
        accepted = self.accepted
        return [action for action in self.costs if action not in accepted]

    @property
    def margin(self) -> float:
        """What the least bad of the wrong actions gives up."""
        return min((self.costs[action] for action in self.wrong), default=0)

    def comparison(self, seen: View) -> Comparison:
        """The answer beside the wrong actions, for the explainer."""
        accepted = self.accepted
        best = solver.cheapest(self.layouts[0], accepted) if self.layouts else accepted[0]
        return Comparison(seen, best, {each: self.costs[each] for each in self.wrong}, self.layouts)


def too_wide(seen: View) -> bool:
    """Whether the hands are too large to search.

    Each card more multiplies the work, the more so if any card may be played to a trick, or if
    players may still declare.
    """
    rules = seen.rules
    if seen.stock_gone:
        return len(seen.hand) > (6 if rules.declare_late else solver.LARGEST_HAND)
    if rules.end_play == "free":
        return rules.hand > (5 if rules.declare_late else 6)
    return rules.hand > (6 if rules.declare_late else 8)


def provable(seen: View) -> bool:
    """Whether the layouts are few enough, and small enough, to search them all."""
    hidden = sum(seat.hidden for seat in seen.seats)
    if len(seen.seats) != 2 or too_wide(seen):
        return False
    if seen.stock_gone:
        return hidden in (0, len(seen.unseen))
    return seen.stock == 1 and len(seen.unseen) == hidden + 1


@lru_cache(maxsize=64)
def _cache_slot(seen: View) -> list[Analysis]:
    """A cache slot for the analysis of a view. It stays empty if the search is cancelled."""
    return []


def analyse(seen: View, on_progress: OnProgress = ignore_progress) -> Analysis:
    """Judge every action of the viewer, who is to move."""
    if not (found := _cache_slot(seen)):
        found.append(_search(seen, on_progress))
    return found[0]


def analysis_of(puzzle: Puzzle, on_progress: OnProgress = ignore_progress) -> Analysis:
    """The analysis of a puzzle's first decision, from its recorded play-outs if it has any."""
    if not puzzle.playouts:
        return analyse(puzzle.seen, on_progress)
    wrong = {each.action: each.behind for each in puzzle.playouts}
    right = [action for action in legal_actions(puzzle.state) if action not in wrong]
    stated = [ask(puzzle.state, written).action for written in puzzle.answer[:1]]
    costs = dict.fromkeys(sorted(right, key=lambda action: action not in stated), 0.0) | wrong
    source = stand_ins(puzzle.seen, sorted(costs, key=costs.__getitem__))
    costs = {action: costs[source[action]] for action in costs}
    return Analysis("coach", costs, clear=min(wrong.values()))


def _search(seen: View, on_progress: OnProgress) -> Analysis:
    on_progress(0)
    if not provable(seen):
        from tutor.coach.advice import advise

        choices = advise(seen, on_progress=on_progress).choices
        costs = {choice.action: choice.cost for choice in choices}
        reasons = {each.action: each.reasons for each in choices}
        return Analysis("coach", costs, reasons=reasons, clear=CLEAR_TO_THE_COACH)
    layouts = _layouts(seen)
    if seen.stock_gone:
        solved = solver.solve(layouts[0], on_progress=on_progress)
        values = {action: [value] for action, value in solved.values.items()}
    else:
        search, actions, values = LastOfStockSearch(seen.seat), legal_actions(layouts[0]), {}
        for done, action in enumerate(actions):
            on_progress(done / len(actions))
            values[action] = search.after(layouts, action)
    best = max(values.values(), key=sum)
    costs = {action: (sum(best) - sum(each)) / len(layouts) for action, each in values.items()}
    found = Analysis("exact", costs, layouts, values)
    if seen.stock_gone:
        return found
    never_worse = all(
        mine >= other
        for right in found.accepted
        for wrong in found.wrong
        for mine, other in zip(values[right], values[wrong], strict=True)
    )
    return found._replace(proof="every-layout" if never_worse else "average")


def _layouts(seen: View) -> tuple[State, ...]:
    if seen.stock_gone:
        return (seen.layout(),)
    return tuple(
        seen._replace(unseen=(*(card for card in seen.unseen if card != last), last)).layout()
        for last in seen.unseen
    )


def pitfalls(state: State, seat: int) -> int:
    """How often `seat` could go wrong on the best line of an ending."""
    count = 0
    for action in best_play(state):
        count += state.to_move == seat and bool(analyse(view(state, reveal=(0, 1))).wrong)
        state = apply(state, action)
    return count
