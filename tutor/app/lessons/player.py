"""The activity of taking a lesson or a test, and the page at its end."""

import random
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from tutor.app.activity import Activity
from tutor.app.learner import Learner
from tutor.app.lessons.course_progress import CourseTrack, lesson_after, progress_key, track_of
from tutor.app.lessons.session import LessonSession
from tutor.app.scene import Option, Scene
from tutor.app.tasks import FIRST_TRY, HINT, SKIP, Attempt, TaskActivity, task_scene
from tutor.engine import InputError, message
from tutor.games import load_game
from tutor.lessons.outline import Outline, outlines
from tutor.lessons.parser import Lesson, find_lesson, links_in, load_lesson, neighbours
from tutor.lessons.questions import MultipleChoice
from tutor.lessons.table_tasks import SKIP_DEAL, DealTask
from tutor.store import lessons
from tutor.tasks.task import NOTHING, Task
from tutor.text import say
from tutor.text.markdown import literal

if TYPE_CHECKING:
    from tutor.app.play.game import GameActivity

_NEXT, _PREVIOUS = Option("next", "Next"), Option("previous", "Previous", "u")
_ANOTHER = Option("another", "Try one like it")
_START_AGAIN = Option("restart", "Start it again")
_NOTHING = Option("nothing", "Nothing")
"""Another word for the option to pass."""
MOST_REVIEWS = 12
"""As many as fit a short screen."""

AGAIN, FOLLOWING, LEAVE = "again", "following", "leave"
"""The id of every other option is a route."""


@dataclass(frozen=True, kw_only=True)
class LessonScene(Scene):
    kind = "lessons.player"

    visit: int
    """Changes whenever a step is opened."""
    done: bool = True
    hinted: bool = False
    """Whether the next help is the answer itself."""
    games: tuple[str, ...] = ()
    """The name of the rules in force, and then a shorter one. Empty at the end of the lesson."""
    number: int = 0
    total: int = 0
    heading: str = ""
    track: CourseTrack | None = None


class LessonActivity(TaskActivity[Task]):
    def __init__(self, learner: Learner, lesson: Lesson, rng: random.Random | None = None) -> None:
        self.learner = learner
        self._visit = 0
        self._deal: GameActivity | None = None
        self._begin(lesson, rng)

    def _begin(self, lesson: Lesson, rng: random.Random | None) -> None:
        self.session = LessonSession(lesson, self.learner.profile, rng)
        ours = progress_key(lesson) == lesson.id
        self._neighbours = {} if ours else neighbours(lesson.path.parent)
        self._opened()
        if self.session.has_unfinished_deal:
            self._play()

    @property
    def route(self) -> str:
        lesson = self.session.lesson
        return f"lesson:{lesson.id}" if progress_key(lesson) == lesson.id else ""

    @property
    def attempt(self) -> Attempt[Task]:
        return self.session.attempt

    def attempted(self, attempt: Attempt[Task]) -> None:
        moved_on = attempt.task is not self.session.task
        self.session.update(attempt)
        if moved_on and not attempt.done:
            self.prepare(attempt.task)

    def _opened(self) -> None:
        self._visit, self.job = self._visit + 1, None
        self.prepare(self.session.task)

    def draw(self) -> Scene:
        session = self.session
        scene = LessonScene(session.lesson.title, visit=self._visit)
        if session.over:
            test = session.lesson.test
            return replace(
                scene,
                text=closing_words(session),
                options=_test_options(session, self.learner) if test else _lesson_options(session),
                tools=(_PREVIOUS,) if session.can_go_back else (),
                track=track_of(session.lesson, self.learner.profile),
            )
        scene, game = task_scene(scene, session.attempt.display()), session.step.game
        games: tuple[str, ...] = (game.name,)
        if game.switched and game.name == load_game(game.id).name:
            names = (game.name, game.short_name)
            games = tuple(say(message("lesson.place.adapted", game=name)) for name in names)
        number, total = session.index + 1, len(session.lesson.steps)
        place = say(message("lesson.place.usual", game=games[0], number=number, total=total))
        question = session.step.task.graded or session.step.draw
        onward = _NEXT._replace(label="Finish") if number == total else _NEXT
        if session.can_try_another:
            onward = _ANOTHER
        return replace(
            scene,
            subtitle=place if question else f"{place}: {session.heading}",
            text=session.text,
            prompt=session.feedback,
            tone=session.tone,
            options=(onward,) if session.done else self._answers(scene.options),
            tools=self._tools(),
            done=session.done,
            hinted=session.attempt.out_of_clues,
            numbered=isinstance(session.task, MultipleChoice) and not session.done,
            games=games,
            number=number,
            total=total,
            heading=session.heading,
        )

    def _answers(self, options: tuple[Option, ...]) -> tuple[Option, ...]:
        if not self.session.has_unfinished_deal:
            return options
        play, *others = options
        return play._replace(label="Carry on with the deal"), _START_AGAIN, *others

    def _tools(self) -> tuple[Option, ...]:
        session, tools = self.session, [SKIP]
        if session.attempt.can_hint:
            tools.insert(0, HINT._replace(label="Answer") if session.attempt.out_of_clues else HINT)
        if session.can_go_back:
            tools.append(_PREVIOUS)
        if session.attempt.display().takes(NOTHING.id):
            tools.append(_NOTHING)
        return (*tools, *(Option(route, f"Lesson {path.stem}") for route, path in self._links()))

    def _links(self) -> list[tuple[str, Path]]:
        """A teacher's lesson may link to another in its folder."""
        if not self._neighbours:
            return []
        linked = links_in(f"{self.session.text}\n\n{self.session.feedback}")
        routes = ((f"lesson:{name}", path) for name, path in self._neighbours.items())
        return [(route, path) for route, path in routes if route in linked]

    def choose(self, option: str) -> None:
        session, at_a_deal = self.session, isinstance(self.session.task, DealTask)
        if option == _PREVIOUS.id:
            session.back()
            self._opened()
        elif session.over:
            self._go_on(option)
        elif option in (_NEXT.id, SKIP.id) or (option == SKIP_DEAL.id and at_a_deal):
            session.forward()
            self._opened()
        elif option == _ANOTHER.id and session.can_try_another:
            session.try_another()
            self._opened()
        elif option == HINT.id:
            self.advance(Attempt.hint)
        elif path := dict(self._links()).get(option):
            self.open(LessonActivity(self.learner, load_lesson(path)))
        elif at_a_deal:
            if option == _START_AGAIN.id:
                session.forget_deal()
            self._play()
        else:
            self.advance(lambda each: each.answer(NOTHING.id if option == _NOTHING.id else option))

    def _go_on(self, option: str) -> None:
        session = self.session
        if option == AGAIN:
            session.again()
            self._opened()
        elif option == FOLLOWING and (after := lesson_after(session.lesson, session.profile)):
            self._begin(lesson_for(self.learner, after.id), session.rng)
        elif option == LEAVE:
            self.leave()
        else:
            self.go(option)

    def failed(self, error: InputError) -> None:
        self.session.report_fault(error)

    def _play(self) -> None:
        from tutor.app.play.lesson_deal import lesson_deal

        session = self.session
        self._deal = lesson_deal(
            self.learner, session.lesson, session.key, session.step, session.new_seed()
        )
        self.open(self._deal)

    def resume(self) -> None:
        deal, self._deal = self._deal, None
        if deal:
            self.session.deal_left(deal.session, deal.rule_tips.unsaid)


def lesson_for(learner: Learner, name: str) -> Lesson:
    """A bundled lesson, under the learner's own rules if it follows them."""
    return find_lesson(name, learner.rules.game.rules)


def open_lesson(learner: Learner, name: str) -> Activity:
    return LessonActivity(learner, lesson_for(learner, name))


def missed(session: LessonSession) -> list[Outline]:
    """After a test, the lessons behind the questions that were missed or skipped."""
    steps = [step for step in session.lesson.steps if session.credits.get(step.id) != FIRST_TRY]
    names = {step.draw.review for step in steps if step.draw}
    return [lesson for name, lesson in outlines().items() if name in names]


def closing_words(session: LessonSession) -> str:
    """In Markdown."""
    if session.lesson.test:
        marks = session.marks
        code = "lesson.end.passed" if session.passed else "lesson.end.failed"
        advice = message("lesson.end.review") if missed(session) else None
        return say(message(code, right=marks.count(FIRST_TRY), asked=len(marks)), advice)
    if skipped := session.skipped():
        titles = ", ".join(literal(step.title) for step in skipped)
        return say(message("lesson.end.skipped", titles=titles))
    questions = (
        (session.key, step.id) for step in session.lesson.steps if step.task.graded or step.draw
    )
    right, tried = lessons.load(session.profile).first_tries(questions)
    tally = message("lesson.end.tally", right=right, tried=tried) if tried else None
    return say(message("lesson.end.done", summary=session.lesson.summary), tally)


def _onward(session: LessonSession) -> list[Option]:
    following = lesson_after(session.lesson, session.profile)
    onward = [Option(FOLLOWING, f"Next lesson: {following.title}")] if following else []
    return [*onward, Option(LEAVE, "Stop here")]


def _lesson_options(session: LessonSession) -> tuple[Option, ...]:
    if session.skipped():
        return Option(AGAIN, "Do what I skipped"), *_onward(session)
    return *_onward(session), Option(AGAIN, "Take it again")


def _test_options(session: LessonSession, learner: Learner) -> tuple[Option, ...]:
    """A pass leads first to a game, and a failure to another test."""
    rules = learner.rules.key if session.lesson.my_rules else session.lesson.game
    again, play = Option(AGAIN, "Take a new test"), Option(f"play:{rules}", "Play a game")
    crib = Option(f"crib:{rules}", "The crib: one page for the table")
    reviews = [
        Option(f"lesson:{each.id}", f"Go back to: {each.title}")
        for each in missed(session)[:MOST_REVIEWS]
    ]
    if session.passed:
        return play, crib, *reviews, *_onward(session), again
    return again, *reviews, play, crib, Option(LEAVE, "Stop here")
