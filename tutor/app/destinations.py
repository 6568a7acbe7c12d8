"""Where a person can go: the five main places, their menus, and all that "Go to" can find.

Home imports this at start-up, so content is imported only by the functions that list it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tutor.app.routes import HOME, scheme_of


class Destination(NamedTuple):
    title: str
    route: str
    help: str = ""


PLACES = {
    Destination("Home", HOME, "The first screen"): "start settings profiles backups search",
    Destination("Learn", "learn", "Lessons and puzzles"): (
        "lessons lesson puzzles puzzle set-deals set-deal counting"
    ),
    Destination("Play", "play", "A whole game, with a coach"): "games game review",
    Destination("History", "explorer", "How Bezique grew"): (
        "article compare glossary term rules rule source"
    ),
    Destination("Real cards", "real-cards", "Referee, score keeper, crib"): (
        "referee scores crib house-rules mishap laws law"
    ),
}
"""The page's bar, and Home's menu. With each are the other route schemes that belong to it."""

MENUS = {
    "learn": (
        Destination("Lessons", "lessons", "The courses, one small step at a time"),
        Destination("Puzzles", "puzzles", "What to declare, and what to play"),
        Destination("How you play", "review:trend", "Your grade and progress, idea by idea"),
        Destination("Glossary", "glossary", "The words of the game"),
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
    Destination("Backups", "backups", "Bring back progress from an automatic backup"),
    Destination("Start here", "start", "One question, and then the lesson that suits you"),
    Destination("Next puzzle", "puzzles:next", "At about your level"),
    Destination("The graded path of puzzles", "puzzles:path", "From easy to hard"),
    Destination("Puzzle of the day", "puzzles:daily"),
    Destination("Twins: two puzzles, one difference", "puzzles:twins", "Spot what matters"),
    Destination("Review missed puzzle themes", "puzzles:due"),
    Destination("Puzzles from your games", "puzzles:mine"),
    Destination("Strengths and weak spots", "puzzles:strengths"),
    Destination("Set deals", "set-deals", "A few tricks with one plan to find, in three levels"),
    Destination("Counting drill", "counting", "Watch a deal, and say which cards have gone"),
    Destination("Saved games", "games", "Resume, review or export a game; open a record"),
    Destination("Review a game", "review", "Where the points went, in a saved game or a record"),
)


def place_of(route: str) -> Destination:
    """The main place that a screen belongs to."""
    scheme = scheme_of(route)
    found = (place for place, more in PLACES.items() if scheme in (place.route, *more.split()))
    return next(found, SCREENS[0])


def all_destinations() -> Iterator[Destination]:
    from tutor.games import all_games
    from tutor.lessons.outline import outlines
    from tutor.puzzles.themes import KINDS, themes

    yield from SCREENS
    for lesson in outlines().values():
        yield Destination(f"Lesson: {lesson.title}", f"lesson:{lesson.id}", lesson.summary)
    for theme in themes().values():
        if theme.id != "twins":
            yield Destination(f"Puzzles: {theme.title}", f"puzzles:{theme.id}", KINDS[theme.kind])
    for game in all_games():
        yield Destination(f"Puzzles: {game.name}", f"puzzles:{game.id}")
        yield Destination(f"Play {game.name}", f"play:{game.id}")
    yield from _in_the_explorer()


def _in_the_explorer() -> Iterator[Destination]:
    from tutor.games import all_games
    from tutor.reference import pages
    from tutor.reference.articles import load_articles
    from tutor.reference.content import ideas, load_glossary, what_ifs

    yield Destination("Search", "search", "Find anything in the history, the rules or the glossary")
    for route, (title, about) in (pages.PLACES | pages.TOOLS).items():
        yield Destination(f"History: {title}", route, about)
    for article in load_articles().values():
        yield Destination(article.title, f"article:{article.id}", article.summary)
    for idea in ideas().values():
        yield Destination(f"Follow an idea: {idea.name}", f"compare:{idea.id}", idea.text)
    for each in what_ifs().values():
        yield Destination(each.question, f"explorer:what-if/{each.id}")
    for term in load_glossary().values():
        words = ", ".join(filter(None, (term.french, *term.also)))
        yield Destination(f"Term: {term.name}", f"term:{term.id}", words)
    for game in all_games():
        yield Destination(f"Rules: {game.name}", f"rules:{game.id}", game.summary)
        for key, entry in game.entries.items():
            if entry.present:
                title = f"{game.name}: {entry.title}"
                yield Destination(title, f"rule:{game.id}/{key}", entry.text)
