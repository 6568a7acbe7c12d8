"""Simulated learners, who come to Home day after day on a set clock and do what it offers."""

import random
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from unittest.mock import patch

from tutor.app.activity import outcome_of
from tutor.app.navigator import Navigator
from tutor.app.play.game import GameActivity
from tutor.app.play.new_game import Setup, TableSize
from tutor.app.play.prompts import action_of
from tutor.app.play.saves import Autosave
from tutor.app.scene import Back, Choose, Pick
from tutor.app.today.record import Record
from tutor.coach.ideas import ideas_behind
from tutor.engine import legal_actions
from tutor.games import load_game
from tutor.lessons.skills import skill_names, skills_by_theme
from tutor.lessons.table_tasks import DealTask
from tutor.store import rounds
from tutor.work import ignore_progress

FIRST_DAY = datetime(2025, 3, 3, 19)
MOST_COMMANDS = 400
"""In one part. A learner who needs more is stuck."""


@dataclass
class Day:
    number: int
    opening: object
    """Home's scene on arriving."""
    closing: object = None
    round: rounds.Round | None = None
    steps: list = field(default_factory=list)
    """The lesson and the step, for each step of a written lesson that was shown."""
    puzzles: list = field(default_factory=list)
    """The id and the skills of each."""
    decisions: int = 0
    """Questions, puzzles and moves."""
    solid: frozenset = frozenset()


class Simulated:
    """Is right with the chance `ability`, or on a skill in `weak` with the chance given there."""

    def __init__(self, learner, ability, weak=None, seed=1, watch=None):
        """`watch` is called with each scene, and the command that it is answered with."""
        self.learner, self.ability, self.weak = learner, ability, weak or {}
        self.rng, self.watch = random.Random(seed), watch or (lambda scene, command: None)
        self.now, self.days = FIRST_DAY.timestamp(), []

    def live(self, numbers, plays_on=(), first_answer=0):
        """Come on each of these days. On those in `plays_on`, play a deal afterwards."""
        with patch("time.time", lambda: self.now):
            for number in numbers:
                self.now = (FIRST_DAY + timedelta(number - 1)).timestamp()
                self.navigator = Navigator(self.learner)
                self.days.append(Day(number, self.scene))
                self._do_today(first_answer)
                if number in plays_on:
                    self._play_a_deal()
                self.days[-1].solid = frozenset(Record(self.learner.profile).solid)
        return self.days

    @property
    def scene(self):
        return self.navigator.top.scene

    def _do_today(self, first_answer):
        day = self.days[-1]
        if not self.scene.today:
            self._send(Choose("start"))
            self._send(Choose(self.scene.options[first_answer].id))
            self._until_home()
        for _ in range(12):
            if not self.scene.today.length:
                break
            self._send(Choose(self.scene.options[0].id))
            self._until_home()
        day.closing = self.scene
        self.watch(self.scene, None)
        latest = rounds.latest(self.learner.profile, 1)
        day.round = latest[0] if latest and latest[0].started > self.now - 3600 * 4 else None

    def _play_a_deal(self):
        session = Setup(load_game().rules, TableSize(), "alone", "steady").begin(len(self.days))
        game = GameActivity(self.learner, session, Autosave(self.learner.profile))
        self.learner.prefer(warnings=False)
        self.navigator.open(game)
        counted = self.days[-1].decisions
        self._until_home()
        self.days[-1].decisions = counted

    def _until_home(self):
        for _ in range(MOST_COMMANDS):
            self._work()
            if self.scene.kind == "menu" or self.scene.dialog:
                self._send(Back())
            if not self.navigator.depth:
                return
            activity = self.navigator.top.activity
            if isinstance(activity, GameActivity):
                self._send(self._in_game(activity))
            elif self.scene.kind == "lessons.player":
                self._send(self._in_lesson(activity.session))
            else:
                self._send(self._in_puzzle(activity.attempt))
        raise AssertionError(f"stuck on day {self.days[-1].number}: {self.scene}")

    def _send(self, command):
        self.watch(self.scene, command)
        self.now += 10
        self.navigator.send(command)
        warnings = [each for each in self.navigator.take_notices() if each.kind == "warn"]
        assert not warnings
        self._work()

    def _work(self):
        while job := self.navigator.top.activity.job or self.navigator.background_job:
            self.navigator.finish(job, outcome_of(job, ignore_progress))

    def _is_right(self, skills):
        chance = min((self.weak.get(name, self.ability) for name in skills), default=self.ability)
        return self.rng.random() < chance

    def _in_lesson(self, session):
        if session.over:
            return Back()
        step, day = session.step, self.days[-1]
        if not step.draw and (session.key, step.id) not in day.steps:
            day.steps.append((session.key, step.id))
        if session.done:
            return Choose(self.scene.options[0].id)
        if isinstance(session.task, DealTask):
            return Choose("play")
        named = step.draw.about if step.draw else step.skill or session.key
        return self._answer(session.attempt, [skill_names().get(named)])

    def _in_puzzle(self, attempt):
        if attempt.done or attempt.missed:
            return Choose("next" if attempt.done else "answer")
        skills = {skills_by_theme().get(theme) for theme in attempt.task.puzzle.themes}
        if (met := (attempt.task.puzzle.id, skills)) not in self.days[-1].puzzles:
            self.days[-1].puzzles.append(met)
        return self._answer(attempt, skills)

    def _answer(self, attempt, skills):
        """A task of several moves is decided at its first."""
        task, fresh = attempt.task, not (attempt.missed or attempt.reason)
        self.days[-1].decisions += 1
        response = task.solution()
        if fresh and not self._is_right(skills):
            hand = task.display().hand
            tries = [*task.answers(), *([hand[:1], hand[::-1]] if hand else [])]
            offered = (each for each in tries if task.display().takes(each))
            wrong = (each for each in offered if attempt.answer(each).missed)
            response = next(wrong, response)
        return Choose(response) if isinstance(response, str) else Pick(response, len(response) > 1)

    def _in_game(self, game):
        scene, state = self.scene, game.session.state
        if scene.stage == "doubt":
            return Choose("insist")
        if game.session.turn != "person":
            return Choose(scene.options[0].id) if scene.kind == "set_deals.table" else Back()
        self.days[-1].decisions += 1
        action = self._move(game.judge.known(state), legal_actions(state))
        if action.kind == "play":
            return Pick(action.cards)
        named = (each.id for each in scene.options if action_of(state, each.id) == action)
        return Choose(next(named, scene.options[0].id))

    def _move(self, advice, legal):
        """The coach's move, or another card if they fail at the idea that tells the two apart."""
        best = advice.best.action
        cards = [each for each in legal if each.kind == best.kind == "play" and each != best]
        self.rng.shuffle(cards)
        for place, other in enumerate(cards):
            skill = skills_by_theme().get(ideas_behind(advice.seen, best, other)[0])
            if skill in self.weak:
                return best if self._is_right([skill]) else other
            if place == len(cards) - 1 and not self._is_right([]):
                return other
        return best
