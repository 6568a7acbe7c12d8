"""The referee: three questions, answered as the cards are given. Or a position, set up."""

import random
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tutor.app import rule_sets
from tutor.app.activity import Activity
from tutor.app.learner import Learner
from tutor.app.referee.enquiry import ADD, DROP, LABELS, Enquiry, adapted_to, filled, form_fields
from tutor.app.referee.opinion import opinion_on, opinion_page, puzzle_questions
from tutor.app.referee.position import dealt_out, position_of
from tutor.app.referee.ruling import ORDINALS
from tutor.app.routes import address_of
from tutor.app.scene import CardRow, Field, Option, Scene
from tutor.app.table import ShownCard, shown
from tutor.engine import InputError, message
from tutor.engine.cards import Cards, Trump, face_of
from tutor.formats.positions import Position
from tutor.store import settings
from tutor.text import say
from tutor.work import OnProgress

if TYPE_CHECKING:
    from tutor.coach.advice import Advice

RULES_SETTING = "referee.rules"
COACH, PUZZLE = Option("coach", "Coach"), Option("puzzle", "Save as a puzzle")
_SET_UP, _MISHAP = Option("set-up", "Set up a position"), Option("mishap", "Something went wrong")
_PLAY_ON, _SEND = Option("play-on", "Play on"), Option("send", "Send")
_TYPED_EXAMPLES = {"trick": "trick: KS 10S", "play": "hand: AS 9S 7H"}


class Pile(NamedTuple):
    """The cards in one of the fields, for a front end that draws them."""

    field: str
    groups: tuple[tuple[ShownCard, ...], ...]


@dataclass(frozen=True, kw_only=True)
class RefereeScene(Scene):
    kind = "referee.screen"

    ranks: tuple[int, ...]
    """The ranks in the pack, highest first, for a front end that lays it out."""
    trump: Trump
    piles: tuple[Pile, ...]


class Referee(Activity):
    fields_in_address = ("question", "trumps", "stock", "when", *LABELS)

    def __init__(self, learner: Learner, rules: str = "") -> None:
        chosen = rule_sets.named_or_last_used(learner.profile, rules, RULES_SETTING)
        self._learner, self._profile = learner, learner.profile
        self._rule_sets = {each.key: each for each in rule_sets.choices(learner.profile)}
        self._rule_options = tuple(each.option for each in self._rule_sets.values())
        self._rule_set, self._rules = chosen, chosen.game.rules
        self._given = Enquiry()
        """Everything given so far, whether or not it bears on the present question."""

    @property
    def _asked(self) -> Enquiry:
        return self._given.under(self._rules)

    @property
    def route(self) -> str:
        return f"referee:{self._rule_set.key}"

    def draw(self) -> Scene:
        asked = self._asked
        opinion = opinion_on(asked, self._rules)
        ruling = opinion.ruling
        labels = ORDINALS[: len(ruling.cards)] if asked.kind == "trick" else ()
        question, *others = form_fields(asked, self._rules, ruling.fault)
        handless = "hand" not in asked.fields
        example = _TYPED_EXAMPLES.get("trick" if handless else asked.kind, "hand: QS JD")
        return RefereeScene(
            "Referee",
            "The coach is thinking…" if self.job else self._rule_set.label,
            rows=(CardRow(shown(ruling.cards, asked.trump, ruling.marked), labels),),
            text=opinion_page(opinion),
            prompt=""
            if ruling.cards or ruling.fault
            else say(message("referee.how", example=example)),
            tone="bad" if ruling.fault else "plain",
            fields=(
                question,
                Field("rules", "Rules", self._rule_set.key, self._rule_options),
                *others,
            ),
            tools=(_MISHAP, _SET_UP) if handless else (COACH, PUZZLE, _SET_UP, _MISHAP),
            ranks=tuple(sorted(self._rules.ranks, reverse=True)),
            trump=asked.trump,
            piles=tuple(_pile(asked, f.id, ruling.marked) for f in others if not f.options),
        )

    def fill(self, field: str, value: str) -> None:
        self.job = None
        if field == "rules":
            self._rule_set = self._rule_sets[value]
            self._rules = self._rule_set.game.rules
            settings.put(self._profile, RULES_SETTING, value)
            self._given = adapted_to(self._given, self._rules)
            return
        asked = self._asked
        if value.startswith((ADD, DROP)):
            value = asked.edited(field, value)
        self._given = filled(self._given, field, value)
        whole = asked.kind == "trick" and asked.size_of("trick") >= self._rules.seats
        if whole and self._given.kind != "trick":  # A whole trick leaves no card to play to it.
            self._given = replace(self._given, trick="")

    def choose(self, option: str) -> None:
        if option == _MISHAP.id:
            self.go("mishap:portland" if self._rules.rubicon_line else "mishap")
        elif option == _SET_UP.id:
            cards = {name: self._asked.text(name) or None for name in LABELS}
            table = {f.id: f.value for f in self.draw().fields if f.id in ("trumps", "stock")}
            self.go(address_of(f"set-up:{self._rule_set.key}", table | cards))
        else:
            try:
                position = position_of(self._asked.as_held(self._rules), self._rules)
            except InputError as error:
                self.warn(say(message("referee.lacks", cause=error.cause.removesuffix("."))))
            else:
                self._use(position, option)

    def _use(self, position: Position, option: str) -> None:
        if option == COACH.id:
            self.start("coach", partial(_consult, position), self._advised)
        elif questions := puzzle_questions(position.state, self._given.kind):
            options = (Option(action, say(asking)) for action, asking in questions.items())
            self.offer("", "What shall the puzzle ask?", options, partial(self._keep, position))
        else:
            self.tell(say(message("referee.puzzle.nothing")))

    def _advised(self, advice: "Advice") -> None:
        from tutor.app.play.hint_scene import show_every_choice

        show_every_choice(self, advice, say(message("referee.coach.caution")))

    def _keep(self, position: Position, action: str) -> None:
        from tutor.app.own_puzzles import keep_question

        try:
            puzzle = keep_question(self._profile, position.state, action)
        except InputError as error:
            self.warn(say(message("referee.puzzle.unsound", error=error)))
        else:
            try_it = Option(f"puzzle:{puzzle}", "Try it now")
            self.offer("", say(message("referee.puzzle.saved")), [try_it], self.go)


class PositionEditor(Referee):
    """Setting up a position: the same table with no question, and more to do with the cards."""

    def __init__(self, learner: Learner, rules: str = "") -> None:
        super().__init__(learner, rules)
        self._given = Enquiry("position", moment="lead")

    @property
    def route(self) -> str:
        return f"set-up:{self._rule_set.key}"

    def draw(self) -> Scene:
        scene = super().draw()
        return replace(
            scene,
            title="Set up a position",
            fields=scene.fields[1:],
            options=(_PLAY_ON,),
            tools=(COACH, PUZZLE, _SEND),
        )

    def _use(self, position: Position, option: str) -> None:
        if option == _PLAY_ON.id:
            from tutor.app.play.new_game import game_from

            self.open(game_from(self._learner, dealt_out(position, random.Random())))
        elif option == _SEND.id:
            from tutor.app.sending.send import position_route

            self.go(position_route(position))
        elif option == PUZZLE.id:
            self.start("coach", partial(_has_a_wrong_move, position), partial(self._pose, position))
        else:
            super()._use(position, option)

    def _pose(self, position: Position, worth_asking: bool) -> None:
        if worth_asking:
            self._keep(position, "")
        else:
            self.tell(say(message("referee.puzzle.level")))


def _pile(asked: Enquiry, field: str, marked: Cards) -> Pile:
    faces = [face_of(card) for card in marked] if field == asked.fields[0] else []
    groups = (shown((m.face for m in each), asked.trump, faces) for each in asked.groups(field))
    return Pile(field, tuple(groups))


def _consult(position: Position, on_progress: OnProgress) -> "Advice":
    from tutor.coach.advice import advise

    return advise(position.seen(), on_progress=on_progress)


def _has_a_wrong_move(position: Position, on_progress: OnProgress) -> bool:
    from tutor.puzzles.answers import analysis_of
    from tutor.puzzles.mining.writer import pose

    return bool(analysis_of(pose(position.state, "play"), on_progress).wrong)
