"""The game, its form, the saved games and the review, with no screen."""

import json
import random
import re

import pytest

from tests.app.learning import one_deal, work
from tests.terminal.test_play import DRAW_THE_TRUMP, middle
from tutor.app import user_files
from tutor.app.learner import Learner
from tutor.app.play.game import GameActivity
from tutor.app.play.new_game import Setup, TableSize
from tutor.app.play.saves import Autosave
from tutor.app.routes import open_route
from tutor.app.scene import Back, Choose, Fill, Pick, Resume, as_json
from tutor.app.typed import typed_command
from tutor.engine import legal_actions
from tutor.engine.cards import codes, sign
from tutor.formats.positions import read_position
from tutor.games import with_options
from tutor.store import games, marks, settings
from tutor.text.markdown import literal
from tutor.work import Cancelled

pytestmark = pytest.mark.usefixtures("lightly_marked")

TABLES = {
    "bezique": ("bezique", {}, TableSize(), "alone"),
    "hot seat": ("bezique-standard", {}, TableSize(), "rivals"),
    "four packs": ("bezique", {"packs": 4}, TableSize(), "alone"),
    "no turn-up": ("bezique", {"turn_up": False}, TableSize(), "alone"),
    "three players": ("brusquembille", {}, TableSize(3), "alone"),
}


@pytest.fixture
def learner():
    learner = Learner()
    yield learner
    learner.close()


def deal_at(learner, table):
    return one_deal(learner, read_position(table).state, "steady")


def tell(activity, typed):
    return activity.send(typed_command(activity.scene(), typed))


def settled(activity):
    while activity.job:
        work(activity)
    return activity.scene()


def ids(options):
    return [option.id for option in options]


def any_move(scene, rng):
    if scene.options:
        return Choose(scene.options[-1 if scene.stage == "doubt" else 0].id)
    return Pick((rng.choice([card.id for card in scene.pickable if not card.dimmed]),))


def scenes_of_a_deal(game):
    """Every scene up to the count, with every page that can be looked at now and then."""
    rng, scene = random.Random(0), game.scene()
    while scene.stage != "count":
        yield scene
        if not scene.work and rng.random() < 0.2:
            for page in ("sheet", "unseen", "last", "rules"):
                if (scene := game.send(Choose(page))).dialog:
                    yield scene
                    scene = game.send(Back())
        scene = work(game) if scene.work else game.send(any_move(scene, rng))
    yield scene


def begin(learner, name, seed=4):
    game, options, table, company = TABLES[name]
    learner.prefer(warnings=False, unseen=True)
    session = Setup(with_options(game, options).rules, table, company, "steady").begin(seed)
    return GameActivity(learner, session, Autosave(learner.profile))


def card_ids(data):
    if isinstance(data, dict):
        return {data["id"]} if {"id", "code"} <= set(data) else card_ids(list(data.values()))
    return set().union(*map(card_ids, data)) if isinstance(data, list) else set()


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.sample(2)
def test_every_scene_is_json_and_holds_no_hidden_card(learner, name):
    game, public, checked = begin(learner, name), set(), 0
    session = game.session
    for scene in scenes_of_a_deal(game):
        state, data = session.state, json.loads(json.dumps(as_json(scene)))
        public |= {session.deal.states[0].turn_up}
        for event in session.deal.events():
            if event.kind != "draw" or event.rule == "turn_up":
                public.update(event.cards)
        own = set() if session.covered else set(state.seats[session.viewer].hand)
        assert card_ids(data) <= public | own
        if not session.just_dealt:  # the opening names the cards of bezique
            known = {sign(card) for card in (public | own) - {None}}
            news = scene.text.partition("**New rule.**")[0]  # and so does its rule
            news = news.partition("**Coach.**")[0]  # and the coach names the cards that you lack
            assert set(re.findall(r"(?:10|[7-9JQKA])[♠♥♣♦]", news)) <= known
        checked += bool({card for seat in state.seats for card in seat.hand} - public - own)
    assert checked > 20 and session.state.over
    resumed = open_route(learner, f"game:{game.autosave.version.id}")
    assert resumed.session.state.scores == session.state.scores


@pytest.mark.parametrize("name", ["four packs", "no turn-up"])
def test_the_coach_helps_under_unusual_house_rules(learner, name):
    game = begin(learner, name)
    learner.prefer(warnings=True)
    scene = settled(game)
    assert ("no trumps yet" in scene.text) == (name == "no turn-up")
    game.send(Choose("hint"))
    assert settled(game).prompt.startswith("**Hint.**")
    made = len(game.session.deal.actions)
    game.send(Pick((scene.pickable[0].id,)))
    assert work(game).stage != "checking"
    game.send(Choose("insist"))
    settled(game)
    assert len(game.session.deal.actions) > made


def test_a_hint_asked_for_again_shows_the_costs_and_says_what_is_wrong_with_a_card(learner):
    game = deal_at(learner, DRAW_THE_TRUMP)
    game.send(Choose("hint"))
    assert (settled(game).stage, game.scene().detail) == ("hint", None)
    scene = game.send(Choose("hint"))
    figures = {sign(card): figure for card, figure in scene.detail.costs}
    assert (figures["A♥"], figures["A♠"]) == ("best", "−40")
    assert "lesson:counting-cards" in scene.detail.text and "Play A♠ (40)" in scene.prompt
    assert game.send(Choose("hint")).detail is None
    game.send(Choose("hint"))
    ace = next(card.id for card in scene.pickable if card.code == "AS")
    assert game.send(Pick((ace,))).stage == "doubt"


@pytest.mark.parametrize("unasked", [True, False])
def test_the_coach_gives_news_unasked_a_few_times_a_deal_unless_that_is_off(learner, unasked):
    learner.prefer(remarks=unasked)
    told = set()
    for scene in scenes_of_a_deal(begin(learner, "four packs")):
        told |= set(re.findall(r"\*\*Coach\.\*\* .*", scene.text))
    assert 1 <= len(told) <= 4 if unasked else not told


def test_after_twenty_deals_the_coach_keeps_its_news_for_a_hint(learner):
    for number in range(20):
        marks.save(learner.profile, marks.DealMarks(str(number), decisions=30))
    scenes = scenes_of_a_deal(begin(learner, "four packs"))
    assert not any("**Coach.**" in scene.text for scene in scenes)


def test_settings_that_hold_the_retired_choice_of_one_sentence_hints_still_load(learner):
    settings.put(learner.profile, "brief_hints", True)
    settings.put(learner.profile, "light", True)
    learner.become(learner.profile)
    assert learner.preferences.light and learner.preferences.remarks


def test_a_blunder_is_checked_queried_and_can_be_taken_back(learner):
    game = deal_at(learner, DRAW_THE_TRUMP)
    assert ids(tell(game, "AS").options) == ["insist"]
    looking = game.job
    tell(game, "AS")
    assert game.job is looking
    scene = work(game)
    assert "40 points" in scene.prompt and scene.picking == "none"
    assert game.send(Back()).picking == "one" and not game.session.deal.actions


def test_a_check_that_was_not_waited_for_comes_to_nothing(learner):
    game = deal_at(learner, DRAW_THE_TRUMP)
    tell(game, "AS")
    looking = game.job
    assert game.send(Choose("insist")).work.id == "move"
    assert game.finish(looking, "Too late.").stage == "waiting"


def test_a_reply_to_a_move_that_was_taken_back_is_dropped(learner):
    learner.prefer(warnings=False)
    game = deal_at(learner, middle())
    assert tell(game, "AS").work.pause > 0
    thinking, reply = game.job, legal_actions(game.session.state)[0]
    assert "taken back" in game.send(Choose("undo")).text
    game.finish(thinking, reply)
    assert game.session.deal.actions == []


def test_one_card_of_a_marriage_declares_it_and_a_wrong_pair_is_refused(learner):
    learner.prefer(warnings=False)
    game = deal_at(learner, middle())
    tell(game, "AS")
    assert ids(settled(game).options) == ["declare-KC-QC", "pass"]
    assert tell(game, "KC JC").tone == "bad"
    assert "Marriage K♣ Q♣ +20" in tell(game, "pass").prompt
    tell(game, "take it back")
    assert tell(game, "KC").table.seats[0].score == 20


def test_the_form_offers_only_what_the_game_allows_and_remembers(learner):
    form = open_route(learner, "play:brusquembille")
    form.send(Fill("table", "4-paired"))
    scene = form.send(Fill("company", "partners"))
    assert [field.value for field in scene.fields[1:3]] == ["4-paired", "partners"]
    scene = form.send(Fill("game", "bezique"))
    assert [field.value for field in scene.fields[1:3]] == ["2", "alone"]
    assert "strength" not in ids(form.send(Fill("company", "rivals")).fields)
    form.send(Fill("game", "briscan"))
    assert [effect.kind for effect in form.send(Choose("deal")).effects] == ["open", "leave"]
    assert form.child.session.players == (None, None)
    assert open_route(learner, "play").scene().fields[0].value == "briscan"


def test_a_saved_game_is_exported_opened_as_a_record_and_deleted(learner):
    game = begin(learner, "three players")
    list(scenes_of_a_deal(game))
    saved = open_route(learner, "games")
    first = Choose(saved.scene().options[0].id)
    saved.send(first)
    exported = saved.send(Choose("export"))
    (delivery,) = exported.effects
    assert (exported.dialog.title, delivery.kind) == ("Exported", "deliver")
    assert literal(delivery.file) in exported.dialog.text
    saved.send(Back())
    (path,) = user_files.listed(".toml")
    saved.send(Choose("open"))
    (effect,) = saved.send(Choose(f"file:{path.name}")).effects
    assert len(open_route(learner, effect.text).scene().fields[0].options) == 3
    for command in (first, Choose("delete"), Choose("yes"), Resume()):
        scene = saved.send(command)
    assert ids(scene.options) == ["play"] and games.recent(learner.profile) == []


def test_the_review_can_be_stopped_and_shows_the_blunder_on_the_table(learner):
    learner.prefer(warnings=False)
    game = deal_at(learner, DRAW_THE_TRUMP)
    tell(game, "AS")
    list(scenes_of_a_deal(game))
    game.send(Choose("review"))
    review = game.child

    def stop(fraction):
        raise Cancelled

    with pytest.raises(Cancelled):
        work(review, stop)
    scene = work(review)
    assert scene.graph.values[:2] == (40, 0) and scene.graph.numbered[0] == 0
    assert (scene.moments[0].kind, scene.moments[0].option.cards) == ("mistake", ("AS",))
    assert "your own puzzles" in scene.text and json.dumps(as_json(scene))
    assert review.send(Fill("step", "99")).effects[0].kind == "warn"
    review.send(Choose(scene.options[0].id))
    step = review.child.scene()
    assert step.tone == "bad" and json.dumps(as_json(step))
    assert [card.code for card in step.table.hand if card.marked] == ["AH"]
    assert ids(review.child.send(Choose("end")).options) == ["leave"]


def test_a_blunder_taken_back_is_a_moment_and_can_be_tried_again(learner):
    game = deal_at(learner, DRAW_THE_TRUMP)
    tell(game, "AS")
    assert work(game).stage == "doubt"
    game.send(Choose("rethink"))
    tell(game, "AH")
    list(scenes_of_a_deal(game))
    game.send(Choose("review"))
    moment = work(game.child).moments[0]
    assert (moment.kind, moment.option.cards) == ("taken_back", ("AS",))
    learner.prefer(warnings=False)
    game.child.send(Choose(moment.retry.id))
    retry = game.child.child
    assert tell(retry, "AS").stage == "doubt" and not retry.session.deal.actions
    retry.send(Choose("rethink"))
    tell(retry, "AH")
    assert codes(retry.session.deal.actions[0].cards) == "AH"


@pytest.mark.deep
@pytest.mark.parametrize("name", ["four packs", "no turn-up"])
def test_a_deal_under_unusual_house_rules_is_reviewed(learner, name):
    game = begin(learner, name)
    list(scenes_of_a_deal(game))
    game.send(Choose("review"))
    south, north = game.session.state.scores
    assert work(game.child).graph.values[-1] == south - north
