"""Every screen's address reopens that screen."""

import random

import pytest

from tests.app.learning import new_learner
from tests.formats.test_codes import SAMPLES
from tests.pinned.scene_types import scene_classes
from tutor.app.activity import outcome_of
from tutor.app.navigator import Navigator
from tutor.app.puzzles import queues
from tutor.app.scene import Choose, Fill, Pick, as_json
from tutor.puzzles.files import listings
from tutor.store import attempts
from tutor.work import ignore_progress

pytestmark = pytest.mark.usefixtures("lightly_marked")


def settle(navigator):
    while (job := navigator.top.activity.job) and job.work.id != "ahead":
        if job.work.id == "dealing":
            navigator.send(Choose("cancel"))
        navigator.finish(job, outcome_of(job, ignore_progress))


def play_the_deal(navigator, until="count"):
    while (scene := navigator.top.scene).stage != until:
        cards = [card.id for card in scene.pickable if not card.dimmed]
        navigator.send(Choose(scene.options[0].id) if scene.options else Pick((cards[0],)))
        settle(navigator)


def give_up(navigator):
    navigator.send(Choose("answer"))


def next_set_deal(navigator):
    navigator.send(Choose(navigator.top.scene.options[0].id))
    game = navigator.top.activity
    play_the_deal(navigator, until="over")
    for option in ("verdict", "next"):
        settle(navigator)
        navigator.send(Choose(option))
    assert navigator.top.activity.entry != game.entry


def first_option(navigator):
    navigator.send(Choose(navigator.top.scene.options[0].id))


def simulate(navigator):
    navigator.send(Choose("simulate"))


DEALT = ("play:brusquembille", Fill("warnings", "off"), "deal")
SHEET = ("scores:new", "start")
JOURNEYS = [
    ("home",),
    ("learn",),
    ("real-cards", "crib"),
    ("start",),
    ("start", "start:known"),
    ("settings",),
    ("profiles",),
    ("lessons", Fill("course", "later")),
    ("lesson:trumps", "skip"),
    ("puzzles",),
    ("puzzles:choose", Fill("game", "briscan"), Fill("kind", "play")),
    ("puzzles:next", "skip"),
    ("puzzles:path", "skip", "skip"),
    ("puzzles:twins",),
    ("puzzles:twins", give_up, "next"),
    ("set-deals",),
    ("set-deals", next_set_deal),
    ("counting",),
    ("explorer",),
    ("explorer:timeline/4",),
    ("explorer:tour", "next", Pick((6,))),
    ("article:briscan", "next"),
    ("term:marriage",),
    ("search", Fill("query", "100% // queen?")),
    ("search:haiti", first_option),
    ("compare", "differences"),
    ("compare:two", "later", Fill("first", "rubicon"), "differences"),
    ("compare:the-seven", "next", "choose-games", "rubicon", "done"),
    ("explorer:tables", Fill("first", "brisque"), "shuffle", "later", "later"),
    ("explorer:cards", "choose-games", "six-pack", "done", Fill("trump", "clubs"), "deal"),
    ("explorer:cards", "clear"),
    ("explorer:trick/briscan/bezique", "deal", "reply", Fill("stock", "there")),
    ("explorer:trick/briscan/bezique", Fill("way", "what-if")),
    ("explorer:switches", "hand", "#0", "card_points", "#0"),
    ("explorer:switches", "four_tens", "#1", simulate),
    ("crib", "other", "rubicon"),
    ("referee", Fill("hand", "KH QH"), Choose("set-up"), Fill("theirs", "KS QS; 10D")),
    ("referee", Fill("rules", "rubicon"), Fill("trumps", "spades"), Fill("hand", "QS JD; 100%//")),
    ("mishap", first_option),
    ("mishap:portland", first_option),
    ("house-rules", "house-rules:new", Fill("game", "bezique-standard")),
    ("my-rules",),
    ("house-rules", "new", "other", "usual"),
    ("play", Fill("game", "briscan"), Fill("strength", "level-4")),
    ("games",),
    ("progress",),
    DEALT,
    (*DEALT, "crib"),
    (*DEALT, "compare"),
    (*DEALT, play_the_deal, "review"),
    (*DEALT, play_the_deal, "review", Fill("step", "3")),
    (*DEALT, play_the_deal, "send", "note", Fill("answer", "Beat // that")),
    (f"sent:{SAMPLES['reply']['code']}",),
    ("receive", Fill("answer", "BZ10MNDkFHBrOxDZsX2rfs6dFKFTIOHX")),
    ("scores:new", Fill("rules", "bezique-three")),
    SHEET,
    (*SHEET, "count", Fill("side-1", "70")),
]
FILES_ONLY = {"lessons.shelf"}
"""A teacher's folder cannot be opened on the page."""


def travel(learner, route, *steps):
    random.seed(2)
    navigator = Navigator(learner)
    navigator.go(route)
    for step in steps:
        settle(navigator)
        if callable(step):
            step(navigator)
        else:
            navigator.send(Choose(step) if isinstance(step, str) else step)
    settle(navigator)
    assert not [each for each in navigator.take_notices() if each.kind == "warn"]
    return navigator


def looks(scene):
    """What tells one screen from another. A drill is dealt afresh, and a count starts again."""
    if scene.kind == "counting.drill":
        return scene.kind
    hand = scene.table and [card.code for card in scene.table.hand]
    fields = [(field.id, field.value) for field in scene.fields]
    subtitle = "" if scene.kind == "puzzles.player" else scene.subtitle
    options = [option.id for option in scene.options]
    shown = as_json((scene.rows, scene.comparison))
    return scene.kind, scene.title, subtitle, hand, shown, fields, options


def test_each_address_reopens_its_screen_and_every_kind_of_screen_is_tried():
    kinds, wrong = set(), {}
    for journey in JOURNEYS:
        learner = new_learner()
        before = travel(learner, *journey).top
        after = travel(learner, before.address).top
        if looks(after.scene) != looks(before.scene):
            wrong[before.address] = looks(before.scene), looks(after.scene)
        kinds.add(before.scene.kind)
    assert wrong == {}
    assert {cls.kind for cls in scene_classes()} - kinds - FILES_ONLY == set()


def test_a_newly_mined_puzzle_travels_in_its_address(monkeypatch):
    learner = new_learner()
    known = next(each for each in listings().values() if "marriage" in each.themes)
    text = known.entry.text.replace(known.id, "bezique-new")
    mined = known._replace(id="bezique-new", entry=known.entry._replace(text=text))
    monkeypatch.setattr(attempts, "tried", lambda _: dict.fromkeys(listings(), True))
    monkeypatch.setattr(queues, "mine_one", lambda *_: mined)
    before = travel(learner, "puzzles:marriage").top
    after = travel(new_learner(), before.address).top
    assert after.activity.attempt.task.puzzle.id == "bezique-new"
    assert after.scene.table == before.scene.table and after.address == before.address


@pytest.mark.parametrize("packed", ["", "x", "AAAA", "é", "eJzLSM3JyQcABiwCFQ=="])
def test_a_damaged_puzzle_in_an_address_is_refused(packed):
    navigator = Navigator(new_learner())
    navigator.go(f"puzzle:new/{packed}")
    assert not navigator.depth and [each.kind for each in navigator.take_notices()] == ["warn"]


def test_an_address_cannot_mark_a_score_or_change_a_setting():
    learner = new_learner()
    sheet = travel(learner, *SHEET).top.address
    keeper = travel(learner, f"{sheet}//player-1=marriage").top.scene
    assert [side.score for side in keeper.sheet.sides] == [0, 0]
    assert not travel(learner, "settings//light=on").learner.preferences.light
    assert travel(learner, "play//warnings=off").learner.preferences.warnings
    assert travel(learner, "play//deal").top.scene.kind == "play.new_game"
