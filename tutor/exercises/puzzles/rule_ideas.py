"""The idea behind a question of the rules. The engine's verdict picks the case."""

from tutor.analysis.near_misses import spent_combinations
from tutor.analysis.offers import declarations, shape_in
from tutor.coach.explain.wording import card_names
from tutor.engine import State, ask, message
from tutor.engine.cards import (
    face_of,
    rank_of,
    suit_of,
)
from tutor.engine.notation import read_request
from tutor.engine.shapes import bezique_faces, shape_of
from tutor.engine.tricks import beats, playable
from tutor.exercises.puzzles import rulings
from tutor.exercises.puzzles.idea_themes import PuzzleIdea, idea
from tutor.exercises.puzzles.later.ideas import later_idea
from tutor.exercises.puzzles.later.telling import has_later_rules
from tutor.exercises.puzzles.model import Puzzle
from tutor.exercises.puzzles.rule_cases import (
    exchange_case,
    fresh,
    marriage_case,
    no_combination,
    with_a_past,
    wrong_moment,
)
from tutor.games import topics
from tutor.words.english import listed
from tutor.words.rendering import a_shape


def rule_idea(puzzle: Puzzle) -> PuzzleIdea | None:
    state = puzzle.state
    if has_later_rules(state.rules) or puzzle.question == "most":
        return later_idea(puzzle)
    if puzzle.question == "legal":
        return _legal(state)
    if puzzle.question == "find":
        return _find(state)
    if puzzle.question == "first":
        return _first(state)
    found = action_idea(state, puzzle.action)
    if found is None or puzzle.question == "may":
        return found
    if puzzle.question == "score":
        if "moment" in found.themes and ask(state, puzzle.action).legal:
            suit = suit_of(rulings.named_faces(puzzle.action)[0])  # the moment is not the point
            found = idea(state, marriage_case(state, suit), suit=suit)
        return found._replace(themes=("scores", *found.themes))
    assert puzzle.rival
    (allowing, yes), (refusing, no) = sorted(
        ((each.rules, ask(each, puzzle.action)) for each in (state, puzzle.rival)),
        key=lambda pair: not pair[1].legal,
    )
    case = "games-differ" if yes.legal != no.legal else "games-agree"
    topic = topics()[no.rule].title
    told = idea(state, case, *found.themes, yes=allowing.name, no=refusing.name, topic=topic)
    return told._replace(case=f"{case} {found.case} {puzzle.rival.rules.id}")


def action_idea(state: State, action: str) -> PuzzleIdea | None:
    """What decides whether a declaration or the exchange is allowed."""
    verdict, kind = ask(state, action), read_request(action).kind
    faces = rulings.named_faces(action)
    if kind == "play" or verdict.rule == "hand":
        return None
    if kind == "exchange":
        return idea(state, exchange_case(state, verdict), turn_up=state.turn_up)
    slots: dict[str, object] = {
        "cards": faces,
        "suit": suit_of(faces[0]),
        "rank": rank_of(faces[0]),
        "pair": bezique_faces(state.rules, state.trump),
    }
    shape = shape_of(state.rules, state.trump, faces)
    if shape is None:
        case = no_combination(state, faces, verdict)
    else:
        case = wrong_moment(state, shape) or with_a_past(state, shape, verdict, slots)
        case = case or fresh(state, shape)
    # A four made with cards from other classes looks like a fifth king, and is allowed.
    more = ["fifth-king"] if shape and shape.category == "four" and case == "shared" else []
    return idea(state, case, *more, shape=shape, **slots) if case else None


def _find(state: State) -> PuzzleIdea:
    found = declarations(state)
    spent = {face_of(verdict.cards[0]) for verdict in spent_combinations(state)}
    then = message("coach.caution.spent", cards=card_names(spent)) if spent else None
    if not found:
        return idea(state, "find-nothing").then(then)
    cards = [card for action in found for card in action.cards]
    twice = {card for card in cards if cards.count(card) > 1}
    melds = state.seats[state.to_move].melds
    face_up = {card for meld in melds for card in meld.cards if card in cards}
    if twice:
        return idea(state, "find-overlap", cards=card_names(twice)).then(then)
    if face_up:
        return idea(state, "find-face-up", cards=card_names(face_up)).then(then)
    return idea(state, "find").then(then)


def _first(state: State) -> PuzzleIdea | None:
    orders = rulings.orders(state)
    totals = {first: rulings.total(state, order) for first, order in orders.items()}
    best, worst = max(totals, key=totals.__getitem__), min(totals, key=totals.__getitem__)
    highest = next(iter(orders))
    if totals[best] == totals[worst]:
        return None
    other = highest if totals[highest] < totals[best] else worst

    if rulings.chances(state) == 1:
        case = "first-last-chance"
    elif other == highest:
        case = "first-small"
    elif rulings.chances(state):
        return None  # it would turn only on the number of chances that the question supposes
    else:
        case = "first-large"
    return idea(
        state,
        case,
        best=shape_in(state, best),
        other=shape_in(state, other),
        order=listed((a_shape(shape_in(state, each)) for each in orders[best]), "and then"),
        total=totals[best],
        less=totals[other],
    ).then(message("coach.caution.another_trick") if rulings.chances(state) == 2 else None)


def _legal(state: State) -> PuzzleIdea | None:
    if not state.trick:
        return None
    cards, demand = playable(state)
    led, hand = state.trick[0], state.seats[state.to_move].hand
    winners = [card for card in cards if beats(state.rules, state.trump, card, led)]
    case = f"legal-{demand}"
    if demand == "any":
        free = (state.rules.end_play if state.stock_gone else state.rules.stock_play) == "free"
        case = "legal-void" if not free else "legal-free" if state.stock_gone else "legal-stock"
    elif demand == "follow" and 0 < len(winners) < len(cards):
        case = "legal-may-duck"
    elif (
        demand == "follow"
        and not winners
        and state.trump in {*map(suit_of, set(hand) - set(cards))}
    ):
        case = "legal-no-trumping"
    return idea(state, case, led=led, suit=suit_of(led))
