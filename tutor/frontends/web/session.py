"""One tab of the page: its commands go to a navigator, and scenes come back as JSON and HTML."""

from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tutor.app import routes, user_files
from tutor.app.activity import AHEAD, BACKGROUND, Job
from tutor.app.destinations import PLACES, place_of
from tutor.app.learner import Learner
from tutor.app.navigator import Navigator
from tutor.app.scene import Fill, Scene, as_json, read_command
from tutor.engine.cards import (
    FACE_COUNT,
    SUIT_NAMES,
    code,
    in_order,
    rank_of,
    sign,
    spoken,
    suit_of,
)
from tutor.engine.message import message
from tutor.text import say
from tutor.text.html import render


class Session:
    def __init__(self, learner: Learner) -> None:
        self.learner, self._navigator = learner, Navigator(learner)
        self.hidden = False
        """Whether the page is out of sight. Nothing is then worked out in advance."""
        self._notices: list[dict[str, Any]] = []
        self._downloads: list[dict[str, str]] = []
        learner.on_notice(lambda text: self._tell(text, bad=True, lasting=True))

    @property
    def job(self) -> Job | None:
        """The job of the activity in view, or else the background's."""
        job = self._navigator.top.activity.job or self._navigator.background_job
        return None if job and self.hidden and job.work.id in (AHEAD, BACKGROUND) else job

    def obey(self, command: dict[str, Any]) -> None:
        """An activity's command, `go` or `switch` with a route, or `upload` with a file."""
        match command:
            case {"do": "go", "route": str(route)}:
                self._go(route)
            case {"do": "switch", "route": str(route)}:
                self._navigator.go(routes.HOME)
                self._go(route)
            case {"do": "upload", "field": str(field), "name": str(name), "data": str(data)}:
                self._upload(field, name, data)
            case _:
                self._navigator.send(read_command(command))

    def finish(self, job: Job, outcome: object) -> None:
        self._navigator.finish(job, outcome)

    def warn(self, text: str) -> None:
        self._tell(text, bad=True)

    def _tell(self, text: str, *, bad: bool = False, lasting: bool = False) -> None:
        self._notices.append({"text": text, "bad": bad, "lasting": lasting})

    def report(self) -> dict[str, Any]:
        """Everything to draw. Each notice and download is in one report only."""
        for notice in self._navigator.take_notices():
            if notice.kind == "deliver":
                self._deliver(Path(notice.file))
            else:
                self._tell(notice.text, bad=notice.kind == "warn")
        visit = self._navigator.top
        work = visit.scene.work
        notices, downloads, self._notices, self._downloads = self._notices, self._downloads, [], []
        return {
            "scene": drawn(visit.scene),
            "waiting": work is not None and work.id != AHEAD,
            "visit": visit.number,
            "depth": self._navigator.depth,
            "route": visit.address,
            "places": places_for(visit.address),
            "preferences": asdict(self.learner.preferences),
            "notices": notices,
            "downloads": downloads,
        }

    def _go(self, route: str) -> None:
        if routes.scheme_of(route) in routes.FILE_SCHEMES:
            self.warn(say(message("browser.no_files")))
        else:
            self._navigator.go(route)

    def _deliver(self, file: Path) -> None:
        self._downloads.append({"name": file.name, "text": file.read_text("utf-8")})
        file.unlink()

    def _upload(self, field: str, name: str, data: str) -> None:
        """`data` is in Base64, since how a file is encoded is for its reader to find out."""
        from base64 import b64decode

        file = user_files.folder() / "chosen" / (Path(name).name or "file")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(b64decode(data))
        self._navigator.send(Fill(field, str(file)))


def places_for(route: str) -> list[dict[str, Any]]:
    """The bar of places, as seen from a screen."""
    here = place_of(route.partition("//")[0])
    return [{"route": each.route, "label": each.title, "here": each == here} for each in PLACES]


def drawn(scene: Scene) -> dict[str, Any]:
    page: dict[str, Any] = as_json(scene, html_of)
    return page


@lru_cache(maxsize=256)
def html_of(markdown: str) -> str:
    return render(markdown, _address) if markdown else ""


def _address(link: str) -> str | None:
    if not link.lower().startswith(("http:", "https:")):
        return "#/" + quote(link, safe=":/")
    from tutor.app.explorer.base import address_to_open

    return address_to_open(link)


def names_of_cards() -> dict[str, Any]:
    """All that the page needs to know of cards in order to draw them and to speak of them."""
    faces = {
        code(face): {
            "name": spoken(face),
            "sign": sign(face),
            "rank": rank_of(face),
            "suit": suit_of(face),
        }
        for face in in_order(range(FACE_COUNT))
    }
    return {"faces": faces, "suits": SUIT_NAMES}
