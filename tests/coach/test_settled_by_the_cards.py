"""Advice respects what the cards settle: dominance, broken combinations and scores in sight."""

import random
from itertools import permutations

import pytest

from tests.coach.test_advice import action, advice_for
from tutor.analysis.dominance import dominates
from tutor.analysis.offers import skipped
from tutor.app.set_deals.table import failure_text, plan_text
from tutor.coach.advice import advise
from tutor.coach.review import review_deal
from tutor.coach.story import lucky_moments
from tutor.engine import PASS, InputError, apply, ask, legal_actions, new_deal, seating_for, view
from tutor.engine.cards import codes, face_of, rank_of, suit_of
from tutor.engine.declarations import declarations_open, held_melds
from tutor.engine.shapes import Shape
from tutor.formats.positions import read_position
from tutor.formats.records import read_record
from tutor.games import all_games, load_game
from tutor.players import solver
from tutor.players.match import play_out
from tutor.players.roster import make_player
from tutor.players.sampling import LastOfStockSearch
from tutor.puzzles.answers import analysis_of, rests_on_coach
from tutor.puzzles.check import prove
from tutor.puzzles.files import PuzzleText, listings, read_entry
from tutor.puzzles.set_deals import set_deals
from tutor.work import ignore_progress

GAMES = [game.id for game in all_games()]


def decisions(game, seed):
    """Every state of one deal in which there is a choice."""
    rules = load_game(game).rules
    seating = seating_for(rules, 4, paired=True) if rules.partner_declares else None
    start = new_deal(rules, random.Random(seed), seating)
    players = [make_player("gentle" if i else "steady", seed) for i in range(len(start.seats))]
    states = [start, *(state for _, state in play_out(start, players))]
    return [state for state in states if not state.over and legal_actions(state)[1:]]


def name(shape):
    """Any four kings are one combination, but each suit has its own marriage."""
    suit = suit_of(shape.faces[0]) if shape.category == "suit" else None
    return shape.rule, suit, tuple(map(rank_of, shape.faces))


def waiting(state, without=None):
    """What the engine would let the mover score, with its points."""
    seats = list(state.seats)
    if without is not None:
        seats[state.to_move] = seats[state.to_move].playing(without)
    melds = held_melds(state._replace(seats=tuple(seats))) if declarations_open(state) else []
    return {name(meld.shape): meld.shape.points for meld in melds if len(meld.cards) > 1}


def named_in(part):
    if isinstance(part, Shape):
        return {name(part)}
    return set().union(*map(named_in, part)) if isinstance(part, tuple) else set()


def promised(part):
    """The combinations that a reason says winning the trick lets the mover declare."""
    if getattr(part, "code", "") == "contrast.prize.declare":
        return named_in(part)
    return set().union(*map(promised, part)) if isinstance(part, tuple) else set()


def check_dominance(advice):
    for one, other in permutations(advice.choices, 2):
        if dominates(advice.seen, one.action, other.action):
            assert one.cost <= other.cost and one.value >= other.value - 0.1
            assert one.good or not other.good
            assert other.rival != one.action


def check_breaks(advice):
    held = waiting(advice.state)
    for choice in advice.choices:
        if choice.action.kind == "play":
            broken = held.keys() - waiting(advice.state, choice.action.cards[0]).keys()
            assert (choice.reasons[0].code == "reason.breaks") == bool(broken)
            assert not broken & promised(choice.reasons)


def scored(state, choice):
    """What a choice lets the side mark for this trick, from cards that the mover can see."""
    if choice != PASS:
        return sum(event.points for event in apply(state, choice).events if event.kind == "score")
    after, seen = apply(state, choice), view(state)
    if not after.passed:
        return 0
    shown = set(seen.seats[after.to_move].cards)
    theirs = [a for a in legal_actions(after) if len(a.cards) > 1 and shown.issuperset(a.cards)]
    return max((scored(after, each) for each in theirs), default=0)


def check_scores_in_sight(state, advice):
    if state.phase != "declare" or advice.exact:
        return
    choices = [a for a in legal_actions(state) if a == PASS or len(a.cards) > 1]
    if len(choices) < len(advice.choices):
        return  # The seven does not use up the declaration.
    points = {choice: scored(state, choice) for choice in choices}
    assert points[advice.best.action] or not any(points.values())
    if state.last_of_stock and not state.rules.declare_late:
        assert {points[choice.action] for choice in advice.good} == {max(points.values())}


def check(state):
    advice = advise(view(state), quick=True)
    check_dominance(advice)
    check_breaks(advice)
    check_scores_in_sight(state, advice)


def telling(states):
    """Those with a stock in which one of the properties has something to bite on."""
    return [
        state
        for state in states
        if not state.stock_gone
        if waiting(state) or dominated_pairs(state) or len(state.stock) < 4
    ]


def dominated_pairs(state):
    seen = view(state)
    return [pair for pair in permutations(legal_actions(state), 2) if dominates(seen, *pair)]


@pytest.mark.parametrize("game", GAMES)
def test_advice_respects_the_cards(game):
    states = telling(decisions(game, 1))
    for state in states[:: -max(1, len(states) // 6)]:
        check(state)


@pytest.mark.deep
@pytest.mark.parametrize("game", GAMES)
def test_advice_respects_the_cards_in_more_deals(game):
    for seed in range(2, 6):
        states = telling(decisions(game, seed))
        for state in states[:: -max(1, len(states) // 12)]:
            check(state)


def check_against_search(game, seeds):
    """Returns how many claims of dominance were put to the test."""
    claims = 0
    for seed in seeds:
        for state in decisions(game, seed):
            small = len(state.stock) <= 1 and len(state.seats[state.to_move].hand) <= 5
            plain = not state.rules.declare_late and len(state.stock) == 1
            if not (small or (plain and solver.within_size(state))):
                continue
            search, state = LastOfStockSearch(state.to_move), solver.for_points(state)
            for pair in dominated_pairs(state):
                better, other = (search.after([state], each) for each in pair)
                assert better >= other
                claims += 1
    return claims


def test_exact_search_bears_out_dominance():
    assert check_against_search("bezique", range(3)) + check_against_search("briscan", range(4))


@pytest.mark.deep
def test_exact_search_bears_out_dominance_in_every_game_for_two():
    games = [game for game in GAMES if load_game(game).rules.seats == 2]
    assert sum(check_against_search(game, range(10, 14)) for game in games) > 50


SPARE_ACE = PuzzleText("""
id = "spare-ace"
question = "play"
answer = ["play 10D", "play AD", "play AD'"]
playouts = [
    "9S 26.2%±2.1 -12 their_four_kings 29 7/43", "JD 20%±2.8 8 their_four_kings 21 7/34",
    "QD 21.5%±2.9 16 their_four_kings 22 7/34", "AS 36.2%±3.4 14 their_four_kings 28 7/42",
    "AC 38%±3.4 12 their_four_kings 30 7/45",
]
turn_up = "7D"
stock = 7
to_move = "south"
trick = "QD"
south.hand = "AS 9S AC AD AD 10D QD JD"
south.declared = ["AC AD (AS) AS"]
south.won = "AS JS 8S 7S 7S 10H 10H QH 9H 7H KC JC 7C 8D 8D 7D"
north.declared = ["KS (QS)", "QC (QS) (QH) (QH)", "KD (QD)", "QC JH"]
north.won = "10S KS QS JS 9S 8S AH QH JH 9H 8H 7H AC 10C 10C KC 9C 9C 8C 8C 10D JD 9D 9D"
""")


def test_the_spare_ace_is_as_good_as_the_ten():
    """The other 10♦ has gone, so nothing lies between them, and the ten is in the sequence."""
    puzzle = read_entry(SPARE_ACE)[0]
    ten, ace, jack = (ask(puzzle.state, f"play {card}").action for card in ("10D", "AD", "JD"))
    assert dominates(puzzle.seen, ace, ten) and not dominates(puzzle.seen, jack, ten)
    assert {ace, ten} <= set(analysis_of(puzzle).accepted)
    advice = advise(puzzle.seen)
    assert advice.choice(ace).cost <= advice.choice(ten).cost


def test_check_refuses_play_outs_that_call_a_dominating_card_wrong():
    text = SPARE_ACE.text.replace('"JD 20%', '"AD 13%±2.5 5 their_four_kings 11 7/21", "JD 20%')
    with pytest.raises(InputError) as error:
        prove(read_entry(PuzzleText(text))[0])
    assert '"play AD"' in error.value.cause


@pytest.mark.parametrize(
    ("hand", "gone", "expected"),
    [
        ("KC JC 7S 8S 9S 7D 8D 9D", "KC QC QC JC", False),  # four kings are still alive
        ("9C 8C 7S 8S 9S 7D 8D 9D", "9C 8C", True),
        ("9C 8C 7S 8S 9S 7D 8D 9D", "9C", False),  # only the nine beats the other eight
        ("10C JC 7S 8S 9S 7D 8D 9D", "10C KC KC QC QC JC", False),  # the ten counts
    ],
)
def test_what_it_takes_for_the_first_card_to_dominate_the_second(hand, gone, expected):
    table = {"turn_up": "9H", "stock": 21, "played": gone, "south": {"hand": hand}}
    position = read_position({"game": "bezique", **table})
    first, second = (ask(position.state, f"play {card}").action for card in hand.split()[:2])
    assert dominates(position.seen(), first, second) == expected


@pytest.mark.deep
def test_the_whole_bank_respects_the_cards():
    for listing in listings().values():
        puzzle = listing.load()
        if puzzle.is_searched and rests_on_coach(puzzle):
            costs = analysis_of(puzzle).costs
            for one, other in dominated_pairs(puzzle.state):
                assert costs[one] <= costs[other], puzzle.id


def four_handed(south, **table):
    north = {"hand": "QS QS JD JD 7C 8C 9C", "declared": ["QS QS (QH) (QD)", "JD JD (JH) (JC)"]}
    if table.get("phase") != "declare":
        north["hand"] += " 9S" * ("trick" not in table)
    pairs = [["south", "north"], ["east", "west"]]
    seats = {"south": {"hand": south}, "north": north, "pairs": pairs, "to_move": "south"}
    return read_position({"game": "bezique-four", "turn_up": "9H", **seats, **table}).state


@pytest.mark.parametrize("stock", [3, 31])
def test_the_winner_passes_so_that_a_partner_scores_double_bezique(stock):
    state = four_handed("KC QC 7D 8D 9D 7S 8S", stock=stock, phase="declare")
    advice = advise(view(state))
    assert advice.best.action == make_player("coach")(view(state)) == PASS
    assert advice.best.reasons[0].code == "contrast.passes.for"
    assert skipped(state, PASS) is None
    if stock == 3:
        assert advice.choices[1].cost == 500 - 20


def test_the_last_trick_of_the_stock_is_won_for_a_partner():
    state = four_handed("AH 7C 7D 8D 9D 7S 8S 9S", stock=3, trick="8C 7S 9C")
    advice = advise(view(state))
    assert [face_of(choice.action.cards[0]) for choice in advice.good] == [
        face_of(ask(state, "play AH").action.cards[0])
    ]
    assert advice.best.theme == "double_bezique"


@pytest.mark.parametrize(("trick", "lost"), [("8C AC 7S", False), ("AC 7S 9D", True)])
def test_a_marriage_is_not_called_lost_while_a_partner_is_winning_the_last_trick(trick, lost):
    state = four_handed("KD QD 7C 7D 8D 9D 8S 9S", stock=3, trick=trick)
    assert (advise(view(state)).plan[0].code == "plan.waiting.last_chance") != lost


def test_a_lead_that_breaks_four_aces_says_so_and_promises_nothing():
    hand = "AS AH AD AC 9H 9S 9D 9C JS JC 10D QD"
    advice = advice_for(hand, "pinochle", turn_up="JH", stock=19)
    for ace in ("AS", "AH", "AD", "AC"):
        choice = advice.choice(action(advice, f"play {ace}"))
        assert [reason.code for reason in choice.reasons] == ["reason.breaks"]


def test_a_winning_claim_gives_its_sum_and_no_plan():
    south = {"score": 960, "won": "AS 10S AH 10C"}
    hand = "AS KH AD AC 9S 9S 9D 9C JS JC 10D QD"
    advice = advice_for(hand, "pinochle", south, {"score": 990}, turn_up="JH", stock=15)
    (reason,) = advice.best.reasons
    assert dict(reason.arguments) == {"score": 960, "cards": 11 + 10 + 11 + 10, "total": 1002}
    assert advice.plan == advice.threat == ()


def reviewed(south, *actions):
    table = {"turn_up": "AH", "stock": 47, "to_move": "south", "actions": list(actions)}
    stock = (
        "10S QS 9H AC KC 8C KD JD 10S QS 9S 7S 10H QH 9H 7H 10C QC 9C 7C 10D QD 9D 7D KS JS 8H 10C "
        "QC AD QD AS KS JS 8S AH KH JH 8H AC KC JC 8C AD KD JD 8D"
    )
    seats = {"south": {"hand": south}, "north": {"hand": "9S 8S 7C 7D 8D 9C JC 10D"}}
    return review_deal(*read_record({**table, **seats, "stock": stock}).deals[0], 0)


def test_showing_the_seven_and_then_exchanging_it_loses_nothing():
    review = reviewed("AS 7H KH QH JH 10H 9D 7S", "play AS", "play 8S", "declare 7H", "exchange")
    assert [decision.cost for decision in review.decisions[1:]] == [0, 0]


@pytest.mark.parametrize(("reply", "luck"), [("8S", []), ("10S", ["10S"])])
def test_only_a_card_that_changes_sides_is_told_as_luck(reply, luck):
    hands = {"south": {"hand": "AS 7D"}, "north": {"hand": f"{reply} 8D"}}
    deal = read_record({"trump": "H", **hands, "actions": ["play AS", f"play {reply}"]}).deals[0]
    moments = lucky_moments(list(deal.states()), [0, 0, 20], 0)
    assert [codes(moment.words.argument("cards")) for moment in moments] == luck


def test_a_set_deal_prices_a_mistake_the_same_in_its_verdict_and_its_plan():
    deal = next(iter(set_deals().values())).load()
    review = review_deal(deal.start, deal.astray.actions[:1], 0)
    cost = f"away about {round(review.decisions[0].cost)}"
    assert cost in failure_text(deal, review) and cost in plan_text(deal, ignore_progress)


@pytest.mark.parametrize(
    ("hand", "error"), [("7H JS JC 8D 9D 8S 9S", False), ("7H JS JC JD 9D 8S 9S", True)]
)
def test_drawing_before_exchanging_is_an_error_only_if_it_misses_a_declaration(hand, error):
    advice = advice_for(hand, phase="declare", turn_up="JH", stock=3)
    assert advice.best.action == action(advice, "exchange")
    assert (advice.choice(PASS).cost > advice.noise) == error
