"""The route table. A route, such as `lesson:trumps`, names a screen in links and addresses."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import TYPE_CHECKING
from urllib.parse import quote

from tutor.engine import InputError

if TYPE_CHECKING:
    from tutor.app.activity import Activity
    from tutor.app.learner import Learner

HOME = "home"
SEPARATOR = "//"
FILE_SCHEMES = ("file", "record")
"""These read a file of this computer. No link may use them, nor the web page."""
_PAGES = (
    *("rules", "rules:*", "rule:*", "laws", "law:*", "glossary", "term:*"),
    *("explorer:*", "article:*", "source:*", "compare:ideas"),
)
"""The pages of the reference. One activity shows them all, so it is given the whole route."""
_MENUS = ("learn", "puzzles", "real-cards")
"""These too share an activity."""

# Each pattern names a class or function in this package, which is imported on first use so that
# start-up stays quick. It is called with the learner, and with the text that `*` matched.
# An exact match wins, and then the longest pattern.
ROUTES = {
    "start": "start:StartHere",
    "start:*": "start:StartHere",
    "today": "today.parts:open_today",
    "today:*": "today.parts:open_today",
    **dict.fromkeys(("progress", "puzzles:strengths", "review:trend"), "today.progress:Progress"),
    "lessons": "lessons.course_list:CourseList",
    "lessons:*": "lessons.course_list:CourseList",
    "lesson:*": "lessons.player:open_lesson",
    "file:*": "lessons.file_list:open_path",
    "puzzles:choose": "puzzles.chooser:ChoosePuzzles",
    "puzzles:path/*": "puzzles.player:open_path_at",
    "puzzles:*": "puzzles.player:open_practice",
    "puzzle:twin/*": "puzzles.player:open_second_twin",
    "puzzle:new/*": "puzzles.player:open_mined",
    "puzzle:*": "puzzles.player:open_puzzle",
    "set-deals": "set_deals.listing:SetDeals",
    "set-deal:*": "set_deals.table:open_set_deal",
    "counting": "counting:CountingDrill",
    "play": "play.new_game:NewGame",
    "play:*": "play.new_game:open_new_game",
    "games": "play.saves:SavedGames",
    "game:*": "play.game:open_saved_game",
    "review": "play.saves:SavedGames",
    "review:*": "review.overview:open_saved_review",
    "record:*": "review.overview:open_record",
    "send:*": "sending.send:Send",
    "sent:*": "sending.receive:open_sent",
    "receive": "sending.receive:Paste",
    "referee": "referee.referee:Referee",
    "referee:*": "referee.referee:Referee",
    "set-up": "referee.referee:PositionEditor",
    "set-up:*": "referee.referee:PositionEditor",
    "mishap": "mishaps:Mishaps",
    "mishap:*": "mishaps:open_mishap",
    "scores": "scores.setup:SheetList",
    "scores:new": "scores.setup:NewSheet",
    "scores:sheet/*": "scores.keeper:open_sheet",
    "scores:count/*": "scores.keeper:open_count",
    "scores:*": "scores.setup:NewSheet",
    "crib": "crib:CribActivity",
    "crib:*": "crib:CribActivity",
    "house-rules": "house_rules:RuleSetList",
    "house-rules:*": "house_rules:open_editor",
    "my-rules": "house_rules:MyRules",
    "my-rules:new": "house_rules:FiveQuestions",
    "profiles": "profiles:Profiles",
    "profiles:*": "profiles:Profiles",
    "backups": "profiles:BackupList",
    "settings": "settings:Settings",
    "explorer": "explorer.contents:Contents",
    "explorer:tour": "explorer.tour:Tour",
    "explorer:tour/*": "explorer.tour:Tour",
    "explorer:timeline": "explorer.reading:Timeline",
    "explorer:timeline/*": "explorer.reading:Timeline",
    "explorer:cards": "explorer.same_cards:SameCards",
    "explorer:cards/*": "explorer.same_cards:SameCards",
    "explorer:trick": "explorer.same_cards:SameTrick",
    "explorer:trick/*": "explorer.same_cards:SameTrick",
    "explorer:tables": "explorer.two_tables:TwoTables",
    "explorer:tables/*": "explorer.two_tables:TwoTables",
    "explorer:what-if": "explorer.what_if:Questions",
    "explorer:what-if/*": "explorer.simulation:Simulator",
    "explorer:switches": "explorer.what_if:Switches",
    "explorer:switches/*": "explorer.what_if:Switches",
    "compare": "explorer.compare:Compare",
    "compare:*": "explorer.compare:Compare",
    "search": "explorer.contents:Search",
    "search:*": "explorer.contents:Search",
    **dict.fromkeys(_MENUS, "home:Menu"),
    **dict.fromkeys(_PAGES, "explorer.reading:Reading"),
}


def scheme_of(route: str) -> str:
    return route.partition(":")[0]


def address_of(route: str, fields: Mapping[str, str | None]) -> str:
    """The route, and then each field that has a value."""
    filled = (
        f"{name}={quote(text, safe=' ')}" for name, text in fields.items() if text is not None
    )
    return SEPARATOR.join((route, *filled))


def pattern_for(route: str) -> str | None:
    if route in ROUTES and not route.endswith("*"):
        return route
    matching = (each for each in ROUTES if each.endswith("*") and route.startswith(each[:-1]))
    return max(matching, key=len, default=None)


def open_route(learner: "Learner", route: str) -> "Activity":
    """Raises `InputError` if the route leads nowhere."""
    route = route.removesuffix(":")
    if (pattern := pattern_for(route)) is None:
        raise InputError(f"There is no place in the app called {route}.")
    arguments = [route.removeprefix(pattern[:-1])] if pattern.endswith("*") else []
    if pattern in (*_PAGES, *_MENUS):
        arguments = [route]
    activity: Activity = resolve_name(f"{__package__}.{ROUTES[pattern]}")(learner, *arguments)
    return activity
