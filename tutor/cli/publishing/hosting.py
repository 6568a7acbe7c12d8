"""Serving the web page's files from memory, so that nothing else can be reached."""

import mimetypes
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import IPv4Address
from pathlib import PurePosixPath

import ifaddr

from tutor.cli.publishing.packing import Files
from tutor.cli.publishing.site import INDEX, VERSIONED
from tutor.engine.errors import InputError

LOOPBACK = "127.0.0.1"
_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".webmanifest": "application/manifest+json",
}
"""Those that Windows, or an older Python, may have wrong."""
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg")


class SiteServer(ThreadingHTTPServer):
    def __init__(self, files: Files, host: str, port: int) -> None:
        super().__init__((host, port), _Request)
        self.files, self.url = files, f"http://{host}:{self.server_address[1]}/"

    def handle_error(self, request: object, client_address: object) -> None:
        """A phone that goes to sleep in the middle of a download is no news."""


class _Request(BaseHTTPRequestHandler):
    server: SiteServer
    protocol_version, timeout = "HTTP/1.1", 30

    def do_GET(self) -> None:
        self.wfile.write(self._answer())

    def do_HEAD(self) -> None:
        self._answer()

    def _answer(self) -> bytes:
        path = self.path.partition("?")[0]
        name = (path + INDEX if path.endswith("/") else path).removeprefix("/")
        found = name in self.server.files
        data = self.server.files.get(name, b"")
        kind = _TYPES.get(PurePosixPath(name).suffix) or mimetypes.guess_type(name)[0]
        self.send_response(HTTPStatus.OK if found else HTTPStatus.NOT_FOUND)
        self.send_header("Content-Type", kind or "application/octet-stream")
        self.send_header("Content-Length", str(len(data)))
        lasting = found and VERSIONED.search(name)
        self.send_header("Cache-Control", "max-age=31536000, immutable" if lasting else "no-cache")
        self.end_headers()
        return data

    def log_message(self, format: str, *args: object) -> None:
        """Nothing that a visitor sends is written to the terminal."""


def home_address() -> str:
    """This computer's address on the home network, from its own interfaces."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not each.ip.startswith("192."), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and _is_at_home(IPv4Address(each.ip))
    ]
    if not found:
        raise InputError("this computer is on no home network. Join one, or leave out --lan")
    return min(found)[-1]


def _is_at_home(address: IPv4Address) -> bool:
    return address.is_private and not (address.is_loopback or address.is_link_local)
