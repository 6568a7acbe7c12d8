"""Home, its menus, and the bar of places."""

from tutor.app.destinations import MENUS, PLACES, SCREENS, place_of
from tutor.app.explorer.search import search
from tutor.app.home import Home
from tutor.app.learner import Learner
from tutor.app.routes import FILE_SCHEMES, ROUTES, open_route, scheme_of


def test_the_menus_are_short():
    learner = Learner()
    assert len(Home(learner).scene().options) <= 6  # and one more for a game to resume
    assert all(len(open_route(learner, route).scene().options) <= 6 for route in MENUS)


def test_every_screen_belongs_to_one_place():
    listed = [each for place, more in PLACES.items() for each in (place.route, *more.split())]
    assert sorted(listed) == sorted({"home", *map(scheme_of, ROUTES)} - set(FILE_SCHEMES))
    assert place_of("scores:sheet/1").title == "Real cards"


def test_search_finds_every_screen_by_its_name():
    for screen in SCREENS:
        assert screen.route in [each.route for each in search(screen.title)], screen
