"""The stack of open activities. Every front end sends its commands through one `Navigator`.

A screen's address is its route, then the commands that lead on from there. In
`referee:rubicon//trumps=spades`, a field is filled in. In `game:1f//compare`, an option is chosen.
An address may come from anyone, so each activity lists the commands that are safe in one.
"""

from dataclasses import dataclass, replace
from itertools import count
from urllib.parse import unquote

from tutor.app import routes
from tutor.app.activity import BACKGROUND, Activity, Job
from tutor.app.home import Home
from tutor.app.learner import Learner
from tutor.app.scene import Choose, Command, Effect, Field, Fill, Resume, Scene
from tutor.engine.errors import InputError


@dataclass(eq=False)
class Visit:
    """An open activity, with its latest scene."""

    number: int
    activity: Activity
    scene: Scene
    opened_at: str
    first_fields: tuple[Field, ...]

    @property
    def address(self) -> str:
        """What reopens this screen."""
        hidden = self.activity.hidden_fields
        address = routes.address_of(self.activity.route or self.opened_at, hidden)
        first = {field.id: field.value for field in self.first_fields}
        for field in (each for each in self.scene.fields if each.id not in hidden):
            fill = Fill(field.id, field.value)
            if field.value != first.get(field.id, "") and _is_safe(self.activity, fill):
                address = _extended(address, fill)
        return address


class Navigator:
    """Carries out the effects that move between activities, and queues the others as notices.

    After each call, a front end shows `top.scene` and `take_notices()`, and runs the job of
    `top.activity`, or else `background_job`. Home is always at the bottom of the stack.
    """

    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        self.visits: list[Visit] = []
        self._numbers = count()
        self._notices: list[Effect] = []
        self._to_replay: list[Command] = []
        self.open(Home(learner))

    @property
    def top(self) -> Visit:
        return self.visits[-1]

    @property
    def depth(self) -> int:
        """How many activities are open over Home."""
        return len(self.visits) - 1

    @property
    def background_job(self) -> Job | None:
        """What a front end may run while the screen has no job: the coach's weighing."""
        judge = self.learner.judge
        return judge.next_job() if judge and not self.top.activity.job else None

    def take_notices(self) -> list[Effect]:
        """The `tell`, `warn` and `deliver` effects since the last call."""
        notices, self._notices = self._notices, []
        return notices

    def go(self, address: str) -> None:
        """Open the screen at `address`, or queue a warning that says why not."""
        route, commands = _split(address)
        if route in ("", routes.HOME):
            del self.visits[1:]
            self.send(Resume())
            return
        try:
            self.open(routes.open_route(self.learner, route), route)
        except InputError as error:
            self._notices.append(Effect("warn", str(error)))
        else:
            self._to_replay = commands
            self._replay()

    def open(self, activity: Activity, route: str = "") -> None:
        activity.trumps_last = self.learner.preferences.trumps_last
        scene = activity.scene()
        self.visits.append(Visit(next(self._numbers), activity, scene, route, scene.fields))
        self._update(self.top, scene)

    def send(self, command: Command) -> None:
        self._to_replay = []
        self.top.activity.trumps_last = self.learner.preferences.trumps_last
        self._update(self.top, self.top.activity.send(command), command)

    def finish(self, job: Job, outcome: object) -> None:
        """Hand a job's outcome to its activity. If none wants it any more, it is dropped."""
        if job.work.id == BACKGROUND:
            job.then(outcome)
        elif visit := next((each for each in self.visits if each.activity.job is job), None):
            self._update(visit, visit.activity.finish(job, outcome))
            self._replay()

    def _replay(self) -> None:
        """Send the rest of an address's commands, pausing while the activity has a job."""
        while self._to_replay and not self.top.activity.job:
            command = self._to_replay.pop(0)
            if _is_safe(self.top.activity, command):
                self._update(self.top, self.top.activity.send(command), command)

    def _update(self, visit: Visit, scene: Scene, cause: Command | None = None) -> None:
        visit.scene = replace(scene, effects=())
        leaving = any(effect.kind == "leave" for effect in scene.effects)
        uncovered = None
        if leaving and visit is not self.visits[0]:
            uncovered = self.visits[-2] if visit is self.top else None
            self.visits.remove(visit)
        for effect in scene.effects:
            if effect.kind == "go":
                self.go(effect.text)
            elif effect.kind == "open" and visit.activity.child:
                step = cause if _is_safe(visit.activity, cause) else None
                self.open(visit.activity.child, effect.text or _extended(visit.address, step))
            elif effect.kind != "leave":
                self._notices.append(effect)
        if self.top is uncovered:
            self.send(Resume())


def _split(address: str) -> tuple[str, list[Command]]:
    if routes.scheme_of(address) in routes.FILE_SCHEMES:
        return address, []
    route, *steps = address.split(routes.SEPARATOR)
    commands: list[Command] = []
    for step in steps:
        name, is_field, value = step.partition("=")
        commands.append(Fill(name, unquote(value)) if is_field else Choose(name))
    return route, commands


def _is_safe(activity: Activity, command: Command | None) -> bool:
    if isinstance(command, Choose):
        return command.id.startswith(activity.options_in_address)
    return isinstance(command, Fill) and (
        command.field.startswith(activity.fields_in_address)
        or command.field in activity.hidden_fields
    )


def _extended(address: str, command: Command | None) -> str:
    match command:
        case Choose(option):
            return f"{address}{routes.SEPARATOR}{option}"
        case Fill(field, value):
            return routes.address_of(address, {field: value})
    return address
