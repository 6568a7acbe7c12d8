"""What every activity has: commands in, a scene out, a dialog, and slow work handed over."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from tutor.app.scene import (
    Back,
    Choose,
    Command,
    Cost,
    Dialog,
    Effect,
    Field,
    Fill,
    Option,
    PackPicture,
    Pick,
    Resume,
    Scene,
    Select,
    Selection,
    Toggle,
    Work,
)
from tutor.engine import InputError
from tutor.engine.cards import Cards, signs
from tutor.work import OnProgress

T = TypeVar("T")

YES, NO = "yes", "no"
PASS_KEY = "p"
"""The key of the option that says that there is nothing to declare."""
CANCEL = "cancel"
"""The id of an option that stops long work. In `--plain`, Ctrl+C chooses it."""
AHEAD = "ahead"
"""The name of a job that nobody is waiting for."""
BACKGROUND = "background"
"""The name of a job that belongs to no activity. Nothing is redrawn when it ends."""
JUDGING = "judging"
"""The name of a job that checks the user's move or answer, which is usually quick."""
_JUDGING_DELAY = 0.025


class Job(NamedTuple):
    """Slow work. `run` changes nothing in its activity, so it may run in a thread or be dropped."""

    work: Work
    run: Callable[[OnProgress], Any]
    then: Callable[[Any], object]
    resumable: bool = False
    """Whether `run`, if it is cancelled and called again, goes on from where it stopped."""


class SelectedCards:
    """The cards selected so far. They are dropped when the hand or the question changes."""

    def __init__(self) -> None:
        self._places: tuple[int, ...] = ()
        self._begun = False
        self._made_for: object = None

    def toggle(self, place: int) -> None:
        if place in self._places:
            self._places = tuple(each for each in self._places if each != place)
        else:
            self._places += (place,)

    def begin(self) -> None:
        """Make a tap select a card, where it would otherwise play it."""
        self._begun = True

    def clear(self) -> None:
        self._places, self._begun = (), False

    def selection_in(self, scene: Scene) -> Selection:
        hand = tuple(card.id for card in scene.pickable)
        if (situation := (hand, scene.picking, scene.text)) != self._made_for:
            self._made_for = situation
            self.clear()
        if not hand or scene.picking == "one":
            return Selection()
        places = self._places if scene.picking == "order" else tuple(sorted(self._places))
        # Where a card may also be played, Declare must not play a lone one.
        fewest = 2 if scene.picking == "either" else 1
        return Selection(
            places,
            cards=tuple(hand[place] for place in places),
            active=scene.picking != "either" or self._begun or bool(places),
            complete=len(places) >= fewest,
            button="Check" if scene.picking == "order" or scene.checks_cards else "Declare",
        )


class Activity:
    """Subclasses write `draw`, and as they need them `choose`, `pick`, `fill` and the rest.

    They are called only with what the last scene offered. An `InputError` that they raise is
    shown as a warning.
    """

    job: Job | None = None
    """The front end runs it and calls `finish`. If it is replaced, the old one may be stopped."""
    child: "Activity | None" = None
    fields_in_address: tuple[str, ...] = ()
    """The fields, by the start of their ids, that the address carries. They must save nothing."""
    options_in_address: tuple[str, ...] = ()
    """The options, by the start of their ids, that only open another screen."""
    trumps_last = False
    """The learner's way of sorting a hand. The navigator sets it."""

    _effects: tuple[Effect, ...] = ()
    _dialog: Dialog | None = None
    _answered: Callable[[str], object] | None = None
    _scene: Scene | None = None

    @property
    def route(self) -> str:
        """The route of what is in view, if that may differ from the route that opened it."""
        return ""

    @property
    def hidden_fields(self) -> dict[str, str | None]:
        """Fields that `fill` takes and no form shows. The address carries all that are not None."""
        return {}

    @cached_property
    def _selected(self) -> SelectedCards:
        return SelectedCards()

    def scene(self) -> Scene:
        """The scene now. Each effect is in one scene only."""
        work = self.job.work if self.job else None
        scene = self.draw()
        if scene.table and self.trumps_last:
            scene = replace(scene, table=scene.table.with_trumps_last())
        selection = self._selected.selection_in(scene)
        self._scene = replace(scene, selection=selection, dialog=self._dialog, work=work)
        effects, self._effects = self._effects, ()
        return replace(self._scene, effects=effects)

    def send(self, command: Command) -> Scene:
        """Carry out a command. One that the scene does not offer does nothing."""
        try:
            if isinstance(command, Resume):
                self.resume()
            elif self._dialog:
                self._answer(self._dialog, command)
            else:
                self._obey(self._scene or self.draw(), command)
        except InputError as error:
            self.warn(str(error))
        return self.scene()

    def finish(self, job: Job, result: object) -> Scene:
        """Take the `outcome_of` a job, if it is still wanted."""
        if job is self.job:
            self.job = None
            if isinstance(result, InputError):
                self.failed(result)
            else:
                job.then(result)
        return self.scene()

    def _obey(self, scene: Scene, command: Command) -> None:
        match command:
            case Choose(chosen) if any(o.id == chosen for o in (*scene.options, *scene.tools)):
                self._choose_unless_selecting(scene, chosen)
            case Pick(cards, selected) if _can_pick(scene, cards):
                self._pick(cards, selected)
            case Toggle(place) if scene.selection.button and 0 <= place < len(scene.pickable):
                self._selected.toggle(place)
            case Select(step) if scene.selection.button:
                self._select(scene, step)
            case Fill(field, value) if any(_can_fill(f, field, value) for f in scene.fields):
                self.fill(field, value)
            case Fill(field, value) if field in self.hidden_fields:
                self.fill(field, value)
            case Back():
                self.back()

    def _pick(self, cards: Cards, selected: bool) -> None:
        self._selected.clear()
        self.pick(cards, selected)

    def _select(self, scene: Scene, step: str) -> None:
        if step == "begin":
            self._selected.begin()
        elif step == "cancel":
            self._selected.clear()
        elif scene.selection.complete:
            self._pick(scene.selection.cards, selected=True)
        else:
            self.tell("First select the cards.")

    def _choose_unless_selecting(self, scene: Scene, chosen: str) -> None:
        """Passing with cards selected is probably a slip, so it is asked about first."""
        cards = scene.selection.cards
        passing = [each for each in scene.options if (each.id, each.key) == (chosen, PASS_KEY)]
        if not (cards and passing):
            self.choose(chosen)
            return
        question = f"You have selected {signs(cards)}, and not yet declared them."
        options = Option(YES, "Declare them"), Option(NO, passing[0].label)

        def answered(answer: str) -> None:
            if answer == YES:
                self._pick(cards, selected=True)
            else:
                self.choose(chosen)

        self.offer("", question, options, answered)

    def _answer(self, dialog: Dialog, command: Command) -> None:
        match command:
            case Back():
                self._dialog = None
            case Choose(chosen) if self._answered and chosen in (o.id for o in dialog.options):
                self._dialog = None
                self._answered(chosen)
            case Fill(_, value) if self._answered and dialog.field:
                self._dialog = None
                try:
                    self._answered(value.strip())
                except InputError as error:
                    field = dialog.field._replace(value=value, problem=str(error))
                    self._dialog = dialog._replace(field=field)

    # What a subclass writes.

    def draw(self) -> Scene:
        raise NotImplementedError

    def choose(self, option: str) -> None:
        """By default an option's id is a route."""
        self.go(option)

    def pick(self, cards: Cards, selected: bool) -> None:
        raise NotImplementedError

    def fill(self, field: str, value: str) -> None:
        raise NotImplementedError

    def back(self) -> None:
        self.leave()

    def resume(self) -> None:
        """The person is back, from `child` or from a route."""

    def failed(self, error: InputError) -> None:
        self.warn(str(error))

    # What a subclass calls.

    def start(
        self,
        name: str,
        run: Callable[[OnProgress], T],
        then: Callable[[T], object],
        pause: float = 0,
        resumable: bool = False,
    ) -> None:
        """Hand over slow work, in place of any that is pending."""
        work = Work(name, pause, _JUDGING_DELAY if name == JUDGING else 0)
        self.job = Job(work, run, then, resumable)

    def tell(self, text: str) -> None:
        self._effects += (Effect("tell", text),)

    def warn(self, text: str) -> None:
        self._effects += (Effect("warn", text),)

    def deliver(self, file: Path, told: str = "") -> None:
        """Hand over a file that has just been written. `told` says where, unless a page does."""
        self._effects += (Effect("deliver", told, str(file)),)

    def go(self, route: str) -> None:
        self._effects += (Effect("go", route),)

    def open(self, child: "Activity", route: str = "") -> None:
        """Show `child` over this activity. `route` is one that would reopen it."""
        self.child = child
        self._effects += (Effect("open", route),)

    def leave(self) -> None:
        self.job = None
        self._effects += (Effect("leave"),)

    def show_page(
        self, title: str, text: str, costs: tuple[Cost, ...] = (), pack: PackPicture | None = None
    ) -> None:
        self._dialog, self._answered = Dialog("page", title, text, costs=costs, pack=pack), None

    def confirm(self, question: str, yes: str, no: str, then: Callable[[], object]) -> None:
        """Ask before doing what cannot be undone."""
        self._dialog = Dialog("confirm", "", question, (Option(YES, yes, "y"), Option(NO, no, "n")))
        self._answered = lambda answer: then() if answer == YES else None

    def offer(
        self, title: str, text: str, options: Iterable[Option], then: Callable[[str], object]
    ) -> None:
        self._dialog, self._answered = Dialog("choose", title, text, tuple(options)), then

    def prompt(
        self,
        title: str,
        text: str,
        value: str,
        then: Callable[[str], object],
        numeric: bool = False,
    ) -> None:
        """Ask for a line of text. If `then` raises `InputError`, it is asked for again."""
        self._dialog = Dialog(
            "prompt", title, text, field=Field("answer", title, value, numeric=numeric)
        )
        self._answered = then

    def ask_for_file(self, title: str, text: str, then: Callable[[str], object]) -> None:
        """As `prompt`, for a path. A front end with a file chooser uses that, and not `text`."""
        self._dialog = Dialog("file", title, text, field=Field("answer", title))
        self._answered = then


def outcome_of(job: Job, on_progress: OnProgress) -> object:
    """What to pass to `Activity.finish`."""
    try:
        return job.run(on_progress)
    except InputError as error:
        return error


def _can_pick(scene: Scene, cards: Cards) -> bool:
    left = [card.id for card in scene.pickable]
    return bool(cards) and all(cards.count(card) <= left.count(card) for card in cards)


def _can_fill(field: Field, name: str, value: str) -> bool:
    return field.id == name and (not field.options or value in (o.id for o in field.options))
