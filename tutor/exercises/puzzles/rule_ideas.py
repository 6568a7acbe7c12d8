"""The idea behind a question of the rules. The engine's verdict picks the case."""

from tutor.analysis.near_misses import spent_combinations
from tutor.engine import Action, State, Verdict, ask
from tutor.engine.cards import (
    ACE,
    JACK,
    KING,
    QUEEN,
    RANK_NAMES,
    SEVEN,
    SUIT_NAMES,
    TEN,
    Cards,
    Suit,
    face_of,
    rank_of,
    sign,
    signs,
    suit_of,
)
from tutor.engine.declarations import bars, obstacle
from tutor.engine.notation import read_request
from tutor.engine.shapes import Shape, bezique_faces, shape_of
from tutor.engine.tricks import beats, playable
from tutor.exercises.puzzles import rulings
from tutor.exercises.puzzles.model import Puzzle
from tutor.exercises.puzzles.wording import Idea, idea, named
from tutor.games import topics
from tutor.words.english import listed
from tutor.words.rendering import a_shape

_RISK = "The price is that you must win another trick before the stock runs out."


def rule_idea(puzzle: Puzzle) -> Idea | None:
    state = puzzle.state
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
        if found.case.startswith("moment") and ask(state, puzzle.action).legal:
            suit = suit_of(rulings.named_faces(puzzle.action)[0])  # the moment is not the point
            found = idea(state, _marriage_case(state, suit), suit=SUIT_NAMES[suit])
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


def action_idea(state: State, action: str) -> Idea | None:
    """What decides whether a declaration or the exchange is allowed."""
    verdict, kind = ask(state, action), read_request(action).kind
    faces = rulings.named_faces(action)
    if kind == "play" or verdict.rule == "hand":
        return None
    if kind == "exchange":
        turn_up = "" if state.turn_up is None else sign(state.turn_up)
        return idea(state, _exchange_case(state, verdict), turn_up=turn_up)
    words: dict[str, object] = {
        "cards": signs(faces),
        "suit": SUIT_NAMES[suit_of(faces[0])],
        "ranks": f"{RANK_NAMES[rank_of(faces[0])]}s",
        "pair": signs(bezique_faces(state.rules, state.trump)),
        "game": state.rules.name,
    }
    shape = shape_of(state.rules, state.trump, faces)
    if shape is None:
        case = _no_combination(state, faces, verdict)
    else:
        case = _wrong_moment(state, shape) or _history(state, shape, verdict, words)
        case = case or _fresh(state, shape)
    # A four made with cards from other classes looks like a fifth king, and is allowed.
    more = ["fifth-king"] if shape and shape.category == "four" and case == "shared" else []
    return idea(state, case, *more, shape=shape and a_shape(shape), **words) if case else None


def _exchange_case(state: State, verdict: Verdict) -> str:
    if verdict.legal:
        return "exchange-now" if state.phase == "declare" else "exchange-on-turn"
    if state.rules.seven_exchange == "never":
        return "exchange-never"
    if state.stock_gone:
        return "exchange-late"
    return (
        "exchange-for-seven" if verdict.code == "verdict.exchange.same_card" else "exchange-moment"
    )


def _no_combination(state: State, faces: Cards, verdict: Verdict) -> str:
    ranks = sorted(map(rank_of, faces))
    if state.rules.declare_when == "never":
        return "nothing-declared"
    if len(faces) == 1:
        lone = {(SEVEN, "seven"): "seven-plain", (ACE, "trump_ace"): "ace-plain"}
        plain = suit_of(faces[0]) != state.trump
        return lone.get((ranks[0], verdict.rule), "") if plain else ""
    if verdict.rule == "bezique_cards":
        melds = state.seats[state.to_move].melds
        if any(m.shape.category == "bezique" and set(faces) & set(m.shape.faces) for m in melds):
            return ""  # a used card as well as a wrong one would be two traps at once
        shared = set(faces) & set(bezique_faces(state.rules, state.trump))
        return "double-wrong" if len(faces) > 2 else "bezique-half" if shared else "bezique-wrong"
    if verdict.rule == "marriage" and len(set(map(suit_of, faces))) > 1:
        return "marriage-mixed"
    if len(faces) == 4 and len(set(ranks)) == 1 and verdict.rule != "four_suits":
        return "tens-no" if ranks[0] == TEN else "four-low"
    if verdict.rule == "runs":
        by_power = sorted(state.rules.power[rank] for rank in ranks)
        in_trick_order = by_power[-1] - by_power[0] == len(ranks) - 1
        return "run-ten-high" if TEN in ranks and in_trick_order else "run-gap"
    if verdict.rule == "plain_sequence" and set(ranks) == {ACE, TEN, KING, QUEEN, JACK}:
        return "sequence-plain"
    if verdict.rule == "sequence":
        return "sequence-short" if state.rules.sequence else "run-none"
    return ""


def _wrong_moment(state: State, shape: Shape) -> str:
    why = obstacle(state, shape)
    if why is None:
        return ""
    if shape.category == "seven":
        return "exchange-late" if why == "too-late" else "exchange-moment"
    if why == "too-late":
        return "moment-late"
    return "moment-replying" if state.trick else "moment-leading"


def _history(state: State, shape: Shape, verdict: Verdict, words: dict[str, object]) -> str:
    """The case that earlier declarations make, if any. Adds the card and its past to `words`."""
    melds = state.seats[state.to_move].melds
    past = [
        (card, meld.shape) for meld in melds[::-1] for card in meld.cards if card in verdict.cards
    ]
    if not past:
        again = any(meld.shape.mask == shape.mask for meld in melds)
        fresh_again = {"suit": "marriage-second", "bezique": "bezique-second"}
        return fresh_again.get(shape.category, "") if again and shape.level == 1 else ""
    card, earlier = max(past, key=lambda p: (bars(p[1], shape), p[1].category == shape.category))
    words |= {"card": sign(card), "earlier": a_shape(earlier)}
    if verdict.legal:
        if earlier.category != shape.category:
            return "ace-then-more" if earlier.category == "ace" else "shared"
        if shape.category == "suit":
            return "sequence-after-marriage"
        used = {card for card, each in past if each.category == shape.category}
        return "double-joined" if len(used) == len(shape.faces) else "double-after-single"
    if verdict.rule == "join_beziques":
        return "double-not-joined"
    if shape.category in ("seven", "ace"):
        return f"{shape.category}-used"
    if len(verdict.cards) > 1:
        return "counted-once"
    if shape.category == "four":
        return "fifth"
    if shape.category == "bezique":
        return "single-after-double" if earlier.level > shape.level else "bezique-used"
    if shape.level == 1:
        return "remarriage" if earlier.level == 1 else "marriage-after-sequence"
    return "run-used" if shape.rule == "runs" else "sequence-used"


def _fresh(state: State, shape: Shape) -> str:
    """The case of an allowed declaration whose cards have no past."""
    if shape.category in ("seven", "ace"):
        return f"{shape.category}-shown"
    if shape.rule == "runs":
        return "run-ten-low" if TEN in map(rank_of, shape.faces) else "run"
    if shape.category == "bezique":
        return "bezique" if shape.level == 1 else "double"
    if shape.category == "four":
        twins = len(set(map(face_of, shape.faces))) < len(shape.faces)
        return "tens" if rank_of(shape.faces[0]) == TEN else "four-twins" if twins else "four"
    if shape.level > 1:
        return "sequence"
    if state.stock_gone:
        return "moment-late-allowed"
    if state.phase == "declare" and state.last_of_stock:
        return "moment-last-chance"
    if state.trick:
        return "moment-own-turn"
    return _marriage_case(state, suit_of(shape.faces[0]))


def _marriage_case(state: State, suit: Suit) -> str:
    return "marriage-royal" if suit == state.trump else "marriage"


def _find(state: State) -> Idea:
    found = rulings.offers(state)
    spent = {face_of(verdict.cards[0]) for verdict in spent_combinations(state)}
    then = (
        f"{named(spent)} may look free for more, but cannot score that way again." if spent else ""
    )
    if not found:
        return idea(state, "find-nothing").then(then)
    cards = [card for action in found for card in action.cards]
    twice = {card for card in cards if cards.count(card) > 1}
    melds = state.seats[state.to_move].melds
    face_up = {card for meld in melds for card in meld.cards if card in cards}
    if twice:
        return idea(state, "find-overlap", cards=named(twice)).then(then)
    if face_up:
        return idea(state, "find-face-up", cards=named(face_up)).then(then)
    return idea(state, "find").then(then)


def _first(state: State) -> Idea | None:
    orders = rulings.orders(state)
    totals = {first: rulings.total(state, order) for first, order in orders.items()}
    best, worst = max(totals, key=totals.__getitem__), min(totals, key=totals.__getitem__)
    highest = next(iter(orders))
    if totals[best] == totals[worst]:
        return None
    other = highest if totals[highest] < totals[best] else worst

    def name(action: Action) -> str:
        return a_shape(rulings.shape_in(state, action))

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
        best=name(best),
        other=name(other),
        order=listed(map(name, orders[best]), "and then"),
        total=totals[best],
        less=totals[other],
    ).then(_RISK * (rulings.chances(state) == 2))


def _legal(state: State) -> Idea | None:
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
    suit = SUIT_NAMES[suit_of(led)]
    return idea(
        state, case, led=sign(led), suit=suit, cards=named(cards, "or"), game=state.rules.name
    )
