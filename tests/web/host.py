"""The built page, and a web host for it that can be made to misbehave."""

import math
import mimetypes
import threading
import time
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tutor.cli.publishing import site
from tutor.cli.publishing.server import LOOPBACK

PACKET = 8192
FAULTS = ("cut", "corrupt", "withheld")


@cache
def _sources():
    return site.static_files(lambda _: None), site.python_parts(lambda _: None)


def built(appended=None):
    """The page's files. `appended` gives code to add to some of them, such as `main.js`."""
    static, python = _sources()
    changed = {name: static[name] + code.encode() for name, code in (appended or {}).items()}
    return site.assemble(static | changed, python)


def newer():
    """Another version, whose body says so. Every folder has a new name, so no file is reused."""
    static, python = _sources()
    index = static[site.INDEX].replace(b"<body>", b'<body data-new="1">')
    extra = {"new.txt": b"new"}
    python = {part: files | extra for part, files in python.items()}
    return site.assemble(static | extra | {site.INDEX: index}, python)


def corrupted(data):
    """The same length, with a run of wrong bytes in the middle."""
    middle = len(data) // 2
    return data[:middle] + b"#" * 8 + data[middle + 8 :]


class Host(ThreadingHTTPServer):
    """`files`, and `faults` by file name, may be changed while it runs."""

    request_queue_size = 64

    def __init__(self, files, under):
        super().__init__((LOOPBACK, 0), _Handler)
        self.files, self.under, self.faults, self.bytes_sent = files, under, {}, 0
        self.url = f"http://{LOOPBACK}:{self.server_port}/"
        self.address = self.url + under
        self.closing = threading.Event()
        self.delay, self.bytes_a_second = 0, math.inf
        """Set these for a slow link, which all connections share."""
        self._link, self._free_at = threading.Lock(), 0

    def send(self, connection, data):
        for packet in (data[at : at + PACKET] for at in range(0, len(data), PACKET)):
            with self._link:
                start = max(self._free_at, time.monotonic())
                due = self._free_at = start + len(packet) / self.bytes_a_second
            if (wait := due - time.monotonic()) > 0:
                time.sleep(wait)
            connection.write(packet)

    def handle_error(self, request, client_address):
        """A browser drops its connections when a tab closes."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version, timeout, disable_nagle_algorithm = "HTTP/1.1", 30, True

    def setup(self):
        time.sleep(self.server.delay)  # Opening a connection takes a round trip too.
        super().setup()

    def do_GET(self):
        time.sleep(self.server.delay)
        path = self.path.partition("?")[0]
        name = path.removeprefix(f"/{self.server.under}") or site.INDEX
        fault, data = self.server.faults.get(name), self.server.files.get(name)
        if data is None or fault == "withheld":
            return self.send_error(404)
        if fault == "stalled":
            self.close_connection = True
            return self.server.closing.wait(60)
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "text/plain")
        self.send_header("Content-Length", str(len(data)))
        # The hardest case: the browser keeps a bad file for as long as it would a good one.
        self.send_header(
            "Cache-Control", "max-age=31536000, immutable" if "/" in name else "no-cache"
        )
        self.end_headers()
        if fault == "cut":
            data, self.close_connection = data[: len(data) // 2], True
        self.server.bytes_sent += len(data)
        return self.server.send(self.wfile, corrupted(data) if fault == "corrupt" else data)

    def log_message(self, format, *args):
        pass


@contextmanager
def hosted(files, under=""):
    """The files on loopback, perhaps in a sub-path."""
    with Host(files, under) as host:
        threading.Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield host
        finally:
            host.closing.set()
            host.shutdown()
