"""The form in which a question is put to the referee."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Label

from tutor.activities.house_rules import RuleSet
from tutor.activities.referee.question import LABELS, Kind, Question, without_last_card
from tutor.engine import Rules
from tutor.engine.cards import HEARTS, SUIT_NAMES, SUIT_SIGNS, SUITS, sign
from tutor.engine.deal import full_stock
from tutor.ui.referee.pack import CLEAR, NEXT, RUB_OUT, PackPad
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.selector import Selector
from tutor.ui.widgets.words_input import WordsInput

_LABEL_WIDTH = 10
_MOMENTS = (
    ("won", "just won a trick, not drawn"),
    ("lead", "drawn, and about to lead"),
    ("reply", "replying to a lead"),
)
_EXAMPLES = {
    "hand": "such as KH QH 10s, jack of clubs",
    "trick": "in the order played",
    "declared": "earlier, if any: KH QH; QS JD",
    "turn_up": "if it matters",
}


class CardField(WordsInput):
    """A line of cards."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "app.focus_next", show=False)]

    @property
    def content_width(self) -> int:
        # Input lays the whole screen out again whenever this changes, which would be at every key.
        return max(super().content_width, self.size.width)


class Form(Horizontal):
    DEFAULT_CSS = stylesheet("form")

    def __init__(self, rule_sets: list[RuleSet], chosen: str, changed: Callable[[], None]) -> None:
        """`changed` is called at once, so that a key and its answer are drawn in the same frame."""
        super().__init__()
        self._changed = changed
        self.kind: Kind = "declare"
        self._rule_sets = {each.key: each for each in rule_sets}
        self._receiving = "hand"
        """The field that the pad writes in."""
        self.rules = self._rule_sets[chosen].game.rules
        options: dict[str, tuple[Iterable[tuple[Any, str]], Any]] = {
            "Rules": ([(each.key, each.label) for each in rule_sets], chosen),
            "Trumps": ([(s, f"{SUIT_SIGNS[s]} {SUIT_NAMES[s]}") for s in SUITS], HEARTS),
            "Stock": (_stocks(self.rules), None),
            "When": (_MOMENTS, None),
        }
        self._selectors = {
            label: Selector(label, choices, value, label_width=_LABEL_WIDTH)
            for label, (choices, value) in options.items()
        }
        self._fields = {
            name: CardField(
                placeholder=example, id=name, compact=True, max_length=200, select_on_focus=False
            )
            for name, example in _EXAMPLES.items()
        }
        self._pad = PackPad()
        self._rows = {
            name: Horizontal(Label(LABELS[name]), field, classes="row")
            for name, field in self._fields.items()
        }

    def compose(self) -> ComposeResult:
        yield Vertical(*self._selectors.values(), *self._rows.values())
        yield self._pad

    def on_mount(self) -> None:
        for field in self._fields.values():
            self.watch(field, "value", self._changed, init=False)
        self._arrange()

    @property
    def rule_set(self) -> RuleSet:
        return self._rule_sets[self._selectors["Rules"].value]

    @property
    def question(self) -> Question:
        trump, stock, moment = (self._selectors[key].value for key in ("Trumps", "Stock", "When"))
        typed = {name: field.value for name, field in self._fields.items()}
        if self.kind == "trick":
            stock = None
        return Question(self.kind, trump, stock, moment if self._asks_when else "won", **typed)

    @property
    def _asks_when(self) -> bool:
        return self.kind == "declare" and self.rules.declare_when == "after-win"

    def ask_about(self, kind: Kind) -> None:
        self.kind = kind
        self._arrange()
        self._fields[self.question.fields[0]].focus()
        self._changed()

    def blame(self, field: str) -> None:
        """Point at the field that cannot be right, if any."""
        for name, row in self._rows.items():
            row.set_class(name == field, "-faulty")

    def _arrange(self) -> None:
        """Show just the lines that bear on the question."""
        shown = self.question.fields
        self._selectors["Stock"].display = self.kind != "trick"
        self._selectors["When"].display = self._asks_when
        if self._receiving not in shown:
            self._receiving = shown[0]
        for name, row in self._rows.items():
            row.display = name in shown
            row.set_class(name == self._receiving, "-receiving")
        self._pad.offer_next(self._receiving == "declared")

    def on_selector_changed(self, event: Selector.Changed) -> None:
        event.stop()
        if event.selector is self._selectors["Rules"]:
            self.rules, stock = self.rule_set.game.rules, self._selectors["Stock"]
            stock.set_options(_stocks(self.rules), stock.value)
        self._arrange()
        self._changed()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(event.widget, CardField) and event.widget.id:
            self._receiving = event.widget.id
            self._arrange()

    def on_pack_pad_pressed(self, event: PackPad.Pressed) -> None:
        field = self._fields[self._receiving]
        text = field.value.rstrip()
        if event.key == RUB_OUT:
            text = without_last_card(text)
        elif event.key == NEXT:
            text += ";" if text else ""
        elif event.key == CLEAR:
            text = ""
        else:
            text = sign(event.key) if self._receiving == "turn_up" else f"{text} {sign(event.key)}"
        field.value = f"{text} ".lstrip()[: field.max_length]
        field.cursor_position = len(field.value)
        field.focus()


def _stocks(rules: Rules) -> list[tuple[int | None, str]]:
    """For two players: the choices of how much stock is left."""
    counts = [(count, f"{count} cards face down") for count in range(3, full_stock(rules) + 1, 2)]
    return [(None, "plenty left"), (0, "gone"), (1, "1 card: its last trick"), *counts]
