"""Finds the idea of any puzzle, which gives its themes and its explanation."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from tutor.analysis.offers import declarations, shape_in
from tutor.coach.explain import Comparison, explain
from tutor.coach.explain.best_lines import is_big, is_sure
from tutor.coach.explain.last_of_stock import trial
from tutor.coach.ideas import ideas_behind
from tutor.coach.phrases import share
from tutor.coach.situation import situation_of
from tutor.engine import Action, Meld, Message, Rules, State, View, apply, message, play
from tutor.engine.cards import Card, suit_of
from tutor.players.sampling import best_play
from tutor.players.solver import cheapest
from tutor.puzzles.answers import Analysis, analysis_of
from tutor.puzzles.idea_themes import PuzzleIdea, idea, named_scores, themes_of
from tutor.puzzles.middle_game import argument
from tutor.puzzles.model import Puzzle
from tutor.puzzles.rule_ideas import rule_idea
from tutor.puzzles.rulings import melds_made

EXPLAINED = 0.6
"""The least share of a wrong card's cost that the combinations must account for."""


@lru_cache(maxsize=16)
def idea_of(puzzle: Puzzle) -> PuzzleIdea | None:
    """None if the puzzle turns on nothing that we have words for."""
    if not puzzle.is_searched:
        return rule_idea(puzzle)
    if puzzle.playouts:
        found = argument(puzzle)
        return found and PuzzleIdea(found.case, (found.theme,), found.sentences)
    analysis = analysis_of(puzzle)
    if puzzle.question == "play":
        return _play_idea(puzzle.seen, analysis)
    return None if analysis.proof in ("coach", "exact") else _secret_idea(analysis)


def _play_idea(seen: View, analysis: Analysis) -> PuzzleIdea | None:
    if analysis.proof == "exact" and ends_without_card_points(seen.rules):
        return ending_idea(analysis)
    comparison = analysis.comparison(seen)
    state, best = comparison.state, comparison.better
    found = explain(comparison, best)
    if not found.instead_of:
        return None
    if analysis.proof == "coach":
        return _middle_game_idea(comparison, found.instead_of, found.reasons)
    case, more = found.idea, []
    if analysis.proof == "exact":
        cards = best.cards + found.instead_of.cards
        if state.trick and not any(is_sure(state, card) for card in cards):
            more.append("what-to-throw")
        if len(seen.hand) == state.rules.hand == 8:
            case = f"{case} last-eight"
            more.append("last-eight")
    else:
        more.append("last-of-stock")
    return PuzzleIdea(case, themes_of(found.idea, *more), found.reasons, found.otherwise)


def _middle_game_idea(
    comparison: Comparison, rival: Action, reasons: tuple[Message, ...]
) -> PuzzleIdea:
    """Its themes are the most specific idea and the most general."""
    best, at = comparison.better, situation_of(comparison.seen)
    named = ideas_behind(comparison.seen, best, rival)
    if best.kind == "play" and at.takes(best.cards[0]) and not at.broken_by(best.cards[0]):
        winners = (each.cards[0] for each in comparison.tempting if at.takes(each.cards[0]))
        if any(map(at.broken_by, winners)):
            named = ("keep-declaration", *named)
    return PuzzleIdea(named[0], tuple(dict.fromkeys((named[0], named[-1]))), reasons)


def _secret_idea(analysis: Analysis) -> PuzzleIdea | None:
    """Whether a declaration can wait, on lead at the last trick of the stock."""
    state = analysis.layouts[0]
    offer = declarations(state)[0]
    slots: dict[str, object] = {"couple": offer.cards, "points": shape_in(state, offer).points}
    if waiting := [action for action in analysis.accepted if action.kind == "play"]:
        return idea(state, "secret-kept", card=waiting[0].cards[0], **slots)
    spare = [card for card in state.seats[state.to_move].hand if card not in offer.cards]
    if len(spare) != 1 or not is_big(spare[0]):
        return None
    lead = play(spare[0])
    if not (lost := sum(not end.won for end in trial(analysis.layouts, lead).ends)):
        return None
    slots |= {"often": share(lost, len(analysis.layouts)), "cost": round(analysis.costs[lead])}
    return idea(state, "secret-shown", card=spare[0], **slots)


# Solved endings in which only the last trick counts, or won cards combine


class _Line(NamedTuple):
    plays: list[tuple[int, Card]]
    winners: list[int]
    melds: list[tuple[int, Meld]]

    def last_card(self, seat: int) -> Card:
        return next(card for player, card in reversed(self.plays) if player == seat)


def ends_without_card_points(rules: Rules) -> bool:
    """Whether endings turn on the last trick or on combinations, which the coach cannot tell."""
    return rules.from_tricks or not any(rules.sure_points)


def ending_idea(analysis: Analysis) -> PuzzleIdea | None:
    if not analysis.wrong:
        return None
    state = analysis.layouts[0]
    best, wrong = cheapest(state, analysis.accepted), cheapest(state, analysis.wrong)
    good, bad = _line(state, best), _line(state, wrong)
    slots: dict[str, object] = {"card": best.cards[0], "wrong": wrong.cards[0]}
    if state.rules.from_tricks:
        return _combinations(state, good, bad, analysis.costs[wrong], slots)
    return _last_trick(state, good, bad, slots)


def _line(state: State, first: Action) -> _Line:
    line = _Line([], [], [])
    for action in (first, *best_play(apply(state, first))):
        line.plays.append((state.to_move, action.cards[0]))
        state = apply(state, action)
        line.winners.extend(event.seat for event in state.events if event.kind == "trick")
        line.melds.extend(melds_made(state))
    return line


def _last_trick(
    state: State, good: _Line, bad: _Line, slots: dict[str, object]
) -> PuzzleIdea | None:
    me, card, reply = state.to_move, good.plays[0][1], good.plays[1][1]
    if state.trick or good.winners[-1] != me or bad.winners[-1] == me:
        return None
    if suit_of(reply) == state.trump:
        case = "last-draw" if suit_of(card) == state.trump else "last-force"
    else:
        case = "last-exit" if good.winners[0] != me else ""
    if not case:
        return None
    ends = {"ours": good.last_card(me), "theirs": bad.last_card(bad.winners[-1])}
    found = idea(state, case, reply=reply, **ends, **slots)
    name, points = state.seating.titles()[bad.winners[-1]], state.rules.last_trick
    return found.then(message("puzzle.idea.last_lines", name=name, points=points, **ends, **slots))


def _combinations(
    state: State, good: _Line, bad: _Line, cost: float, slots: dict[str, object]
) -> PuzzleIdea | None:
    me = state.to_move
    gained = _only_in(good, bad, me)
    stopped = _only_in(bad, good, 1 - me)
    case, melds = ("end-collect", gained) if gained else ("end-deny", stopped)
    if sum(meld.shape.points for meld in melds) < EXPLAINED * cost:
        return None
    held = {card for seat in state.seats for card in seat.hand} | {*state.trick}
    wanted = tuple(dict.fromkeys(card for meld in melds for card in meld.cards if card in held))
    return idea(state, case, scores=named_scores(melds), wanted=wanted, **slots)


def _only_in(line: _Line, other: _Line, seat: int) -> list[Meld]:
    there = Counter(meld.shape.name for player, meld in other.melds if player == seat)
    found = []
    for player, meld in line.melds:
        if player == seat:
            there[meld.shape.name] -= 1
            if there[meld.shape.name] < 0:
                found.append(meld)
    return found
