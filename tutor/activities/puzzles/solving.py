"""What the learner can do in a puzzle. Each step returns a new attempt.

Where the task is `slow`, a step may take a second.
"""

from dataclasses import replace

from tutor.activities.puzzles.attempt import Attempt
from tutor.activities.scene import Tone
from tutor.exercises.play_puzzles import play_task
from tutor.exercises.puzzle_task import PuzzleTask
from tutor.exercises.puzzle_words import basis, themes_of
from tutor.exercises.puzzles.answers import is_searched
from tutor.exercises.puzzles.model import Puzzle
from tutor.exercises.rule_puzzles import rule_task
from tutor.exercises.task import Judgement, Response

_TONES: dict[str, Tone] = {"right": "good", "onward": "good", "wrong": "bad", "unclear": "note"}


def start(puzzle: Puzzle) -> Attempt:
    """Quick for every puzzle: nothing is searched until it is needed."""
    return Attempt(play_task(puzzle) if is_searched(puzzle) else rule_task(puzzle))


def answer(attempt: Attempt, response: Response) -> Attempt:
    """A response that is not on offer changes nothing."""
    if not attempt.display().takes(response):
        return attempt
    return _follow(attempt, attempt.task.judge(response))


def _follow(attempt: Attempt, judgement: Judgement) -> Attempt:
    task = judgement.task
    assert isinstance(task, PuzzleTask)
    after = replace(attempt, task=task, feedback=judgement.text, tone=_TONES[judgement.result])
    if judgement.result == "unclear":
        return after
    after = replace(after, pointed_at=(), frames=judgement.line or (), frame=0)
    if not task.backdrop.asks:
        after = replace(after, stage="done", basis=basis(task.puzzle))
    elif judgement.line is not None:
        after = replace(after, stage="refuted")
    elif task.state != attempt.task.state:
        after = replace(after, clues=0)
    return replace(after, themes=themes_of(task.puzzle)) if after.settled else after


def retry(attempt: Attempt) -> Attempt:
    """Take back a refuted move."""
    if attempt.stage != "refuted":
        return attempt
    return replace(attempt, stage="asking", feedback="", tone="note", frames=(), frame=0)


def hint(attempt: Attempt) -> Attempt:
    """Each of the task's clues in turn, and then the answer."""
    if attempt.stage == "done" or attempt.clues >= attempt.task.clues:
        return reveal(attempt)
    text, marked = attempt.task.clue(attempt.clues)
    helped = replace(retry(attempt), clues=attempt.clues + 1, hints=attempt.hints + 1)
    return replace(helped, feedback=text, tone="note", pointed_at=marked)


def reveal(attempt: Attempt) -> Attempt:
    if attempt.stage == "done":
        return attempt
    return replace(_follow(attempt, attempt.task.give_up()), tone="note")
