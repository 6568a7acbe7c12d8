"""One shuffle played under two games: a trick at a time, or on to where the rules diverge."""

import random
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from tutor.analysis.events import finished_trick, worth_telling
from tutor.app.explorer.base import SIDES, annotated, pair_fields, read_number
from tutor.app.explorer.trials import TITLE, Trial
from tutor.app.learner import Learner
from tutor.app.scene import Option, Scene
from tutor.app.table import ShownCard, TrickScene, shown
from tutor.engine.cards import SUIT_NAMES, Trump, in_order, signs
from tutor.games import Game, load_game
from tutor.players.tally import totals
from tutor.reference.compare_pages import read_pair, write_games
from tutor.reference.differences import matching_games, usual_pair
from tutor.reference.page import blocks
from tutor.reference.two_tables import NAMES, Step, note, play_both
from tutor.text.markdown import literal
from tutor.text.narration import narrate

PLAY_ON = Option("play-on", "Play on", "p", "until their rules differ")
LATER, _EARLIER = Option("later", "Later", "n"), Option("earlier", "Earlier", "e")
_SHUFFLE = Option("shuffle", "Shuffle", "s")


class OpenHand(NamedTuple):
    name: str
    points: int
    cards: tuple[ShownCard, ...]


class OpenTable(NamedTuple):
    """One table after a trick, with both hands face up."""

    game: str
    hands: tuple[OpenHand, ...]
    trump: Trump
    turn_up: ShownCard | None
    stock: int
    trick: TrickScene
    story: str


@dataclass(frozen=True, kw_only=True)
class TwoTablesScene(Scene):
    """`text` describes the tables for `--plain`, and `prompt` is the note on how they diverge."""

    kind = "explorer.tables"

    tables: tuple[OpenTable, ...]
    hand_size: int
    """The larger of the two."""
    at_stop: bool
    """Whether Play on would have stopped here."""


class TwoTables(Trial):
    way = "tables"
    games: tuple[Game, Game]

    def __init__(self, learner: Learner, written: str = "") -> None:
        super().__init__(learner)
        self._deal(read_pair(written) if written else usual_pair(), 1)

    def _deal(self, games: tuple[Game, Game], seed: int) -> None:
        self.games, self._seed, self._unplayed = games, seed, play_both(*games, seed)
        self._steps: list[Step] = []
        self._turn_to(0)

    def _turn_to(self, trick: int) -> None:
        """A whole deal can take a second, so tricks are played only one ahead of the reader."""
        self._steps += islice(self._unplayed, max(0, trick + 2 - len(self._steps)))
        self._trick = min(trick, len(self._steps) - 1)

    @property
    def route(self) -> str:
        return f"explorer:tables/{write_games(self.games)}"

    @property
    def hidden_fields(self) -> dict[str, str | None]:
        return {"shuffle": str(self._seed), "trick": str(self._trick)}

    def draw(self) -> Scene:
        games, trick, ended = self.games, self._trick, self._trick == len(self._steps) - 1
        last = trick if ended else max(len(game.rules.pack) for game in games) // 2
        tables = (self._table(0), self._table(1))
        options = [] if ended else [PLAY_ON, LATER]
        options += [_EARLIER, _SHUFFLE] if trick else [_SHUFFLE]
        pair = pair_fields(("Table 1", "Table 2"), games, map(matching_games, games[::-1]))
        scene = TwoTablesScene(
            TITLE,
            f"Shuffle {self._seed}, " + (f"trick {trick} of {last}" if trick else "the deal"),
            text=blocks(*(_described(n, table) for n, table in enumerate(tables, start=1))),
            prompt=note(games, self._steps, trick),
            fields=(*pair, self.tabs),
            options=tuple(options),
            tables=tables,
            hand_size=max(game.rules.hand for game in games),
            at_stop=self._at_stop(),
        )
        return annotated(scene)

    def _table(self, side: int) -> OpenTable:
        """A table whose deal is over stays as it ended."""
        rounds = [step.rounds[side] for step in self._steps[: self._trick + 1]]
        played = next(each for each in reversed(rounds) if each)
        state, trick = played.state, TrickScene((), 0)
        if last := finished_trick(played.events):
            trick = TrickScene(shown(last.cards, state.trump), last.leader, last.winner)
        hands = tuple(
            OpenHand(name, points, shown(in_order(seat.hand), state.trump))
            for name, points, seat in zip(NAMES, totals(state), state.seats, strict=True)
        )
        turn_up = None if state.turn_up is None else shown([state.turn_up], state.trump)[0]
        story = "This deal is over."
        if rounds[-1]:
            story = narrate(worth_telling(played.events, draws="turn-up", moves=False), NAMES)
        game = self.games[side].name
        return OpenTable(game, hands, state.trump, turn_up, len(state.stock), trick, story)

    def _at_stop(self) -> bool:
        step = self._steps[self._trick]
        return bool(step.divergences or step.split) or step is self._steps[-1]

    def choose(self, option: str) -> None:
        if option == _SHUFFLE.id:
            self._deal(self.games, random.randrange(2, 100_000))
            return
        self._turn_to(self._trick + (-1 if option == _EARLIER.id else 1))
        while option == PLAY_ON.id and not self._at_stop():
            self._turn_to(self._trick + 1)

    def fill(self, field: str, value: str) -> None:
        first, second = self.games
        if field in SIDES:
            game = load_game(value)
            self._deal((game, second) if field == SIDES[0] else (first, game), self._seed)
        elif field == "shuffle":
            self._deal(self.games, read_number(value))
        elif field == "trick":
            self._turn_to(read_number(value))
        else:
            super().fill(field, value)


def _described(number: int, table: OpenTable) -> str:
    lines = ["No trumps yet." if table.trump is None else f"Trumps are {SUIT_NAMES[table.trump]}."]
    if table.turn_up:
        lines.append(f"The turn-up is {signs((table.turn_up.id,))}.")
    if table.trick.cards:
        lines.append(f"The trick: {signs(card.id for card in table.trick.cards)}.")
    for name, points, cards in table.hands:
        lines.append(f"{name}, {points} points: {signs(card.id for card in cards) or 'no cards'}.")
    return blocks(f"## Table {number}: {table.game}", *lines, literal(table.story))
