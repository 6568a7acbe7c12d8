"""Twins are solved one after the other, and then compared."""

from itertools import pairwise

import pytest

from tests.app.learning import new_learner, send
from tutor.app.routes import open_route
from tutor.puzzles.files import listings, retired
from tutor.puzzles.twins import change
from tutor.store import attempts


def solve(activity):
    return send(activity, activity.attempt.task.solution())


def test_both_are_solved_before_the_difference_is_told():
    learner = new_learner()
    activity = open_route(learner, "puzzles:twins")
    first = activity.attempt.task.puzzle
    assert [option.label for option in solve(activity).options] == ["Now its twin"]
    scene = send(activity, "next")
    assert activity.attempt.task.puzzle.id == first.twin and "one thing changed" in scene.text
    assert not scene.prompt and "compare" not in [option.id for option in scene.options]
    solve(activity)
    second, again, back = (send(activity, "compare") for _ in range(3))
    assert "second position" in second.text and "first position" in again.text
    assert back.prompt == second.prompt != again.prompt
    assert attempts.tried(learner.profile) == {first.id: True, first.twin: True}
    send(activity, "next")
    assert activity.attempt.task.puzzle.id not in (first.id, first.twin)


def test_skipping_the_first_skips_the_pair():
    activity = open_route(new_learner(), "puzzles:twins")
    first = activity.attempt.task.puzzle
    scene = send(activity, "skip")
    assert activity.attempt.task.puzzle.id != first.twin and "first of two" in scene.title


def test_pairs_in_a_row_switch_different_things():
    activity, switched = open_route(new_learner(), "puzzles:twins"), []
    for _ in range(6):
        first = activity.attempt.task.puzzle
        switched.append(change(first.seen, listings()[first.twin].load().seen).code.split(".")[2])
        send(activity, "skip")
    assert all(one != other for one, other in pairwise(switched))


@pytest.mark.parametrize("route", ["puzzle:{}", "puzzle:twin/{}"])
def test_a_link_to_a_retired_twin_opens_the_first_of_another_pair_and_says_so(route):
    name = next(name for name, (_, theme) in retired().items() if theme == "twins")
    activity = open_route(new_learner(), route.format(name))
    scene = activity.scene()
    assert activity.attempt.task.puzzle.twin and "first of two" in scene.title
    assert [effect.kind for effect in scene.effects] == ["tell"]
