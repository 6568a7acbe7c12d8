"""On a phone every card's corner can be seen, nothing lies over text, and a question is in view
with all its answers. layout.js makes the measurements."""

import random

import pytest

from tests.app.today.learners import Simulated
from tests.web.stage import game_scenes, lesson_scenes, newcomer
from tutor.app.counting import CountingDrill
from tutor.app.play.new_game import tables_for
from tutor.app.puzzles.player import open_puzzles
from tutor.app.review.steps import ReviewSteps, Walk
from tutor.app.routes import open_route
from tutor.app.scene import Choose
from tutor.coach.review import review_deal
from tutor.games.catalogue import all_games
from tutor.lessons.outline import outlines
from tutor.puzzles.files import listings
from tutor.puzzles.set_deals import set_deals

SIZES = [(320, 568), (360, 640), (390, 844), (640, 360)]
CROWDED_PUZZLES = [
    *("rubicon-fdea1a", "bezique-0714c4", "bezique-7c63a8", "bezique-four-68c1d4"),
    *("eight-pack-180ed1", "six-pack-7839f5", "eight-pack-a44e39"),
]


def faults_in(stage, scenes):
    found = {}
    for size in SIZES:
        stage.resize(size)
        for name, scene in scenes.items():
            if faults := stage.show(scene):
                found[f"{name} at {size}"] = faults[:2]
    return found


def games(name, table=None):
    return {f"{moment} {table or ''}": game.scene() for moment, game in game_scenes(name, table)}


def counting_question():
    drill = CountingDrill(newcomer(), seed=1)
    while drill.scene().stage == "watching":
        drill.send(Choose("next"))
    return drill.scene()


def puzzle_scenes(names):
    """Each question, and the "Why not?" that may follow a right No."""
    scenes = {}
    for name in names:
        puzzle = open_puzzles(newcomer(), [listings()[name].load()], "Puzzles")
        scenes[name] = puzzle.scene()
        if "no" in (option.id for option in scenes[name].options):
            scenes[f"{name}: no"] = puzzle.send(Choose("no"))
    return scenes


def today_scenes():
    """Every Home of a beginner's first two days, the last stretch of play, and Progress."""
    learner, seen = newcomer(), []
    Simulated(learner, 0.7, watch=lambda scene, _: seen.append(scene)).live([1, 2])
    stretch = [scene for scene in seen if scene.kind == "set_deals.table"]
    homes = [scene for scene in seen if scene.kind == "home"]
    scenes = [*homes, stretch[0], stretch[-1], open_route(learner, "progress").scene()]
    return {f"today {number}: {scene.kind}": scene for number, scene in enumerate(scenes)}


def review_scenes():
    """Some steps of a short deal that was played at random, with every hand shown."""
    *_, (_, game) = game_scenes("brusquembille")
    deal = game.session.deal
    steps = ReviewSteps(Walk(deal, review_deal(deal.states[0], deal.actions, 0)))
    return {f"review: {key}": steps.send(Choose(key)) for key in ("later", "worst", "reveal")}


def test_the_most_crowded_tables(stage):
    scenes = puzzle_scenes(CROWDED_PUZZLES)
    scenes |= games("eight-pack") | dict(lesson_scenes("tonight-tricks"))
    assert faults_in(stage, scenes | {"counting": counting_question()}) == {}


@pytest.mark.deep
def test_set_deals_and_a_review(stage):
    scenes = {name: open_route(newcomer(), f"set-deal:{name}").scene() for name in set_deals()}
    assert faults_in(stage, scenes | review_scenes()) == {}


@pytest.mark.deep
def test_every_game_at_every_size_of_table(stage):
    scenes = {}
    for game in all_games():
        for table in tables_for(game.rules):
            scenes |= games(game.id, table)
    assert faults_in(stage, scenes) == {}


@pytest.mark.deep
def test_every_step_of_every_lesson(stage):
    scenes = {step: scene for name in outlines() for step, scene in lesson_scenes(name)}
    assert faults_in(stage, scenes) == {}


@pytest.mark.deep
def test_a_sample_of_each_games_puzzles(stage):
    rng, names = random.Random(1), []
    for game in all_games():
        own = sorted(name for name, each in listings().items() if each.game == game.id)
        names += rng.sample(own, min(10, len(own)))
    assert faults_in(stage, puzzle_scenes(names)) == {}


@pytest.mark.deep
def test_today_and_progress(stage, lightly_marked):
    assert faults_in(stage, today_scenes()) == {}
