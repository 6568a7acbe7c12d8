"""Write the puzzles that a new learner meets in Next puzzle, for a reader to judge.

    python scripts/puzzle_sheet.py FOLDER --puzzles 60 --seed 7

`questions.txt` has each first screen, as `--plain` reads it out. `answers.txt` has what each
response leads to, so that a reader can try a puzzle before seeing its answer. The learner misses
one puzzle in four.
"""

import argparse
import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tutor.app.learner import Learner
from tutor.app.puzzles.player import PuzzleActivity
from tutor.app.puzzles.queues import Practice
from tutor.app.scene import Choose, Scene
from tutor.app.tasks import Attempt
from tutor.engine.cards import SUIT_SIGNS, face_of, sign, signs, spoken
from tutor.frontends.plain.descriptions import cards_in
from tutor.puzzles.puzzle_task import PuzzleTask
from tutor.store.store import Store
from tutor.work import ignore_progress

SOLVED = 0.75


def plain(text: str) -> str:
    """Without Markdown, and with cards as the drawn screens show them."""
    for face in range(len(SUIT_SIGNS) * 8):
        text = text.replace(spoken(face), sign(face))
    return text.replace("\\\n", "\n").replace("\\", "").replace("*", "")


def question(scene: Scene) -> str:
    options = " / ".join(option.label for option in scene.options)
    lines = (scene.subtitle, *cards_in(scene), scene.text, options and f"Buttons: {options}")
    return plain("\n".join(filter(None, lines)))


def played_out(attempt: Attempt[PuzzleTask]) -> str:
    """The line of play that the screen shows beside the table, if any."""
    line = " ".join(frame.caption for frame in attempt.frames if frame.trick)
    return line and f" (Shown on the table: {line})"


def outcomes(attempt: Attempt[PuzzleTask], indent: str = "") -> Iterator[str]:
    """What each response is told. The first that leads on is followed to the end."""
    task, told, onward = attempt.task, {}, None
    for response in task.answers():
        after = attempt.answer(response)
        name = task.in_words(response)
        key = response if isinstance(response, str) else tuple(map(face_of, response))
        if after.tone == "good" and not after.done:
            onward = onward or (name, after)
        if after.tone != "note":
            said = f"{indent}[{name}] {after.feedback or after.task.prompt}"
            told.setdefault(key, said + (played_out(after) if after.stage == "refuted" else ""))
    yield from told.values()
    if onward:
        name, after = onward
        hand = signs(after.task.view.hand)
        yield f"{indent}After [{name}], holding {hand}: {after.task.prompt}"
        yield from outcomes(after, "    ")


def settled(activity: PuzzleActivity) -> Scene:
    while job := activity.job:
        activity.finish(job, job.run(ignore_progress))
    return activity.scene()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--puzzles", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    learner, rng = Learner(Store.in_memory()), random.Random(args.seed)
    activity = PuzzleActivity(learner, Practice(learner.profile, reviews=True, seed=args.seed))
    questions, answers = [], []
    for number in range(1, args.puzzles + 1):
        questions.append(f"#{number}\n{question(settled(activity))}\n")
        start = activity.attempt
        assert start
        shown = start.reveal()
        activity.attempted(replace(shown, missed=rng.random() > SOLVED))
        answer = f"[Show the answer] {activity.scene().prompt}{played_out(shown)}"
        ending = (answer, f"[Details] {shown.task.details}")
        answers.append(plain("\n".join([f"#{number}", *outcomes(start), *ending, ""])))
        print(number, start.task.puzzle.id, *start.task.puzzle.themes)
        activity.send(Choose("next"))
    args.folder.mkdir(parents=True, exist_ok=True)
    for name, parts in (("questions.txt", questions), ("answers.txt", answers)):
        (args.folder / name).write_text("\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main()
