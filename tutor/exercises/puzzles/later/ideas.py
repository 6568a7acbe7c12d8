"""The idea behind a question of the rules, where they are the later ones."""

from tutor.engine import State, ask, message
from tutor.engine.cards import suit_of
from tutor.engine.notation import read_request
from tutor.exercises.puzzles import rulings
from tutor.exercises.puzzles.idea_themes import PuzzleIdea
from tutor.exercises.puzzles.later.declaring import declaration_idea, exchange_idea
from tutor.exercises.puzzles.later.playing import duty_idea, taking_idea, won_cards_idea
from tutor.exercises.puzzles.later.telling import told
from tutor.exercises.puzzles.model import Puzzle
from tutor.words import say
from tutor.words.english import listed


def later_idea(puzzle: Puzzle) -> PuzzleIdea | None:
    """None if the question turns on nothing that is new in these rules."""
    state = puzzle.state
    match puzzle.question:
        case "legal":
            return duty_idea(state)
        case "most":
            return taking_idea(state)
        case "first":
            return _first(state)
        case "may" | "score":
            return _action(state, puzzle.action)
    return None


def _action(state: State, action: str) -> PuzzleIdea | None:
    verdict, kind = ask(state, action), read_request(action).kind
    if kind == "claim" or verdict.rule == "hand":
        return None
    if kind == "play":
        return won_cards_idea(state, verdict)
    if kind == "exchange":
        return exchange_idea(state, verdict)
    return declaration_idea(state, rulings.named_faces(action), verdict)


def _first(state: State) -> PuzzleIdea | None:
    """Where the order decides trumps, a step of a ladder, or which card is fresh."""
    orders = rulings.orders(state)
    totals = {first: rulings.total(state, order) for first, order in orders.items()}
    best, highest = max(totals, key=totals.__getitem__), next(iter(orders))
    planned = rulings.shapes_in_turn(state, orders[best])
    if len(planned) != 2:
        return None
    (first, second), wrong = planned, [each for each in orders if totals[each] < totals[best]]
    shared = set(first.faces) & set(second.faces)
    if first.makes_trumps and second.level > 1 and second.category != "bezique":
        case = "first-trumps" * (suit_of(second.faces[0]) == suit_of(first.faces[0]))
    elif state.rules.fresh_card:
        wrong = [each for each in wrong if each.cards == orders[best][1].cards]
        case = "first-fresh" * bool(shared and first.category != second.category)
    else:
        climbs = first.category == second.category != "suit" and first.level < second.level
        wrong = [each for each in wrong if each == highest]
        case = "first-climb" * (climbs and (second.category == "four" or second.level > 2))
    if not case or not wrong:
        return None
    order = listed((say(message("later.one_score", shape=each)) for each in planned), "and then")
    slots = {"total": totals[best], "other": wrong[0].cards, "less": totals[wrong[0]]}
    found = told(state, case, order=order, suit=suit_of(first.faces[0]), **slots)
    return found.then(message("coach.caution.another_trick"))
