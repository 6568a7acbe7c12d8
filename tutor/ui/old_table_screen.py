"""What lessons, puzzles and games share: cards above, buttons below, and the same keys for both."""

from typing import Any, ClassVar

from textual.binding import Binding, BindingType

from tutor.ui.screen import TutorScreen
from tutor.ui.widgets.choices import Choices
from tutor.ui.widgets.picker import CardPicker

DECLARE_KEY, EXCHANGE_KEY, PASS_KEY, YES_KEY = "d", "e", "p", "y"


class OldTableScreen(TutorScreen[None]):
    """Subclasses write `picker`, `buttons` and `press`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "to_buttons", show=False),
        Binding("up", "to_cards", show=False),
        *(
            Binding(key, f"button({key!r})", show=False)
            for key in (DECLARE_KEY, EXCHANGE_KEY, PASS_KEY, YES_KEY)
        ),
    ]

    @property
    def picker(self) -> CardPicker:
        raise NotImplementedError

    @property
    def buttons(self) -> Choices:
        raise NotImplementedError

    def press(self, value: Any) -> None:
        """Do what the button with this value says."""
        raise NotImplementedError

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        # A second click can come after the first has taken the button away.
        if event.value in [choice.value for choice in self.buttons.choices]:
            self.press(event.value)

    def action_button(self, key: str) -> None:
        if choice := next((each for each in self.buttons.choices if each.key == key), None):
            self.press(choice.value)

    def action_to_buttons(self) -> None:
        if self.buttons.choices:
            self.set_focus(self.buttons)

    def action_to_cards(self) -> None:
        if self.picker.active:
            self.set_focus(self.picker)

    def ask_for_a_selection(self) -> None:
        self.tutor.tell("First select the cards, with Space or a click.")
        self.action_to_cards()
