"""The referee: three questions, answered as the cards are typed."""

from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center

from tutor.activities.house_rules import RuleSet
from tutor.activities.referee.answers import Answer, answer, puzzle_questions
from tutor.activities.referee.playing import ORDINALS
from tutor.activities.referee.question import Kind
from tutor.engine import InputError
from tutor.formats.markdown import literal
from tutor.formats.positions import Position
from tutor.progress import settings
from tutor.ui.dialogs import Confirm, Notice, OneOf
from tutor.ui.referee.form import Form
from tutor.ui.screen import TutorScreen
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.choices import Choice, Choices
from tutor.ui.widgets.prose import Prose
from tutor.ui.widgets.strip import CardStrip
from tutor.words import say

if TYPE_CHECKING:
    from tutor.coach.advice import Advice

RULES_SETTING = "referee.rules"

_SPACES = 4
_QUESTIONS: dict[Kind, str] = {
    "declare": "What can I declare?",
    "trick": "Who wins this trick?",
    "play": "May I play this?",
}


class RefereeScreen(TutorScreen[None]):
    TITLE = "Referee"
    HELP = """
Choose a question, set the trumps, then type the cards or click them in the pack on the right,
which writes in the underlined line. Up and down move between the lines.

- Cards may be written `QS`, `q♠` or `queen of spades`. A hand need not be whole.
- **Declared** takes this player's earlier declarations in order, with `;` between them. A card
  that is no longer in the hand counts as played. If the card now held is the *other* copy, put
  the played one in brackets: `KH (QH)`.
- The best order supposes that you keep the cards and win the tricks it needs. The **coach**
  weighs that risk. It needs the whole hand and the turn-up, and so does a **puzzle**.
"""
    AUTO_FOCUS = "#hand"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f2", "next_question", "Question", key_display="F2"),
        Binding("f3", "coach", "Ask the coach", key_display="F3"),
        Binding("f4", "save_puzzle", "Save as a puzzle", key_display="F4"),
        Binding("question_mark", "help", "Help", key_display="?", priority=True),
    ]
    DEFAULT_CSS = stylesheet("referee_screen")

    def __init__(self, rule_sets: list[RuleSet], chosen: str) -> None:
        super().__init__()
        self.form = Form(rule_sets, chosen, self._answer)
        self._remembered = chosen

    def compose_body(self) -> ComposeResult:
        yield Center(Choices(self._tabs(), id="questions"))
        yield Center(self.form)
        yield CardStrip(spaces=_SPACES)
        yield Center(Prose(id="answer"), id="below")

    def on_mount(self) -> None:
        self._answer()

    def _tabs(self) -> list[Choice]:
        return [
            Choice(kind, text, "●" if kind == self.form.kind else "○")
            for kind, text in _QUESTIONS.items()
        ]

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        self._ask_about(event.value)

    def action_next_question(self) -> None:
        kinds = list(_QUESTIONS)
        self._ask_about(kinds[(kinds.index(self.form.kind) + 1) % len(kinds)])

    def _ask_about(self, kind: Kind) -> None:
        self.form.ask_about(kind)
        self.query_one(Choices).set_choices(self._tabs(), list(_QUESTIONS).index(kind))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in ("coach", "save_puzzle") or self.form.kind != "trick"

    def _answer(self) -> None:
        self.stop_thinking()
        question, rule_set = self.form.question, self.form.rule_set
        found = answer(question, self.form.rules)
        ruling = found.ruling
        self.sub_title = rule_set.label
        self.form.blame(ruling.fault)
        labels = ORDINALS[: len(ruling.cards)] if question.kind == "trick" else ()
        strip = self.query_one(CardStrip)
        strip.show(ruling.cards, labels=labels, marked=ruling.marked, trump=question.trump)
        self.query_one("#answer", Prose).update(_markdown(found))
        if rule_set.key != self._remembered:
            self._remembered = rule_set.key
            settings.put(self.tutor.profile, RULES_SETTING, rule_set.key)

    def _position(self, purpose: str) -> Position | None:
        try:
            return self.form.question.position(self.form.rules)
        except InputError as error:
            self.tutor.tell(f"{purpose}: {error.cause.removesuffix('.')}.", error=True)
            return None

    def action_coach(self) -> None:
        position = self._position("For the coach")
        if position is None:
            return

        def consult() -> "Advice":
            from tutor.coach.advice import advise

            return advise(position.seen())

        self.sub_title = "The coach is thinking…"
        self.think(consult, self._advised)

    def _advised(self, advice: "Advice") -> None:
        self.sub_title = self.form.rule_set.label
        others = [
            f"- {literal(choice.text)}: {_cost(choice.cost)}. {literal(choice.why)}"
            for choice in advice.choices[1:]
        ]
        caution = "It knows only the cards that you have given."
        parts = [
            f"**{literal(advice.hint)}**",
            "\n".join(others),
            f"{literal(advice.basis)} {caution}",
        ]
        self.app.push_screen(Notice("The coach", "\n\n".join(parts)))

    def action_save_puzzle(self) -> None:
        position = self._position("For a puzzle")
        if position is None:
            return
        actions = puzzle_questions(position.state, self.form.kind)
        if not actions:
            self.tutor.tell("Nothing in this hand looks like a declaration, so it makes no puzzle.")
            return
        choices = [Choice(action, f"May I {action}?") for action in actions]
        dialog = OneOf("What shall the puzzle ask?", choices)
        self.app.push_screen(dialog, partial(self._keep_puzzle, position))

    def _keep_puzzle(self, position: Position, action: str | None) -> None:
        from tutor.activities.own_puzzles import keep_question

        def answered(now: bool | None) -> None:
            if now:
                self.tutor.go(f"puzzle:{puzzle}")

        if action is None:
            return
        try:
            puzzle = keep_question(self.tutor.profile, position.state, action)
        except InputError as error:
            self.tutor.tell(f"That makes no puzzle: {error}", error=True)
        else:
            told = "Saved. It is under Puzzles, with those from your own games."
            self.app.push_screen(Confirm(told, "Try it now", "Later"), answered)


def _cost(points: float) -> str:
    return f"about {points:.0f} less" if points >= 1 else "much the same"


def _markdown(found: Answer) -> str:
    ruling = found.ruling
    mark = "✗ " if ruling.fault else ""
    lines = [f"**{mark}{literal(ruling.headline)}**"]
    lines += [f"{number}\\. {literal(step)}" for number, step in enumerate(ruling.steps, 1)]
    paragraphs = ["\\\n".join(lines)]
    for name, theirs, reasons in found.dissents:
        steps = "; ".join(theirs.steps) + "." * bool(theirs.steps)
        why = f"*The rule there:* {literal(' '.join(reasons))}" if reasons else ""
        told = f"{literal(f'{theirs.headline} {steps}')} {why}"
        paragraphs.append(f"> **Under {literal(name)} it differs.** {told}")
    lines = [literal(note) for note in ruling.notes]
    lines += [f"✗ {literal(say(verdict))}" for verdict in ruling.refusals]
    return "\n\n".join([*paragraphs, "\\\n".join(lines)])
