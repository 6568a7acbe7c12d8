"""Which screen draws each kind of scene."""

from pkgutil import resolve_name
from typing import Any

from tutor.app.navigator import Visit
from tutor.frontends.terminal.activity_screen import ActivityScreen

# Each is under the parent package, and is imported late, so that start-up stays quick.
SCREENS = {
    "counting.drill": "screens.practice:CountingScreen",
    "crib": "screens.crib:CribScreen",
    "explorer.cards": "explorer.same_cards:SameCardsScreen",
    "explorer.compare": "explorer.compare:ComparisonScreen",
    "explorer.contents": "explorer.contents:ContentsScreen",
    "explorer.note": "explorer.reader:NoteScreen",
    "explorer.page": "explorer.reader:PageScreen",
    "explorer.questions": "explorer.what_if:QuestionsScreen",
    "explorer.search": "explorer.reader:SearchScreen",
    "explorer.simulation": "explorer.what_if:SimulationScreen",
    "explorer.switches": "explorer.what_if:SwitchesScreen",
    "explorer.tables": "explorer.two_tables:TablesScreen",
    "explorer.timeline": "explorer.reader:TimelineScreen",
    "explorer.tour": "explorer.tour:TourScreen",
    "form": "screens.forms:FormScreen",
    "home": "screens.home:HomeScreen",
    "house_rules.editor": "screens.forms:EditorScreen",
    "lessons.courses": "screens.courses:CoursesScreen",
    "lessons.player": "screens.lesson:LessonScreen",
    "lessons.shelf": "screens.menus:ShelfScreen",
    "listing": "screens.menus:ListingScreen",
    "menu": "screens.menus:PlacesScreen",
    "play.compare": "screens.compare_moves:CompareScreen",
    "play.game": "screens.game:GameScreen",
    "play.new_game": "screens.forms:NewGameScreen",
    "progress": "screens.progress:ProgressScreen",
    "puzzles.choose": "screens.forms:ChooseScreen",
    "puzzles.player": "screens.practice:PuzzleScreen",
    "referee.screen": "screens.referee:RefereeScreen",
    "review.overview": "screens.review:ReviewScreen",
    "review.steps": "screens.review:StepScreen",
    "scores.count": "screens.score_keeper:CountDialog",
    "scores.keeper": "screens.score_keeper:KeeperScreen",
    "scores.setup": "screens.forms:NewSheetScreen",
    "sending.received": "screens.forms:FormScreen",
    "sending.send": "screens.send:SendScreen",
    "sending.side_by_side": "screens.menus:ListingScreen",
    "set_deals.table": "screens.game:SetDealScreen",
}


def screen_class(kind: str) -> type[ActivityScreen[Any]]:
    found: type[ActivityScreen[Any]] = resolve_name(f"tutor.frontends.terminal.{SCREENS[kind]}")
    return found


def screen_for(visit: Visit) -> ActivityScreen[Any]:
    return screen_class(visit.scene.kind)(visit)
