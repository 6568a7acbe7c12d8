"""One record of a learner's skills, gathered from their lessons, tests, puzzles and games.

Nothing here is stored. It is worked out afresh, so it holds for progress saved by any release.
Home uses it, so it parses no lesson and no puzzle.
"""

import re
import time
from collections import Counter
from collections.abc import Iterator
from math import inf
from typing import Literal, NamedTuple, TypeAlias

from tutor.lessons.outline import DEFAULT_GAME, outlines
from tutor.lessons.skills import Skill, retired_lessons, skill_names, skills, skills_by_theme
from tutor.store import attempts, house_rules, lessons, marks, rounds, settings
from tutor.store.marks import DealMarks
from tutor.store.profiles import Profile

Level: TypeAlias = Literal["new", "learning", "solid"]

QUESTIONS = "lessons/today"
"""The key in the store of the questions that Today deals. A step's id starts with its skill."""
LATEST_ATTEMPTS, LATEST_ROUNDS = 200, 40
WINDOW, ENOUGH = 4, 3
"""A skill becomes solid when `ENOUGH` of its last `WINDOW` answers are right. It stays so until as
many are wrong."""
ENOUGH_FOR_A_RULE = 2
"""A rule is solid sooner if it has never been missed."""
SOUND_RATE = 3
"""A deal is played well if it loses fewer points than this for each decision."""
COSTLY = 20
"""The points that one skill must lose in a deal, for that to count as a wrong answer."""
STRONG_RATING = 1100


class Answer(NamedTuple):
    time: float
    right: bool
    """At the first try, and with no hint."""
    in_lesson: bool = False


class Record:
    def __init__(self, profile: Profile) -> None:
        self.progress = lessons.load(profile)
        self.rounds = [e for e in rounds.latest(profile, LATEST_ROUNDS) if e.skill in skills()]
        self.deals = marks.unaided(profile)
        self.attempts = attempts.latest(profile, DEFAULT_GAME, LATEST_ATTEMPTS)
        self._standings = attempts.standings(profile)
        self.absent = _absent(profile)
        """The skills for which the learner's own rules have no use."""
        self.taught = set(self._taught())
        """The skills that a lesson has taught, in whichever course."""
        self.answers: dict[str, list[Answer]] = {name: [] for name in skills()}
        """By skill, the oldest first."""
        now = time.time()
        for name, answer in (*self._in_lessons(), *self._in_puzzles(), *self._in_games()):
            if name in self.answers:  # A wrong clock may have dated it in the future.
                self.answers[name].append(answer if answer.time <= now else answer._replace(time=0))
        for answers in self.answers.values():
            answers.sort(key=lambda answer: answer.time)
        self.solid = self.solid_at(now)
        under_way = {lesson for lesson, _ in self.progress.credits}
        self._covered = self.taught | self.absent | (self.solid - under_way)

    def _taught(self) -> Iterator[str]:
        rules: set[str] = set()
        for name in self.progress.bookmarks:
            lesson = outlines().get(name)
            if not lesson and name in self.progress.finished and name in retired_lessons():
                yield from retired_lessons()[name].taught
            elif lesson and self.progress.of(name, lesson.step_ids).finished:
                if name in skills():
                    yield name
                elif lesson.game == DEFAULT_GAME:
                    rules.update(lesson.teaches)
        yield from (s.id for s in skills().values() if s.rules and rules.issuperset(s.rules))
        yield from (each.skill for each in self.rounds if "lesson" in each.items[: each.done])

    def _in_lessons(self) -> Iterator[tuple[str, Answer]]:
        asked = {name: _questions_of(name) for name in self.progress.bookmarks}
        for (lesson, step), credit in self.progress.credits.items():
            dealt = step.partition(" ")[0] if lesson == QUESTIONS else ""
            named = asked.get(lesson, {}).get(step, dealt)
            if named in skill_names():
                answer = Answer(self.progress.times[lesson, step], credit >= 1, in_lesson=True)
                yield skill_names()[named], answer

    def _in_puzzles(self) -> Iterator[tuple[str, Answer]]:
        by_theme, lately = skills_by_theme(), set[str]()
        for tried in self.attempts:
            for name in {by_theme[theme] for theme in tried.themes if theme in by_theme}:
                lately.add(name)
                yield name, Answer(tried.time, bool(tried.unaided))
        # Older attempts are not read, so the totals speak for a skill that has no recent one.
        for theme, total in self._standings.items():
            older = theme in by_theme and by_theme[theme] not in lately
            if older and total.solved >= ENOUGH and total.solved * WINDOW >= total.tried * ENOUGH:
                yield from [(by_theme[theme], Answer(0, True))] * ENOUGH

    def _in_games(self) -> Iterator[tuple[str, Answer]]:
        usual = [skill for skill in skills().values() if skill.every_deal]
        for deal in self.deals[-2 * marks.RECENT :]:
            lost, sound = _lost_by_skill([deal]), deal.rate < SOUND_RATE
            right, wrong = Answer(deal.played, True), Answer(deal.played, False)
            yield from ((name, wrong) for name, points in lost.items() if points >= COSTLY)
            yield from ((s.id, right) for s in usual if (sound or s.rules) and s.id not in lost)

    @property
    def is_empty(self) -> bool:
        return not (self.progress.bookmarks or self.progress.met or self.attempts or self.deals)

    @property
    def is_strong(self) -> bool:
        """Whether they play so well that no rule need be taught unless they miss it."""
        sound = bool(self.deals) and marks.rate_of(self.deals[-WINDOW:]) < SOUND_RATE
        return sound or self._standings[attempts.OVERALL].rating >= STRONG_RATING

    def solid_at(self, moment: float) -> set[str]:
        """The skills that were solid then."""
        return {
            name
            for name, answers in self.answers.items()
            if _is_solid(skills()[name], [each for each in answers if each.time <= moment])
        }

    def level(self, skill: str) -> Level:
        if skill in self.solid:
            return "solid"
        return "learning" if skill in self.taught or self.answers[skill] else "new"

    def needs_no_lesson(self, skill: str) -> bool:
        """A lesson that is under way is still needed, however well it has begun."""
        return skill in self._covered

    def misses(self, skill: str) -> int:
        """Among its last few answers."""
        return sum(not answer.right for answer in self.answers[skill][-WINDOW:])

    def has_met(self, skill: Skill) -> bool:
        """Whether a lesson has taught a rule, or a game has explained it."""
        explained = {re.split("[:=]", code)[0] for code in self.progress.met}
        return skill.id in self.taught or skill.rules[0] in explained

    def last_practised(self, skill: str, before: float = inf) -> float:
        """When it was last the idea of a round. 0 if it has not been lately."""
        times = (each.started for each in self.rounds if each.skill == skill)
        return max((each for each in times if each < before), default=0)

    def cost(self, skill: str, before: float = inf) -> int:
        """The points that it has lost in recent games, since it was last the idea of a round."""
        since = self.last_practised(skill, before)
        deals = [deal for deal in self.deals[-marks.RECENT :] if deal.played > since]
        return round(_lost_by_skill(deals)[skill])


def _absent(profile: Profile) -> set[str]:
    if not settings.get(profile, house_rules.OWN, "").startswith(house_rules.PREFIX):
        return set()  # Both Beziques have every skill, and Home need not wait for the games.
    from tutor.app import rule_sets

    entries = rule_sets.own(profile).game.entries
    # A table that turns no card up still has trumps.
    held = {key for key, entry in entries.items() if entry.present} | {"turn_up"}
    return {each.id for each in skills().values() if each.rules and held.isdisjoint(each.rules)}


def _questions_of(lesson: str) -> dict[str, str]:
    """What each question of a lesson of Bezique names as its skill, by the step's id."""
    if outline := outlines().get(lesson):
        return {step.id: step.skill for step in outline.steps if outline.game == DEFAULT_GAME}
    retired = retired_lessons().get(lesson)
    return dict(retired.questions) if retired else {}


def _lost_by_skill(deals: list[DealMarks]) -> Counter[str]:
    lost: Counter[str] = Counter()
    for deal in deals:
        for idea, points in deal.lost.items():
            lost[skills_by_theme().get(idea, "")] += round(points)
    return lost


def _is_solid(skill: Skill, given: list[Answer]) -> bool:
    """A lesson in judgement has just told the answers, so only its last question counts."""
    told = [] if skill.rules else [each for each in given if each.in_lesson][:-1]
    answers = [each.right for each in given if each not in told]
    solid = bool(skill.rules) and answers[:ENOUGH_FOR_A_RULE] == [True] * ENOUGH_FOR_A_RULE
    for end in range(ENOUGH, len(answers) + 1):
        last = answers[max(end - WINDOW, 0) : end]
        if last.count(not solid) >= ENOUGH:
            solid = not solid
    return solid
