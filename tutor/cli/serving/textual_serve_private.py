"""Every use of a private part of textual-serve. Check these before lifting its pin."""

import asyncio
import json
import os
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable, Sequence
from contextlib import suppress

from aiohttp import web
from textual_serve.app_service import AppService
from textual_serve.server import Server

from tutor.activities.tab import PROFILE_NEWS, PROFILE_VARIABLE
from tutor.activities.user_files import SERVED_VARIABLE

GRACE = 3.0
"""Seconds that an app has to quit by itself once its tab has closed."""
LARGEST_SCREEN = 500


def cells(count: int) -> int:
    return max(1, min(int(count), LARGEST_SCREEN))


class TabProcess(AppService):
    """One tab's process. It is started without a shell, so that ending it ends the app itself."""

    arguments: Sequence[str] = ()
    profile = ""
    """The id of the profile to open as, if not the one last chosen."""
    on_profile: Callable[[str], object] | None = None

    async def _open_app_process(self, width: int = 80, height: int = 24) -> Process:
        environment = self._build_environment(cells(width), cells(height))
        self._process = await asyncio.create_subprocess_exec(
            *self.arguments,
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            env=environment | {SERVED_VARIABLE: "1", PROFILE_VARIABLE: self.profile},
            start_new_session=os.name == "posix",  # Ctrl+C is for the server, which then ends us
        )
        self._stdin = self._process.stdin
        return self._process

    async def set_terminal_size(self, width: int, height: int) -> None:
        await super().set_terminal_size(cells(width), cells(height))

    async def on_data(self, payload: bytes) -> None:
        # The app's last output has no tab to go to, but must be read for the app to finish.
        with suppress(ConnectionError):
            await super().on_data(payload)

    async def on_meta(self, data: bytes) -> None:
        packet = json.loads(data)
        if packet["type"] != PROFILE_NEWS:
            await super().on_meta(data)
        elif self.on_profile:
            self.on_profile(packet["id"])

    async def run(self) -> None:
        try:
            await super().run()
        finally:  # If the app dies at once, textual-serve lets a cancellation of its own escape.
            await self.remote_close()

    async def stop(self) -> None:
        if self._process is None:
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(GRACE):
                await self.send_meta({"type": "quit"})
                await self._process.wait()
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.wait()


async def relay(server: Server, tab: web.WebSocketResponse, app: TabProcess) -> None:
    """Pass the tab's messages to its app until the tab closes."""
    await server._process_messages(tab, app)
