"""Values must respect what arithmetic settles, and play for the game only near its end."""

import random

import pytest

from tutor.engine import ask, legal_actions, new_deal, view
from tutor.engine.cards import code
from tutor.formats.positions import read_position
from tutor.games import all_games, load_game
from tutor.players.appraisal import PLAYING, QUICK, TEACHING, appraise, appraising, choose
from tutor.players.match import play_out
from tutor.players.near_target import SideForecast, chance_to_win, pace_of
from tutor.players.roster import make_player
from tutor.players.tally import THEIR, at_once
from tutor.work import Cancelled, run_steps

JUNK = ["7S", "8S", "9S", "7C", "8C", "9C", "7D", "8D", "9D", "8H", "10C", "AD"]
STOCKS = range(1, 40, 2)


def position(hand, stock=31, game="bezique", scores=(0, 0), **more):
    table = {"game": game, "turn_up": "9H", "stock": stock, "to_move": "south", **more}
    seats = {"south": {"hand": hand, "score": scores[0]}, "north": {"score": scores[1]}}
    return read_position({**table, **seats}).state


def padded(cards, size, rng):
    return " ".join(cards.split() + rng.sample(JUNK, size - len(cards.split())))


def merits(state, effort, *written):
    appraisal = appraise(view(state), effort)
    return [appraisal.merit(ask(state, each).action) for each in written]


@pytest.mark.parametrize("effort", [QUICK, PLAYING])
@pytest.mark.parametrize(
    ("game", "cards", "lesser", "forfeit"),
    [
        ("bezique-standard", "QS QS JD JD", "QS JD", 40),
        ("bezique", "QS QS JD JD", "QS JD", 80),  # here both singles may come first
        ("bezique", "AH 10H KH QH JH", "KH QH", 40),
    ],
)
def test_the_greater_at_once_loses_only_the_lesser(game, cards, lesser, forfeit, effort):
    rng = random.Random(1)
    for stock in rng.sample(STOCKS, 6):
        state = position(padded(cards, 7, rng), stock, game, phase="declare")
        great, less, passing = merits(
            state, effort, f"declare {cards}", f"declare {lesser}", "pass"
        )
        assert less <= great + forfeit + 0.01
        assert passing <= min(great, less) + 0.01


def test_on_the_last_trick_a_declaration_is_worth_just_its_points():
    state = position("QS QS JD JD KS 9C 7D", 1, phase="declare")
    offers = ("declare QS QS JD JD", "declare QS JD", "declare KS QS", "pass")
    *scores, passing = merits(state, TEACHING, *offers)
    assert [score - passing for score in scores] == pytest.approx([500, 40, 20], abs=0.1)


@pytest.mark.parametrize("scores", [(0, 0), (300, 0), (450, 450), (600, 900)])
def test_the_coach_does_not_duck_with_the_double_in_hand(scores):
    state = position("QS QS JD JD 9H 8S 7D 8D", 35, scores=scores, trick="AC")
    for effort in (QUICK, PLAYING, TEACHING):
        assert code(choose(view(state), effort).cards[0]) == "9H"
        assert code(appraise(view(state), effort).best(state).cards[0]) == "9H"


def test_far_from_the_target_only_points_count():
    assert not appraise(view(position("QS QS JD JD 9H 8S 7D 8D", trick="AC")), QUICK).game_worth


def test_the_declaration_that_wins_the_game_comes_before_the_better_order():
    def best(score):
        state = position(
            "AH 10H KH QH JH 8H AH",
            35,
            "bezique-standard",
            (score, 900 if score else 0),
            phase="declare",
        )
        return len(appraise(view(state), TEACHING).best(state).cards)

    assert (best(0), best(760)) == (2, 5)


@pytest.mark.parametrize("game", [game.id for game in all_games() if game.rules.target])
def test_a_point_never_lowers_the_chance_of_winning(game):
    rules, rng = load_game(game).rules, random.Random(game)

    def side():
        hopes = tuple((rng.random(), rng.choice([20, 40, 100, 250])) for _ in range(4))
        return SideForecast(rng.uniform(1, rules.target), rng.uniform(0, 80), 40, hopes)

    assert pace_of(rules).chance(300, 300) == 0.5 < pace_of(rules).chance(200, 300)
    for _ in range(100):
        own, theirs = side(), side()
        chance = chance_to_win(rules, own, theirs)
        assert chance + chance_to_win(rules, theirs, own) == pytest.approx(1)
        assert chance_to_win(rules, own.ahead(20), theirs) >= chance - 1e-4
        (_, points), *rest = own.hopes
        banked = own.ahead(points)._replace(hopes=tuple(rest))
        assert chance_to_win(rules, banked, theirs) >= chance - 0.02


@pytest.mark.parametrize("game", ["bezique", "bezique-standard"])
def test_parts_and_chances_are_true_to_the_cards(game):
    start = new_deal(load_game(game).rules, random.Random(3))
    states = [state for _, state in play_out(start, [make_player("steady")] * 2) if state.stock]
    for state in states[::3]:
        appraisal = appraise(view(state), QUICK)
        for action in legal_actions(state):
            parts, chances = appraisal.parts[action], appraisal.chances[action]
            assert all(0 <= chance <= 1 for chance in chances.values())
            for part, points in at_once(state, action).items():
                if points and "tricks" not in part:
                    assert chances[part] == 1 and abs(parts[part]) >= abs(points) - 0.01
            if state.trick and action.kind == "play":
                assert chances["trick"] == ("tricks" in at_once(state, action))


def test_a_combination_that_the_cards_rule_out_has_no_chance():
    state = position("AH AH QS 9C 8S 7D 8D 7C")
    appraisal = appraise(view(state), PLAYING)
    keeps, throws = (ask(state, f"play {card}").action for card in ("7C", "QS"))
    for part in ("sequence", "double_bezique"):
        assert appraisal.chances[keeps][THEIR + part] == appraisal.parts[keeps][THEIR + part] == 0
    assert appraisal.chances[throws]["double_bezique"] == 0
    assert appraisal.chances[keeps]["double_bezique"] > 0


def test_a_house_score_changes_what_is_kept():
    def cost(options):
        state = position("JS JC JH QC 10S 9C 8S 7D", options=options)
        keeps, throws = merits(state, QUICK, "play 7D", "play JC")
        return keeps - throws

    assert cost({"four_jacks": 400}) > cost({}) + 30


def test_a_hint_can_be_stopped_part_way():
    def on_progress(done):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        run_steps(appraising(view(position("AH AH QS 9C 8S 7D 8D 7C")), TEACHING), on_progress)
