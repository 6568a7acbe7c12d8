"""Records a newcomer's first screens, which the page shows while Python is still downloading.

The real activities are run, so nothing is written twice. The result is a graph: each node has a
report, and says which node each command leads to. `static/early.js` walks it.
"""

import json
import os
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from typing import Any, TypeAlias
from unittest.mock import patch

from tutor.app.learner import Learner
from tutor.app.routes import scheme_of
from tutor.app.start import FIRST_LESSON
from tutor.app.user_files import BROWSER_VARIABLE
from tutor.frontends.web.session import Session
from tutor.store.store import Store

Json: TypeAlias = dict[str, Any]
Path: TypeAlias = tuple[Json, ...]

ROUTES = ("start", FIRST_LESSON)
"""Every answer on these screens is followed. Any screen that they lead to is only shown."""
HINT = {"do": "choose", "id": "hint"}


def reports_after(path: Path) -> list[Json]:
    """What a newcomer sees: Home, and then a report for each command."""
    with (
        patch.dict(os.environ, {BROWSER_VARIABLE: "1"}),
        closing(Learner(Store.in_memory())) as new,
    ):
        session = Session(new)
        reports = [session.report()]
        for command in path:
            session.obey(command)
            reports.append(session.report())
        return reports


@cache
def recording() -> list[Json]:
    """The nodes. The first is Home."""
    nodes: list[Json] = [{"report": reports_after(())[0], "next": {}}]
    known: dict[str, int] = {}
    queue: deque[tuple[Json, Path]] = deque([(nodes[0], ())])
    while queue:
        node, path = queue.popleft()
        for command in _commands(node["report"]):
            reports = reports_after(longer := (*path, command))
            if (state := _state(longer, reports[1:])) not in known:
                known[state] = len(nodes)
                nodes.append({"report": reports[-1], "next": {}})
                queue.append((nodes[-1], longer))
            node["next"][json.dumps(command, separators=(",", ":"))] = known[state]
    return nodes


def _commands(report: Json) -> Iterator[Json]:
    """Each is written just as the page would send it."""
    if not report["depth"]:
        yield from ({"do": "go", "route": route} for route in ROUTES)
    scene = report["scene"]
    if scheme_of(report["route"]) == "start":
        yield {"do": "back"}
    if report["route"] not in ROUTES:
        return
    # A lesson's last screen has a track, and only its first option leads onward.
    for option in scene["options"][: 1 if scene.get("track") else None]:
        yield {"do": "choose", "id": option["id"]}
    if any(tool["id"] == HINT["id"] for tool in scene["tools"]):
        yield HINT
    if scene["picking"] == "one":
        table = scene["table"]
        for card in (table["seats"][table["viewer"]] if table else scene["rows"][-1])["cards"]:
            yield {"do": "pick", "cards": [card["id"]], "selected": False}


def _state(path: Path, reports: list[Json]) -> str:
    """The same for two paths that can be followed by the same screens.

    Besides what is on the screen, a lesson remembers which steps took a hint or a second try.
    """
    slips = {
        report["scene"]["subtitle"]
        for command, report in zip(path, reports, strict=True)
        if command == HINT or report["scene"]["tone"] == "bad"
    }
    last: Json = reports[-1] | {"visit": 0}
    return json.dumps([last, len(slips), last["scene"]["subtitle"] in slips])
