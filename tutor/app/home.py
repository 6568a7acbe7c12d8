"""Home, and the menus that it leads to.

Home is drawn before anything else is loaded, so it reads no lesson and no game's rules.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from tutor.app.activity import Activity
from tutor.app.destinations import MENUS, PLACES, SETTINGS, Destination, place_of
from tutor.app.learner import Learner
from tutor.app.lessons.course_progress import SkillTally, Summary, summary
from tutor.app.scene import Option, Panel, Scene
from tutor.store import games, schedule
from tutor.store.profiles import Profile

SKILLS_TITLE = "Lesson questions right first time"


@dataclass(frozen=True, kw_only=True)
class HomeScene(Scene):
    """The first option is the one thing to do next."""

    kind = "home"

    resumable: bool
    """Whether the second option is a game to resume."""
    skills: tuple[SkillTally, ...]


class MenuScene(Scene):
    kind = "menu"


class Home(Activity):
    def __init__(self, learner: Learner) -> None:
        self.learner = learner

    def draw(self) -> Scene:
        profile = self.learner.profile
        course = summary(profile)
        resume = [
            Option(f"game:{game.id}", "Resume game", "r", game.summary)
            for game in games.recent(profile, limit=1)
            if not game.finished
        ]
        _, *places = PLACES
        tallies = "\n".join(f"- {name}: {right} of {tried}" for name, right, tried in course.skills)
        return HomeScene(
            "Home",
            self.learner.name,
            options=(_next_step(course), *resume, *_entries([*places, SETTINGS], profile)),
            panels=(Panel("progress", "Progress", f"{SKILLS_TITLE}:\n\n{tallies}"),)
            if tallies
            else (),
            resumable=bool(resume),
            skills=course.skills,
        )


class Menu(Activity):
    def __init__(self, learner: Learner, route: str) -> None:
        self.learner, self._place = learner, place_of(route)

    def draw(self) -> Scene:
        entries = _entries(MENUS[self._place.route], self.learner.profile)
        return MenuScene(self._place.title, options=tuple(entries))


def _entries(places: Iterable[Destination], profile: Profile) -> Iterable[Option]:
    """Numbered options. Those that lead to the puzzles say if any are due."""
    for number, (title, route, about) in enumerate(places, start=1):
        due = route in ("learn", "puzzles") and schedule.due_count(profile)
        yield Option(route, title, str(number), f"Themes due for practice: {due}" if due else about)


def _next_step(course: Summary) -> Option:
    if not course.started:
        return Option("start", "Start here", detail="From nothing to a real game, tonight")
    if course.lesson:
        return Option(f"lesson:{course.lesson}", "Continue", detail=f"Lesson: {course.title}")
    return Option("puzzles:next", "Continue", detail="Every lesson is done: on to a puzzle")
