"""The history, read line by line."""

import io
import json

import pytest

from tutor.activities.learner import Learner
from tutor.activities.routes import open_route
from tutor.activities.scene import Back, Choose, as_json
from tutor.plain.conversation import visit
from tutor.plain.talk import Talk


def heard(route, *lines):
    written = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
    talk = Talk(reader=io.StringIO("".join(f"{line}\n" for line in lines)), writer=written)
    visit(talk, Learner(), route)
    return written.buffer.getvalue().decode()


def test_from_the_contents_to_an_article_and_its_source():
    text = heard("explorer", "articles", "briscan", "links", "1", *["back"] * 4)
    assert "Timeline: Three centuries, date by date" in text
    assert "\nBriscan\n" in text and "1. Source: " in text and "What we read." in text
    assert "](" not in text and "**" not in text and "♠" not in text


def test_a_search_leads_to_what_it_found():
    text = heard("explorer", "search", "mariage", "1", *["back"] * 3)
    assert "1. Term: " in text and "French: mariage" in text


def test_any_two_games_can_be_compared():
    text = heard("explorer", "any two", "briscan", "bezique", "back", "back")
    assert "Briscan and Bezique (family rules)" in text and "The pack has 64 cards" in text


def test_what_needs_drawing_says_so():
    assert "only in the full app" in heard("explorer:tables")


@pytest.mark.parametrize("place", range(9))
def test_every_place_in_the_contents_opens_and_leads_back(place):
    reading = open_route(Learner(), "explorer")
    contents = reading.scene()
    scene = reading.send(Choose(contents.options[place].id))
    assert json.dumps(as_json(scene)) and not scene.effects
    assert scene.dialog or scene.text or scene.options != contents.options
    assert reading.send(Back()) == contents
