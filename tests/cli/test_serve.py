"""The server's guards, tried on a server of the test's own with a small program for an app."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager

import aiohttp
import pytest
from aiohttp import web

from tutor.__main__ import main
from tutor.cli.serving import textual_serve_private
from tutor.cli.serving.server import TutorServer, listen

STUBBORN_APP = """
import os, sys, time
said = f"{os.getpid()} {os.environ['BEZIQUE_TUTOR_SERVED']} {os.environ['COLUMNS']}".encode()
sys.stdout.buffer.write(b"__GANGLION__\\nD" + len(said).to_bytes(4, "big") + said)
sys.stdout.flush()
time.sleep(600)
"""
"""It says who it is, and then ignores the request to quit."""


@pytest.fixture(autouse=True)
def short_grace(monkeypatch):
    monkeypatch.setattr(textual_serve_private, "GRACE", 0.05)


@asynccontextmanager
async def serving(tabs=2, app=STUBBORN_APP):
    with listen(0) as listener:
        address, port = listener.getsockname()
        assert address == "127.0.0.1"
        server = TutorServer(port, tabs, (sys.executable, "-S", "-c", app))
        runner = web.AppRunner(server.application())
        await runner.setup()
        await web.SockSite(runner, listener).start()
        async with aiohttp.ClientSession(server.public_url) as client:
            try:
                yield server, client
            finally:
                await runner.cleanup()


async def open_tab(server, client, path="/ws"):
    tab = await client.ws_connect(path, origin=server.public_url)
    return tab, (await tab.receive_bytes()).decode().split()


def is_running(pid):
    try:
        os.kill(int(pid), 0)
    except ProcessLookupError:
        return False
    return True


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


async def refusal(client, **headers):
    with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
        await client.ws_connect("/ws", headers=headers)
    return refused.value.status


async def test_a_foreign_origin_or_host_is_refused():
    async with serving() as (server, client):
        foreign = f"elsewhere.invalid:{server.port}"
        for origin in (f"http://{foreign}", "null", "http://127.0.0.1", server.public_url + "0"):
            assert await refusal(client, Origin=origin) == 403
        assert await refusal(client) == 403
        assert await refusal(client, Origin=f"http://{foreign}", Host=foreign) == 403
        assert await refusal(client, Origin=server.public_url, Host=foreign) == 403
        assert (await client.get("/", headers={"Host": foreign})).status == 403
        assert not server.tabs


async def test_the_page_names_no_other_site_and_cannot_be_framed():
    async with serving() as (server, client):
        response = await client.get('/?fontsize="><script>')
        page = await response.text()
        assert page.count("//") == 1 and f'"ws://127.0.0.1:{server.port}/ws"' in page
        assert 'data-font-size="16"' in page
        assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]
        for path in ("/static/", "/static/..%2Fserver.py", "/download/x"):
            assert (await client.get(path)).status in (403, 404)


async def test_tabs_are_capped_and_closing_one_ends_its_process():
    async with serving(tabs=2) as (server, client):
        first, (first_pid, served, _) = await open_tab(server, client)
        _second, (second_pid, _, width) = await open_tab(server, client, "/ws?width=999999")
        assert (served, width) == ("1", "500")
        assert await refusal(client, Origin=server.public_url) == 503
        await first.close()
        await until(lambda: len(server.tabs) == 1)
        assert not is_running(first_pid) and is_running(second_pid)
        _third, (third_pid, _, _) = await open_tab(server, client)
    assert not is_running(second_pid) and not is_running(third_pid)


@pytest.mark.parametrize("message", ["not json", "{}", "[]", '["resize", {}]', '["stdin", 5]'])
async def test_a_garbled_message_ends_only_its_own_tab(message, caplog):
    async with serving() as (server, client):
        tab, (pid, _, _) = await open_tab(server, client)
        await tab.send_str(message)
        assert (await tab.receive()).type == aiohttp.WSMsgType.CLOSE
        await until(lambda: not server.tabs)
        assert not is_running(pid) and not caplog.records


async def test_an_app_that_dies_closes_its_tab_and_frees_its_place():
    async with serving(app="print('__GANGLION__')") as (server, client):
        tab = await client.ws_connect("/ws", origin=server.public_url)
        assert (await tab.receive()).type == aiohttp.WSMsgType.CLOSE
        await until(lambda: not server.tabs)


def test_a_busy_port_gets_a_clear_message(capsys):
    with listen(0) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--no-browser", "--port", str(port)]) == 2
    assert f"port {port} is in use" in capsys.readouterr().err
