"""Home, and the menus that it leads to.

Home is drawn before anything else is loaded, so it reads no lesson and no game's rules.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from tutor.app.activity import Activity
from tutor.app.destinations import MENUS, PLACES, PROGRESS, SCREENS, SETTINGS, Destination
from tutor.app.learner import Learner
from tutor.app.scene import Option, Scene
from tutor.app.today.card import TodayCard, card_for
from tutor.app.today.progress import Trend, trend_of
from tutor.app.today.record import Record
from tutor.lessons.outline import outlines
from tutor.store import games

_START = Option("start", "Start here", detail="From nothing to a real game, tonight")


@dataclass(frozen=True, kw_only=True)
class HomeScene(Scene):
    """The first option is the one thing to do next. A newcomer has no `today` and no `trend`."""

    kind = "home"

    resumable: bool
    """Whether the second option is a game, or else a lesson, to resume."""
    today: TodayCard | None = None
    trend: Trend | None = None


class MenuScene(Scene):
    kind = "menu"


class Home(Activity):
    def __init__(self, learner: Learner) -> None:
        self.learner = learner

    def draw(self) -> Scene:
        profile = self.learner.profile
        resume = [
            Option(f"game:{game.id}", "Resume game", "r", game.summary)
            for game in games.recent(profile, limit=1)
            if not game.finished
        ]
        record = Record(profile)
        today = None if record.is_empty else card_for(profile, record)
        if today and not resume:
            resume = _lesson_left_open(record, today)
        _, *places = PLACES
        others = (*resume, *_entries([*places, SETTINGS]))
        scene = HomeScene(
            "Home", self.learner.name, options=(_START, *others), resumable=bool(resume)
        )
        if not today:
            return scene
        return replace(
            scene,
            text=today.markdown(),
            options=(today.action, *others),
            tools=(Option(PROGRESS.route, PROGRESS.title, "p"),),
            today=today,
            trend=trend_of(profile, record),
        )


def _lesson_left_open(record: Record, today: TodayCard) -> list[Option]:
    """The lesson last opened, if it is unfinished and Today does not lead back to it."""
    lesson = next(filter(None, map(outlines().get, record.progress.recent)), None)
    if not lesson or record.progress.of(lesson.id, lesson.step_ids).finished:
        return []
    route = f"lesson:{lesson.id}"
    in_today = today.action.id == route or any(each.skill == lesson.id for each in record.rounds)
    return [] if in_today else [Option(route, "Resume lesson", "r", lesson.title)]


class Menu(Activity):
    def __init__(self, learner: Learner, route: str) -> None:
        self._place = next(each for each in SCREENS if each.route == route)

    def draw(self) -> Scene:
        return MenuScene(self._place.title, options=tuple(_entries(MENUS[self._place.route])))


def _entries(places: Iterable[Destination]) -> Iterable[Option]:
    for number, (title, route, about) in enumerate(places, start=1):
        yield Option(route, title, str(number), about)
