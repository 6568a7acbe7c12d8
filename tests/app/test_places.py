"""Home, its menus, and the bar of places."""

from tutor.app.destinations import MENUS, PLACES, SCREENS, place_of
from tutor.app.explorer.search import search
from tutor.app.home import Home
from tutor.app.learner import Learner
from tutor.app.play.new_game import Setup, TableSize
from tutor.app.play.saves import Autosave
from tutor.app.routes import FILE_SCHEMES, ROUTES, open_route, scheme_of
from tutor.app.scene import Choose
from tutor.games import load_game
from tutor.store import lessons


def test_the_menus_are_short():
    learner = Learner()
    lessons.finish(learner.profile, "tricks")
    Autosave(learner.profile).save(Setup(load_game().rules, TableSize(), "alone", "steady").begin())
    home = Home(learner).scene()
    assert home.resumable and len(home.options) <= 7
    for route in (*MENUS, "start", "start:known", "explorer", "play", "settings", "profiles"):
        assert len(open_route(learner, route).scene().options) <= 6, route
    assert len(open_route(learner, "explorer").send(Choose("read")).dialog.options) <= 6
    assert len(open_route(learner, "lessons").scene().fields[0].options) <= 6


def test_every_screen_belongs_to_one_place():
    listed = [each for place, more in PLACES.items() for each in (place.route, *more.split())]
    assert sorted(listed) == sorted({"home", *map(scheme_of, ROUTES)} - set(FILE_SCHEMES))
    assert place_of("scores:sheet/1").title == "Real cards"


def test_search_finds_every_screen_by_its_name():
    for screen in SCREENS:
        assert screen.route in [each.route for each in search(screen.title)], screen
