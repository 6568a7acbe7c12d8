"""Every step of every lesson fits 80x24 with its table, whatever the learner answers."""

import copy
import random
from itertools import combinations

import pytest

from tests.app.learning import new_learner
from tests.terminal.driver import drive
from tutor.app.lessons.player import LessonActivity
from tutor.lessons.outline import outlines
from tutor.lessons.parser import find_lesson


def tried(task):
    """The task's own answers, those that the author remarks on, and any one or two cards."""
    display = task.display()
    sizes = (1, 2) if display.pick == "many" else ()
    pairs = [cards for size in sizes for cards in combinations(display.hand, size)]
    held = [each for each in task.remarks if set(each) <= set(display.hand)]
    return [*task.answers(), *held, *pairs]


def moments(run):
    """Copies of a run at the start of its step, and at the longest feedback of each sort."""
    yield run
    while not run.done:
        judged = {answer: run.task.judge(answer) for answer in tried(run.task)}
        longest = {
            outcome.result: answer
            for answer, outcome in sorted(judged.items(), key=lambda item: len(item[1].text))
        }
        for result, answer in longest.items():
            branch = copy.copy(run)
            branch.update(branch.attempt.answer(answer))
            if result == "wrong":
                branch.update(branch.attempt.answer(answer))  # now with the hint
                yield copy.copy(branch)
                branch.update(branch.attempt.answer(answer))  # now with the answer
            yield branch
        run.update(run.attempt.answer(run.task.solution()))


def cramped_moments(screen, lesson):
    activity = LessonActivity(new_learner(), lesson, random.Random(lesson.id))
    run = activity.session
    while not run.over:
        for activity.session in moments(run):
            screen.scene = activity.draw()
            screen.draw(screen.scene)
            if screen.page.cramped:
                yield f"{lesson.id}/{run.step.id}: {screen.scene.prompt}"
        run.forward()


@pytest.mark.deep
async def test_nothing_has_to_be_scrolled():
    async with drive("lesson:tricks") as user:
        lessons = map(find_lesson, outlines())
        cramped = [each for lesson in lessons for each in cramped_moments(user.screen, lesson)]
    assert not cramped, "\n".join(cramped)


async def test_a_step_that_is_too_long_is_noticed_and_scrolls():
    lesson = find_lesson("marriages")
    step = lesson.steps[2]
    wordy = lesson._replace(steps=(step._replace(text=f"{step.text} " * 8 + "The end."),))
    async with drive(activity=lambda: LessonActivity(new_learner(), wordy)) as user:
        assert user.screen.page.cramped
        assert user.sees("Nothing to declare")
        assert not user.sees("The end.")
        await user.press("pagedown")
        await user.see("The end.")
