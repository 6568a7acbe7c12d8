"""Taking a lesson: what is asked, what an answer leads to, and what is remembered."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from tutor.activities.play.count import deal_points, side_names
from tutor.activities.play.session import GameSession
from tutor.engine import InputError
from tutor.engine.cards import signs
from tutor.exercises.lessons.card_tasks import Order
from tutor.exercises.lessons.model import Lesson, Step
from tutor.exercises.lessons.moves import SKIP_DEAL, Declare
from tutor.exercises.lessons.outline import Outline, courses, outlines
from tutor.exercises.lessons.random_questions import draw_question
from tutor.exercises.lessons.task import Answer, Outcome, Scene, Task
from tutor.progress import lessons as progress
from tutor.progress.profiles import Profile

FIRST_TRY, WITH_HELP, SHOWN = 1.0, 0.5, 0.0
"""The credit for a step."""
PASS_MARK = 0.8


class Feedback(NamedTuple):
    tone: Literal["good", "bad", "note"] = "note"
    text: str = ""
    """Markdown."""


def progress_key(lesson: Lesson) -> str:
    """A teacher's lesson is remembered apart from a bundled one with the same id."""
    bundled = outlines().get(lesson.id)
    if bundled and bundled.path == lesson.path.resolve():
        return lesson.id
    return f"{lesson.path.resolve().parent.name}/{lesson.id}"


def lesson_after(lesson: Lesson) -> Outline | None:
    """The bundled lesson that comes next. An optional course leads to the one after it."""
    order = [(course, each) for course in courses() for each in course.lessons]
    for index, (_, each) in enumerate(order):
        if each.id == progress_key(lesson):
            return next((e for course, e in order[index + 1 :] if not course.optional), None)
    return None


class LessonRun:
    """One learner's way through one lesson.

    A wrong answer gets its reason and another try, then a hint, and then the answer, which the
    learner still gives. In a test there is one try.
    """

    def __init__(self, lesson: Lesson, profile: Profile, rng: random.Random | None = None) -> None:
        self.lesson, self.profile, self.rng = lesson, profile, rng or random.Random()
        self._key = progress_key(lesson)
        self.credits: dict[str, float] = {}
        """By step, for those done in this sitting."""
        ids = [step.id for step in lesson.steps]
        self._open(0 if lesson.test else progress.load(profile).of(self._key, ids).resume)

    @property
    def over(self) -> bool:
        return self.index == len(self.lesson.steps)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def place(self) -> str:
        """Which rules are in force, and how far the learner has come."""
        if self.over:
            return ""
        game, number = self.step.game, f"Step {self.index + 1} of {len(self.lesson.steps)}"
        if game.switched:
            return f"{game.name.partition(' (')[0]}, adapted · {number}"
        return f"{game.name} · {number}"

    @property
    def heading(self) -> str:
        """The step's heading. It could give an answer away, so it waits for one."""
        return "" if self.over or (self.task.graded and not self.done) else self.step.title

    def _open(self, index: int) -> None:
        self.index, self.feedback = index, Feedback()
        self._help, self._credit = 0, FIRST_TRY
        self._given_away: Answer | None = None
        if self.over:
            self.text, self.task, self.done = "", Task(), True
            if not self.skipped():
                progress.finish(self.profile, self._key)
            return
        step = self.step
        self.text, self.task = step.text, step.task
        if step.draw:
            with self._guarded():
                words, self.task = draw_question(step.draw.rules, step.draw.about, self.rng)
                self.text = f"{step.text} {words}".strip()
        self.done = not self.task.answers()
        progress.reach(self.profile, self._key, step.id)

    def scene(self) -> Scene:
        scene = self.task.scene()
        if isinstance(self._given_away, tuple) and not isinstance(self.task, Order):
            scene = scene._replace(marked=self._given_away)
        return scene._replace(pick="none", options=()) if self.done else scene

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """A teacher's step can prove too large to judge. That is no reason to stop the lesson."""
        try:
            yield
        except InputError as error:
            self.feedback = Feedback("note", f"This step is faulty, so skip it: {error.cause}.")

    def answer(self, answer: Answer) -> None:
        if not self.done:
            with self._guarded():
                self._follow(answer, self.task.judge(answer))

    def _follow(self, answer: Answer, outcome: Outcome) -> None:
        if outcome.result == "unclear":
            self.feedback = Feedback("note", outcome.text)
        elif outcome.result == "wrong":
            self._miss(outcome.text)
        else:
            self.task, self._help, self._given_away = outcome.task, 0, None
            self.feedback = Feedback("note", outcome.text)
            if outcome.result == "right":
                self._succeed(outcome.text, skipped=answer == SKIP_DEAL)

    def _succeed(self, reason: str, skipped: bool) -> None:
        self._complete(SHOWN if skipped else self._credit)
        if skipped:
            self.forward()
            return
        words = f"{reason} {self.step.after}".strip()
        if self.task.graded:
            self.feedback = Feedback("good", f"**✓ Right.** {words}")
        else:
            self.feedback = Feedback("note", words)

    def _miss(self, reason: str) -> None:
        if self.lesson.test:
            self._given_away = self.task.solution()
            self._complete(SHOWN)
            more = self._the_answer()
            if isinstance(self.task, Declare) and self._given_away:
                more = f"**The answer:** {self.task.judge(self._given_away).text}"
        elif not self._help:
            self._help, self._credit, more = 1, min(self._credit, WITH_HELP), "Try again."
        else:
            more = self._more_help()
        self.feedback = Feedback("bad", f"**✗ Not quite.** {reason} {more}")

    @property
    def can_hint(self) -> bool:
        return self.task.graded and not self.done and not self.lesson.test

    @property
    def hinted(self) -> bool:
        """Whether the next help is the answer itself."""
        return self._help > 1

    def hint(self) -> None:
        if self.can_hint:
            with self._guarded():
                self.feedback = Feedback("note", self._more_help())

    def _more_help(self) -> str:
        if not self.hinted:
            self._help, self._credit = 2, min(self._credit, WITH_HELP)
            return f"**Hint:** {self.task.hint or self.task.usual_hint()}"
        self._credit, self._given_away = SHOWN, self.task.solution()
        return f"{self._the_answer()} Your turn."

    def _the_answer(self) -> str:
        answer = self._given_away
        if answer is None:
            return "This step has no right answer, so skip it."
        return f"**The answer:** {answer if isinstance(answer, str) else signs(answer)}."

    def deal_left(self, session: GameSession) -> None:
        """The learner has come back from this step's deal."""
        state = session.state
        if not state.over:
            self.feedback = Feedback("note", "That deal is unfinished. Start again, or skip it.")
            return
        sides = zip(
            side_names(state.seating, session.names), deal_points(session.deal), strict=True
        )
        self.text = f"**The deal is over.** Points: {', '.join(f'{n} {p}' for n, p in sides)}."
        self.task = Task(backdrop=Scene(view=session.view))
        self._succeed("", skipped=False)

    def _complete(self, credit: float) -> None:
        self.done, self.credits[self.step.id] = True, credit
        progress.complete(self.profile, self._key, self.step.id, credit)

    def forward(self) -> None:
        """Go to the next step. One that asks something and is not done is left for later."""
        if self.over:
            return
        if not self.task.graded and self.step.id not in self.credits:
            self._complete(FIRST_TRY)
        self._open(self.index + 1)

    @property
    def can_go_back(self) -> bool:
        return self.index > 0 and not self.lesson.test

    def back(self) -> None:
        if self.can_go_back:
            self._open(self.index - 1)

    def again(self) -> None:
        """Start over: at the first step that was skipped, if any was."""
        skipped, self.credits = self.skipped(), {}
        self._open(self.lesson.steps.index(skipped[0]) if skipped and not self.lesson.test else 0)

    def skipped(self) -> list[Step]:
        saved = {step for key, step in progress.load(self.profile).credits if key == self._key}
        done = set(self.credits) if self.lesson.test else saved
        return [step for step in self.lesson.steps if step.id not in done]

    def missed(self) -> list[Outline]:
        """After a test, the lessons behind the questions that were missed or skipped."""
        steps = [step for step in self.lesson.steps if not self.credits.get(step.id)]
        names = {step.draw.review for step in steps if step.draw}
        return [lesson for name, lesson in outlines().items() if name in names]

    @property
    def _asked(self) -> list[Step]:
        return [step for step in self.lesson.steps if step.task.graded or step.draw]

    @property
    def _right_first_time(self) -> int:
        return sum(self.credits.get(step.id) == FIRST_TRY for step in self._asked)

    @property
    def passed(self) -> bool:
        return self.lesson.test and self._right_first_time >= PASS_MARK * len(self._asked)

    def closing_words(self) -> str:
        """Markdown for the end of the lesson."""
        asked, right = self._asked, self._right_first_time
        if self.lesson.test:
            verdict = "You are ready for a real game." if self.passed else "Not quite there yet."
            advice = "These lessons cover just what you missed." if self.missed() else ""
            return f"## You got {right} of {len(asked)}\n{verdict} {advice}"
        if skipped := self.skipped():
            titles = ", ".join(step.title for step in skipped)
            return f"## That is the end\nStill to do in this lesson: {titles}."
        tried = sum(step.id in self.credits for step in asked)
        tally = f"Right first time: {right} of {tried}." if tried else ""
        return f"## ✓ Lesson done\n{self.lesson.summary}\n\n{tally}"
