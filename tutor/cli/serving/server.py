"""textual-serve, fenced in: loopback only, our own page only, and no process left behind."""

import asyncio
import socket
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from string import Template

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler
from textual_serve.server import Server, to_int

from tutor.cli.serving.textual_serve_private import TabProcess, relay

LOOPBACK = "127.0.0.1"

APP_COMMAND = (sys.executable, "-P", "-m", "tutor.ui.served")
"""`-P` keeps a `tutor` folder in the working directory from being run instead."""

_HERE = Path(__file__).parent
_POLICY = (
    "default-src 'self'; connect-src 'self' ws://{host}; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
)


def listen(port: int) -> socket.socket:
    """A listening socket on loopback. Port 0 takes any free one. Raises `OSError`."""
    return socket.create_server((LOOPBACK, port))


class TutorServer(Server):
    """Serves one app to each tab, up to `most_apps` at a time."""

    def __init__(self, port: int, most_apps: int, arguments: Sequence[str] = APP_COMMAND) -> None:
        super().__init__("bezique-tutor", LOOPBACK, port)
        self.most_apps, self.arguments = most_apps, arguments
        self.tabs: set[web.WebSocketResponse] = set()
        self._whose: dict[str, str] = {}
        """By the name that a tab keeps through reloads: the id of its profile."""
        suffix = "" if port == 80 else f":{port}"
        self.hosts = (LOOPBACK + suffix, "localhost" + suffix)

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._guard])
        app.router.add_get("/", self._page)
        app.router.add_get("/page.js", self._script)
        app.router.add_get("/ws", self.handle_websocket)
        app.router.add_get("/ws/{tab:[a-z0-9]{1,32}}", self.handle_websocket)
        app.router.add_get("/download/{key}", self.handle_download, allow_head=False)
        app.router.add_static("/static", self.statics_path)
        app.on_shutdown.append(self.on_shutdown)
        return app

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # Another site can point a name of its own at this address, so the name is checked too.
        if request.headers.get("Host") not in self.hosts:
            raise web.HTTPForbidden(text=f"Bezique Tutor answers only at {self.public_url}")
        return await handler(request)

    async def _page(self, request: web.Request) -> web.Response:
        size = max(8, min(to_int(request.query.get("fontsize", ""), 16), 48))
        page = Template((_HERE / "page.html").read_text(encoding="utf-8"))
        return web.Response(
            text=page.substitute(host=request.host, font_size=size, most_apps=self.most_apps),
            content_type="text/html",
            headers={"Content-Security-Policy": _POLICY.format(host=request.host)},
        )

    async def _script(self, request: web.Request) -> web.FileResponse:
        return web.FileResponse(_HERE / "page.js")

    async def handle_websocket(self, request: web.Request) -> web.WebSocketResponse:
        if request.headers.get("Origin") != f"http://{request.host}":
            raise web.HTTPForbidden(text="Only Bezique Tutor's own page may connect.")
        if len(self.tabs) >= self.most_apps:
            raise web.HTTPServiceUnavailable(text="Too many tabs are open.")
        tab = web.WebSocketResponse(heartbeat=15, max_msg_size=2**16)
        self.tabs.add(tab)
        try:
            await tab.prepare(request)
            await self._run_app(request, tab)
        finally:
            self.tabs.discard(tab)
        return tab

    async def _run_app(self, request: web.Request, tab: web.WebSocketResponse) -> None:
        async def close() -> None:
            await tab.close()

        app = TabProcess(
            self.command,
            write_bytes=tab.send_bytes,
            write_str=tab.send_str,
            close=close,
            download_manager=self.download_manager,
        )
        name = request.match_info.get("tab", "")
        app.arguments, app.profile = self.arguments, self._whose.get(name, "")
        if name:
            app.on_profile = partial(self._whose.__setitem__, name)
        width = to_int(request.query.get("width", ""), 80)
        height = to_int(request.query.get("height", ""), 24)
        try:
            await app.start(width, height)
            await relay(self, tab, app)
        except ConnectionError:
            pass
        except (ValueError, LookupError, TypeError, AttributeError, AssertionError, OverflowError):
            await tab.close(code=WSCloseCode.UNSUPPORTED_DATA)  # not something our page sends
        finally:
            await app.stop()

    async def on_shutdown(self, app: web.Application) -> None:
        await asyncio.gather(*(tab.close(code=WSCloseCode.GOING_AWAY) for tab in list(self.tabs)))

    def run(self, listener: socket.socket) -> None:
        """Serve until Ctrl+C."""
        web.run_app(self.application(), sock=listener, print=None)
