"""Firefox by touch, over WebDriver BiDi. Playwright cannot drive the ESR that Debian has."""

import asyncio
import json
import re
import shutil
from contextlib import asynccontextmanager
from itertools import count

import aiohttp

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PATIENCE = 180
_IDLE = '!document.documentElement.matches("[aria-busy], [data-working]")'


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids, self.context = socket, count(1), None

    async def call(self, method, **params):
        number = next(self._ids)
        await self._socket.send_json({"id": number, "method": method, "params": params})
        while (answer := await self._socket.receive_json()).get("id") != number:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]

    async def value(self, expression):
        found = await self.call(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self.context},
            awaitPromise=False,
        )
        assert found["type"] == "success", found
        return json.loads(found["result"]["value"])

    async def until(self, expression):
        async with asyncio.timeout(PATIENCE):
            while not await self.value(expression):
                await asyncio.sleep(0.05)

    async def visit(self, address):
        await self.call(
            "browsingContext.navigate", context=self.context, url=address, wait="complete"
        )
        await asyncio.sleep(0.2)
        await self.until(_IDLE)

    async def reload(self):
        await self.call("browsingContext.reload", context=self.context, wait="complete")
        await self.until(_IDLE)

    async def text(self):
        return await self.value("document.body.innerText")

    async def tap(self, words="", among="button"):
        """The last of them that starts with these words. False if there is none."""
        place = await self.value(f"""(() => {{
            const all = (document.querySelector("dialog") ?? document).querySelectorAll({among!r});
            const found = [...all].findLast((each) => each.textContent.startsWith({words!r}));
            found?.scrollIntoView({{ block: "nearest" }});
            return found?.getBoundingClientRect();
        }})()""")
        if place:
            to = {"type": "pointerMove", "x": int(place["x"]) + 20, "y": int(place["y"]) + 20}
            steps = [to, *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))]
            finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}}
            await self.call(
                "input.performActions", context=self.context, actions=[finger | {"actions": steps}]
            )
            await asyncio.sleep(0.4)  # or the next would be half of a double tap
            await self.until(_IDLE)
        return bool(place)


@asynccontextmanager
async def firefox(profile):
    flags = ("--headless", "--remote-debugging-port=0", "--profile", profile)
    process = await asyncio.create_subprocess_exec(FIREFOX, *flags, stderr=asyncio.subprocess.PIPE)
    try:
        said = await process.stderr.readuntil(b"listening on ") + await process.stderr.readline()
        address = re.search(r"ws://\S+", said.decode())[0]
        async with aiohttp.ClientSession() as http, http.ws_connect(f"{address}/session") as socket:
            browser = Firefox(socket)
            await browser.call("session.new", capabilities={})
            browser.context = (await browser.call("browsingContext.create", type="tab"))["context"]
            size = {"width": 360, "height": 640}
            await browser.call(
                "browsingContext.setViewport", context=browser.context, viewport=size
            )
            yield browser
    finally:
        process.terminate()
        await process.wait()
