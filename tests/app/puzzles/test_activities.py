"""Practice as activities: commands in and scenes out."""

import subprocess
import sys

import pytest

from tests.app.learning import new_learner, pick, send, settled, work
from tests.puzzles.samples import DRAW, REMARRY, RICH, puzzle
from tutor.app.puzzles.player import PuzzleActivity, open_puzzles
from tutor.app.puzzles.queues import Practice, PuzzleFilter
from tutor.app.routes import open_route
from tutor.app.scene import Choose, Fill, Pick
from tutor.puzzles.files import listings
from tutor.store import attempts
from tutor.work import Cancelled


def playing(*texts):
    return open_puzzles(new_learner(), map(puzzle, texts), "Test")


@pytest.mark.parametrize("step", [60, pytest.param(1, marks=pytest.mark.deep)])
def test_a_puzzle_is_solved_by_its_tasks_own_solutions(step):
    learner = new_learner()
    for name in list(listings())[::step]:
        activity = open_route(learner, f"puzzle:{name}")
        while activity.attempt.stage != "done":
            scene = send(activity, activity.attempt.task.solution())
        assert scene.tone == "good" and scene.basis, name
        assert attempts.tried(learner.profile)[name] is True


def test_a_search_is_a_job_and_is_dropped_with_its_puzzle():
    activity = playing(DRAW, REMARRY)
    scene = activity.send(Pick((activity.scene().pickable[0].id,)))
    job = activity.job
    assert scene.work.id == "judging" and scene.work.delay and not scene.feedback
    activity.send(Choose("skip"))
    scene = activity.finish(job, job.run(lambda _: None))
    assert "May you declare" in scene.text and not scene.prompt


def test_dealing_a_new_puzzle_is_a_job_that_can_be_stopped():
    learner, wish = new_learner(), PuzzleFilter("briscan", "declare", "runs")
    sitting = Practice(learner.profile, wish, seed=1)
    for _ in wish.matches():
        sitting.next()
    activity = PuzzleActivity(learner, sitting)
    assert activity.scene().work.id == "dealing" and not activity.scene().table

    def stop(fraction):
        raise Cancelled

    with pytest.raises(Cancelled):
        work(activity, stop)
    assert work(activity).table and activity.attempt.task.puzzle.id not in listings()


def test_a_refutation_can_be_stepped_through_or_read_whole():
    activity = playing(DRAW)
    scene = pick(activity, "10S")
    assert [each.id for each in scene.options] == ["step", "retry", "answer"]
    assert scene.picking == "none" and scene.tone == "bad"
    second = send(activity, "step").text
    assert scene.text != second and f"{scene.text}\n\n{second}" in scene.panels[0].text
    assert send(activity, "retry").picking == "one"


def test_one_card_finds_its_only_declaration_but_never_chooses_among_several():
    activity = playing(RICH)
    assert "does not say which" in pick(activity, "QS").prompt
    assert not activity.attempt.missed and not activity.attempt.task.actions
    assert "Found: A♠ 10♠ K♠ Q♠ J♠" in pick(activity, "AS").prompt


def test_trying_lone_cards_is_no_free_way_to_the_answer():
    activity = playing(RICH.replace("JH", "7D"))
    assert pick(activity, "7D").tone == "bad" and activity.attempt.missed


def test_each_line_of_the_choice_offers_only_what_the_lines_above_leave():
    activity = open_route(new_learner(), "puzzles:choose")
    activity.send(Fill("theme", "remarriage"))
    assert activity.wanted.theme == "remarriage"
    scene = settled(activity, activity.send(Fill("kind", "play")))
    assert activity.wanted == PuzzleFilter("bezique", "play")
    assert "remarriage" not in [each.id for each in scene.fields[2].options]
    send(activity, "start")
    assert activity.child.attempt.task.puzzle.kind == "play"


@pytest.mark.parametrize("route", ["progress", "puzzles:due", "puzzles:daily"])
def test_every_page_is_plain_data_with_a_way_on(route):
    activity = open_route(new_learner(), route)
    scene = settled(activity, activity.scene())
    assert scene.text and (scene.options or scene.pickable)


def test_practice_needs_no_processes():
    code = (
        "import sys; from tutor.app.puzzles import chooser, player;"
        "print({'multiprocessing', 'concurrent.futures'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
