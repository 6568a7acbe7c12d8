"""What the table shows and does, and that other screens say as much as the terminal's."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.app.learning import work
from tests.app.test_set_deals import follow
from tests.web.stage import game_scenes, lesson_scenes, newcomer, puzzle_scene
from tutor.app import routes
from tutor.app.counting import DRILL, CountingDrill, level_of
from tutor.app.scene import Choose, Fill, read_command
from tutor.app.scores.keeper import ScoreKeeper
from tutor.app.scores.sheet import Sheet
from tutor.app.table import TrickScene
from tutor.games import load_game
from tutor.puzzles.set_deals import set_deals
from tutor.store import drills

HAND = "[...document.querySelectorAll('.own .row')].map((row) => row.getBoundingClientRect().top)"
LOOK = "(card) => getComputedStyle(card).boxShadow"


def game_at(name, moment):
    return dict(game_scenes(name))[f"{name}: {moment}"]


def test_the_hand_keeps_its_place_whatever_is_said(stage):
    scene, places = game_at("eight-pack", "most offers").scene(), set()
    for text, options in [("", ()), ("Word. " * 300, ()), ("Word. " * 300, scene.options)]:
        assert stage.show(replace(scene, text=text, options=options)) == []
        places.add(tuple(stage.page.evaluate(HAND)))
    assert len(places) == 1 and min(*places) > 640 / 2


def test_the_measurements_notice_a_hidden_card_and_covered_text(stage):
    stage.page.add_style_tag(content=".hand { translate: 0 -150px } .fan .card { position: fixed }")
    faults = " ".join(stage.show(puzzle_scene("six-pack-7839f5")))
    assert "card hidden" in faults and "lies over" in faults


def test_a_puzzle_and_a_press_say_what_a_card_has_scored_in(stage):
    stage.show(puzzle_scene("rubicon-fdea1a"))
    assert "Q♠ in plain sequence and bezique" in stage.read(".question")
    stage.tap(".own .card.face-up.marked")
    assert "marriage, bezique and plain sequence" in stage.read("dialog")


def test_a_long_press_explains_a_card_and_does_not_play_it(stage):
    stage.show(game_at("bezique", "most cards").scene())
    card = stage.page.locator("button.face-up").first
    card.click(position={"x": 10, "y": 15}, delay=700)
    assert "It has scored in" in stage.read("dialog") and stage.page.evaluate("sent") == []
    stage.tap('dialog [data-key="Close"]')
    assert stage.tap("button.face-up >> nth=0")["do"] == "pick"


def test_trump_selected_advised_and_refused_each_look_different(stage):
    scene = game_at("bezique", "start").scene()
    seat = scene.table.seats[0]
    trump, *plain = sorted(seat.cards, key=lambda card: not card.trump)
    stage.show(scene)
    assert stage.page.locator(".own .star").count() == sum(card.trump for card in seat.cards) > 0
    tried = plain[-1]
    stage.tap(f'[data-card="{tried.id}"]')
    cards = (tried._replace(marked=True), trump)
    table = scene.table._replace(seats=(seat._replace(cards=cards), *scene.table.seats[1:]))
    selected = scene.selection._replace(places=(0,), active=True)
    looks = set()
    for change in ({"table": scene.table}, {}, {"tone": "bad"}, {"selection": selected}):
        stage.show(replace(scene, **{"table": table} | change))
        looks.add(stage.page.locator(f'[data-card="{tried.id}"]').evaluate(LOOK))
    assert len(looks) == 4


def test_points_fly_and_without_motion_the_moves_are_told(stage):
    game = game_at("bezique", "most offers")
    before = game.scene()
    after = game.send(Choose(before.options[0].id))
    while game.job:
        after = work(game)
    gained = after.table.seats[0].score - before.table.seats[0].score
    for animation, flying in [(False, []), (True, [f"+{gained}"])]:
        stage.show(before, visit=-1, animation=animation)
        stage.show(after, visit=-1, animation=animation)
        assert [each[each.index("+") :] for each in stage.flown()] == flying
        assert bool(stage.page.locator(".news .unseen").count()) == animation


def test_a_lessons_end_leads_on_from_the_bar(stage):
    *_, (_, end) = lesson_scenes("tonight-tricks")
    stage.show(end)
    assert stage.tap(".bar .first") == {"do": "choose", "id": end.options[0].id}
    assert "Previous" not in stage.read(".bar")


def test_the_score_keeper_tells_the_dealer_an_undo_and_a_thousand(stage):
    keeper = ScoreKeeper(newcomer(), Sheet(load_game("bezique").rules, "Family", ("Ann", "Bo")))
    double = next(o.id for o in keeper.scene().fields[0].options if o.detail == "500")
    for _ in range(2):
        stage.show(keeper.send(Fill("player-1", double)))
    assert "Ann deals" in stage.read(".between") and stage.read(".counters b") == "+1000"
    stage.show(keeper.send(Choose("undo")))
    assert "Taken back: Ann: double bezique" in stage.read(".between")
    keeper.send(Choose("count"))
    stage.show(keeper.child.scene())
    assert stage.page.locator("input[inputmode=numeric]").count() == 2


def test_house_rules_show_no_markdown_and_offer_another_target(stage):
    editor = routes.open_route(newcomer(), "house-rules:new")
    stage.show(editor.scene())
    assert stage.page.locator(".hint em").count() >= 10 and "*" not in stage.read("main")
    assert stage.tap(".words [data-key=figure]") == {"do": "choose", "id": "figure"}
    stage.show(editor.send(Choose("save")))
    stage.page.keyboard.type("Ours")  # It replaces the old name, which is selected.
    assert stage.page.input_value("dialog input") == "Ours"


def test_easier_is_out_of_the_thumbs_way_and_asks_first(stage):
    learner = newcomer()
    drills.set_level(learner.profile, DRILL, 2)
    drill = CountingDrill(learner, seed=1)
    stage.show(drill.scene(), animation=False)
    assert stage.read(".bar") == "Next trick"
    yes, _ = drill.send(Choose("easier")).dialog.options
    assert level_of(learner.profile) == 2
    drill.send(Choose(yes.id))
    assert level_of(learner.profile) == 1


def test_the_crib_is_printed_whole_and_in_black(stage):
    stage.show(routes.open_route(newcomer(), "crib").scene())
    stage.page.emulate_media(media="print")
    words = stage.page.locator(".words")
    assert words.evaluate("(each) => each.clientHeight >= each.scrollHeight")
    assert words.evaluate("(each) => getComputedStyle(each).color") == "rgb(0, 0, 0)"


def test_the_referee_takes_cards_by_taps_and_keeps_its_answer_in_view(stage):
    referee = routes.open_route(newcomer(), "referee")
    stage.resize((320, 568))
    stage.show(referee.scene(), visit=-1)

    def tap(*selectors):
        for selector in selectors:
            if command := stage.tap(selector):
                assert stage.show(referee.send(read_command(command)), visit=-1) == []

    tap("[data-key=KS]", "[data-key=AH]", "[data-key=QS]", ".own .card >> nth=1")
    assert referee.scene().fields[5].value.split() == ["KS", "QS"]
    assert "marriage for 20" in stage.read(".ruling")
    expect(stage.page.locator(".ruling p").first).to_be_in_viewport(ratio=1)
    tap('[data-key="pile declared"]', "[data-key=KS]", "[data-key=QS]")
    assert "nothing to declare" in stage.read(".ruling")


def test_a_finger_may_slide_to_another_card_or_off_the_hand(stage):
    scene = game_at("bezique", "start").scene()
    stage.resize((320, 568))
    stage.show(scene)
    browser = stage.page.context.new_cdp_session(stage.page)
    boxes = [card.bounding_box() for card in stage.page.locator(".own .card").all()]
    cards = [{"x": box["x"] + 15, "y": box["y"] + 40} for box in boxes]

    def slide(start, *points):
        moves = [("touchMove", [point]) for point in points]
        for kind, touches in [("touchStart", [start]), *moves, ("touchEnd", [])]:
            browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        return [each["cards"] for each in stage.page.evaluate("sent.splice(0)")]

    assert slide(cards[1], cards[2], {"x": 100, "y": 100}) == []
    assert slide(*cards[1:4]) == [[scene.table.hand[3].id]]


def test_the_unseen_cards_are_a_picture_of_the_pack(stage):
    scene = game_at("bezique", "start").send(Choose("unseen"))
    stage.show(scene)
    counts = stage.read(".counted-pack b").split()
    assert stage.page.locator(".counted-pack .card").count() == 32
    seen = (*scene.table.hand, *scene.table.trick.cards, scene.table.turn_up)
    assert sum(map(int, counts)) == 64 - len(seen)


def test_there_is_no_sound_until_it_is_asked_for(stage):
    game = game_at("bezique", "start")
    before = game.scene()
    after = replace(before, table=before.table._replace(trick=TrickScene(before.table.hand[:1], 0)))
    stage.page.evaluate("self.notes = 0; OscillatorNode.prototype.start = () => notes++; 0")
    stage.page.evaluate("OscillatorNode.prototype.stop = () => {}; 0")
    for sounds, notes in [(newcomer().preferences.sounds, 0), (True, 1)]:
        stage.show(before, visit=-1 - notes, sounds=sounds)
        stage.show(after, visit=-1 - notes, sounds=sounds)
        assert stage.page.evaluate("notes") == notes


def test_a_new_question_to_the_referee_does_not_open_on_the_last_ones_trick():
    referee = routes.open_route(newcomer(), "referee")
    for field, value in [("hand", "AS 9S"), ("question", "trick"), ("trick", "KS 10S")]:
        referee.send(Fill(field, value))
    scene = referee.send(Fill("question", "play"))
    values = {field.id: field.value for field in scene.fields}
    assert (values["hand"], values["trick"], scene.tone) == ("AS 9S", "", "plain")


@pytest.mark.deep
def test_a_set_deals_plan_is_read_from_its_top(stage):
    deal = next(iter(set_deals().values())).load()
    game = routes.open_route(newcomer(), f"set-deal:{deal.id}")
    stage.resize((320, 568))
    stage.show(game.scene(), visit=-1)
    stage.show(follow(game, deal.line), visit=-1)
    assert "The plan" in stage.read(".words")
    assert stage.page.locator(".words").evaluate("(each) => each.scrollTop") == 0


def test_same_shuffle_shows_why_it_stopped_and_both_tables_without_scrolling(stage):
    tables = routes.open_route(newcomer(), "explorer:tables")
    tables.send(Choose("play-on"))
    stage.resize((360, 640))
    stage.show(tables.scene())
    assert stage.read(".ways + .prose").startswith("Cards won")
    for part in stage.page.locator(".ways + .prose, .two-tables .card").all():
        expect(part).to_be_in_viewport(ratio=0.99)
