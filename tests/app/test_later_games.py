"""The games after 1861 and their kin: at the table, with the score keeper and with the referee."""

import json

import pytest

from tests.app.learning import new_learner, one_deal, work
from tutor.app.play import saves
from tutor.app.play.game import GameActivity
from tutor.app.play.new_game import Setup, usual_table
from tutor.app.play.rule_tips import rules_in_play
from tutor.app.play.saves import Autosave
from tutor.app.routes import open_route
from tutor.app.scene import Back, Choose, Fill, Pick, as_json
from tutor.app.scores.keeper import ScoreKeeper
from tutor.app.scores.sheet import Sheet
from tutor.app.table import table_scene
from tutor.formats.positions import read_position
from tutor.frontends.plain import descriptions
from tutor.games import load_game
from tutor.reference.laws import load_laws

pytestmark = pytest.mark.usefixtures("lightly_marked")

MET = {
    "besigue-1847": {"card_points"},
    "rubicon": {"turn_up", "reform", "rubicon_line"},
    "six-pack": {"turn_up", "reform", "rubicon_line"},
    "eight-pack": {"turn_up", "reform", "rubicon_line"},
    "polish": {"declare_when", "seven_exchange"},
    "bezique-three": {"end_play"},
    "bezique-four": {"partners", "partner_declares"},
    "pinochle": {"fresh_card"},
}
LONG = ("six-pack", "eight-pack")


def take_a_turn(game):
    scene = game.scene()
    if game.job:
        return work(game)
    if scene.options:
        return game.send(Choose(scene.options[0].id))
    # The lowest card keeps the makings of combinations.
    allowed = [card.id for card in scene.pickable if not card.dimmed]
    wanted = max if scene.table.trick.cards and scene.table.trick.winner is None else min
    return game.send(Pick((wanted(allowed, key=lambda card: card & 7),)))


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.deep] * (n in LONG)) for n in MET]
)
def test_a_whole_deal_is_played_undone_resumed_and_counted(name):
    learner, rules = new_learner(), load_game(name).rules
    learner.prefer(warnings=False)
    session = Setup(rules, usual_table(rules), "alone", "steady").begin(5)
    keeper, met = Autosave(learner.profile), set()
    game = GameActivity(learner, session, keeper)
    game.autosave = None  # Saving every move of a long deal is slow. The last is saved below.
    while not session.state.over:
        if session.turn == "person":
            met.update(rules_in_play(session))
        assert list(descriptions.cards_in(take_a_turn(game)))
    assert met >= MET[name]
    ended = session.state
    game.autosave = keeper
    game.send(Choose("undo"))
    assert not session.state.over
    while not session.state.over:
        take_a_turn(game)
    assert session.state.scores == ended.scores
    count = game.send(Choose("count"))
    assert json.dumps(as_json(count)) and "This deal" in count.text
    assert ("Round down to hundreds" in count.text) == bool(rules.rubicon_line)
    assert len(count.text.splitlines()) <= 16
    resumed, _ = saves.resume(learner.profile, keeper.version.id)
    assert resumed.state.scores == ended.scores and resumed.state.over


def test_the_games_are_grouped_and_each_starts_with_its_own_seats():
    form = open_route(new_learner(), "play")
    groups = {option.id: option.group for option in form.scene().fields[0].options}
    assert groups["briscan"] == "Ancestors" and groups["bezique-standard"] == "Bezique"
    assert groups["besigue-1847"] == "One-pack kin" and groups["pinochle"] == "Descendants"
    for name, table in ("bezique-four", "4-paired"), ("bezique-three", "3"), ("brusquembille", "2"):
        assert form.send(Fill("game", name)).fields[1].value == table


def own_seat(game, **south):
    table = {"game": game, "trump": "H", "stock": 20, "south": south}
    return table_scene(read_position(table).seen()).seats[0]


def test_the_key_tells_large_combinations_apart_and_what_scores_again():
    seat = own_seat(
        "six-pack",
        hand="QS QS QS JD JD JD KH KH KH KH KC 7C",
        declared=["KH (QH)", "QS QS QS JD JD JD", "KH KH KH KH"],
    )
    assert [line[:2] for line in seat.key][:4] == [
        ("m", "royal marriage"),
        ("T", "triple bezique"),
        ("F", "four trump kings"),
        ("~", "Q♥ renews royal marriage"),
    ]
    assert "~" not in [
        line.letter
        for line in own_seat(
            "rubicon", hand="KH AH 10H JH 7C 7C 8C 8C 9C", declared=["KH (QH)", "AH 10H KH (QH) JH"]
        ).key
        if "marriage" in line.name
    ]


def test_a_marriage_that_cannot_grow_is_explained_before_it_is_declared():
    table = {"game": "besigue-1847", "turn_up": "9H", "stock": 19, "phase": "declare"}
    state = read_position(table | {"south": {"hand": "KH QH AH 10H 8C", "won": "7S 8S"}}).state
    assert "marriage_sequence" in rules_in_play(one_deal(new_learner(), state, "steady").session)


def test_a_claim_is_offered_with_its_total():
    south = {"hand": "AS AS 9S 9S KD KD 9D 9D 9C 9C JC JC", "won": "AH AH", "score": 980}
    table = {"game": "pinochle", "turn_up": "JH", "stock": 21, "south": south}
    state = read_position(table).state
    learner = new_learner()
    learner.prefer(warnings=False)
    game = one_deal(learner, state, "steady")
    assert "you have 1002" in game.scene().prompt and game.scene().picking == "one"
    game.send(Choose("claim"))
    assert "You win the game" in game.send(Choose("count")).prompt


def keeper_for(name, marks, names=("Ann", "Bob"), paired=False):
    keeper = ScoreKeeper(new_learner(), Sheet(load_game(name).rules, name, names, paired))
    for player, score in marks:
        keeper.send(Fill(f"player-{player}", score))
    return keeper


def test_a_plain_rubicon_is_settled_without_brisques():
    keeper = keeper_for("rubicon", [(1, "triple_bezique"), (1, "last_trick"), (2, "sequence")])
    scene = keeper.send(Choose("count"))
    assert "1500 + 200 + 1300 = 3000" in scene.dialog.text and "worth 3000" in scene.text
    assert [side.winnings for side in scene.sheet.sides] == [3000, 0]
    keeper.send(Back())
    assert "= 3000" in keeper.send(Choose("sheet")).dialog.text
    keeper.send(Back())
    assert [side.score for side in keeper.send(Choose("undo")).sheet.sides] == [1550, 250]


def test_brisques_are_asked_for_when_they_could_save_the_rubicon():
    marks = [(1, "triple_bezique"), (1, "last_trick"), (2, "double_bezique"), (2, "sequence")]
    keeper = keeper_for("rubicon", marks)
    keeper.send(Choose("count"))
    for command in Fill("side-1", "60"), Fill("side-2", "rest"), Choose("done"):
        keeper.child.send(command)
    assert "600 + 500 = 1100" in keeper.scene().dialog.text  # 1610 against 1010


def test_a_four_in_trumps_asks_for_its_rank():
    keeper = keeper_for("eight-pack", [(2, "trump_fours")])
    assert keeper.send(Choose("ten")).sheet.sides[1].score == 900


def test_pinochle_goes_to_overtime_and_ends_on_a_claim():
    keeper = keeper_for("pinochle", [(1, "sequence"), (2, "sequence")] * 6)
    keeper.send(Choose("count"))
    for command in Fill("side-1", "121"), Fill("side-2", "119"), Choose("done"):
        keeper.child.send(command)
    scene = keeper.scene()
    assert "the game is to 1250" in scene.text and scene.sheet.target == 1250
    assert keeper.send(Fill("player-2", "claim")).text.startswith("Bob wins")


def test_partners_opposite_share_a_score():
    sides = keeper_for("bezique-four", [(3, "bezique")], tuple("ABCD"), True).scene().sheet.sides
    assert [side[:2] for side in sides] == [("A and C", 40), ("B and D", 0)]


def answer(game, **fields):
    referee = open_route(new_learner(), f"referee:{game}")
    for field, value in fields.items():
        referee.send(Fill(field, value))
    return referee.scene().text


def test_the_referee_scores_a_polish_trick_with_the_open_cards():
    said = answer("polish", open_cards="AH 10H KH JH KS QS", trick="QH AD")
    assert "scores 300" in said  # a brisque, the royal marriage and the sequence
    assert "scored already: marriage" in said
    assert "scores 60" in answer("polish", open_cards="KH", trick="7H AD", turn_up="QH")
    assert "scores nothing" in answer("polish", open_cards="KS QS", trick="QS 9D")


@pytest.mark.parametrize(
    ("hand", "declared", "expected"),
    [
        ("KH QH", "KH QH; KH QH; KH QH", "nothing to declare"),
        ("KH KH QH QH", "KH QH; KH QH; KH QH", "score 40 now"),
        ("KH KH QH QH", "KH QH; KH QH; KH QH; KH QH", "nothing to declare"),
        ("AS AH AD AC", "AS AH AD AC; AS AH AD AC; AS AH AD AC; AS AH AD AC", "nothing to declare"),
        ("KH QH", "KH (QH); KH (QH); KH (QH)", "score 40 now"),
        ("KH QH", "; ".join(["KH QH"] * 17), "✗ Declared"),
    ],
)
def test_the_referee_needs_no_primes_for_combinations_formed_again(hand, declared, expected):
    assert expected in answer("rubicon", hand=hand, declared=declared)


def test_the_referee_knows_that_a_marriage_makes_trumps():
    said = answer("rubicon", trumps="none", hand="KC QC 9D")
    assert "score 40 now" in said and "makes clubs trumps" in said


def test_a_game_with_a_rubicon_goes_by_the_portland_code():
    learner = new_learner()
    [effect] = open_route(learner, "referee:rubicon").send(Choose("mishap")).effects
    mishaps = open_route(learner, effect.text)
    listed = [option.id for option in mishaps.scene().options]
    assert set(load_laws()) - set(listed) == {"false-claim"}  # Such a game is never claimed.
    for law in listed:
        mishaps.send(Choose(law))
        scene = mishaps.child.scene()
        assert scene.text.startswith("**Portland Club code, law") and not scene.options
