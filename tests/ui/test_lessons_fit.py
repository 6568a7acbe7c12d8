"""Every step of every lesson fits 80x24 with its table, whatever the learner answers."""

import copy
import random
from itertools import combinations

from tests.ui.driver import drive
from tutor.activities.lessons.run import LessonRun
from tutor.exercises.lessons.catalogue import find_lesson
from tutor.exercises.lessons.outline import outlines
from tutor.progress import profiles
from tutor.progress.store import Store
from tutor.ui.lessons.player import LessonScreen


def tried(task):
    """The task's own answers, those that the author remarks on, and every pair of cards."""
    scene = task.scene()
    pairs = list(combinations(scene.hand, 2)) if scene.pick == "many" else []
    held = [each for each in task.remarks if set(each) <= set(scene.hand)]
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
            branch.answer(answer)
            if result == "wrong":
                branch.answer(answer)  # now with the hint
                yield copy.copy(branch)
                branch.answer(answer)  # now with the answer
            yield branch
        run.answer(run.task.solution())


def cramped_moments(screen, lesson):
    run = LessonRun(lesson, profiles.current(Store.in_memory()), random.Random(lesson.id))
    while not run.over:
        for screen.run in moments(run):
            screen.show()
            if screen.page.cramped:
                yield f"{lesson.id}/{run.step.id}: {screen.run.feedback.text}"
        run.forward()


async def test_nothing_has_to_be_scrolled():
    async with drive("lesson:tricks") as user:
        lessons = map(find_lesson, outlines())
        cramped = [each for lesson in lessons for each in cramped_moments(user.screen, lesson)]
    assert not cramped, "\n".join(cramped)


async def test_a_step_that_is_too_long_is_noticed_and_scrolls():
    lesson = find_lesson("marriages")
    step = lesson.steps[2]
    wordy = lesson._replace(steps=(step._replace(text=f"{step.text} " * 8 + "The end."),))
    async with drive(screen=lambda: LessonScreen(wordy)) as user:
        assert user.screen.page.cramped
        assert user.sees("Nothing to declare")
        assert not user.sees("The end.")
        await user.press("pagedown")
        await user.see("The end.")
