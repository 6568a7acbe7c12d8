"""Every player, under every kind of rules: legal, repeatable, and blind to hidden cards."""

import json
import random
import subprocess
import sys

import pytest

from tests.coach.test_advice import said
from tutor.coach.advice import advise
from tutor.coach.review import review_deal
from tutor.engine import InputError, legal_actions, new_deal, seating_for, view, write_action
from tutor.engine.cards import HEARTS
from tutor.engine.notation import read_cards
from tutor.formats.positions import read_position
from tutor.games import all_games, load_game, with_options
from tutor.players.match import play_out, run_match
from tutor.players.roster import LEVELS, NAMES, make_player
from tutor.players.steady import promise

TABLES = [
    pytest.param(
        game.rules, seating_for(game.rules, count, paired), id=f"{game.id}-{count}-{paired}"
    )
    for game in all_games()
    for count, paired in [
        *((count, False) for count in game.rules.players),
        *[(4, True)] * game.rules.pairs,
    ]
]
SAME_AS_OTHERS = {"level-4", "level-6"}
WHAT_IFS = [
    ("bezique", {"four_tens": 80, "plain_sequence": 150, "four_suits": True}),
    ("bezique", {"seven_exchange": "never", "double_bezique": 0, "marriage": 0}),
    ("bezique", {"seven_exchange": "own-turn", "end_play": "free", "most_tricks": 10}),
    ("bezique", {"stock_play": "follow-trump"}),
    ("bezique", {"packs": 1}),
    ("bezique", {"hand": 9}),
    ("bezique-standard", {"target": 100}),
    ("briscan", {"declare_when": "after-win"}),
    ("briscan", {"target": 50}),
    ("brusquembille", {"hand": 2, "ten_low": True}),
]


def check_deal(rules, seating, seed, quick):
    """Play a deal with all the players, asking for advice at every turn of a short one."""
    state = new_deal(rules, random.Random(seed), seating)
    names = ["coach-quick" if quick else "coach", "gentle", "steady", "random", "coach-quick"]
    every = 9 if rules.packs > 2 or rules.hand > 9 or rules.from_tricks else 1
    if every > 1:  # A long deal, or slow endings: only some turns are looked at.
        names = ["steady", "gentle", "steady", "random"]
    for turn, (action, after) in enumerate(play_out(state, [make_player(n, seed) for n in names])):
        if turn % (every * max(1, rules.packs - 2)):
            state = after
            continue
        legal, advice = legal_actions(state), advise(view(state), quick=quick)
        assert action in legal
        assert sorted(advice.choice(each).action for each in legal) == sorted(legal)
        assert advice.best.cost == 0
        assert [each.cost for each in advice.choices] == sorted(
            each.cost for each in advice.choices
        )
        assert all(choice.why[0].isupper() or choice.why[0].isdigit() for choice in advice.choices)
        assert advice.hint.text.endswith(".")
        state = after
    assert state.over


@pytest.mark.parametrize(("rules", "seating"), TABLES)
@pytest.mark.sample(8)
def test_every_game_is_played_legally_with_advice(rules, seating):
    check_deal(rules, seating, seed=1, quick=True)


@pytest.mark.parametrize(("rules", "seating"), TABLES)
@pytest.mark.sample(6)
def test_bad_habits_and_a_bad_memory_break_no_rule(rules, seating):
    state = new_deal(rules, random.Random(1), seating)
    names = ("level-5", "level-1", "level-2", "level-3", "level-1")
    for action, after in play_out(state, [*map(make_player, names)]):
        assert action in legal_actions(state)
        state = after


@pytest.mark.parametrize(("game", "options"), WHAT_IFS, ids=str)
@pytest.mark.sample(3)
def test_so_are_house_rules_and_what_ifs(game, options):
    check_deal(with_options(game, options).rules, None, seed=2, quick=True)


@pytest.mark.deep
@pytest.mark.parametrize(("rules", "seating"), TABLES)
def test_the_same_with_look_ahead(rules, seating):
    check_deal(rules, seating, seed=0, quick=False)


@pytest.mark.deep
@pytest.mark.parametrize(("game", "options"), WHAT_IFS, ids=str)
def test_what_ifs_with_look_ahead(game, options):
    check_deal(with_options(game, options).rules, None, seed=3, quick=False)


@pytest.mark.parametrize(("rules", "seating"), TABLES)
@pytest.mark.sample(8)
def test_changing_the_hidden_cards_never_changes_a_decision(rules, seating):
    """From whole states, by the ways that a game and a review reach the players."""
    rng, steady = random.Random(4), make_player("steady")
    states = [state for _, state in play_out(new_deal(rules, rng, seating), [steady] * 5)]
    choosing = [each for each in states if each.stock and len(legal_actions(each)) > 1]
    for state in (choosing[3], choosing[-1]):
        other = with_hidden_cards_moved(state)
        assert other.stock != state.stock and other.seats != state.seats
        for name in sorted(set(NAMES) - SAME_AS_OTHERS):
            players = [make_player(name)] * len(state.seats)
            assert next(play_out(state, players))[0] == next(play_out(other, players))[0]
        action = legal_actions(state)[:1]
        first, second = (review_deal(each, action, state.to_move) for each in (state, other))
        assert said(first.decisions[0].advice) == said(second.decisions[0].advice)


def with_hidden_cards_moved(state):
    """The opponents' unshown cards and the stock, each moved one place on. No view is used."""
    places = [
        card
        for seat in (state.seats[each] for each in state.seating.opponents(state.to_move))
        for card in seat.hand
        if card not in seat.known and not any(card in meld.cards for meld in seat.melds)
    ] + list(state.stock)
    moved = dict(zip(places, places[1:] + places[:1], strict=True))
    seats = [s._replace(hand=tuple(moved.get(card, card) for card in s.hand)) for s in state.seats]
    return state._replace(seats=tuple(seats), stock=tuple(moved[card] for card in state.stock))


@pytest.mark.parametrize(
    "options", [{"packs": 4}, {"ranks": "A 10 K Q J 9"}, {"turn_up": False}], ids=str
)
@pytest.mark.sample(1)
def test_other_packs_and_no_turn_up_are_played_hinted_and_reviewed(options):
    rules = with_options("bezique", options).rules
    names = ("level-1", "level-5", *(name for name in NAMES if name not in LEVELS))
    for first, second in zip(names, names[1:] + names[:1], strict=True):
        start = new_deal(rules, random.Random(first))
        actions, states = zip(
            *play_out(start, [make_player(first), make_player(second)]), strict=True
        )
        assert states[-1].over
    review = review_deal(start, actions, 1)
    assert review.result == states[-1].scores[1] - states[-1].scores[0]
    assert review.worst and review.summary
    for decision in review.decisions:
        assert decision.advice.method in ("estimate", "play-outs", "sampling", "exact")
        assert set(decision.better.action.cards) <= set(decision.advice.hint.cards)
        assert all(choice.why.endswith(".") for choice in decision.advice.choices)


def test_four_packs_can_be_simulated():
    command = ["simulate", "bezique", "--set", "packs=4", "--deals", "2", "--json"]
    done = subprocess.run(
        [sys.executable, "-m", "tutor", *command], capture_output=True, check=True
    )
    assert json.loads(done.stdout)["deals"] == 2


def test_multiprocessing_is_loaded_only_for_a_pool():
    script = "import sys, tutor.players.match; sys.exit('multiprocessing' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_promise_is_points_times_a_factor_for_each_missing_card():
    rules = load_game("brusquembille-marriage").rules
    royal_half, plain_whole, two_unstarted = 40 * 0.3, 20, 2 * 20 * 0.3**2
    total, ready = promise(rules, HEARTS, read_cards("KH KS QS"), ())
    assert total == pytest.approx(royal_half + plain_whole + two_unstarted)
    assert ready == 20


@pytest.mark.parametrize(
    ("hand", "trick", "expected"),
    [
        ("AS 8C 8H", "", "play 8C"),  # neither points nor a trump
        ("AS 8C 8H", "10D", "play 8H"),  # 10 - 6 - 1 for trumping, against about 0
        ("AS 8C 8H", "KD", "play 8C"),  # 4 - 6 - 1 is not worth a trump
        ("10D KD 8C", "7D", "play 10D"),  # 5 for winning with a ten
    ],
)
def test_steady_follows_its_recipe(hand, trick, expected):
    table = {"game": "brusquembille", "turn_up": "9H", "stock": 11, "to_move": "south"}
    state = read_position({**table, "trick": trick, "south": {"hand": hand}}).state
    assert write_action(state, make_player("steady")(view(state))) == expected


def test_a_match_gives_the_same_result_on_any_number_of_cores():
    rules, names = load_game("brisque").rules, ("gentle", "steady")
    assert run_match(rules, names, 6, 3, workers=1) == run_match(rules, names, 6, 3, workers=2)


def test_mirroring_cancels_the_cards():
    result = run_match(load_game("bezique").rules, ("steady", "steady"), 3, 1, workers=1)
    assert result.leads == [0, 0, 0]


def test_an_unknown_player_gets_a_suggestion():
    with pytest.raises(InputError, match='Did you mean "steady"'):
        make_player("stedy")


def test_only_a_coach_at_bezique_loads_numpy():
    script = (
        "import sys; from tutor.coach import advice, review; from tutor.players import match;"
        "from tutor.games import load_game;"
        "match.mirrored(load_game('bezique').rules, ('steady', 'gentle'), 1, 1);"
        "match.mirrored(load_game('brusquembille').rules, ('coach', 'random'), 1, 1);"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
