"""The explorer's activities, through their commands and scenes."""

from functools import partial

import pytest

from tests.app.learning import work
from tutor.app.explorer import simulation as simulator
from tutor.app.learner import Learner
from tutor.app.navigator import Navigator
from tutor.app.scene import Back, Choose, Fill, Pick
from tutor.engine.notation import read_cards
from tutor.reference.comparison import CUSTOM
from tutor.reference.content import find_what_if
from tutor.reference.pages import PLACES, TOOLS
from tutor.reference.simulate import Simulation


def activity_at(route):
    navigator = Navigator(Learner())
    navigator.go(route)
    assert not navigator.take_notices(), route
    return navigator.top.activity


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
    assert [field.value for field in scene.fields[:2]] == ["brusquembille", "briscan"]
    assert scene.subtitle == shuffled


def test_a_comparison_picks_out_the_words_that_changed_and_numbers_each_source():
    compare = activity_at("compare:briscan/bezique")
    scene = compare.send(Choose("more"))
    rows = {row.id: row for row in scene.comparison.rows}
    assert [(c.words[1::2], c.change) for c in rows["hand"].cells] == [
        ((), "same"),
        (("8",), "changed"),
    ]
    assert rows["carte_blanche"].cells[1].change == "dropped" and "ten_low" not in rows
    assert [cell.doubt for cell in rows["declare_when"].cells] == ["guess", ""]
    cady = rows["runs"].cells[0].citation
    assert (
        "[Cady, 1896](source:cady), pages 3-7" in scene.panels[0].text.split("\n")[cady.number - 1]
    )
    assert len(rows["end_play"].cells[1].variants) == 1  # The books make you win if you can.
    assert CUSTOM in compare.send(Fill("rule", "end_play")).dialog.text


def test_a_game_of_the_lineage_is_set_against_the_one_before_it():
    compare = activity_at("compare")
    scene = compare.send(Fill("stage", "briscan"))
    assert [stage.id for stage in scene.lineage if stage.current] == ["brisque", "briscan"]
    compare.send(Choose("later"))
    assert compare.route == "compare:briscan/besigue-1847"


def test_the_four_ways_to_try_take_each_others_place_and_keep_the_games():
    navigator = Navigator(Learner())
    navigator.go("explorer:cards/brisque/briscan")
    for way in ("what-if", "tables", "trick", "cards"):
        navigator.send(Fill("way", way))
        assert navigator.depth == 1 and navigator.top.address.startswith(f"explorer:{way}/")
        assert [game.id for game in navigator.top.activity.games] == ["brisque", "briscan"]


def test_the_differences_that_matter_come_first_as_cards_and_each_can_be_tried():
    rows = activity_at("compare:briscan/bezique").scene().comparison.rows
    assert [row.id for row in rows] == ["packs", "bezique", "runs", "hand"]
    assert rows[1].cells[1].cards == ("QS", "JD") and len(rows[3].cells[0].cards) == 5
    assert activity_at(rows[1].trial).scene().comparison.rows[1].cells[0].text == "40"


@pytest.mark.parametrize("games", ["", "brisque/briscan", "pinochle/bezique-three"])
def test_every_difference_leads_to_a_place_that_opens(games):
    rows = activity_at(f"compare:{games}//show=differences").scene().comparison.rows
    assert all(activity_at(route).scene().title for route in {row.trial for row in rows})


def test_the_history_opens_on_five_entries_from_which_every_place_is_reached():
    entries = offered(activity_at("explorer").scene())
    assert len(entries) == 5 and entries[0] == "explorer:tour"
    reached = {each.id for each in activity_at("explorer").send(Choose("read")).dialog.options}
    reached |= {each.id for each in activity_at("compare:two").scene().tools}
    reached |= {f"explorer:{way.id}" for way in activity_at(entries[2]).tabs.options}
    assert {*PLACES, *TOOLS} - reached - {*entries} == {"explorer", "compare", "crib"}


@pytest.mark.parametrize(
    ("screen", "card", "figures"),
    [
        (4, "10S", ["+13", "+13"]),  # ten 10 and queen 3
        (4, "KS", ["+7", "+27"]),  # king 4, queen 3, and 20 for their marriage
        (4, "7C", ["−3", "−3"]),
        (7, "8D", ["−11", ""]),  # Brisque refuses it.
        (
            10,
            "JS",
            ["+18", "+68"],
        ),  # Marriage 20 and a run of 50, declared before its jack is lost.
        (13, "7C", ["0", "0"]),  # A lost trick brings no bezique.
        (13, "8H", ["0", "+40"]),
        (16, "10C", ["+54", "+510"]),
        (16, "QS", ["−7", "0"]),  # Court cards no longer count.
    ],
)
def test_the_tour_plays_a_card_under_both_games(screen, card, figures):
    tour = activity_at(f"explorer:tour/{screen}")
    scene = tour.send(Pick(read_cards(card)))
    assert [cell.figure for cell in scene.comparison.rows[0].cells] == figures
    assert activity_at(f"{tour.route}//card={card}").scene() == scene


def test_the_tour_ends_with_one_hand_under_every_game_and_a_deal_of_any():
    tour = activity_at("explorer:tour")
    while "next" in offered(tour.scene()):
        tour.send(Choose("next"))
    totals = [row.cells[0].figure for row in tour.scene().comparison.rows]
    # Marriage 20, four jacks 40, a run 50 and all courts 20, each bezique 40, double bezique 500.
    assert totals == ["0", "20", "60", "130", "100", "640"]
    tour.send(Choose("deal"))
    assert tour.send(Choose("play:briscan")).effects[0].text == "play:briscan"


def test_a_comparison_with_pinochle_names_its_nine_and_tells_the_two_last_tricks_apart():
    rows = {
        row.id: row
        for row in activity_at("compare:bezique/pinochle//show=all").scene().comparison.rows
    }
    assert rows["seven_exchange"].title == "Exchanging the seven or nine"
    assert len({cell.text for cell in rows["last_trick_at"].cells}) == 2  # Both are trick 24.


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
    monkeypatch.setattr(simulator, "JOB_SECONDS", -1)  # A job then plays one move.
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
        "explorer:tables/briscan/bezique//trick=-1",
        "explorer:tables/briscan/bezique//shuffle=" + "9" * 5000,
        "explorer:tables/bezique/bezique-three",
        "explorer:cards/bezique//cards=ZZ",
        "compare//stage=whist",
        "explorer:timeline/x",
        "explorer:tour/x",
        "explorer:switches/bezique//hand=[1",
        'explorer:switches/bezique//hand="many"',
        "explorer:what-if/switched/AAAA",
        "compare:the-ten//games=whist",
    ],
    ids=lambda route: route[:50],
)
def test_a_damaged_link_is_refused(route):
    navigator = Navigator(Learner())
    navigator.go(route)
    assert [notice.kind for notice in navigator.take_notices()] == ["warn"]
