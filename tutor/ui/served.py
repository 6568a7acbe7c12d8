"""The app as one browser tab's process. `bezique-tutor serve` starts it."""

import os
import sys
from importlib import import_module
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.drivers.web_driver import WebDriver

from tutor.activities.tab import PROFILE_NEWS, take_up_profile
from tutor.ui.app import TutorApp, run_app
from tutor.ui.textual_private import tell_server

_SECONDS_TO_FINISH = 0.5


class TabDriver(WebDriver):
    """Ends the process when the server's pipe closes, as it does if the server is killed."""

    def run_input_thread(self) -> None:
        super().run_input_thread()
        if not self.exit_event.wait(_SECONDS_TO_FINISH):
            os._exit(0)


class TabApp(TutorApp):
    """It keeps the server told whose tab it is, so that a reload comes back as that person."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "copy", show=False, priority=True)]

    _told = ""

    def __init__(self, *, ascii: bool = False) -> None:
        super().__init__(ascii=ascii, served=True)
        self.driver_class = TabDriver
        take_up_profile(self.learner)
        self.prefer()

    def action_copy(self) -> None:
        """In a browser Ctrl+C copies, and the page sees to that."""

    def post_display_hook(self) -> None:
        super().post_display_hook()
        if self._told != self.learner.profile.id:
            self._told = self.learner.profile.id
            tell_server(self, {"type": PROFILE_NEWS, "id": self._told})


def main() -> int:
    if sys.platform == "win32":
        # There, loading NumPy hangs while another thread is reading a pipe, as the driver's is.
        import_module("numpy")
    return run_app(TabApp(ascii="--ascii" in sys.argv))


if __name__ == "__main__":
    sys.exit(main())
