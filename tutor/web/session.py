"""One tab: the activities that are open in it, the last of them in view."""

from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from tutor.activities import routes, user_files
from tutor.activities.activity import AHEAD, JUDGING, Activity, Job
from tutor.activities.home import Home
from tutor.activities.learner import Learner
from tutor.activities.scene import Effect, Fill, Resume, Scene, read_command
from tutor.engine.errors import InputError
from tutor.engine.message import message
from tutor.web.drawing import drawn
from tutor.words import say

_SETTINGS = "settings"


class Visit(NamedTuple):
    activity: Activity
    route: str
    """Where a reload leads, unless the activity knows better."""
    number: int


class Session:
    def __init__(self, learner: Learner) -> None:
        self.learner, self._numbers = learner, count()
        self._notices: list[dict[str, Any]] = []
        self._downloads: list[dict[str, str]] = []
        self._visits = [Visit(Home(learner, settings=True), "", next(self._numbers))]
        self._scene = self._top.scene()
        learner.on_notice(lambda text: self._tell(text, bad=True, lasting=True))

    @property
    def _top(self) -> Activity:
        return self._visits[-1].activity

    @property
    def job(self) -> Job | None:
        """Only the activity in view is worked for."""
        return self._top.job

    def obey(self, command: dict[str, Any]) -> None:
        """An activity's command, or else `go` with a route, or `upload` with a file."""
        match command:
            case {"do": "go", "route": str(route)}:
                self._go(route)
            case {"do": "upload", "field": str(field), "name": str(name), "data": str(data)}:
                self._upload(field, name, data)
            case _:
                self._show(self._top.send(read_command(command)))

    def finish(self, job: Job, outcome: object) -> None:
        if job is self.job:
            self._show(self._top.finish(job, outcome))

    def warn(self, text: str) -> None:
        self._tell(text, bad=True)

    def _tell(self, text: str, *, bad: bool = False, lasting: bool = False) -> None:
        self._notices.append({"text": text, "bad": bad, "lasting": lasting})

    def report(self) -> dict[str, Any]:
        """Everything to draw. Each notice and download is in one report only."""
        visit, work = self._visits[-1], self._scene.work
        notices, downloads, self._notices, self._downloads = self._notices, self._downloads, [], []
        return {
            "scene": drawn(self._scene),
            "waiting": work is not None and work.id != AHEAD,
            "fleeting": work is not None and work.id == JUDGING,
            "visit": visit.number,
            "depth": len(self._visits) - 1,
            "route": visit.activity.route or visit.route,
            "preferences": asdict(self.learner.preferences),
            "notices": notices,
            "downloads": downloads,
        }

    def _show(self, scene: Scene) -> None:
        self._scene, activity = scene, self._top
        route = activity.route or self._visits[-1].route
        left = any(effect.kind == "leave" for effect in scene.effects) and len(self._visits) > 1
        if left:
            self._visits.pop()
        before = self._visits[-1]
        for effect in scene.effects:
            self._carry_out(effect, activity, route)
        if left and self._visits[-1] is before:
            self._show(self._top.send(Resume()))

    def _carry_out(self, effect: Effect, activity: Activity, route: str) -> None:
        match effect.kind:
            case "tell" | "warn":
                self._tell(effect.text, bad=effect.kind == "warn")
            case "deliver":
                self._deliver(Path(effect.file))
            case "go":
                self._go(effect.text)
            case "open" if activity.child:
                self._enter(activity.child, route)

    def _go(self, route: str) -> None:
        if route in ("", routes.HOME):
            del self._visits[1:]
            self._show(self._top.send(Resume()))
            return
        try:
            self._enter(self._activity_at(route), route)
        except InputError as error:
            self.warn(str(error))

    def _activity_at(self, route: str) -> Activity:
        if routes.scheme_of(route) in routes.FILE_SCHEMES:
            raise InputError(say(message("browser.no_files")))
        if route == _SETTINGS:
            from tutor.activities.settings import Settings

            return Settings(self.learner, without=["ascii"])
        return routes.open_route(self.learner, route)

    def _enter(self, activity: Activity, route: str) -> None:
        scene = activity.scene()
        self._visits.append(Visit(activity, route, next(self._numbers)))
        self._show(scene)

    def _deliver(self, file: Path) -> None:
        self._downloads.append({"name": file.name, "text": file.read_text("utf-8")})
        file.unlink()
        self._tell(say(message("browser.downloaded", name=file.name)))

    def _upload(self, field: str, name: str, data: str) -> None:
        """`data` is in Base64, since how a file is encoded is for its reader to find out."""
        from base64 import b64decode

        file = user_files.folder() / "chosen" / (Path(name).name or "file")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(b64decode(data))
        self._show(self._top.send(Fill(field, str(file))))
