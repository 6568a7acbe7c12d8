"""Proving one step: its task can be done, and the answers that its author states are right."""

import random
from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from tutor.engine import InputError
from tutor.engine.cards import face_of, signs
from tutor.engine.errors import quoted
from tutor.fields import Fields
from tutor.lessons.block import read_answers
from tutor.lessons.card_tasks import Order
from tutor.lessons.goal_task import Goal
from tutor.lessons.random_questions import draw_question
from tutor.lessons.table_tasks import OneMove
from tutor.tasks.task import Response, Task, remark_key

if TYPE_CHECKING:
    from tutor.lessons.parser import LessonStep


def is_sound(step: "LessonStep") -> bool:
    try:
        check_step(step)
    except InputError:
        return False
    return True


def check_step(step: "LessonStep") -> None:
    """Raises `InputError` unless the task can be done, and is as its author says."""
    task = step.task
    if step.draw:
        draw_question(step.draw.rules, step.draw.about, random.Random(0))
    if not task.graded:
        return
    if isinstance(task, Goal) and (most := task.most()) < task.need:
        raise InputError(f"the goal cannot be reached: the best play makes {most}", ("need",))
    _check_answers(step)


def _check_answers(step: "LessonStep") -> None:
    task = step.task
    if isinstance(task, OneMove) and task.stated and task.solution() is None:
        task = replace(task, stated=())  # A wrong `answer` must not shut out the coach's own.
    outcomes = {answer: task.judge(answer) for answer in task.answers()}
    good = [answer for answer, each in outcomes.items() if each.result in ("right", "onward")]
    if not good:
        raise InputError("the goal cannot be reached: no answer meets it", ("goal",))
    right = set(map(remark_key, good))
    if isinstance(task, Order):  # Here the order of the cards is the answer.
        right = {tuple(map(face_of, each)) for each in good if isinstance(each, tuple)}
    engine = " or ".join(dict.fromkeys(_named(task, each) for each in good))
    for answer in step.stated:
        if answer not in right:
            cause = f"{_named(task, answer)} is not right. The engine says {engine}"
            raise InputError(cause, ("answer",))
    by_coach = isinstance(task, OneMove) and task.goal == "best" and not task.advice().exact
    if step.stated and not by_coach and right != set(step.stated):
        raise InputError(f"there are more right answers than these: {engine}", ("answer",))
    _check_remarks(step, right, outcomes.keys())


def _check_remarks(step: "LessonStep", right: set[Response], offered: Collection[Response]) -> None:
    """Each answer under `[wrong]` must be possible, and wrong."""
    task = step.task
    held = set(map(face_of, task.display().hand))
    for answer in task.remarks:
        if answer in right:
            cause = "is listed as wrong, but it is right"
        elif answer not in offered and (isinstance(answer, str) or not set(answer) <= held):
            cause = "is not among the learner's choices"
        else:
            continue
        written = Fields(step.block.table).raw("wrong")
        key = next(key for key in written if answer in read_answers(key))
        raise InputError(f"{_named(task, answer)} {cause}", ("wrong", key))


def _named(task: Task, answer: Response) -> str:
    return quoted(task.in_words(answer)) if isinstance(answer, str) else signs(answer)
