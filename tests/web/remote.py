"""What the drivers of Firefox and WebKit share. Each supplies `value` and `_touch`."""

import socket
import time
from contextlib import suppress

TIMEOUT_SECONDS = 180
BUSY = "[aria-busy], [data-working], [data-starting]"
IDLE = f'document.querySelector("header") && !document.querySelector("{BUSY}")'
_NAME = "(each.ariaLabel ?? each.innerText)"


def wait_until(holds, describe=lambda: ""):
    end = time.monotonic() + TIMEOUT_SECONDS
    while not holds():
        assert time.monotonic() < end, f"it never happened. {describe()}"
        time.sleep(0.05)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class RemoteTab:
    _last = None

    def until(self, expression):
        wait_until(lambda: self.value(f"Boolean({expression})"), lambda: self.text)

    def until_reloaded(self, expression):
        """A page that is going away answers with an error."""

        def holds():
            with suppress(AssertionError):
                return self.value(f"Boolean({expression} && {IDLE})")

        wait_until(holds)

    @property
    def text(self):
        return self.value("document.body.innerText")

    def tap(self, label, exact=True):
        fits = f"{_NAME} === {label!r}" if exact else f"{_NAME}.includes({label!r})"
        self._tap("button", f"find((each) => {fits})")

    def tap_on(self, selector, place=0):
        self._tap(selector, f"at({place})")

    def _tap(self, selector, which):
        box = self.value(f"""(() => {{
            const within = document.querySelector("dialog") ?? document;
            const found = [...within.querySelectorAll({selector!r})].{which};
            found?.scrollIntoView({{ block: "nearest" }});
            return found?.getBoundingClientRect();
        }})()""")
        assert box, f"no {selector}, {which}, in: {self.text}"
        place = int(box["x"]) + 20, int(box["y"]) + 20
        if self._last and max(abs(a - b) for a, b in zip(place, self._last, strict=True)) < 40:
            time.sleep(0.36)  # or it would be half of a double tap
        self._last = place
        move = {"type": "pointerMove", "x": place[0], "y": place[1]}
        self._touch([move, *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))])
        time.sleep(0.1)  # Its click comes after the touch has been answered for.
        self.until(IDLE)
