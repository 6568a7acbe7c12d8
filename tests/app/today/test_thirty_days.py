"""Simulated learners come to Today for a month. The ordinary run takes their first few days."""

import shutil
from collections import Counter
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest

from tests.app.learning import new_learner
from tests.app.today.learners import Simulated
from tutor.app.learner import Learner
from tutor.app.today import plan
from tutor.app.today.record import Record
from tutor.coach.ideas import IDEAS
from tutor.lessons.skills import skills
from tutor.store import schedule
from tutor.store.attempts import Result
from tutor.store.store import FILE_NAME, Store

pytestmark = pytest.mark.usefixtures("lightly_marked")

RELEASED_STORE = Path(__file__).parents[2] / "store" / "samples" / "a-week-of-use.sqlite3"
"""Made with the first release: its Quick path, a lesson and a half of Play well, puzzles, deals."""
MONTH = range(1, 31)
RULES = {name for name, skill in skills().items() if skill.rules}
MOST_DECISIONS = 40
"""Ten minutes' worth, at fifteen seconds each."""


def check_every_day(days):
    """Each has an end and the right length, and nothing is repeated without need."""
    for day in days:
        assert day.closing.options[0].id == "today:more"
        assert day.closing.today.lines[-1].state == "tomorrow"
    rounds = [day for day in days if day.round]
    for day in rounds:
        assert day.round.finished and day.decisions <= MOST_DECISIONS
        assert 5 <= round(plan.seconds_for(day.round.items, day.round.skill) / 60) <= 10
        assert day.round.items.count("review") <= 3
    steps = [step for day in days for step in day.steps]
    assert len(steps) == len(set(steps))
    for at in range(len(rounds)):
        ideas = [day.round.skill for day in rounds[at : at + 4]]
        puzzles = [name for day in rounds[at : at + 4] for name, _ in day.puzzles]
        assert len(ideas) == len(set(ideas)) and len(puzzles) == len(set(puzzles))


def lessons_given(days):
    return [day.round.skill for day in days if day.round and "lesson" in day.round.items]


def test_a_beginners_first_days():
    days = Simulated(new_learner(), 0.7).live(range(1, 5))
    check_every_day(days)
    assert days[0].round is None  # The short course is the whole of the first day.
    assert "check" in days[1].round.items
    assert not {"tricks", "trumps", "marriages"} & set(lessons_given(days))
    for day, next_day in pairwise(days):
        assert day.closing.options[0].detail == next_day.opening.today.title


@pytest.fixture
def upgraded(tmp_path):
    shutil.copyfile(RELEASED_STORE, tmp_path / FILE_NAME)
    with closing(Learner(Store.open(tmp_path))) as learner:
        yield learner


@pytest.mark.parametrize("last_day", [2, pytest.param(30, marks=pytest.mark.deep)])
def test_a_store_from_the_first_release_carries_on(upgraded, last_day):
    assert Record(upgraded.profile).taught == {*RULES, "keep-and-throw"}
    days = Simulated(upgraded, 0.8).live(range(1, last_day + 1), plays_on=MONTH[4::5])
    check_every_day(days)
    assert "review" in days[0].round.items
    assert not {*RULES, "keep-and-throw"} & set(lessons_given(days))


@pytest.mark.deep
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_beginner_gets_through_the_path(seed):
    learner = new_learner()
    days = Simulated(learner, 0.7, seed=seed).live(MONTH, plays_on=MONTH[3::4])
    check_every_day(days)
    # This learner never gets abler, so late in the month skills slip as often as they are gained.
    assert len(days[9].solid) < max(len(day.solid) for day in days[10:])
    assert len(days[29].solid) >= 18
    assert all(map(Record(learner.profile).needs_no_lesson, skills()))


@pytest.mark.deep
@pytest.mark.parametrize("weak", ["tens-home", "when-to-win", "reuse"])
def test_a_weak_idea_gets_most_practice(weak):
    def practice(weaknesses):
        days = Simulated(new_learner(), 0.95, weaknesses).live(MONTH, plays_on=MONTH[1::3])
        check_every_day(days)
        ideas = Counter(day.round.skill for day in days if day.round)
        return ideas, sum(weak in named for day in days for _, named in day.puzzles)

    (ideas, puzzles), (_, without_it) = practice({weak: 0.2}), practice({})
    assert ideas[weak] == max(ideas.values()) >= 4
    assert puzzles >= max(2 * without_it, 10)


@pytest.mark.deep
def test_a_strong_learner_is_not_held_back():
    days = Simulated(new_learner(), 1).live(MONTH, plays_on=MONTH[::3], first_answer=1)
    check_every_day(days)
    assert not RULES & {day.round.skill for day in days if day.round}
    assert days[6].solid >= RULES
    assert len(days[14].solid) >= len(skills()) - 1


@pytest.mark.deep
def test_a_fortnight_off_brings_no_pile():
    learner = new_learner()
    simulated = Simulated(learner, 0.6)
    before = simulated.live(MONTH[:8])[-1]
    for theme in IDEAS:  # All of these fall due while they are away.
        missed = Result(theme, "bezique", "play", (theme,), 0, solved=False)
        schedule.note(learner.profile, missed, simulated.now)
    days = simulated.live(MONTH[22:])
    check_every_day(days)
    back = days[8].opening
    assert back.today.title == before.closing.options[0].detail
    assert not any(day.practised for day in back.trend.week) and days[8].solid
