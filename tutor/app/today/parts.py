"""The routes of Today, and the parts of a round that are lessons, questions and puzzles.

Each part is an ordinary activity, cut to length. It goes back to Home when it ends.
"""

import random
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace

from tutor.app.activity import Activity
from tutor.app.learner import Learner
from tutor.app.lessons.player import LessonActivity, lesson_for
from tutor.app.own_puzzles import own_puzzle
from tutor.app.puzzles.player import PuzzleActivity, PuzzleScene
from tutor.app.puzzles.queues import DueThemes, Practice, PuzzleFilter, PuzzleQueue
from tutor.app.tasks import Attempt
from tutor.app.today import plan
from tutor.app.today.place import ROUTE, Place
from tutor.app.today.progress import Progress
from tutor.app.today.record import QUESTIONS, Record
from tutor.engine import message
from tutor.formats.parsing import parse_toml
from tutor.games import Game
from tutor.lessons.parser import Draw, Lesson, LessonStep
from tutor.lessons.random_questions import DRAWN
from tutor.lessons.skills import Skill
from tutor.lessons.table_tasks import DealTask
from tutor.locations import content_root
from tutor.puzzles.files import Listing, graded_path
from tutor.puzzles.puzzle_task import PuzzleTask
from tutor.store import attempts, rounds
from tutor.store.profiles import Profile
from tutor.tasks.task import Task
from tutor.text import say

REACH = 250
"""How far from the learner's rating a puzzle of the graded path, or a harder one, may be."""


def open_today(learner: Learner, more: str = "") -> Activity:
    """The next part of today's round. Once that is done, another is begun only if asked for."""
    profile = learner.profile
    record = Record(profile)
    round_ = plan.todays_round(record)
    if round_ and round_.finished and not more:
        return Progress(learner)
    if not round_ or round_.finished:
        rounds.save(profile, round_ := plan.new_round(profile, record))
    place = Place(profile, round_)
    skill, game = place.skill, learner.rules.game
    match place.item:
        case "lesson":
            return TodayLesson(learner, place, lesson_for(learner, skill.id))
        case "check":
            asked = plan.to_check(record)[: place.left] or [skill]
            return TodayLesson(learner, place, _questions(game, record, place.title, asked))
        case "drill" if not skill.themes:
            asked = [skill] * place.left
            return TodayLesson(learner, place, _questions(game, record, place.title, asked))
        case "drill":
            return _drill(learner, place)
        case "mix":
            earlier = plan.earlier_themes(record, skill) or skill.themes
            return TodayPuzzles(learner, place, OnThemes(profile, earlier, place.seed))
        case "review":
            own = own_puzzle(profile, attempts.untried_own(profile))
            first = ("From your games", own) if own else None
            return TodayPuzzles(learner, place, Reviews(profile, first=first, seed=place.seed))
    from tutor.app.today.stretch import Stretch

    return Stretch(learner, place)


def _questions(game: Game, record: Record, title: str, asked: Iterable[Skill]) -> Lesson:
    """A lesson of newly dealt questions, one for each of `asked`."""
    steps = []
    for number, skill in enumerate(asked):
        rules = [each for each in skill.rules if game.entries[each].present] or skill.rules
        rule = rules[(len(record.answers[skill.id]) + number) % len(rules)]
        step = LessonStep(
            id=f"{skill.id} {time.time():.0f}-{number}",
            title=skill.title,
            kind=DRAWN,
            text="",
            task=Task(),
            after="",
            game=game,
            skill=skill.id,
            rules=(),
            stated=(),
            draw=Draw(game.rules, rule, skill.id),
            line=0,
            block=parse_toml("", ""),
        )
        steps.append(step)
    path = content_root() / QUESTIONS
    return Lesson(path.name, title, "", game.id, (), False, tuple(steps), path, "")


class TodayLesson(LessonActivity):
    """It stops short of a lesson's closing deal, since the round has its own stretch of play."""

    route = ROUTE

    def __init__(self, learner: Learner, place: Place, lesson: Lesson) -> None:
        self.place = place
        steps = tuple(step for step in lesson.steps if not isinstance(step.task, DealTask))
        super().__init__(learner, lesson._replace(steps=steps), random.Random(place.seed))

    def _opened(self) -> None:
        super()._opened()
        if self.session.over:
            self.place.finish()
            self.leave()
        elif self.place.item != "lesson":
            self.place.reach(self.session.index)


class FromTheBank(Practice):
    """Nobody waits for a puzzle to be mined in a round. When a theme runs out, it repeats."""

    def mining_job(self) -> None:
        return None

    def _fair(self, pool: list[Listing]) -> list[Listing]:
        """Those about one game that are not too hard. Any of the graded path that suit go first."""
        rating = attempts.standings(self._profile)[attempts.OVERALL].rating
        pool = [each for each in pool if "two-games" not in each.themes]
        fair = [each for each in pool if each.rating <= rating + REACH]
        path = {name for stage in graded_path() for name in stage.puzzles}
        return [e for e in fair if e.id in path and e.rating >= rating - REACH] or fair or pool


class Reviews(FromTheBank, DueThemes):
    def _unseen(self, wanted: PuzzleFilter) -> list[Listing]:
        return self._fair(super()._unseen(wanted))


class OnThemes(FromTheBank):
    """Puzzles on any of some themes."""

    def __init__(self, profile: Profile, themes: Sequence[str], seed: int) -> None:
        super().__init__(profile, PuzzleFilter(theme=next(iter(themes), "")), seed=seed)
        self._themes = set(themes)

    def _on_themes(self) -> list[Listing]:
        """Those that the learner has not seen."""
        unseen = (each for each in PuzzleFilter().matches() if each.id not in self._seen)
        return list(self._for_my_rules(e for e in unseen if self._themes & set(e.themes)))

    def _unseen(self, wanted: PuzzleFilter) -> list[Listing]:
        return self._fair(self._on_themes())

    def begin_with_twins(self) -> None:
        if twins := [each for each in self._on_themes() if "twins" in each.themes]:
            self._first = "Twins", min(twins, key=lambda each: each.rating).load()


def _drill(learner: Learner, place: Place) -> Activity:
    """An idea that has come round again begins with a reminder, and twins if it has any."""
    skill, just_taught = place.skill, "lesson" in place.round.items
    themes = skill.themes[:1] if just_taught else skill.themes
    queue = OnThemes(learner.profile, themes, place.seed)
    if just_taught or place.left < place.size:
        return TodayPuzzles(learner, place, queue)
    queue.begin_with_twins()
    drill = TodayPuzzles(learner, place, queue)
    drill.show_page(skill.title, say(message("today.play.reminder", maxim=place.maxim)))
    return drill


class TodayPuzzles(PuzzleActivity):
    route = ROUTE

    def __init__(self, learner: Learner, place: Place, queue: PuzzleQueue) -> None:
        self.place, self._wanted = place, place.left
        super().__init__(learner, queue)

    def draw(self) -> PuzzleScene:
        scene = super().draw()
        if not self.attempt or self._twins:
            return scene
        number, total = self.place.size - self._wanted + self._number, self.place.size
        count = say(message("today.count", number=number, total=total))
        options = scene.options
        if self._number >= self._wanted and self.attempt.done:
            options = tuple(each._replace(label="Finish") for each in options)
        title = scene.title if self.attempt.task.puzzle.id.startswith("my-") else self.place.title
        return replace(scene, title=title, subtitle=count, about=count, options=options)

    def attempted(self, attempt: Attempt[PuzzleTask]) -> None:
        super().attempted(attempt)
        self._rating = ""
        if attempt.settled:
            self.place.reach(self._number)

    def _next(self) -> None:
        if self._number >= self._wanted:
            self._run_out()
        else:
            super()._next()

    def _run_out(self) -> None:
        self.place.finish()
        self.leave()
