"""The app in a real pseudo-terminal: what it is sent, where it draws, and how it ends."""

import io
import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pyte
import pytest

from tests.terminal.driver import PATIENCE
from tutor.frontends.terminal import terminal
from tutor.frontends.terminal.terminal import TerminalDecoder

termios = pytest.importorskip("termios")

PUT_BACK = (b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1000l", b"\x1b[?1003l")


class Terminal:
    def __init__(self, **streams):
        self.ours, self.theirs = os.openpty()
        termios.tcsetwinsize(self.theirs, (30, 140))
        self.modes = termios.tcgetattr(self.theirs)
        self.screen, self.sent = pyte.Screen(140, 30), b""
        self._stream = pyte.ByteStream(self.screen)
        environment = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tutor"],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.theirs) | streams,
            env=environment | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"},
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
        )

    def read(self, seconds):
        while select.select([self.ours], [], [], seconds)[0]:
            self.sent += (data := os.read(self.ours, 2**16))
            self._stream.feed(data)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            self.read(0.05)
        self.read(0.3)

    def see(self, text):
        self.until(lambda: text in "".join(self.screen.display))


@contextmanager
def app_in_a_terminal(**streams):
    term = Terminal(**streams)
    try:
        term.see("Start here")
        yield term
    finally:
        term.process.kill()
        term.process.wait()
        for end in (term.ours, term.theirs):
            with suppress(OSError):
                os.close(end)


def test_old_style_mouse_reports_and_stray_bytes_are_survived_and_clicks_work():
    with app_in_a_terminal() as term:
        os.write(term.ours, bytes.fromhex("1b5b4d43842a") + b"\xff\xe9\x84\x1b[:u\x1b[5735897A")
        term.read(0.3)
        y, line = next(each for each in enumerate(term.screen.display) if "Referee" in each[1])
        place = bytes([33 + line.index("Referee"), 33 + y])
        os.write(term.ours, b"\x1b[M " + place + b"\x1b[M#" + place)
        term.see("Settle a question")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_puts_the_terminal_back(name):
    with app_in_a_terminal() as term:
        term.sent = b""
        term.process.send_signal(signal.Signals[name])
        term.until(lambda: term.process.poll() is not None)
        assert term.process.returncode == 128 + signal.Signals[name]
        assert all(code in term.sent for code in PUT_BACK) and b"Traceback" not in term.sent
        assert termios.tcgetattr(term.theirs) == term.modes


def test_closing_the_window_leaves_no_process_behind():
    with app_in_a_terminal() as term:
        os.close(term.ours)
        term.ours = -1
        term.process.send_signal(signal.SIGHUP)
        assert term.process.wait(PATIENCE) is not None


def test_the_app_is_drawn_when_errors_go_to_a_file(tmp_path):
    with (tmp_path / "log").open("w") as log, app_in_a_terminal(stderr=log) as term:
        os.write(term.ours, b"q")
        term.until(lambda: term.process.poll() == 0)
    assert (tmp_path / "log").read_text() == ""


def test_a_report_is_read_wherever_it_is_cut():
    sent = "é".encode() + bytes.fromhex("1b5b4d43842a") + b"x"
    for cut in (0, 1, 2, 5, 6, 7, 8):
        decoder = TerminalDecoder()
        assert decoder.decode(sent[:cut]) + decoder.decode(sent[cut:]) == "é\x1b[<35;100;10Mx"


@pytest.mark.parametrize(
    ("out", "err", "plain"), [("cp437", "utf-8", True), ("utf-8", "cp1252", False)]
)
def test_the_encoding_that_counts_is_that_of_standard_output(monkeypatch, out, err, plain):
    monkeypatch.setattr(terminal.locale, "getencoding", lambda: "utf-8")
    monkeypatch.setattr(sys, "__stdout__", io.TextIOWrapper(io.BytesIO(), encoding=out))
    monkeypatch.setattr(sys, "__stderr__", io.TextIOWrapper(io.BytesIO(), encoding=err))
    assert terminal.shows_only_ascii() is plain
