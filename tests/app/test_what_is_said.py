"""What a game, the referee, a puzzle and the reference say is so."""

import re
from collections import Counter

import pytest

from tests.app.learning import new_learner, pick, send
from tests.puzzles.samples import DRAW, REMARRY, RICH, puzzle
from tutor.app import routes, rule_sets
from tutor.app.explorer.search import search
from tutor.app.play.new_game import Setup, TableSize, new_game_with
from tutor.app.puzzles.player import open_puzzles
from tutor.app.scene import Choose, Fill
from tutor.coach.review import review_deal
from tutor.engine import InputError, legal_actions
from tutor.formats.records import load_record
from tutor.games import load_game, with_options
from tutor.reference.differences import compare
from tutor.reference.two_tables import note, play_both

TENS = with_options("bezique", {"four_tens": 90})


def behind(learner, text, words):
    route = re.search(rf"\[{words}\]\((.*?)\)", text)[1]
    return routes.open_route(learner, route).scene()


@pytest.mark.parametrize("name", ["Gran's (old) *table*", "Bezique, as you changed it"])
def test_a_switched_game_goes_by_its_own_name_and_shows_its_own_rules(name):
    learner = new_learner()
    if "Gran" in name:
        form = routes.open_route(learner, f"play:{rule_sets.save(learner.profile, name, TENS).key}")
    else:
        form = new_game_with(learner, TENS.rules)
    page = behind(learner, form.scene().text, "Its rules")
    assert page.title == f"Rules: {name}" and "Four tens score 90." in page.text
    form.send(Choose("deal"))
    assert form.child.scene().title == name
    in_force = form.child.send(Choose("rules")).dialog
    assert behind(learner, in_force.text, "The sources of these rules") == page


@pytest.mark.parametrize("junk", ["", "!", "e30=", "WyJ4Iix7fSwiIl0=", "é"])
def test_a_made_up_link_to_switched_rules_is_refused(junk):
    with pytest.raises(InputError):
        routes.open_route(new_learner(), f"rules:switched/{junk}")


def test_undo_while_the_keyboard_changes_hands_uncovers_nothing():
    session = Setup(load_game().rules, TableSize(), "rivals", "steady").begin(1)
    session.uncover()
    session.act(next(a for a in legal_actions(session.state) if a.kind == "play"))
    session.undo()
    assert session.covered


def test_a_record_that_starts_late_numbers_its_tricks_from_the_deal(tmp_path):
    """Seven cards are face down, so twenty tricks have been played."""
    (tmp_path / "late.toml").write_text("""
        game = "bezique-standard"
        turn_up = "7C"
        stock = "QH 10H KS 7S KD 10S KH"
        to_move = "north"
        actions = ["play AC", "play 7D"]
        north = { hand = "AC 10C KC KC KH KS 7D 8C" }
        south = { hand = "7D QS QD AH AD AD AS KD" }
    """)
    (deal,) = load_record(tmp_path / "late.toml").deals
    assert review_deal(*deal, 1).decisions[0].trick == 21


def referee(**fields):
    activity = routes.open_route(new_learner(), "referee")
    for field, value in fields.items():
        activity.scene()
        scene = activity.send(Fill(field, value))
    return scene


def test_the_referee_answers_for_a_full_hand():
    scene = referee(hand="KH QH AS 9S 8C 7C 9D 8D")
    assert scene.tone != "bad" and "royal marriage for 40" in scene.text
    assert "you have drawn already" in scene.text


def test_the_referee_says_what_differs_when_the_cards_allowed_do_not():
    text = referee(question="play", hand="7H AS", trick="9C").text
    assert text.count("You may play any card") == 1
    assert "the score is not" in text and "Playing the seven of trumps scores nothing" in text


def solving(asked):
    activity = open_puzzles(new_learner(), [asked], "Test")
    activity.scene()
    return activity


def test_whoever_is_marked_wrong_on_four_tens_is_told_that_tables_differ():
    tens = RICH.replace("AS 10S KS QS JS QC JH", "10S 10H 10C 10D 8S 8C 7D")
    asked = puzzle(tens, question="may", action="declare 10S 10H 10C 10D")
    may, find = solving(asked), solving(puzzle(tens))
    for scene in (send(may, "yes"), pick(find, "10S 10H 10C 10D")):
        assert "Tables differ" in scene.prompt
    assert all("names four tens" in each.attempt.task.details for each in (may, find))
    assert "Tables differ" not in send(solving(puzzle(REMARRY)), "yes").prompt


@pytest.mark.parametrize("card", ["AH", "KH"])
def test_of_two_right_answers_the_one_played_is_explained(card):
    """Either top trump draws the eight, and then the ten is safe."""
    activity = solving(puzzle(DRAW.replace("AH 10S 10D", "AH KH 10D"), answer=None))
    other = {"AH": "KH", "KH": "AH"}[card]
    pick(activity, card)
    told = pick(activity, other).prompt.partition("Equally good")[0]
    assert "Solved" in told
    assert re.search("[AK]♥", told)[0] == card.replace("H", "♥"), told


def test_briscans_top_trumps_are_said_to_score_and_its_sequences_not_to_grow():
    briscan = load_game("briscan")
    assert "score 600" in briscan.entries["sequence"].text
    assert "score 300" in briscan.entries["plain_sequence"].text
    reuse = next(row for row in compare(load_game("brisque"), briscan) if row.key == "reuse")
    assert reuse.change == "changed" and "never lengthened" in reuse.after.text


@pytest.mark.parametrize("cards", ["QS QS JD JD KS KS", "AH 10H KH QH JH 9H", "AS AH AC AD 7H"])
def test_the_same_cards_add_up_to_what_they_make_in_all(cards):
    totals = Counter()
    scene = routes.open_route(new_learner(), "explorer:cards").send(Fill("cards", cards))
    for row in scene.comparison.rows:
        total, items = (cell.text for cell in row.cells)
        found = re.findall(r" (\d+)(?: × (\d))?(?=,| \(|$)", items)
        totals[row.title] = sum(int(points) * int(times or 1) for points, times in found)
        assert total == str(totals[row.title]), row
    if cards.startswith("QS"):
        assert totals["Bezique"] == 40 + 40 + 500 + 20 + 20


@pytest.mark.parametrize("seed", [36628, *range(10)])
def test_the_first_card_that_differs_at_two_tables_has_a_note(seed):
    games = load_game("bezique"), load_game("bezique-standard")
    steps = list(play_both(*games, seed))
    for number, step in enumerate(steps):
        played = [[e.cards[0] % 32 for e in r.events if e.kind == "play"] for r in step.rounds]
        if played[0] != played[1]:
            assert re.search("at table 1 and .* at table 2", note(games, steps, number))
            break


@pytest.mark.parametrize(("query", "first"), [("marriages", "Marriage"), ("Brisques", "Brisque")])
def test_a_plural_finds_its_term_first(query, first):
    assert search(query)[0].title == first
