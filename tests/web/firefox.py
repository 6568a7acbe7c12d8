"""Firefox by touch, over WebDriver BiDi. Playwright cannot drive the ESR that Debian has."""

import asyncio
import json
import re
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from itertools import count

import aiohttp

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PATIENCE = 180
_IDLE = '!document.documentElement.matches("[aria-busy], [data-working]")'
_NAME = "(each.ariaLabel ?? each.innerText)"


class Firefox:
    def __init__(self, run, socket):
        self._run, self._socket, self._ids, self._last = run, socket, count(1), None
        self.call("session.new", capabilities={})
        self.context = self.call("browsingContext.create", type="tab")["context"]
        size = {"width": 360, "height": 640}
        self.call("browsingContext.setViewport", context=self.context, viewport=size)

    def call(self, method, **params):
        number = next(self._ids)
        self._run(self._socket.send_json({"id": number, "method": method, "params": params}))
        while (answer := self._run(self._socket.receive_json())).get("id") != number:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]

    def _evaluate(self, expression):
        where = {"target": {"context": self.context}, "awaitPromise": False}
        found = self.call("script.evaluate", expression=expression, **where)
        assert found["type"] == "success", found
        return found["result"]

    def value(self, expression):
        return json.loads(self._evaluate(f"JSON.stringify(({expression}) ?? null)")["value"])

    def until(self, expression):
        wait_until(lambda: self.value(expression))

    def until_reloaded(self, expression):
        """A page that is going away answers with an error."""

        def holds():
            with suppress(AssertionError):
                return self.value(f"{expression} && {_IDLE}")

        wait_until(holds)

    def visit(self, address):
        self.call("browsingContext.navigate", context=self.context, url=address, wait="complete")
        time.sleep(0.2)
        self.until(_IDLE)

    def reload(self):
        self.call("browsingContext.reload", context=self.context, wait="complete")
        self.until(_IDLE)

    @property
    def text(self):
        return self.value("document.body.innerText")

    def tap(self, label, exact=True):
        fits = f"{_NAME} === {label!r}" if exact else f"{_NAME}.includes({label!r})"
        self._touch(self._found("button", f"find((each) => {fits})"))

    def tap_on(self, selector, place=0):
        self._touch(self._found(selector, f"at({place})"))

    def choose_file(self, file):
        field = self._evaluate('document.querySelector("input[type=file]")')
        element = {"sharedId": field["sharedId"]}
        self.call("input.setFiles", context=self.context, element=element, files=[str(file)])

    def _found(self, selector, which):
        box = self.value(f"""(() => {{
            const within = document.querySelector("dialog") ?? document;
            const found = [...within.querySelectorAll({selector!r})].{which};
            found?.scrollIntoView({{ block: "nearest" }});
            return found?.getBoundingClientRect();
        }})()""")
        assert box, f"no {selector}, {which}, in: {self.text}"
        return int(box["x"]) + 20, int(box["y"]) + 20

    def _touch(self, place):
        if self._last and max(abs(a - b) for a, b in zip(place, self._last, strict=True)) < 40:
            time.sleep(0.36)  # or it would be half of a double tap
        self._last = place
        to = {"type": "pointerMove", "x": place[0], "y": place[1]}
        steps = [to, *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))]
        finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}}
        self.call(
            "input.performActions", context=self.context, actions=[finger | {"actions": steps}]
        )
        time.sleep(0.1)  # Its click comes after the touch has been answered for.
        self.until(_IDLE)


def wait_until(holds):
    end = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.05)


async def _connect(address):
    http = aiohttp.ClientSession()
    return http, await http.ws_connect(f"{address}/session")


@contextmanager
def firefox(profile, downloads):
    """Nothing moves by itself, so that no test waits for a card."""
    choices = {
        "ui.prefersReducedMotion": 1,
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
    }
    profile.mkdir()
    lines = (f"user_pref({json.dumps(key)}, {json.dumps(choices[key])});\n" for key in choices)
    (profile / "user.js").write_text("".join(lines), encoding="utf-8")
    command = [FIREFOX, "--headless", "--remote-debugging-port=0", "--profile", profile]
    said = profile / "said.txt"
    with said.open("w") as log, subprocess.Popen(command, stderr=log) as process:
        try:
            wait_until(lambda: re.search(r"ws://\S+\n", said.read_text()))
            with asyncio.Runner() as runner:
                http, socket = runner.run(_connect(re.search(r"ws://\S+", said.read_text())[0]))
                try:
                    yield Firefox(runner.run, socket)
                finally:
                    runner.run(http.close())
        finally:
            process.terminate()
