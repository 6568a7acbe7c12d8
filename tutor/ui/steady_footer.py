"""A screen that is redrawn at every key, and whose footer seldom changes."""

from tutor.ui.activity_screen import ActivityScreen


class SteadyFooterScreen(ActivityScreen):
    """Working out the keys that apply is a good part of a key press, so it is done only at need."""

    _footer_drawn_for: object = None

    def footer_depends_on(self) -> object:
        return self.focused, self.scene.options, self.scene.tools

    def refresh_bindings(self) -> None:
        if (now := self.footer_depends_on()) != self._footer_drawn_for:
            self._footer_drawn_for = now
            super().refresh_bindings()
