"""A learner's place in one lesson: the step in view, the attempt at it, and what is saved."""

import random
from collections.abc import Mapping
from typing import TYPE_CHECKING

from tutor.app.lessons.course_progress import progress_key
from tutor.app.lessons.rules_met import note_taught
from tutor.app.scene import Tone
from tutor.app.tasks import FIRST_TRY, LESSON, TEST, WITH_HELP, Attempt
from tutor.engine import InputError, Message, message
from tutor.engine.shapes import COMBINATIONS
from tutor.lessons.parser import Lesson, LessonStep
from tutor.lessons.random_questions import draw_question, rule_behind
from tutor.lessons.table_tasks import DealTask, Recap
from tutor.store import lessons as progress
from tutor.store.profiles import Profile
from tutor.tasks.task import Task
from tutor.text import say
from tutor.text.markdown import literal

if TYPE_CHECKING:
    from tutor.app.play.session import GameSession

PASS_MARK = 0.8
"""The share of a test's questions that must be right first time."""
_COMBINATIONS = frozenset(each.rule for each in COMBINATIONS)


class LessonSession:
    def __init__(self, lesson: Lesson, profile: Profile, rng: random.Random | None = None) -> None:
        self.lesson, self.profile, self.rng = lesson, profile, rng or random.Random()
        self.key = progress_key(lesson)
        self.credits: dict[str, float] = {}
        """By step: for those done since the lesson was opened, or since the test was begun."""
        saved = progress.load(profile)
        self._most = {step: most for (key, step), most in saved.helped.items() if key == self.key}
        """By step: the most credit that it can still earn, after help."""
        self._seed = self.new_seed()
        """Decides the drawn questions, so that a resumed test asks the same ones."""
        if lesson.test:
            progress.begin_test(profile, self.key)
        self._open(self._resume_test(saved) if lesson.test else self._resume_lesson(saved))

    @property
    def over(self) -> bool:
        return self.index == len(self.lesson.steps)

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.index]

    @property
    def task(self) -> Task:
        return self.attempt.task

    @property
    def done(self) -> bool:
        return self.attempt.done

    @property
    def heading(self) -> str:
        """The step's heading. It could give the answer away, so it is hidden until then."""
        return "" if self.over or (self.task.graded and not self.done) else self.step.title

    @property
    def can_go_back(self) -> bool:
        return self.index > 0 and not self.lesson.test

    @property
    def has_unfinished_deal(self) -> bool:
        at_a_deal = isinstance(self.task, DealTask)
        return at_a_deal and bool(progress.load_unfinished(self.profile, self.key, self.step.id))

    @property
    def can_try_another(self) -> bool:
        """Whether a test's question has just been missed, and one like it can be dealt."""
        return self.lesson.test and self.done and self.attempt.missed and bool(self.step.draw)

    @property
    def marks(self) -> list[float | None]:
        """The credit for each step that has a right answer, if it was done in this sitting."""
        return [self.credits.get(s.id) for s in self.lesson.steps if s.task.graded or s.draw]

    @property
    def passed(self) -> bool:
        """Whether enough of a test has been right first time."""
        return self.lesson.test and self.marks.count(FIRST_TRY) >= PASS_MARK * len(self.marks)

    def new_seed(self) -> int:
        return self.rng.getrandbits(48)

    def skipped(self) -> list[LessonStep]:
        saved = {step for key, step in progress.load(self.profile).credits if key == self.key}
        done = set(self.credits) if self.lesson.test else saved
        return [step for step in self.lesson.steps if step.id not in done]

    # Moving between steps.

    def forward(self) -> None:
        """Go to the next step. A question or a deal that is not done is left for later."""
        only_shown = not (self.task.graded or isinstance(self.task, DealTask))
        if only_shown and self.step.id not in self.credits:
            self._complete(FIRST_TRY)
        self._open(self.index + 1)

    def back(self) -> None:
        self._open(self.index - 1)

    def again(self) -> None:
        """Start over: at the first step that was skipped, if any was."""
        skipped, self.credits, self._seed = self.skipped(), {}, self.new_seed()
        if not skipped:
            self._most = {}
        self._open(self.lesson.steps.index(skipped[0]) if skipped and not self.lesson.test else 0)

    def try_another(self) -> None:
        """After a miss in a test, deal a new question on the same rule."""
        self._ask(self.new_seed())

    def _open(self, index: int) -> None:
        self.index, self.text = index, ""
        self._begin(Task())
        if self.over:
            self._finish_if_earned()
            self._save_test()
            return
        self._ask(self._seed)
        with self.profile.transaction():
            progress.reach(self.profile, self.key, self.step.id)
            self._save_test()

    def _ask(self, seed: int) -> None:
        step = self.step
        self.text = step.text
        self._begin(step.task)
        if step.draw:
            rng = random.Random(f"{seed}/{step.id}")
            try:
                words, task = draw_question(step.draw.rules, step.draw.about, rng)
                self.text = f"{step.text} {words}".strip()
                self._begin(task)
            except InputError as error:
                self.report_fault(error)

    def _begin(self, task: Task) -> None:
        policy = TEST if self.lesson.test else LESSON
        self.attempt = Attempt(task, policy, "asking" if task.answers() else "done")
        self._show("")

    # Answers.

    def update(self, attempt: Attempt[Task]) -> None:
        """Take the attempt after an answer or a hint, and save what it has earned or lost."""
        self.attempt, step = attempt, self.step.id
        most = min(attempt.credit, self._most.get(step, FIRST_TRY))
        if self.lesson.test and step in self.credits:
            most = min(most, WITH_HELP)
        if attempt.done:
            self._complete(most)
        elif most < FIRST_TRY:  # It is saved, so that reopening the step cannot undo the help.
            self._most[step] = most
            progress.note_help(self.profile, self.key, step, most)
        self._show_feedback(attempt)

    def _show_feedback(self, attempt: Attempt[Task]) -> None:
        praise = f"{attempt.reason} {self.step.after}".strip()
        if self.can_try_another and (draw := self.step.draw):
            self._show_rule(attempt, literal(rule_behind(draw.rules, draw.about)))
        elif attempt.tone == "bad":
            reason = f"{attempt.reason} {say(self._other_tables(attempt))}".strip()
            self._show(message("lesson.feedback.wrong", reason=reason, help=attempt.help), "bad")
        elif attempt.done and attempt.task.graded:
            self._show(message("lesson.feedback.right", reason=praise), "good")
        else:
            self._show(praise if attempt.done else attempt.feedback)

    def _show_rule(self, attempt: Attempt[Task], rule: str) -> None:
        """After a miss in a test. Beside a table, the question gives way so that all of it fits."""
        if attempt.display().view:
            self.text = ""
        told = None if rule in attempt.feedback else message("lesson.feedback.rule", rule=rule)
        missed = message("lesson.feedback.wrong", reason=attempt.reason, help=attempt.help)
        self._show(f"{say(missed)}\n\n{say(told)}".strip(), "bad")

    def _other_tables(self, attempt: Attempt[Task]) -> Message | None:
        """A remark for a combination that scores only as a house rule, such as four tens."""
        game = self.step.game
        optional = {switch.key for switch in game.switches} & _COMBINATIONS & attempt.rules
        absent = any(not game.entries[key].present for key in optional)
        return message("lesson.feedback.tables_differ") if absent else None

    def report_fault(self, error: InputError) -> None:
        """A teacher's step can be too large to judge. The learner may skip it and go on."""
        self._show(message("lesson.feedback.faulty", cause=error.cause))

    def _show(self, feedback: Message | str, tone: Tone = "note") -> None:
        self.feedback = feedback if isinstance(feedback, str) else say(feedback)
        self.tone = tone

    def deal_left(self, game: "GameSession", unsaid: Mapping[str, str]) -> None:
        """The learner is back from this step's deal. `unsaid` has the notes it never showed."""
        from tutor.app.play.score_sheet import deal_points, side_names

        state = game.state
        if not state.over:
            self._show(message("lesson.deal.unfinished"))
            return
        names, points = side_names(state.seating, game.names), deal_points(game.deal)
        sides = ", ".join(f"{name} {made}" for name, made in zip(names, points, strict=True))
        self.text = say(message("lesson.deal.over", points=sides))
        self.forget_deal()
        self._complete(FIRST_TRY)
        if unsaid:
            self._begin(Recap(rules=state.rules, trump=state.trump, notes=tuple(unsaid.items())))
            self._show(message("lesson.deal.more"))
        else:
            self._begin(Task())
            self._show(self.step.after)

    # Saving and resuming.

    def forget_deal(self) -> None:
        progress.forget_unfinished(self.profile, self.key, self.step.id)

    def _complete(self, credit: float) -> None:
        self.credits[self.step.id] = credit
        with self.profile.transaction():
            progress.complete(self.profile, self.key, self.step.id, credit)
            self._save_test()
            if self.index == len(self.lesson.steps) - 1:
                self._finish_if_earned()

    def _finish_if_earned(self) -> None:
        """A test must be passed. Any other lesson must have no step left."""
        if not (self.passed if self.lesson.test else not self.skipped()):
            return
        progress.finish(self.profile, self.key)
        progress.forget_help(self.profile, self.key)
        if self.lesson.my_rules:
            note_taught(self.profile, self.lesson.id, self.lesson.steps[0].game)

    def _save_test(self) -> None:
        if self.lesson.test and self.over:
            progress.forget_unfinished(self.profile, self.key)
        elif self.lesson.test:
            state = {"seed": self._seed, "answered": list(self.credits), "step": self.step.id}
            progress.save_unfinished(self.profile, self.key, "", state)

    def _resume_lesson(self, saved: progress.Progress) -> int:
        ids, bookmark = [step.id for step in self.lesson.steps], saved.bookmarks.get(self.key)
        if bookmark in ids and progress.load_unfinished(self.profile, self.key, bookmark):
            return ids.index(bookmark)
        return saved.of(self.key, ids).resume

    def _resume_test(self, saved: progress.Progress) -> int:
        """The index of the next question of an unfinished test, or else 0."""
        ids = [step.id for step in self.lesson.steps]
        match progress.load_unfinished(self.profile, self.key):
            case {"seed": int(seed), "answered": list(answered), "step": str(step)} if step in ids:
                self._seed = seed
                for each in ids:
                    if each in answered:
                        self.credits[each] = saved.credits.get((self.key, each), 0)
                return ids.index(step) + 1 if step in self.credits else ids.index(step)
        return 0
