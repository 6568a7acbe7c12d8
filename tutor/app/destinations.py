"""Where a person can go: the five main places, their menus, and the screens that search finds."""

from typing import NamedTuple

from tutor.app.routes import HOME, scheme_of


class Destination(NamedTuple):
    title: str
    route: str
    help: str = ""


PLACES = {
    Destination("Home", HOME, "The first screen"): "start today settings profiles backups search",
    Destination("Learn", "learn", "Lessons, puzzles and your progress"): (
        "progress lessons lesson puzzles puzzle set-deals set-deal counting"
    ),
    Destination(
        "Play", "play", "A whole game, with a coach"
    ): "games game review send sent receive",
    Destination("History", "explorer", "How Bezique grew"): (
        "article compare glossary term rules rule source"
    ),
    Destination("Real cards", "real-cards", "Referee, score keeper, crib"): (
        "referee set-up scores crib house-rules my-rules mishap laws law"
    ),
}
"""The page's bar, and Home's menu. With each are the other route schemes that belong to it."""

PROGRESS = Destination("Progress", "progress", "Your path, and how it is going")
MENUS = {
    "learn": (
        Destination("Lessons", "lessons", "The courses, one small step at a time"),
        Destination("Puzzles", "puzzles", "What to declare, and what to play"),
        PROGRESS,
        Destination("Glossary", "glossary", "The words of the game"),
    ),
    "puzzles": (
        Destination("Next puzzle", "puzzles:next", "At about your level"),
        Destination("Puzzle of the day", "puzzles:daily", "The same one for everyone"),
        Destination("Set deals", "set-deals", "A few tricks, with one plan to find"),
        Destination("Counting drill", "counting", "Watch a deal, and say which cards have gone"),
        Destination("Choose your own", "puzzles:choose", "By game, kind, theme or difficulty"),
    ),
    "real-cards": (
        Destination("Referee", "referee", "Settle a question from a real table"),
        Destination("Score keeper", "scores", "Keep score, and see past games"),
        Destination("Crib", "crib", "The game on one page, to keep or to print"),
        Destination("House rules", "house-rules", "Set the rules as your table plays them"),
        Destination("Something went wrong", "mishap", "A misdeal, a revoke, a wrong draw"),
    ),
}
"""The places that are only a menu, by route."""

SETTINGS = Destination("Settings", "settings", "Profiles, light or dark, four colours, hints")
PROFILES = Destination("Profiles", "profiles", "Change learner; export, import or reset progress")
SCREENS = (
    *PLACES,
    *(entry for menu in MENUS.values() for entry in menu),
    SETTINGS,
    PROFILES,
    Destination("Set up a position", "set-up", "Pick the cards, then ask the coach or play on"),
    Destination("My rules", "my-rules", "Which rules the lessons and your games follow"),
    Destination("Open a code", "receive", "Paste a link or a code that somebody has sent"),
    Destination("Backups", "backups", "Bring back progress from an automatic backup"),
    Destination("Start here", "start", "One question, and then the lesson that suits you"),
    Destination("Today", "today", "Five to ten minutes, chosen for you"),
    Destination("The graded path of puzzles", "puzzles:path", "From easy to hard"),
    Destination("Twins: two puzzles, one difference", "puzzles:twins", "Spot what matters"),
    Destination("Review missed puzzle themes", "puzzles:due"),
    Destination("Puzzles from your games", "puzzles:mine"),
    Destination("Saved games", "games", "Resume, review or export a game; open a record"),
    Destination("Review a game", "review", "Where the points went, in a saved game or a record"),
)


def place_of(route: str) -> Destination:
    """The main place that a screen belongs to."""
    scheme = scheme_of(route)
    found = (place for place, more in PLACES.items() if scheme in (place.route, *more.split()))
    return next(found, SCREENS[0])
