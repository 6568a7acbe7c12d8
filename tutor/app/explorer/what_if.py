"""What if: choosing a ready-made question, or switching any rules of any game."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tutor.app.explorer.base import PLAY, ExplorerActivity, game_options
from tutor.app.explorer.trials import TITLE, WAY, Trial
from tutor.app.learner import Learner
from tutor.app.routes import address_of
from tutor.app.scene import Option, Scene
from tutor.engine import InputError, message
from tutor.engine.errors import quoted
from tutor.games import Game, all_games, load_game, topics
from tutor.reference.compare_pages import read_games, write_games
from tutor.reference.content import what_ifs
from tutor.reference.page import name_in_route
from tutor.reference.switches import RuleDraft
from tutor.text import say
from tutor.text.markdown import literal

CURRENT = "current"
"""Begins the detail of the setting that a rule has now."""
_SIMULATE, _CHANGE = Option("simulate", "Simulate", "s"), Option("change", "Change game", "c")
_RESET = Option("reset", "Undo all", "u")


class QuestionsScene(Scene):
    kind = "explorer.questions"


class Questions(Trial):
    way = "what-if"
    games: Sequence[Game] = ()

    @property
    def hidden_fields(self) -> dict[str, str | None]:
        return {"games": write_games(self.games) or None}

    def draw(self) -> Scene:
        questions = [Option(f"explorer:what-if/{q.id}", q.question) for q in what_ifs().values()]
        game = f"/{self.games[0].id}" if len(self.games) == 2 else ""
        options = (*questions, Option(f"explorer:switches{game}", "Switch any rules of any game"))
        about = say(message("history.what_if.about"))
        return QuestionsScene(TITLE, text=about, options=options, fields=(self.tabs,))

    def fill(self, field: str, value: str) -> None:
        if field == WAY:
            super().fill(field, value)
        else:
            self.games = read_games(value)


class RuleSwitch(NamedTuple):
    key: str
    usual: str
    switched: str
    """Empty if the rule is as usual."""
    text: str
    """The rule in a sentence: as switched, if the switches make a game."""


@dataclass(frozen=True, kw_only=True)
class SwitchesScene(Scene):
    kind = "explorer.switches"

    switches: tuple[RuleSwitch, ...]
    """One for each option."""


def _as_fields(draft: RuleDraft) -> dict[str, str | None]:
    """Every rule that can be switched, with its value in JSON if it has been."""
    written = {key: json.dumps(value) for key, value in draft.written.items()}
    return {key: written.get(key) for key, topic in topics().items() if topic.settable}


def editor_for(draft: RuleDraft) -> str:
    return address_of(f"explorer:switches/{draft.game_id}", _as_fields(draft))


class Switches(ExplorerActivity):
    def __init__(self, learner: Learner, name: str = "") -> None:
        super().__init__(learner)
        game = load_game(name) if name else load_game()
        self._draft = RuleDraft(game.id, {})

    @property
    def route(self) -> str:
        return f"explorer:switches/{self._draft.game_id}"

    @property
    def hidden_fields(self) -> dict[str, str | None]:
        return _as_fields(self._draft)

    def fill(self, field: str, value: str) -> None:
        try:
            written = json.loads(value)
        except (ValueError, RecursionError):
            raise InputError(f"this link has {quoted(value)} in place of a setting") from None
        self._draft = self._draft.switch(field, topics()[field].read(written))

    def draw(self) -> Scene:
        draft, usual = self._draft, RuleDraft(self._draft.game_id, {})
        problem, game = self._problem(), load_game(draft.game_id)
        entries = (game if problem else draft.game).entries
        switches, options = [], []
        for key, topic in topics().items():
            if topic.settable:
                was, now = usual.name_of(key), draft.name_of(key) if key in draft.options else ""
                switches.append(RuleSwitch(key, was, now, entries[key].text))
                options.append(
                    Option(key, topic.title, "", f"{was} → {now}" if now else was, topic.group)
                )
        return SwitchesScene(
            f"What if: {game.name}",
            f"{len(draft.options)} switched",
            prompt=literal(problem),
            tone="bad" if problem else "plain",
            options=tuple(options),
            tools=(_SIMULATE, PLAY, _CHANGE, _RESET),
            switches=tuple(switches),
        )

    def _problem(self) -> str:
        cause = self._draft.problem
        return say(message("history.what_if.no_game", cause=cause)) if cause else ""

    def choose(self, option: str) -> None:
        if option == _CHANGE.id:
            question = "Switch the rules of which game?"
            self.offer(_CHANGE.label, question, game_options(all_games()), self._start_from)
        elif option == _RESET.id:
            self._start_from(self._draft.game_id)
        elif option in topics():
            self._offer_settings(option)
        elif problem := self._problem():
            self.warn(problem)
        elif option == PLAY.id:
            self.play(self._draft.game)
        else:
            from tutor.app.explorer.simulation import Simulator

            self.open(Simulator(self.learner, name_in_route(self._draft.game), from_editor=True))

    def _start_from(self, game: str) -> None:
        self._draft = RuleDraft(game, {})

    def _offer_settings(self, key: str) -> None:
        settings, now = self._draft.settings(key), self._draft.name_of(key, idle=True)

        def switch(index: str) -> None:
            self._draft = self._draft.switch(key, settings[int(index.removeprefix("#"))].value)

        options = []
        for index, each in enumerate(settings):
            details = (CURRENT if each.name == now else "", each.games)
            options.append(Option(f"#{index}", each.name, detail=": ".join(filter(None, details))))
        self.offer(topics()[key].title, "", options, switch)
