"""The short course, its guided deal, and the rules that a game explains when they come up."""

import json
import random

import pytest

from scripts.course_sheet import as_guided as right_move
from scripts.course_sheet import before_the_deal, minutes, steps_in, to_the_count, walk, words_in
from scripts.table_situations import situations
from tests.app.learning import new_learner, one_deal, pick, send, settled
from tutor.analysis.offers import playable_cards
from tutor.app.play.rule_tips import RuleTips, note_on
from tutor.app.play.session import DealLog
from tutor.app.routes import open_route
from tutor.app.scene import Back, Choose, Pick, Resume, as_json
from tutor.engine import new_deal
from tutor.engine.cards import code
from tutor.formats.positions import read_position
from tutor.games import all_games, load_game, with_options
from tutor.lessons.check import why_dead
from tutor.lessons.guide import objection, tip_for
from tutor.store import lessons, profiles


def guided(name="tonight-deal", **preferences):
    lesson = open_route(new_learner(), f"lesson:{name}")
    lesson.learner.prefer(**preferences)
    while lesson.session.step.kind != "deal":
        send(lesson, "skip")
    lesson.send(Choose("play"))
    return lesson, lesson.child


def played(game, command_for):
    """Every scene in which the learner had a choice, to the end of the deal."""
    scenes = [settled(game, game.scene())]
    while not game.session.state.over:
        scenes.append(settled(game, game.send(command_for(game, scenes[-1]))))
        assert len(scenes) < 400
    return scenes


def as_guided(game, scene):
    return right_move(game)


def at_random(rng):
    def command_for(game, scene):
        cards = playable_cards(game.session.state) if scene.pickable else None
        choices = [Choose(each.id) for each in scene.options]
        choices += [Choose("hint")] if scene.stage == "asking" else []
        choices += [Choose("undo")] if rng.random() < 0.05 else []
        return rng.choice([*choices, *(Pick((card,)) for card in cards or ())])

    return command_for


def test_the_course_keeps_to_its_steps_and_words():
    shown = walk()
    first = before_the_deal(shown)
    assert steps_in(first) <= 15
    assert 300 < sum(words_in(each.teaching) for each in first) <= 700
    taught = [each for each in shown if each.part not in ("test", "crib")]
    assert {"deal", "real cards"} < {each.part for each in taught}
    assert sum(words_in(each.teaching) for each in taught) <= 1300
    assert minutes(to_the_count(shown)) <= 15
    scored = next(n for n, each in enumerate(shown) if "20 points" in each.scene.prompt)
    assert steps_in(shown[: scored + 1]) <= 5
    assert "You got 12 of 12" in shown[-2].scene.text and shown[-1].scene.kind == "crib"


def test_someone_who_knows_tricks_starts_at_the_scoring_and_misses_no_rule():
    shown = walk(answer=1)
    assert shown[2].scene.title == "How to score"
    assert not any("New rule" in each.scene.text for each in shown)


def pressing_enter(place):
    """The card under the cursor, which rests at `place` unless the scene moves it."""

    def command_for(game, scene):
        cards = [card.id for card in scene.pickable if not card.dimmed]
        if not cards:
            return Choose(scene.options[0].id)
        card = scene.cursor if scene.cursor in cards else cards[min(place, len(cards) - 1)]
        return Pick((card,), selected=scene.picking == "many")

    return command_for


@pytest.mark.parametrize("place", range(8))
def test_pressing_enter_loses_the_deal(place):
    _, game = guided()
    played(game, pressing_enter(place))
    ours, theirs = game.session.state.scores
    assert ours < theirs


def test_the_guide_points_then_describes_then_leaves_the_learner_to_choose():
    _, game = guided()
    scenes = [s for s in played(game, as_guided) if s.picking == "one"][:24]
    pointed = [scene.cursor is not None for scene in scenes]
    assert pointed == [True] * 3 + [False] * 21
    assert not any(card.marked for scene in scenes[3:] for card in scene.pickable)
    words = [words_in(scene.prompt) for scene in scenes]
    assert min(words[3:11]) > 2 == max(words[12:23])


def until(game, wanted):
    scene = settled(game, game.scene())
    while not wanted(scene):
        scene = settled(game, game.send(right_move(game)))
    return scene


def test_every_combination_is_asked_for_before_it_is_shown():
    _, game = guided()
    asked = [scene for scene in played(game, as_guided) if scene.stage == "asking"]
    shown = [e for e in game.session.deal.events() if e.kind == "declare" and e.seat == 0]
    assert len(asked) == len(shown) == 7
    for scene in asked:
        assert [option.id for option in scene.options] == ["pass"] and scene.cursor is None
        assert not any(card.marked for card in scene.pickable)


@pytest.mark.parametrize("miss", ["KC", "QS KC", "pass", "hint"])
def test_a_miss_names_the_combination_and_a_second_shows_its_cards(miss):
    _, game = guided()
    until(game, lambda scene: scene.stage == "asking")
    first, second = (send(game, miss) if miss.islower() else pick(game, miss) for _ in range(2))
    assert "marriage" in first.prompt and not any(card.marked for card in first.pickable)
    assert [card.code for card in second.pickable if card.marked] == ["KC", "QC"]
    assert pick(game, "KC").table and game.session.state.scores[0] == 20


def test_a_plain_mistake_is_queried_once():
    _, game = guided()
    until(game, lambda scene: "JD" in [card.code for card in scene.pickable])
    assert pick(game, "JD").stage == "doubt"
    assert send(game, "rethink").cursor is None
    assert "JD" not in [card.code for card in pick(game, "JD").pickable]


def test_the_last_eight_are_taught_and_a_card_is_dimmed_only_after_a_refusal():
    _, game = guided()
    scene = until(game, lambda _: game.session.state.stock_gone and game.session.state.trick)
    allowed = playable_cards(game.session.state)
    assert len(allowed) < len(scene.pickable) and not any(c.dimmed for c in scene.pickable)
    refused = send(game, tuple(c.id for c in scene.pickable if c.id not in allowed)[:1])
    assert refused.stage == "refused"
    assert {card.id for card in refused.pickable if not card.dimmed} == set(allowed)
    told = " ".join(scene.prompt for scene in played(game, as_guided))
    assert "must follow suit" in told and "must trump" in told and "Play a card" not in told


def test_following_the_guide_brings_up_everything():
    lesson, game = guided()
    scenes = played(game, as_guided)
    scores = [e.rule for e in game.session.deal.events() if e.kind == "score" and e.seat == 0]
    assert scores == [
        *("marriage", "bezique", "seven", "royal_marriage", "four_queens", "sequence"),
        *("bezique", "double_bezique", "last_trick"),
    ]
    assert game.session.state.rules == load_game().rules
    for sentence in lesson.session.task.notes.values():
        assert sum(sentence in scene.text for scene in scenes) == 1, sentence
    assert lesson.send(Resume()).done


@pytest.mark.parametrize("name", ["tonight-deal", "first-deal"])
def test_the_guide_keeps_the_bezique_cards_and_throws_no_brisque(name):
    _, game = guided(name)
    played(game, as_guided)
    deal = game.session.deal
    for before, action, after in zip(deal.states, deal.actions, deal.states[1:], strict=False):
        if before.to_move == 0 and action.kind == "play" and before.draws_left > 1:
            card = code(action.cards[0])
            doubled = any(meld.shape.rule == "double_bezique" for meld in before.seats[0].melds)
            assert doubled or card not in ("QS", "JD")
            assert not card.startswith(("A", "10")) or (before.trick and after.to_move == 0)


def test_the_lead_to_the_last_trick_of_the_stock_keeps_what_is_ready_to_declare():
    hand = {"hand": "KH QH 9H 8C 7C 9S 8S 8D"}
    tip = tip_for(read_position({"turn_up": "8H", "stock": 1, "south": hand}).state)
    assert (code(tip.action.cards[0]), tip.reason) == ("9H", "last")


@pytest.mark.parametrize(("won", "warned"), [("9S 8S", True), ("JD 8S", False)])
def test_a_bezique_card_is_worth_a_warning_only_while_a_double_can_come(won, warned):
    seats = {"south": {"hand": "QS 9C 8C 7C 9D 8D 7D 7S"}, "north": {"won": won}}
    state = read_position({"turn_up": "8H", "stock": 45, **seats}).state
    queen = next(card for card in state.seats[0].hand if code(card) == "QS")
    assert bool(objection(state, tip_for(state), queen, told=False)) == warned


def test_the_hint_in_lesson_nine_is_the_card_that_its_question_wanted():
    lesson, game = guided("first-deal")
    question = lesson.session.lesson.steps[0].task
    assert code(question.solution()[0]) == "8D" and not question.slow
    scene = game.send(Choose("hint"))
    assert "Throw 8♦" in scene.prompt and not scene.work


@pytest.mark.parametrize(
    "seeds", [range(12), pytest.param(range(12, 1000), marks=pytest.mark.deep)]
)
def test_any_legal_play_ends_and_what_it_skipped_is_shown_afterwards(seeds):
    recaps = 0
    for seed in seeds:
        lesson, game = guided()
        notes = lesson.session.task.notes
        told = [scene.text for scene in played(game, at_random(random.Random(seed)))]
        deal = game.session.deal
        assert DealLog(deal.states[0], deal.actions).states == deal.states
        scene = lesson.send(Resume())
        assert ("tonight-deal", "the-deal") in lessons.load(lesson.learner.profile).credits
        while not scene.done:
            scene, recaps = send(lesson, "continue"), recaps + 1
            told.append(scene.prompt)
        assert {"seven_exchange", "reuse", "last_trick", "declare_late"} == notes.keys()
        assert all(any(sentence in text for text in told) for sentence in notes.values()), seed
    assert recaps


def test_the_recap_never_holds_a_seven_that_scored_by_being_played():
    played_in = 0
    for seed in range(12):
        _, game = guided()
        anything = at_random(random.Random(seed))

        def seven_at_once(game, scene, anything=anything):
            sevens = [each.id for each in scene.pickable if each.code == "7H" and not each.dimmed]
            return Pick((sevens[0],)) if sevens and scene.stage == "play" else anything(game, scene)

        played(game, seven_at_once)
        if any(event.rule == "seven_played" for event in game.session.deal.events()):
            assert "seven_exchange" not in game.rule_tips.unsaid, seed
            played_in += 1
    assert played_in


def reopened(lesson):
    again = open_route(lesson.learner, lesson.route)
    return again, again.scene()


@pytest.mark.parametrize("name", ["tonight-deal", "first-deal", "rubicon"])
def test_a_lessons_deal_is_resumed_at_any_move(name):
    lesson, game = guided(name)
    command_for = at_random(random.Random(1))
    for _ in range(12):
        settled(game, game.send(command_for(game, settled(game, game.scene()))))
        before = game.session.state._replace(stock=()), game.notes
        lesson, scene = reopened(lesson)
        game = lesson.child
        assert [effect.kind for effect in scene.effects] == ["open"]
        assert game.session.state._replace(stock=()) == before[0]
    assert not game.send(Back()).dialog
    assert [each.id for each in lesson.send(Resume()).options][:2] == ["play", "restart"]
    lesson.send(Choose("restart"))
    assert not lesson.child.session.deal.actions
    profiles.reset(lesson.learner.profile)
    assert not reopened(lesson)[1].effects


def test_a_guided_deal_says_and_deals_the_same_however_often_it_is_resumed():
    _, unbroken = guided(explain=False)  # A rule that was explained is not explained again.
    expected = [scene.text for scene in played(unbroken, as_guided)]
    lesson, game = guided(explain=False)
    told = [game.scene().text]
    while not game.session.state.over:
        settled(game, game.send(as_guided(game, game.scene())))
        lesson, _ = reopened(lesson)
        game = lesson.child
        told.append(game.scene().text)
    assert told == expected
    assert lesson.send(Resume()).done and not reopened(lesson)[1].effects


def test_a_test_is_resumed_with_the_same_question_and_its_marks():
    test = open_route(new_learner(), "lesson:tonight-ready")
    while not test.session.over:
        before = test.scene()
        test, scene = reopened(test)
        assert (scene.number, scene.text, scene.table) == (before.number, before.text, before.table)
        if test.session.done or scene.number == 4:
            send(test, "skip")
        while test.scene().number == scene.number and not test.session.done:
            send(test, test.session.task.solution())
        if test.scene().number == scene.number:
            test, _ = reopened(test)  # before Next
    assert "You got 11 of 12" in test.scene().text
    assert reopened(test)[1].number == 1


def test_a_lessons_end_counts_every_sitting_as_the_home_screen_does():
    lesson = open_route(new_learner(), "lesson:tonight-tricks")
    while not lesson.session.over:
        lesson, _ = reopened(lesson) if not lesson.session.done else (lesson, None)
        while not lesson.session.done:
            send(lesson, lesson.session.task.solution())
        send(lesson, "next")
    asked = sum(step.task.graded for step in lesson.session.lesson.steps)
    assert asked > 1 and f"{asked} of {asked}" in lesson.scene().text


def test_the_first_option_is_the_one_that_the_guide_recommends():
    _, game = guided()
    keys = {}

    def follow(game, scene):
        if game.tip and game.tip.offer:
            while scene.stage == "asking":
                scene = game.send(Choose("hint"))
            assert scene.options[0].label == game.tip.offer.label
            keys[game.tip.action.kind] = scene.options[0].key
        return as_guided(game, scene)

    played(game, follow)
    assert keys == {"declare": "d", "exchange": "e"}


def a_game(learner, hand="KS QS 8H 9C 8C JC 7D", **keys):
    table = {"turn_up": "9H", "stock": 21, "phase": "declare", "south": {"hand": hand}} | keys
    return one_deal(learner, read_position(table).state, "steady")


def test_a_rule_is_explained_once_for_a_profile_with_a_link_to_its_lesson():
    learner = new_learner()
    game = a_game(learner)
    assert (
        "plain suit score 20. [Lesson: Your first marriage](lesson:marriages)" in game.scene().text
    )
    assert game.send(Choose("lesson:marriages")).effects[0][:2] == ("go", "lesson:marriages")
    assert "plain suit score" not in a_game(learner).scene().text
    profiles.reset(learner.profile)
    assert "plain suit score" in a_game(learner).scene().text


def test_a_finished_lesson_is_not_repeated_unless_the_game_differs():
    learner = new_learner()
    lessons.finish(learner.profile, "marriages")
    assert "plain suit score" not in a_game(learner).scene().text
    text = a_game(learner, options={"marriage": 30}).scene().text
    assert "plain suit score 30. [Rule: Marriage](compare:marriage)" in text


@pytest.mark.parametrize("stored", ["marriage=20", "marriage:20"])
def test_a_rule_stays_met_whichever_release_stored_it(stored):
    learner = new_learner()
    lessons.meet(learner.profile, [stored])
    assert "plain suit score" not in a_game(learner).scene().text
    assert "plain suit score 30" in a_game(learner, options={"marriage": 30}).scene().text


def test_explanations_can_be_turned_off_in_the_game():
    learner = new_learner()
    a_game(learner, "AS 9S 8H 9C 8C JC 7D").send(Choose("explanations"))
    assert "New rule" not in a_game(learner).scene().text


@pytest.mark.parametrize(
    "rules",
    [pytest.param(g, marks=[pytest.mark.deep] * (g.rules.packs > 4), id=g.id) for g in all_games()],
)
@pytest.mark.sample(4)
def test_every_game_explains_its_own_rules_and_none_twice(rules):
    learner, told = new_learner(), []
    learner.prefer(warnings=False)
    for seed in range(2):
        game = one_deal(learner, new_deal(rules.rules, random.Random(seed)), "steady", seat=0)
        scene = settled(game, game.scene())
        told += game.notes
        while not game.session.state.over:
            game._make(tip_for(game.session.state).action)
            scene = settled(game, game.scene())
            told += game.notes
    assert json.dumps(as_json(scene))
    assert len(told) == len(set(told)) > 4
    assert not any(why_dead(note.route) for note in told)
    assert RuleTips(learner).notes(game.session) == []


def test_an_ancestors_rule_leads_to_its_own_lesson_or_to_the_rule():
    assert note_on(load_game("briscan"), "runs").route == "lesson:briscan-runs"
    assert note_on(load_game("cinq-cents"), "card_points").route.startswith(("rule:", "lesson:"))
    assert (
        note_on(with_options("bezique", {"sequence": 300}), "sequence").route == "compare:sequence"
    )


def test_the_crib_is_to_hand_in_a_game_under_the_rules_in_force():
    game = a_game(new_learner(), options={"four_tens": 90})
    game.send(Choose("crib"))
    assert "| Four tens | 10♠ 10♥ 10♣ 10♦ | any suits | 90 |" in game.child.scene().text


def test_start_here_asks_one_question_and_every_answer_leads_somewhere():
    learner = new_learner()
    asked = open_route(learner, "start").scene().options
    for option in (*asked, *open_route(learner, asked[2].id).scene().options):
        assert open_route(learner, option.id).scene().title


def test_someone_who_knows_bezique_is_told_only_where_tables_differ():
    learner = new_learner()
    open_route(learner, "start:known").send(Choose("play"))
    text = a_game(learner, "KS QS 8H 9C 8C JD 7D").scene().text
    assert "when spades or diamonds are" in text and "plain suit score" not in text


def test_the_situations_for_a_reader_are_new_with_each_seed():
    one, other = situations(1), situations(2)
    assert len(one) == 30 and all(each.answer for each in one)
    assert len({each.question for each in (*one, *other)}) > 55
