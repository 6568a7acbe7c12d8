"""`--plain`: any activity, line by line. It reads out what has changed, then asks for a command."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import groupby

from tutor.app.activity import CANCEL, Job, outcome_of
from tutor.app.learner import Learner
from tutor.app.navigator import Navigator, Visit
from tutor.app.scene import Back, Choose, Command, Dialog, Field, Fill, Option, Scene
from tutor.app.typed import find_option, typed_command
from tutor.engine.errors import InputError, fold
from tutor.frontends.plain import descriptions
from tutor.frontends.plain.talk import Leave, Talk
from tutor.text.english import listed
from tutor.work import Cancelled, ignore_progress

_HEAD_START = 0.04
"""Seconds for the scene to be printed, before a background job competes for the processor."""
_IN_LESSONS = "A lesson also takes hint, skip and previous."

COMMANDS = (
    "Type cards as QS or as queen of spades. At any question you can also type hand, table, "
    "score, repeat, help, define and a word, back, or quit."
)
_QUESTIONS = {
    "one": "Which card?",
    "either": "One card to play, or several to declare",
    "many": "Which cards?",
    "order": "The cards in order",
}
_NOTHING = Scene("")


def converse(ascii_only: bool, route: str = "") -> None:
    """Talk until the learner quits. With a `route`, go there instead of to the first screen."""
    talk = Talk(ascii_only)
    with closing(Learner()) as learner, suppress(Leave):
        learner.on_notice(talk.line)
        talk.line(f"Bezique Tutor, line by line, for {learner.name}. {COMMANDS} {_IN_LESSONS}")
        navigator = Navigator(learner)
        navigator.go(route)
        if route and not navigator.depth:
            talk.line(navigator.take_notices()[-1].text)
        else:
            talk_until_left(talk, navigator)


def talk_until_left(talk: Talk, navigator: Navigator) -> None:
    """Talk until the person is back at Home, or leaves Home if that is where it starts.

    Quitting raises `Leave`.
    """
    conversations: dict[Visit, Conversation] = {}
    from_home, last = not navigator.depth, None
    while True:
        for notice in navigator.take_notices():
            if notice.text:
                talk.line(notice.text)
        if not (from_home or navigator.depth):
            return
        visit = navigator.top
        if visit not in conversations:
            conversations[visit] = Conversation(talk)
        elif visit is not last:
            conversations[visit].come_back(visit.scene)
        last = visit
        if job := visit.activity.job:
            conversations[visit].skip(visit.scene)
            _run(navigator, job)
            continue
        with _working_meanwhile(navigator):
            command = conversations[visit].command(visit.scene)
        if isinstance(command, Back) and not (navigator.depth or visit.scene.dialog):
            return
        navigator.send(command)


@contextmanager
def _working_meanwhile(navigator: Navigator) -> Iterator[None]:
    """Run the background jobs in a thread, while this one only waits for a line."""
    answered = threading.Event()

    def on_progress(_: float) -> None:
        if answered.is_set():
            raise Cancelled

    def work() -> None:
        with suppress(Cancelled):
            while not answered.wait(_HEAD_START) and (job := navigator.background_job):
                navigator.finish(job, outcome_of(job, on_progress))

    thread = threading.Thread(target=work)
    thread.start()
    try:
        yield
    finally:
        answered.set()
        thread.join()


def _run(navigator: Navigator, job: Job) -> None:
    try:
        navigator.finish(job, outcome_of(job, ignore_progress))
    except KeyboardInterrupt:
        if not _can_cancel(navigator.top.scene):
            raise
        navigator.send(Choose(CANCEL))


class Conversation:
    """The talk about one activity. It remembers what has been said, and does not repeat it."""

    def __init__(self, talk: Talk) -> None:
        self.talk = talk
        self.heard = _NOTHING
        """The last scene that was read out."""
        self._hand: list[tuple[int, bool]] = []
        self._tools: set[str] = set()
        self._after_page = self._waiting = False

    def skip(self, scene: Scene) -> None:
        """Pass over a scene that waits for a job: only the outcome is read out."""
        if _can_cancel(scene) and not self._waiting:
            self.talk.line("This takes a while. Ctrl+C stops it, and keeps what has been found.")
        self._waiting = True
        if scene.text != self.heard.text:  # The same words may come round again, as news.
            self.heard = replace(self.heard, text="")

    def come_back(self, scene: Scene) -> None:
        """Say where this is and what can be done here, but not all that was heard before."""
        if (scene.title, scene.subtitle) == (self.heard.title, self.heard.subtitle):
            self._heading(scene)
        self.heard = replace(self.heard, options=(), fields=())

    def command(self, scene: Scene) -> Command:
        self._waiting = False
        try:
            if scene.dialog:
                self._after_page = scene.dialog.kind == "page"
                return self._in_dialog(scene.dialog)
            self._read_out(scene)
            while (command := self._ask(scene)) is None:
                pass
        except Leave as leaving:
            if leaving.for_good:
                raise
            return Back()
        return command

    def _in_dialog(self, dialog: Dialog) -> Command:
        if dialog.field and dialog.field.problem:
            self.talk.line(dialog.field.problem)
        else:
            self._lines([dialog.title])
            self.talk.say(dialog.markdown())
        if dialog.field:
            return self._fill(dialog.field)
        return Choose(self._one_of(dialog.options)) if dialog.options else Back()

    def _read_out(self, scene: Scene) -> None:
        heard, self.heard = self.heard, scene
        moved = (scene.title, scene.subtitle) != (heard.title, heard.subtitle)
        if moved:
            self._heading(scene)
        # Where the text tells every move, describing the table would say each card twice.
        afresh = moved and not scene.narrated
        new_rows = scene.rows != heard.rows and bool(scene.rows or not scene.narrated)
        if described := afresh or new_rows:
            self._lines(descriptions.cards_in(scene))
            self._hand = _hand_in(scene)
        elif moved:
            self._hand = []
        new_text = self._read_text(scene, heard, moved=moved)
        if scene.table and scene.pickable and _hand_in(scene) != self._hand:
            self._lines(descriptions.hand(scene.table))
            self._hand = _hand_in(scene)
        if not described and descriptions.marked(scene) != descriptions.marked(heard):
            self._lines([descriptions.marked(scene)])
        self._read_prompt(scene, heard)
        if not _only_option(scene) or scene.fields or scene.options[0].detail:
            new_turn = new_text and bool(scene.pickable)
            self._list_choices(scene, _NOTHING if afresh or new_turn else heard)
        self._list_tools(scene)

    def _read_text(self, scene: Scene, heard: Scene, *, moved: bool) -> bool:
        """Read the text and the comparison if they are new. Returns whether the text was."""
        if new_text := bool(scene.text) and (moved or scene.text != heard.text):
            self.talk.say(scene.text)
        if scene.comparison and scene.comparison != heard.comparison:
            self.talk.say(scene.comparison.markdown())
        return new_text

    def _read_prompt(self, scene: Scene, heard: Scene) -> None:
        if scene.prompt and not (self._after_page and scene.prompt == heard.prompt):
            self.talk.say(scene.prompt)
        self._after_page = False

    def _heading(self, scene: Scene) -> None:
        self.talk.say()
        parts = filter(None, (scene.title, scene.subtitle.replace(" · ", ", ")))
        self.talk.line(". ".join(parts).replace("?.", "?"))

    def _list_choices(self, scene: Scene, heard: Scene = _NOTHING) -> None:
        """All of them, or only those that have changed if the rest have kept their numbers."""
        lines, known = _numbered(scene), _numbered(heard)
        if _takes_a_figure(scene):
            return
        same_form = scene.options == heard.options and len(lines) == len(known)
        self._lines(line for line in lines if not (same_form and line in known))

    def _list_tools(self, scene: Scene) -> None:
        """Each is mentioned once, when it first lies to hand."""
        names = [*(tool.label for tool in scene.tools), *(panel.title for panel in scene.panels)]
        if words := [word for word in dict.fromkeys(map(fold, names)) if word not in self._tools]:
            self.talk.line(f"You can also type {listed(words, 'or')}.")
            self._tools.update(words)

    def _ask(self, scene: Scene) -> Command | None:
        """None if what was typed is answered here."""
        only = _only_option(scene)
        question = f"Enter for {only.label}" if only else "Your choice"
        if figure := _takes_a_figure(scene):
            question = f"A number from {scene.options[0].label} to {scene.options[-1].label}"
        typed = self.talk.ask(_QUESTIONS.get(scene.picking, question))
        if only and not typed:
            return Choose(only.id)
        choices: list[Option | Field] = [*scene.options, *scene.fields]
        number = typed.rstrip(".")
        if not figure and number.isdecimal() and 1 <= int(number) <= len(choices):
            chosen = choices[int(number) - 1]
            return self._fill(chosen) if isinstance(chosen, Field) else Choose(chosen.id)
        if self._answer_here(scene, fold(typed)):
            return None
        try:
            return typed_command(scene, typed)
        except InputError as error:
            self.talk.line(_closed(error.cause))
            return None

    def _answer_here(self, scene: Scene, word: str) -> bool:
        panel = next((p for p in scene.panels if word in (p.id, fold(p.title))), None)
        if word == "hand" and scene.table:
            self._lines(descriptions.hand(scene.table))
        elif word == "table" and scene.table:
            self._lines(descriptions.table(scene.table))
        elif word == "score" and scene.table:
            self.talk.line(descriptions.score(scene.table))
        elif panel:
            self.talk.say(panel.text)
        elif word in ("hand", "table", "score") and not find_option(scene.tools, word):
            self._lines(list(descriptions.cards_in(scene)) or ["There are no cards here."])
        elif word == "repeat":
            self.heard, self._tools = _NOTHING, set()
            self._read_out(scene)
        elif word in ("help", "?"):
            self.talk.line(COMMANDS)
            self._list_choices(scene)
            self._tools.clear()
            self._list_tools(scene)
        else:
            return False
        return True

    def _fill(self, field: Field) -> Fill:
        if field.options:
            return Fill(field.id, self._one_of(field.options))
        usual = f", or Enter for {field.value}" if field.value else ""
        typed = self.talk.ask(f"{field.label or 'Your answer'}{usual}")
        return Fill(field.id, typed or field.value)

    def _one_of(self, options: tuple[Option, ...]) -> str:
        for group, members in groupby(enumerate(options, start=1), lambda each: each[1].group):
            self._lines([group and f"{group}:"])
            self._lines(f"{number}. {_option_text(each)}" for number, each in members)
        while True:
            typed = self.talk.ask(f"A number from 1 to {len(options)}").rstrip(".")
            if typed.isdecimal() and 1 <= int(typed) <= len(options):
                return options[int(typed) - 1].id
            if option := find_option(options, typed):
                return option.id
            self.talk.line("Type one of the numbers, or back, or quit.")

    def _lines(self, lines: Iterable[str]) -> None:
        for line in filter(None, lines):
            self.talk.line(line)


def _can_cancel(scene: Scene) -> bool:
    return any(option.id == CANCEL for option in scene.options)


def _hand_in(scene: Scene) -> list[tuple[int, bool]]:
    return [(card.id, card.dimmed) for card in scene.table.hand] if scene.table else []


def _only_option(scene: Scene) -> Option | None:
    """What Enter alone does."""
    return scene.options[0] if len(scene.options) == 1 and not scene.pickable else None


def _takes_a_figure(scene: Scene) -> bool:
    """Where each option is a number and its own key, it would only confuse to number them."""
    return bool(scene.options) and all(each.label == each.key for each in scene.options)


def _numbered(scene: Scene) -> list[str]:
    labels = [*map(_option_text, scene.options), *map(_field_text, scene.fields)]
    return [f"{number}. {label}" for number, label in enumerate(labels, start=1)]


def _option_text(option: Option) -> str:
    return f"{option.label}: {option.detail}" if option.detail else option.label


def _field_text(field: Field) -> str:
    value = next((each.label for each in field.options if each.id == field.value), field.value)
    if field.options and not value:
        return field.label
    return f"{field.label}: {_closed(value or 'empty')} {field.problem}"


def _closed(words: str) -> str:
    return words if words.endswith((".", "?")) else f"{words}."
