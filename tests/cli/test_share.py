"""`share`, and a code or a link in the place of a file."""

import io
import sys

import pytest

from tests.cli.commands import EXAMPLES, command

SITE = "https://example.org/bezique/"


def shared(capsys, *words):
    return command(capsys, "share", *words, "--json").json


@pytest.mark.parametrize(
    ("name", "example"),
    [("ask", "position"), ("solve", "ending"), ("replay", "record"), ("check", "record")],
)
def test_a_code_and_a_link_get_the_answer_that_the_file_does(capsys, name, example):
    file = EXAMPLES / f"{example}.toml"
    made = shared(capsys, file, "--site", SITE)
    assert made["link"] == f"{SITE}#/sent:{made['code']}"
    wanted = command(capsys, name, file, "--json")
    assert wanted.status == 0
    for given in (*made.values(), f"> {made['code'][:20]}\n> {made['code'][20:]}"):
        assert command(capsys, name, given, "--json") == wanted


def test_a_code_may_come_on_standard_input(capsys, monkeypatch):
    code = shared(capsys, EXAMPLES / "position.toml")["code"]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(f"{code}\n".encode())))
    assert command(capsys, "ask", "-", "declare KH QH", "--json").json["points"] == 40


def test_rules_and_a_puzzle_are_shared_with_a_note(capsys, tmp_path):
    puzzle = tmp_path / "one.toml"
    puzzle.write_text(
        '[[puzzle]]\nid = "one"\nquestion = "play"\ntrump = "H"\n'
        'south.hand = "AH 7S"\nnorth.hand = "10H 8S"\n',
        encoding="utf-8",
    )
    for words, kind in ((["--rules", "bezique"], "rules"), ([puzzle], "puzzle")):
        made = shared(capsys, *words, "--note", "Pour toi, Zoë")
        opened = command(capsys, "open", made["code"], "--json").json
        assert made["link"] is None
        assert opened == {"kind": kind, "game": "bezique", "note": "Pour toi, Zoë"}


@pytest.mark.parametrize("name", ["ask", "solve", "replay", "review", "check", "open", "share"])
def test_a_damaged_code_is_unusable_input(capsys, name):
    code = shared(capsys, EXAMPLES / "record.toml")["code"]
    result = command(capsys, name, code[:-9] + code[-9:][::-1])
    assert result.status == 2 and "damaged" in result.err


def test_a_site_must_be_a_web_address(capsys):
    assert command(capsys, "share", EXAMPLES / "ending.toml", "--site", "ftp://a").status == 2
