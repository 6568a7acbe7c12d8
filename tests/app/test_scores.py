"""The score sheet's arithmetic, its count, its counters and its saving."""

import random

import pytest

from tutor.app.scores import board, saves, wording
from tutor.app.scores.awards import Award, awards, runs
from tutor.app.scores.sheet import Count, Mark, Sheet
from tutor.engine import InputError, apply, legal_actions, new_deal, next_deal, seating_for
from tutor.games import all_games, load_game, with_options
from tutor.store import profiles, sheets
from tutor.store.store import Store
from tutor.text import say

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed")


def status(sheet):
    return say(*wording.status(sheet))


def reminders(sheet):
    return list(map(say, sheet.reminders()))


def sheet_of(game, *lines, players=2, paired=False):
    """Each line is (seat, a button's label), (seat, points), or a list: the count."""
    sheet = Sheet(load_game(game).rules, game, NAMES[:players], paired)
    buttons = {award.label: award for award in awards(sheet.rules).values()}
    for line in lines:
        if isinstance(line, list):
            sheet = sheet.add(Count(tuple(line)))
        else:
            seat, what = line
            award = buttons[what] if isinstance(what, str) else Award("other", "Other", what)
            sheet = sheet.add(Mark(seat, award))
    return sheet


def test_a_deal_adds_up_and_the_deal_passes():
    sheet = sheet_of("bezique", (0, "Sequence"), (1, "Bezique"), (1, "Last trick"), [90, 70])
    assert sheet.standing.state.scores == (340, 120)
    assert status(sheet) == "Deal 2: Bob deals. Ann leads, and deals next."
    assert sheet.undo().standing.state.scores == (250, 50)


def test_the_family_compares_totals_only_after_the_count():
    sheet = sheet_of("bezique", (0, 1000), (1, 950))
    assert not sheet.finished and "after the count" in status(sheet)
    assert status(sheet.add(Count((40, 120)))) == "Bob wins the game!"
    level = sheet_of("bezique", (0, 1000), (1, 1000), [80, 80])
    assert not level.finished and "level" in status(level)


def test_the_books_end_the_game_at_once_and_take_no_more_marks():
    sheet = sheet_of("bezique-standard", (1, 490), (0, 990), (0, "Ace or ten won"), (1, 500))
    assert sheet.standing.state.scores == (1000, 490)
    assert status(sheet) == "Ann wins the game! It is a double game."


def test_brisques_marked_as_won_are_not_counted_twice():
    sheet = sheet_of("bezique-standard", *[(0, "Ace or ten won")] * 3)
    assert sheet.standing.card_points == (30, 0)
    assert sheet.add(Count((40, 120))).standing.state.scores == (40, 120)


def test_chips_pass_between_opponents_and_outlast_each_game():
    lines = [(0, "Ace wins its trick"), (2, "Ten is captured"), [70, 50], [60, 60]]
    sheet = sheet_of("brusquembille", *lines, players=4, paired=True)
    assert [seat.chips for seat in sheet.standing.state.seats] == [5, 1, -4, -2]
    assert wording.totals(sheet) == "Ann and Bob 1, Cy and Di 0"
    assert "stake is carried over" in status(sheet)
    assert status(sheet.undo()).startswith("Ann and Bob win that game. Deal 2: Bob deals")


def test_briscan_has_its_sequences_and_its_vole():
    rules = load_game("briscan").rules
    assert sum(key.startswith("plain") for key in runs(rules)) == 15
    assert Award("runs", "Trump quinte to the ace", 600) in runs(rules).values()
    assert status(sheet_of("briscan", (1, "Every trick"))) == "Bob wins the game!"


@pytest.mark.parametrize(
    ("game", "points", "fault"),
    [
        ("bezique", (90, 70), ""),
        ("bezique", (90, 60), "10 missing"),
        ("bezique", (100, 80), "20 too many"),
        ("bezique", (9, 7), "come in 10s"),
        ("brisque", (61, 59), ""),
        ("brisque", (61, 58), "holds 120"),
    ],
)
def test_the_count_is_checked(game, points, fault):
    found = say(sheet_of(game).count_fault(points))
    assert fault in found if fault else not found


def test_a_forgotten_or_doubled_last_trick_is_pointed_out():
    assert "Nobody" in reminders(sheet_of("bezique", (0, "Last trick"), [80, 80]))[0]
    assert not reminders(sheet_of("bezique", (0, "Last trick")))
    assert "2 times" in reminders(sheet_of("bezique", *[(0, "Last trick")] * 2))[0]


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
@pytest.mark.sample(5)
def test_keeping_score_of_a_real_game_gives_its_result(game):
    """Every score that the engine awards has a button, and pressing them gives the same totals."""
    rules, rng = game.rules, random.Random(3)
    players = max(rules.players)
    state = new_deal(rules, rng, seating_for(rules, players), dealer=0)
    sheet = Sheet(rules, game.id, NAMES[:players])
    buttons = [*awards(rules).values(), *runs(rules).values()]
    shared = {"turn_up_seven": ["seven"], "seven_played": ["seven"]}
    shared["trick_marriage"] = ["marriage", "royal_marriage"]
    for _ in range(3000):
        for event in state.events:
            if event.kind in ("score", "count", "chips") and event.points:
                times, points = 1, event.points
                if event.rule == "card_points":
                    times, points = len(event.cards) * (event.kind == "score"), 10
                elif event.kind == "chips":
                    points //= players - 1
                for _ in range(times):
                    named = shared.get(event.rule, [event.rule])
                    award = next(b for b in buttons if b.rule in named and b.points == points)
                    sheet = sheet.add(Mark(event.seat, award))
        if state.over:
            won = [sum(rules.card_points[card & 7] for card in seat.won) for seat in state.seats]
            sheet = sheet.add(Count(tuple(won)))
            if state.winners:
                break
        state = (
            next_deal(state, rng) if state.over else apply(state, rng.choice(legal_actions(state)))
        )
    kept = sheet.standing
    assert state.winners == (kept.state.winners or kept.last_winners) != ()
    assert [seat.chips for seat in kept.state.seats] == [seat.chips for seat in state.seats]
    assert not rules.target or kept.state.scores == state.scores


@pytest.mark.parametrize(
    ("score", "shown"), [(0, (0, 0, 0)), (470, (4, 7, 0)), (1230, (2, 3, 1000)), (-10, (0, 0, -10))]
)
def test_the_counters_digits(score, shown):
    assert board.counter_digits(score) == shown


@pytest.fixture
def profile():
    store = Store.in_memory()
    yield profiles.current(store)
    store.close()


def test_a_sheet_comes_back_with_its_house_rules(profile):
    rules = with_options("bezique", {"four_tens": True, "target": 500}).rules
    sheet = Sheet(rules, "Ours", ("Ann", "Bob"), first_dealer=1)
    sheet = sheet.add(Mark(0, Award("four_tens", "Four tens", 80))).add(Count((160, 0)))
    saves.save(profile, None, sheet)
    (past,) = saves.past_games(profile)
    assert past.open() == sheet and past.summary == "Ann 240, Bob 0 · in play · Ours"


@pytest.mark.parametrize(
    "spoilt",
    [{"names": ["Ann"]}, {"game": "snap"}, {"lines": [{"count": [1]}]}, {"lines": [{"seat": 9}]}],
)
def test_a_spoilt_sheet_is_refused_with_a_message(profile, spoilt):
    version = saves.save(profile, None, sheet_of("bezique"))
    sheets.save(profile, version, sheets.load(profile)[0].sheet | spoilt)
    with pytest.raises(InputError, match="cannot be read"):
        saves.past_games(profile)[0].open()
