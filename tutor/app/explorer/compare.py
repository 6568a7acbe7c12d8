"""Comparing the rules of two games or more: all the rules, or those of one idea."""

from dataclasses import dataclass

from tutor.app.explorer.base import (
    CHOOSE_GAMES,
    LINKS,
    SEARCH,
    SIDES,
    STAGE,
    ExplorerActivity,
    Stage,
    annotated,
    pair_fields,
    stages,
)
from tutor.app.learner import Learner
from tutor.app.scene import Field, Option, Scene
from tutor.engine import message
from tutor.games import Game, all_games, lineage, load_game
from tutor.reference import compare_pages
from tutor.reference.page import blocks
from tutor.reference.sources import with_notes
from tutor.text import say

RULE = "rule"
"""The field that opens one rule in full."""
_EARLIER, _LATER = Option("earlier", "Earlier", "e"), Option("later", "Later", "n")
_NEXT, _BRANCHES = Option("next", "Next idea", "n"), Option("branches", "On the branches", "b")
_TRY, _FILTER = Option("try", "Try it", "t"), Option("differences", "", "d")
_MORE, _FIVE = Option("more", "", "m"), Option("five", "All five", "a")
_IDEAS = Option("compare:ideas", "One idea", "i")


@dataclass(frozen=True, kw_only=True)
class ComparisonScene(Scene):
    kind = "explorer.compare"

    lineage: tuple[Stage, ...]
    last_game: str
    """The id of the game on the right."""


class Compare(ExplorerActivity):
    def __init__(self, learner: Learner, written: str = "") -> None:
        super().__init__(learner)
        self._games, self._idea = compare_pages.read_subject(written)
        self._show = "main"
        """Or `differences`, or `all`. An idea shows all of its rules."""

    @property
    def route(self) -> str:
        if self._idea:
            return f"compare:{self._idea.id}"
        games = self._games
        return "compare" if games == lineage() else f"compare:{compare_pages.write_games(games)}"

    @property
    def hidden_fields(self) -> dict[str, str | None]:
        chosen = self._idea and self._games != lineage(whole=True)
        return {
            STAGE: None,
            "games": compare_pages.write_games(self._games) if chosen else None,
            "show": None if self._show == "main" else self._show,
        }

    def draw(self) -> Scene:
        games, idea = self._games, self._idea
        everything = bool(idea) or self._show == "all"
        keys = idea.keys if idea else compare_pages.keys_of(games, differing=not everything)
        if everything or self._show != "main":
            comparison = compare_pages.compare_rules(games, keys, in_full=len(games) == 2)
        else:
            comparison = compare_pages.main_differences(games)
        rules = tuple(Option(row.id, row.title, group=row.group) for row in comparison.rows)
        fields = [Field(RULE, "One rule in full", "", rules)] if rules else []
        if len(games) == 2:
            fields = [
                *pair_fields(("First game", "Second game"), games, [all_games()] * 2),
                *fields,
            ]
        counted = "history.rules_in_all" if everything else "history.rules_that_differ"
        scene = ComparisonScene(
            idea.name if idea else "Compare",
            say(message(counted, count=len(keys))),
            text=idea.text if idea else "",
            comparison=comparison,
            prompt=compare_pages.cautions(games) if rules else say(message("history.same_rules")),
            fields=tuple(fields),
            tools=self._tools(len(rules), len(keys)),
            lineage=stages(games),
            last_game=games[-1].id,
        )
        return annotated(scene)

    def _tools(self, shown: int, in_all: int) -> tuple[Option, ...]:
        idea, label = self._idea, "Differences" if self._show == "all" else "All rules"
        offered = {
            _NEXT: compare_pages.next_idea(idea),
            _EARLIER: not idea,
            _LATER: not idea,
            _MORE._replace(label=say(message("history.more", count=in_all - shown))): in_all
            - shown,
            _FILTER._replace(label=label): not idea,
            CHOOSE_GAMES._replace(key="c"): True,
            _TRY: shown,
            _BRANCHES: idea and compare_pages.branches_text(idea),
            _FIVE: not idea and self._games != lineage(),
            _IDEAS: not idea,
            LINKS: True,
            SEARCH: True,
        }
        return tuple(tool for tool, applies in offered.items() if applies)

    def choose(self, option: str) -> None:
        if option in (_EARLIER.id, _LATER.id):
            games, step = lineage(whole=True), 1 if option == _LATER.id else -1
            if len(self._games) == 2 and self._games[1] in games:
                self._turn_to(games.index(self._games[1]) + step)
            else:
                self._turn_to(0 if step > 0 else len(games))
        elif option == _FILTER.id:
            self._show = "differences" if self._show == "all" else "all"
        elif option == _MORE.id:
            self._show = "differences"
        elif option == _FIVE.id:
            self._games = lineage()
        elif option == CHOOSE_GAMES.id:
            self.choose_games(self._games, self._set_games)
        elif option == _TRY.id and (shown := self.draw().comparison):
            trials = {row.id: row.trial for row in shown.rows}
            rules = (Option(row.id, row.title) for row in shown.rows)
            self.offer(_TRY.label, "", rules, lambda key: self.go(trials[key]))
        elif option == _NEXT.id:
            self._idea = compare_pages.next_idea(self._idea)
        elif option == _BRANCHES.id and self._idea:
            self.show_page(_BRANCHES.label, with_notes(compare_pages.branches_text(self._idea)))
        else:
            super().choose(option)

    def fill(self, field: str, value: str) -> None:
        if field in SIDES:
            self._games[SIDES.index(field)] = load_game(value)
        elif field == STAGE:
            self._turn_to(self.stage_of(value))
        elif field == "games":
            self._games = compare_pages.read_games(value)
        elif field == "show":
            self._show = value if value in ("differences", "all") else "main"
        else:
            (row,) = compare_pages.compare_rules(self._games, [value]).rows
            alone = self._idea and self._idea.id == value
            link = "" if alone else f" · [This rule in each game](compare:{value})"
            text = compare_pages.rule_in_full(self._games, value)
            self.show_page(row.title, with_notes(blocks(text, f"[Try it]({row.trial}){link}")))

    def _set_games(self, games: list[Game]) -> None:
        self._games = games

    def _turn_to(self, stage: int) -> None:
        """Compare this game of the lineage with the one before it."""
        games = lineage(whole=True)
        stage = min(max(stage, 1), len(games) - 1)
        self._games = games[stage - 1 : stage + 1]
