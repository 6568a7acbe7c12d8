"""Scenes made in this process, drawn by the real page. No Pyodide is started, so each is cheap."""

import json
import random
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from tests.web.host import hosted
from tests.web.phone import new_phone
from tutor.app.learner import Learner
from tutor.app.lessons.player import LessonActivity
from tutor.app.play.game import GameActivity
from tutor.app.play.new_game import Setup, usual_table
from tutor.app.play.session import DealLog, GameSession
from tutor.app.puzzles.player import open_puzzles
from tutor.app.scene import Choose
from tutor.cli.publishing import site
from tutor.engine import legal_actions
from tutor.frontends.web.session import drawn, places_for
from tutor.games import load_game
from tutor.lessons.parser import find_lesson
from tutor.puzzles.files import listings
from tutor.store.store import Store

_visits = count(1)


class Stage:
    def __init__(self, page):
        self.page, self.errors = page, []
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def resize(self, size):
        self.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def tap(self, selector):
        """Gives the command that the page sent, if it sent one."""
        self.page.wait_for_timeout(360)  # or it would be half of a double tap
        self.page.tap(selector, position={"x": 10, "y": 15})
        return self.page.evaluate("sent.splice(0).at(-1)")

    def read(self, selector):
        return " ".join(
            " ".join(self.page.locator(selector).all_inner_texts()).replace("\ufe0e", "").split()
        )

    def flown(self):
        """The points that flew when the last scene was drawn."""
        return self.page.evaluate("flown")

    def show(self, scene, visit=None, **preferences):
        """Draws a scene, and gives what is wrong with its layout."""
        report = {
            "scene": drawn(scene) | {"work": None},
            "places": places_for(""),
            "visit": visit or next(_visits),
            "preferences": {"animation": True} | preferences,
            **{"depth": 1, "route": "", "waiting": False, "notices": [], "downloads": []},
        }
        script = "(report) => { show(JSON.parse(report)); return layoutFaults() }"
        return self.page.evaluate(script, json.dumps(report))


@contextmanager
def staged(browser, **more):
    files = site.assemble(site.static_files(lambda _: None), {"tutor": {}})
    with hosted(files) as host, new_phone(browser, **more) as context:
        context.add_init_script(path=Path(__file__).with_name("layout.js"))
        stage = Stage(context.new_page())
        stage.page.goto(host.address)
        stage.page.wait_for_selector("header")
        stage.page.evaluate("document.fonts.ready.then(() => {})")
        yield stage


def newcomer():
    return Learner(Store.in_memory())


def game_scenes(name, table=None, seed=1):
    """A deal in which all declare what they can: its start, its most crowded turns, its end."""
    rules, rng, learner = load_game(name).rules, random.Random(seed), newcomer()
    session = Setup(rules, table or usual_table(rules), "computer", "gentle").begin(seed)
    turns = []
    while not session.state.over:
        actions = legal_actions(session.state)
        scoring = [each for each in actions if each.kind == "declare"]
        if session.turn == "person":
            seats = session.view.seats
            laid = [len(seat.face_up) + len(seat.melds) for seat in seats]
            turns.append((len(session.deal.actions), sum(laid), len(scoring)))
        # Cards in the hand go first, so that declarations pile up.
        face_up = set(session.view.seats[session.state.to_move].face_up)
        spare = [each for each in actions if each.kind == "play" and not face_up & set(each.cards)]
        session.act(rng.choice(scoring or spare or actions))
    moments = {
        "start": turns[0][0],
        "most cards": max(turns, key=lambda turn: turn[1])[0],
        "most offers": max(turns, key=lambda turn: (turn[2], turn[1]))[0],
        "last turn": turns[-1][0],
        "end": len(session.deal.actions),
    }
    for moment, length in moments.items():
        log = DealLog(session.deal.states[0], session.deal.actions[:length])
        yield f"{name}: {moment}", GameActivity(learner, GameSession([log], session.players))


def lesson_scenes(name):
    lesson = LessonActivity(newcomer(), find_lesson(name), random.Random(1))
    while not lesson.session.over:
        yield f"{name}: step {lesson.session.index + 1}", lesson.scene()
        lesson.send(Choose("skip"))
    yield f"{name}: end", lesson.scene()


def puzzle_scene(name):
    return open_puzzles(newcomer(), [listings()[name].load()], "Puzzles").scene()
