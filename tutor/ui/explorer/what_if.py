"""What if: choosing a ready-made question, or switching rules of one's own."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from tutor.formats.markdown import literal
from tutor.games import Game, load_game, topics
from tutor.history.switches import Switching
from tutor.history.tables import what_ifs
from tutor.ui.dialogs import OneOf
from tutor.ui.explorer.base import MUTED, padded, play_variant
from tutor.ui.explorer.choosing import pick_game
from tutor.ui.explorer.results import ResultsScreen
from tutor.ui.explorer.rows import Row, RowList, heading
from tutor.ui.screen import Column, TutorScreen
from tutor.ui.styles import stylesheet
from tutor.ui.themes import ROOMY
from tutor.ui.widgets.choices import Choice, Choices
from tutor.ui.widgets.prose import Prose


class QuestionsScreen(TutorScreen[None]):
    TITLE = "What if"
    AUTO_FOCUS = "Choices"
    HELP = "Choose a question. You can change its switches afterwards, and play the result."
    DEFAULT_CSS = stylesheet("questions_screen")

    def compose_body(self) -> ComposeResult:
        introduction = Prose(
            "Every game of the family is the same engine with different settings. Switch one, and "
            "computer players deal the game both ways to show you what the rule does."
        )
        questions = [Choice(each.id, each.question) for each in what_ifs().values()]
        choices = Choices(
            [*questions, Choice("", "Switch any rules of any game")], vertical=True, numbered=True
        )
        choices.gaps = (len(questions),)
        yield Column(introduction, choices)

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        if event.value:
            self.tutor.go(f"explorer:what-if/{event.value}")
        else:
            self.app.push_screen(SwitchScreen(load_game()))


class SwitchScreen(TutorScreen[None]):
    """Every rule of a game, any of which can be switched."""

    AUTO_FOCUS = "RowList"
    HELP = (
        "**Enter** or a click offers other settings for a rule: those that the family's games "
        "use. If the switches together make no game, you are told why, and can switch on.\n\n"
        "**s** simulates the result beside the usual game, and **g** plays it. **c** changes the "
        "game, and **u** undoes all the switches."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "simulate", "Simulate"),
        Binding("g", "play", "Play it"),
        Binding("c", "change", "Change game"),
        Binding("u", "reset", "Undo all"),
    ]
    DEFAULT_CSS = stylesheet("switch_screen")

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.draft = Switching.of(game)
        self._list = RowList(self._rows)

    def compose_body(self) -> ComposeResult:
        yield self._list
        yield Prose()

    def on_mount(self) -> None:
        self._show(self.draft, next(iter(self.draft.options), None))

    def _rows(self, width: int) -> Iterator[Row]:
        usual, entries = Switching(self.draft.game_id, {}), load_game(self.draft.game_id).entries
        for group, members in groupby(topics().values(), lambda topic: topic.group):
            yield heading(group)
            for key, title in ((t.key, t.title) for t in members if t.settable):
                value = Content(usual.name_of(key))
                if key in self.draft.options:
                    now = Content.styled(f" → {self.draft.name_of(key)}", "bold $text-warning")
                    value = value.stylize(MUTED) + now
                line = padded(Content(f"  {title}"), 30) + value
                if width >= ROOMY and key not in self.draft.options:
                    told = Content.styled(entries[key].text, MUTED)
                    line = padded(padded(line, 48) + told, width)
                yield Row(key, [line])

    def _show(self, draft: Switching, key: str | None = None) -> None:
        self.draft = draft
        self.title = f"What if: {load_game(draft.game_id).name}"
        self.sub_title = f"{len(draft.options)} switched"
        self._list.rebuild(key)
        self._explain()

    def on_option_list_option_highlighted(self) -> None:
        self._explain()

    def _explain(self) -> None:
        """Say what the rule under the cursor now is, or why there is no game."""
        draft, status = self.draft, self.query_one(Prose)
        problem = draft.problem
        status.set_classes("-bad" if problem else "-note")
        if problem:
            status.update(f"**✗ These switches make no game.** {literal(problem)}")
            return
        rule = draft.game.entries[self._list.key].text if self._list.key else ""
        advice = "Press s to simulate." if draft.options else "Enter switches a rule."
        status.update(f"{literal(rule)}\\\n**{advice}**" if rule else f"**{advice}**")

    def on_option_list_option_selected(self) -> None:
        key = self._list.key
        if key is None or self.app.screen is not self:
            return

        def picked(choice: tuple[Any] | None) -> None:
            if choice:
                self._show(self.draft.switch(key, choice[0]))

        settings, now = self.draft.settings(key), self.draft.name_of(key, idle=True)
        choices = [Choice((each.value,), each.name, detail=each.users) for each in settings]
        start = next((place for place, each in enumerate(settings) if each.name == now), 0)
        self.app.push_screen(OneOf(f"**{topics()[key].title}**", choices, start=start), picked)

    def _playable(self) -> bool:
        if problem := self.draft.problem:
            self.tutor.tell(f"These switches make no game. {problem}", error=True)
        return not problem

    def action_simulate(self) -> None:
        if self._playable():
            self.app.push_screen(ResultsScreen(self.draft.game))

    def action_play(self) -> None:
        if self._playable():
            play_variant(self, self.draft.game)

    def action_change(self) -> None:
        pick_game(
            self, "Switch the rules of which game?", lambda game: self._show(Switching.of(game))
        )

    def action_reset(self) -> None:
        self._show(Switching(self.draft.game_id, {}))
