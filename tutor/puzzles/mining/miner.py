"""Mining puzzles from self-play. The same seed gives the same puzzles."""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from tutor.analysis.offers import declarations
from tutor.coach.explain.best_lines import is_big, is_sure
from tutor.coach.explain.last_of_stock import trial
from tutor.engine import (
    Action,
    InputError,
    Rules,
    State,
    View,
    apply,
    legal_actions,
    new_deal,
    seating_for,
    view,
)
from tutor.engine.cards import Card, rank_of, suit_of
from tutor.formats.positions import Position
from tutor.players.match import play_out
from tutor.players.roster import make_player
from tutor.players.sampling import best_play
from tutor.players.solver import cheapest
from tutor.players.steady import card_score, play_steadily
from tutor.puzzles.answers import Analysis, analyse
from tutor.puzzles.idea_themes import PuzzleIdea
from tutor.puzzles.ideas import idea_of
from tutor.puzzles.mining.candidates import CANDIDATES, PuzzleSource
from tutor.puzzles.mining.writer import fingerprint, pose, puzzle_text
from tutor.puzzles.model import Puzzle, Question

MARGIN = 10
"""The least lead over the next best choice in a mined puzzle. `check` asks for only half."""
SECRET_MARGIN = 5
COACH_MARGIN = 16
COACH_TIE = 5
"""A mined coach's choice has no rival between these two costs, where the coach could waver."""


class Find(NamedTuple):
    """A mined puzzle."""

    puzzle: Puzzle
    idea: PuzzleIdea
    origin: str

    @property
    def variety(self) -> str:
        """Finds of one variety teach the same thing in the same way."""
        return f"{self.puzzle.question} {self.idea.case}"

    def text(self, explained: bool = False) -> str:
        return puzzle_text(self.puzzle, self.origin, explained)


Wanted: TypeAlias = Callable[[str, PuzzleIdea], bool]
"""Asked with a variety and its idea before a find is worked out in full."""


def mine(
    rules: Rules,
    seed: int,
    sources: Iterable[PuzzleSource],
    deals: Iterable[int],
    wanted: Wanted = lambda variety, idea: True,
    several: bool = False,
) -> Iterator[Find]:
    """Puzzles for south: at most one from each source of a deal, and the rarest variety first.

    With `several`, a deal may give one ruling of each variety, which suits the long games.
    """
    sources, made, positions = tuple(sources), Counter[str](), set()
    for deal in deals if sources else ():
        states = self_play(rules, seed, deal)
        turns = [(i, s) for i, s in enumerate(states) if s.to_move == 0 and not s.over]
        for source in sources:
            rng = random.Random(f"{source} {seed} {deal}")
            propose = CANDIDATES[source]
            candidates = [(i, *each) for i, state in turns for each in propose(state, rng)]
            rng.shuffle(candidates)
            if source == "rules":
                candidates = list({_question_key(*each[1:]): each for each in candidates}.values())
            for step, puzzle, found in _best_first(candidates, made, wanted, several):
                find = Find(puzzle, found, f"seed {seed}, deal {deal}, action {step}")
                if fingerprint(puzzle) not in positions:
                    positions.add(fingerprint(puzzle))
                    made[find.variety] += 1
                    yield find
                    if not (several and source == "rules"):
                        break


def _question_key(state: State, question: Question, action: str, versus: str) -> Hashable:
    """Equal for two turns of a deal that ask the same thing, since cards stay in a hand."""
    moment = state.phase, bool(state.trick), state.last_of_stock, state.stock_gone
    held = () if action else state.seats[0].hand
    return question, action, versus, moment, held, len(state.seats[0].melds)


def _best_first(
    candidates: list[tuple[int, State, Question, str, str]],
    made: Counter[str],
    wanted: Wanted,
    once: bool,
) -> Iterator[tuple[int, Puzzle, PuzzleIdea]]:
    found, met = [], set[Hashable]()
    for step, state, question, action, versus in candidates:
        try:
            # Most questions of the rules can be judged as they stand, which is much quicker.
            draft = Puzzle("", question, Position(state, frozenset({0}), False), action)
            if versus or draft.is_searched:
                draft = pose(state, question, action, versus)
        except InputError:
            continue
        if draft.is_searched and not _is_worth_asking(draft):
            continue
        idea = idea_of(draft)
        if idea and wanted(variety := f"{question} {idea.case}", idea):
            if once and not met.isdisjoint([variety, step]):
                continue
            met.update([variety, step])
            found.append((made[variety], step, draft, state, versus))
    for _, step, draft, state, versus in sorted(found, key=lambda each: each[0]):
        puzzle = pose(state, draft.question, draft.action, versus)
        if idea := idea_of(puzzle):
            yield step, puzzle, idea


def _is_worth_asking(puzzle: Puzzle) -> bool:
    """Whether the answer stands out, and would not be hit upon without thought."""
    analysis = analyse(puzzle.seen)
    accepted, coach = analysis.accepted, analysis.proof == "coach"
    proved_margin = SECRET_MARGIN if puzzle.question == "secret" else MARGIN
    if analysis.margin < (COACH_MARGIN if coach else proved_margin):
        return False
    if analysis.costs[accepted[-1]] > (COACH_TIE if coach else 0):
        return False
    if puzzle.question == "secret":
        return True
    if len(accepted) > len(analysis.wrong) or not _answers_are_alike(analysis, puzzle.state):
        return False
    if analysis.proof == "exact":
        return not is_solved_by_cashing(analysis)
    cheapest_card = cheapest(puzzle.state, analysis.costs)
    if cheapest_card in accepted and play_steadily(puzzle.seen) in accepted:
        return False
    return coach or _is_fair(analysis)


def is_solved_by_cashing(analysis: Analysis) -> bool:
    """Whether the habit of leading sure winners, trumps first, is all that an ending needs."""
    state = start = analysis.layouts[0]
    while not state.over:
        action = next(iter(best_play(state)))
        if state.to_move == start.to_move:
            now = analyse(view(state, reveal=(0, 1)))
            leads = [] if state.trick else [each for each in now.costs if each.kind == "play"]
            sure = [each for each in leads if is_sure(state, each.cards[0])]
            first = [each for each in sure if suit_of(each.cards[0]) == state.trump] or sure
            if now.wrong and not (first and set(first) <= set(now.accepted)):
                return False
            action = next(iter(first), action)
        state = apply(state, action)
    return True


def _answers_are_alike(analysis: Analysis, state: State) -> bool:
    """Whether one explanation can serve for all the right answers."""
    cards = [action.cards[0] for action in analysis.accepted]
    layout = analysis.layouts[0] if analysis.layouts else state
    if len({is_sure(layout, card) for card in cards}) > 1:
        return False
    return len(cards) == 2 or len(set(map(suit_of, cards))) == 1


def _is_fair(analysis: Analysis) -> bool:
    """Whether every wrong card is worse for a reason in plain sight.

    It must gain less before the draw, change who wins the trick, or spend a more valuable card.
    Any other card is wrong only because of how the ending goes, which nobody could foresee.
    """
    state = analysis.layouts[0]
    best = cheapest(state, analysis.accepted)

    def costlier(card: Card, than: Card) -> bool:
        if suit_of(card) == suit_of(than):
            return state.rules.power[rank_of(card)] > state.rules.power[rank_of(than)]
        return suit_of(than) != state.trump and (suit_of(card) == state.trump or is_big(card))

    good = trial(analysis.layouts, best)
    return all(
        bad.wins != good.wins or bad.gain < good.gain or costlier(bad.card, good.card)
        for bad in (trial(analysis.layouts, other) for other in analysis.wrong)
    )


def self_play(rules: Rules, seed: int, deal: int) -> list[State]:
    """Every state of one deal. A puzzle's `origin` leads back to one of them.

    `steady` plays, but for variety not both seats of every deal.
    """
    seating = seating_for(rules, paired=rules.partner_declares)
    others = len(seating.names) - 1
    rng = random.Random(f"puzzles {seed} {deal}")
    start = new_deal(rules, rng, seating, dealer=deal % (others + 1))
    south = _unhurried if deal % 3 == 2 else play_steadily
    north = make_player("gentle", seed) if deal % 5 == 4 else play_steadily
    return [start, *(state for _, state in play_out(start, [south, *[north] * others]))]


def _unhurried(seen: View) -> Action:
    """Declares the smallest thing first, and nothing that can wait for the end of the stock.

    This reaches what `steady` never does, such as two single beziques or a marriage kept secret.
    """
    state = seen.layout()
    on_offer = [action for action in declarations(state) if len(action.cards) > 1]
    if not on_offer or seen.stock <= 1:
        return play_steadily(seen)
    if state.phase == "declare":
        return on_offer[-1]
    cards = [action for action in legal_actions(state) if action.kind == "play"]
    return max(cards, key=lambda action: card_score(state, action.cards[0]))
