"""Any activity, line by line: read out what has changed, then ask for a command."""

from collections.abc import Iterable

from tutor.activities import routes
from tutor.activities.activity import Activity
from tutor.activities.learner import Learner
from tutor.activities.scene import Back, Choose, Command, Dialog, Field, Fill, Option, Resume, Scene
from tutor.activities.typed import find_option, typed_command
from tutor.engine.errors import InputError, fold
from tutor.plain import describing
from tutor.plain.talk import Leave, Talk
from tutor.words.english import listed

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
_NOTHING = Scene("", "")


def visit(talk: Talk, learner: Learner, route: str) -> None:
    try:
        activity = routes.open_route(learner, route)
    except InputError as error:
        talk.line(str(error))
    else:
        Conversation(talk, learner, activity).hold()


class Conversation:
    def __init__(self, talk: Talk, learner: Learner, activity: Activity) -> None:
        self.talk, self.learner, self.activity = talk, learner, activity
        self.heard = _NOTHING
        """The last scene that was read out."""

    def hold(self) -> None:
        """Talk until the activity is left. Quitting raises `Leave`."""
        scene: Scene | None = self.activity.scene()
        while scene:
            scene = self._next(scene)

    def _next(self, scene: Scene) -> Scene | None:
        for effect in scene.effects:
            if effect.kind in ("tell", "warn"):
                self.talk.line(effect.text)
        away = [effect for effect in scene.effects if effect.kind in ("go", "open")]
        for effect in away:
            if effect.kind == "go":
                visit(self.talk, self.learner, effect.text)
            elif self.activity.child:
                Conversation(self.talk, self.learner, self.activity.child).hold()
        if any(effect.kind == "leave" for effect in scene.effects):
            return None
        if away:
            self.heard = _NOTHING
            return self.activity.send(Resume())
        if scene.work:  # It is over before anything could be typed, so only its outcome is read.
            return self.activity.work()
        return self.activity.send(self._command(scene))

    def _command(self, scene: Scene) -> Command:
        try:
            if scene.dialog:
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
            self.talk.say(dialog.text)
        if dialog.field:
            return self._fill(dialog.field)
        return Choose(self._one_of(dialog.options)) if dialog.options else Back()

    def _read_out(self, scene: Scene) -> None:
        heard, self.heard = self.heard, scene
        if new_place := (scene.title, scene.subtitle) != (heard.title, heard.subtitle):
            self.talk.say()
            self.talk.line(". ".join(filter(None, (scene.title, scene.subtitle))))
        if new_place or scene.rows != heard.rows:
            self._lines(describing.cards_in(scene))
        if scene.text and (new_place or scene.text != heard.text):
            self.talk.say(scene.text)
        if not new_place and scene.table and _hand_is_news(scene, heard):
            self._lines(describing.hand(scene.table))
        if scene.prompt:
            self.talk.say(scene.prompt)
        if new_place or (scene.options, scene.fields) != (heard.options, heard.fields):
            self._list_choices(scene)
        if scene.title != heard.title:
            self._list_tools(scene)

    def _list_choices(self, scene: Scene) -> None:
        labels = [*map(_option_text, scene.options), *map(_field_text, scene.fields)]
        self._lines(f"{number}. {label}" for number, label in enumerate(labels, start=1))

    def _list_tools(self, scene: Scene) -> None:
        if words := [fold(each.label) for each in scene.tools] + [
            fold(p.title) for p in scene.panels
        ]:
            self.talk.line(f"You can also type {listed(dict.fromkeys(words), 'or')}.")

    def _ask(self, scene: Scene) -> Command | None:
        """None if what was typed is answered here."""
        only = scene.options[0] if len(scene.options) == 1 and not scene.pickable else None
        question = f"Enter for {only.label}" if only else "Your choice"
        typed = self.talk.ask(_QUESTIONS.get(scene.picking, question))
        if only and not typed:
            return Choose(only.id)
        choices: list[Option | Field] = [*scene.options, *scene.fields]
        number = typed.rstrip(".")
        if number.isdecimal() and 1 <= int(number) <= len(choices):
            chosen = choices[int(number) - 1]
            return self._fill(chosen) if isinstance(chosen, Field) else Choose(chosen.id)
        if self._answer_here(scene, fold(typed)):
            return None
        try:
            return typed_command(scene, typed)
        except InputError as error:
            self.talk.line(f"{error.cause.rstrip('.')}.")
            return None

    def _answer_here(self, scene: Scene, word: str) -> bool:
        panel = next((p for p in scene.panels if word in (p.id, fold(p.title))), None)
        if word == "hand" and scene.table:
            self._lines(describing.hand(scene.table))
        elif word == "table" and scene.table:
            self._lines(describing.table(scene.table))
        elif word == "score" and scene.table:
            self.talk.line(describing.score(scene.table))
        elif panel:
            self.talk.say(panel.text)
        elif word in ("hand", "table", "score") and not find_option(scene.tools, word):
            self._lines(list(describing.cards_in(scene)) or ["There are no cards here."])
        elif word == "repeat":
            self.heard = _NOTHING
            self._read_out(scene)
        elif word in ("help", "?"):
            self.talk.line(COMMANDS)
            self._list_choices(scene)
            self._list_tools(scene)
        else:
            return False
        return True

    def _fill(self, field: Field) -> Fill:
        if field.options:
            return Fill(field.id, self._one_of(field.options))
        usual = f", or Enter for {field.value}" if field.value else ""
        return Fill(
            field.id, self.talk.ask(f"{field.label or 'Your answer'}{usual}") or field.value
        )

    def _one_of(self, options: tuple[Option, ...]) -> str:
        self._lines(f"{n}. {_option_text(each)}" for n, each in enumerate(options, start=1))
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


def _hand_is_news(scene: Scene, heard: Scene) -> bool:
    def held(each: Scene) -> list[tuple[int, bool]]:
        return [(card.id, card.dimmed) for card in each.pickable]

    return bool(scene.pickable) and held(scene) != held(heard)


def _option_text(option: Option) -> str:
    return f"{option.label}: {option.detail}" if option.detail else option.label


def _field_text(field: Field) -> str:
    value = next((each.label for each in field.options if each.id == field.value), field.value)
    return f"{field.label}: {value or 'empty'}. {field.problem}"
