"""The explorer's activities, through their commands and scenes."""

from functools import partial

import pytest

from tests.app.learning import work
from tutor.app.explorer import simulation as simulator
from tutor.app.learner import Learner
from tutor.app.routes import open_route
from tutor.app.scene import Back, Choose, Fill, Pick
from tutor.engine import InputError
from tutor.engine.notation import read_cards
from tutor.reference.content import find_what_if
from tutor.reference.pages import PLACES, TOOLS
from tutor.reference.simulate import Simulation


def activity_at(route):
    return open_route(Learner(), route)


def offered(scene):
    return [option.id for option in scene.options]


def test_two_tables_step_from_the_deal_to_the_last_trick_and_no_further():
    tables = activity_at("explorer:tables/brusquembille/brusquembille-marriage")
    assert offered(tables.scene()) == ["play-on", "later", "shuffle"]
    for _ in range(20):
        scene = tables.send(Choose("later"))
    assert scene.subtitle == "Shuffle 1, trick 16 of 16"  # 32 cards, two to a trick
    assert offered(scene) == ["earlier", "shuffle"]
    assert tables.send(Choose("earlier")).subtitle == "Shuffle 1, trick 15 of 16"


def test_another_game_keeps_the_shuffle_and_goes_back_to_the_deal():
    tables = activity_at("explorer:tables/brusquembille/brusquembille-marriage")
    shuffled = tables.send(Choose("shuffle")).subtitle
    assert shuffled != "Shuffle 1, the deal"
    tables.send(Choose("later"))
    scene = tables.send(Fill("second", "briscan"))
    assert [field.value for field in scene.fields] == ["brusquembille", "briscan"]
    assert scene.subtitle == shuffled


def test_a_comparison_carries_each_cell_with_its_change_and_grade():
    comparison = activity_at("compare:briscan/bezique").send(Choose("more")).comparison
    rows = {row.id: row for row in comparison.rows}
    assert [column.game for column in comparison.columns] == ["briscan", "bezique"]
    assert [(c.short, c.change) for c in rows["hand"].cells] == [("5", "same"), ("8", "changed")]
    assert rows["carte_blanche"].cells[1].change == "dropped" and "ten_low" not in rows
    ending = rows["end_play"].cells[1]
    assert ending.note and [each.game for each in ending.variants] == ["Bezique (book rules)"]
    assert rows["double_bezique"].cells[1].change_citation.grade == "reported"


def test_the_differences_that_matter_come_first_as_cards_and_each_can_be_tried():
    rows = activity_at("compare:briscan/bezique").scene().comparison.rows
    assert [row.id for row in rows] == ["packs", "bezique", "runs", "hand"]
    assert rows[1].cells[1].cards == ("QS", "JD") and len(rows[3].cells[0].cards) == 5
    assert activity_at(rows[1].trial).scene().comparison.rows[1].cells[0].short == "40"


@pytest.mark.parametrize("games", ["", "brisque/briscan", "pinochle/bezique-three"])
def test_every_difference_leads_to_a_place_that_opens(games):
    rows = activity_at(f"compare:{games}?show=differences").scene().comparison.rows
    assert all(activity_at(route).scene().title for route in {row.trial for row in rows})


def test_the_history_opens_on_five_entries_from_which_every_place_is_reached():
    entries = offered(activity_at("explorer").scene())
    assert len(entries) == 5 and entries[0] == "explorer:tour"
    dialogs = [activity_at("explorer").send(Choose(entry)).dialog for entry in ("try", "read")]
    reached = {each.id for dialog in dialogs for each in dialog.options}
    reached |= {each.id for each in activity_at("compare:two").scene().tools}
    assert {*PLACES, *TOOLS} - reached - {*entries} == {"explorer"}


@pytest.mark.parametrize(
    ("screen", "card", "figures"),
    [
        (2, "10S", ["+13", "+13"]),  # ten 10 and queen 3
        (2, "KS", ["+7", "+27"]),  # king 4, queen 3, and 20 for their marriage
        (2, "7C", ["−3", "−3"]),
        (4, "8D", ["−11", ""]),  # Brisque refuses it.
        (6, "JS", ["−6", "+34"]),  # The run of 40 is declared before its jack is lost.
        (8, "7C", ["0", "0"]),  # A lost trick brings no bezique.
        (8, "8H", ["0", "+40"]),
        (10, "10C", ["+54", "+510"]),
        (10, "QS", ["−7", "0"]),  # Court cards no longer count.
    ],
)
def test_the_tour_plays_a_card_under_both_games(screen, card, figures):
    tour = activity_at(f"explorer:tour/{screen}")
    scene = tour.send(Pick(read_cards(card)))
    assert [cell.figure for cell in scene.comparison.rows[0].cells] == figures
    assert activity_at(tour.route).scene() == scene


def test_the_tour_ends_with_one_hand_under_every_game_and_a_deal_of_any():
    tour = activity_at("explorer:tour")
    while "next" in offered(tour.scene()):
        tour.send(Choose("next"))
    totals = [row.cells[0].short for row in tour.scene().comparison.rows]
    assert totals == ["0", "20", "20", "70", "70", "70"]
    tour.send(Choose("deal"))
    assert tour.send(Choose("play:briscan")).effects[0].text == "play:briscan"


def test_a_comparison_with_pinochle_names_its_nine_and_tells_the_two_last_tricks_apart():
    rows = {
        row.id: row
        for row in activity_at("compare:bezique/pinochle?show=all").scene().comparison.rows
    }
    assert rows["seven_exchange"].title == "Exchanging the seven or nine"
    assert len({cell.short for cell in rows["last_trick_at"].cells}) == 2  # Both are trick 24.


@pytest.mark.parametrize("place", ["compare:", "explorer:cards/"])
def test_done_without_ticking_puts_the_games_in_the_familys_order(place):
    activity = activity_at(f"{place}bezique/brisque/briscan")
    activity.send(Choose("choose-games"))
    activity.send(Choose("done"))
    assert activity.route.startswith(f"{place}brisque/briscan/bezique")


def test_closing_the_list_of_games_changes_nothing():
    activity = activity_at("compare")
    for command in (Choose("choose-games"), Choose("rubicon"), Back()):
        activity.send(command)
    assert activity.route == "compare"


def test_a_simulation_that_is_cancelled_and_resumed_ends_as_an_unbroken_one(monkeypatch):
    monkeypatch.setattr(simulator, "Simulation", partial(Simulation, deals=3))
    monkeypatch.setattr(simulator, "FIRST_JOB", -1)  # A job then plays one move.
    monkeypatch.setattr(simulator, "LATER_JOBS", -1)
    activity = activity_at("explorer:what-if/marriages")
    for _ in range(200):  # Into the second shuffle: the first has four deals of 32 cards.
        scene = work(activity)
    stale = activity.job
    assert scene.done == 1 and not activity.send(Choose("cancel")).work
    activity.send(Choose("resume"))
    stale.run(lambda _: None)
    while activity.job:
        work(activity)
    assert activity.simulation.outcomes == Simulation(find_what_if("marriages"), 3).run().outcomes


@pytest.mark.parametrize(
    "route",
    [
        "explorer:tables/briscan/bezique?trick=-1",
        "explorer:tables/briscan/bezique?shuffle=" + "9" * 5000,
        "explorer:tables/bezique/bezique-three",
        "explorer:cards/bezique?cards=ZZ",
        "explorer:cards/bezique?trump=stars",
        "explorer:timeline/x",
        "explorer:tour/x",
        "explorer:switches/bezique?rules=[1]",
        'explorer:switches/bezique?rules={"hand":"many"}',
        'explorer:switches/bezique?rules={"trick":1}',
        "explorer:what-if/switched/AAAA",
        "compare:the-ten?games=whist",
    ],
    ids=lambda route: route[:50],
)
def test_a_damaged_link_is_refused(route):
    with pytest.raises(InputError):
        activity_at(route)
