"""A puzzle, and how one is read from a table of keys."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from tutor.engine import Action, InputError, State, View, ask, legal_actions
from tutor.engine.errors import fold, quoted, suggest
from tutor.engine.notation import read_mentions, read_request
from tutor.fields import Fields, as_flag, as_number, fold_id
from tutor.formats.positions import Position, read_position, ready_to_declare
from tutor.games import fill, load_game, topics
from tutor.players.tally import THEIR
from tutor.puzzles.themes import Kind, themes

LEAST_ERRORS = 4
"""An answer that rests on play-outs must lead by this many standard errors."""
CARD_PARTS = ("tricks", "ending")
"""Points in won cards, by whether they change hands mostly before the last eight or in them."""

_NUMBER = r"\d{1,4}(?:\.\d)?"
_LINE = re.compile(
    rf"(.+) ({_NUMBER})(%?)±({_NUMBER})(?: (-?\d{{1,4}}))? ([a-z_]+) (\d{{1,4}})"
    r"(?: (\d{1,3})/(\d{1,3}))?"
)
Question: TypeAlias = Literal[
    "may", "score", "versus", "find", "first", "legal", "most", "play", "secret"
]
Proof: TypeAlias = Literal["rules", "exact", "every-layout", "average", "coach"]

QUESTIONS: dict[Question, str] = {
    "may": "May you?",
    "score": "What does it score?",
    "versus": "In which game?",
    "find": "Find every declaration",
    "first": "Which first?",
    "legal": "Which cards are legal?",
    "most": "Which card takes the most?",
    "play": "What to play?",
    "secret": "Show it or hide it?",
}
NOTHING = "nothing"
"""The answer to `find` when there is no declaration."""
LONGEST_EXPLANATION = 2000
MOST_ANSWERS = 100

_KEYS = (
    *("id", "question", "action", "versus", "answer"),
    *("proof", "themes", "rating", "explanation", "origin", "playouts", "twin"),
)
_ABOUT_AN_ACTION = ("may", "score", "versus")
_VERBS = ("play", "declare", "exchange", "pass")


class PlayedOut(NamedTuple):
    """What long play-outs found for one wrong action: a line of a file's `playouts`.

    `"KH 14.2±1.9 four_kings 16 61/12"` says that playing K♥ trails every answer by 14.2 points,
    with a standard error of 1.9. The largest share, 16 points, is four kings, which is scored in 61
    deals of 100 after the first answer and in 12 after K♥. Where the game is at stake, `"KH
    7.5%±1.2 -9 …"` gives the gap in the chance of winning it, and then the gap in points.
    """

    action: Action
    behind: float
    error: float
    part: str
    """The kind of points in which it loses most: see `Parts`."""
    size: int
    often: tuple[int, int] = (0, 0)
    """For a declaration: in how many deals of 100 it is made, after the answer and after this."""
    points: int | None = None
    """Only where `behind` is in hundredths of the game: how far it trails in points."""

    @property
    def for_the_game(self) -> bool:
        return self.points is not None


def read_played_out(state: State, line: str) -> PlayedOut:
    if not (found := _LINE.fullmatch(line)):
        raise InputError(f'{quoted(line)} is not like "KH 14.2±1.9 four_kings 16 61/12"')
    written, behind, for_the_game, error, points, part, size, after_best, after = found.groups()
    action = ask(state, written if state.phase == "declare" else f"play {written}").action
    if action is None:
        raise InputError(f"{quoted(written)} is not allowed here")
    if part not in CARD_PARTS and part.removeprefix(THEIR) not in topics():
        raise InputError(f"{quoted(part)} is no kind of points")
    if not float(behind):
        raise InputError(f"{quoted(written)} is not behind. List only the wrong actions")
    often = int(after_best or 0), int(after or 0)
    in_points = int(points or 0) if for_the_game else None
    return PlayedOut(action, float(behind), float(error), part, int(size), often, in_points)


def kind_of(question: str) -> Kind:
    return "play" if question in ("legal", "most", "play", "secret") else "declare"


@dataclass(frozen=True)
class Puzzle:
    """A position and a question. The engine finds the answer: `answer` is only checked."""

    id: str
    question: Question
    position: Position
    action: str = ""
    """The action asked about, in notation."""
    rival: State | None = None
    """For `versus`: the same cards under the other game."""
    answer: tuple[str, ...] = ()
    proof: Proof | Literal[""] = ""
    themes: tuple[str, ...] = ()
    rating: int = 0
    explanation: str = ""
    origin: str = ""
    """For a mined puzzle: the seed, deal and action at which self-play reached it."""
    playouts: tuple[PlayedOut, ...] = ()
    """If given, these actions are the wrong ones. The first is the most tempting."""
    twin: str = ""
    """The id of a puzzle of the bank that differs in one thing."""
    own_rules: bool = False
    """Whether its rules are the learner's own, and so need not be spelt out."""
    table: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """The keys that it was read from."""

    @property
    def state(self) -> State:
        """Only what `seen` shows of it may be used: the rest is filled in arbitrarily."""
        return self.position.state

    @property
    def seen(self) -> View:
        return self.position.seen()

    @property
    def kind(self) -> Kind:
        return kind_of(self.question)

    @property
    def is_searched(self) -> bool:
        """Whether the answer takes a search, and not only a verdict."""
        return self.question in ("play", "secret")

    @property
    def title(self) -> str:
        return f"{self.id}: {QUESTIONS[self.question]} ({self.state.rules.name})"


def read_puzzle(table: object) -> Puzzle:
    """The puzzle in a table. Raises `InputError` with the place of the fault."""
    fields = Fields(table)
    position = read_position(fields, _KEYS)
    name = fold(fields.text("id"))
    if not re.fullmatch(r"\w[\w.-]{0,59}", name):
        raise fields.error("id", 'expected one short word, such as "club-night-1"')
    question = fields.word("question", QUESTIONS)
    action = _action(fields, question)
    rival = _rival(fields, position, action) if question == "versus" else None
    if rival is None and "versus" in fields:
        raise fields.error("versus", 'this key goes only with question = "versus"')
    games = [state.rules.id for state in (position.state, rival) if state]
    return Puzzle(
        id=name,
        question=question,
        position=position,
        action=action,
        rival=rival,
        answer=_answer(fields, question, games) if "answer" in fields else (),
        proof=fields.word("proof", get_args(Proof)) if "proof" in fields else "",
        themes=tuple(_theme(fields, written) for written in fields.texts("themes")),
        rating=fields.number("rating", 0, high=3000),
        explanation=_explanation(fields, position),
        origin=fields.text("origin", ""),
        playouts=_playouts(fields, question, position) if "playouts" in fields else (),
        twin=fold(fields.text("twin", "")),
        table=fields.values,
    )


def _playouts(fields: Fields, question: Question, position: Position) -> tuple[PlayedOut, ...]:
    state, lines = position.state, fields.texts("playouts")
    if question != "play" or len(state.seats) != 2 or len(state.stock) < 2:
        cause = 'this key goes only with question = "play", two players and a stock'
        raise fields.error("playouts", cause)
    actions = legal_actions(state)
    with fields.at("playouts"):
        found = tuple(read_played_out(state, line) for line in lines[: len(actions)])
    if not len(lines) == len({each.action for each in found}) < len(actions):
        raise fields.error("playouts", "name each wrong action once, and leave out the answers")
    return found


def _action(fields: Fields, question: Question) -> str:
    if question not in _ABOUT_AN_ACTION:
        if "action" in fields:
            raise fields.error("action", f'a "{question}" question takes no action')
        return ""
    written = fields.text("action")
    with fields.at("action"):
        if read_request(written).kind in ("pass", "claim"):
            raise InputError("ask about a declaration, the exchange or a card")
    return written


def _rival(fields: Fields, position: Position, action: str) -> State:
    """The whole position under the other game if its hands are alike, or else just the cards."""
    name, state = fields.text("versus"), position.state
    with fields.at("versus"):
        rules = load_game(name).rules
        if rules.id == state.rules.id:
            raise InputError("this must be another game than the puzzle's own")
        if (rules.hand, rules.packs) == (state.rules.hand, state.rules.packs):
            return read_position({**fields.values, "game": rules.id, "options": {}}, _KEYS).state
        request = read_request(action)
        if request.kind != "declare":
            raise InputError("games with different hands can be compared only on a declaration")
        return ready_to_declare(rules, state.trump, tuple(card.face for card in request.cards))


def _answer(fields: Fields, question: Question, games: list[str]) -> tuple[str, ...]:
    written = fields.raw("answer")
    if question in ("may", "secret"):
        if (flag := as_flag(written)) is None:
            raise fields.error("answer", f'expected "yes" or "no", found {quoted(written)}')
        return ("yes" if flag else "no",)
    if question == "score":
        if (points := as_number(written)) is None:
            raise fields.error("answer", f"expected a number of points, found {quoted(written)}")
        return (str(points),)
    if question == "versus":
        return (fields.word("answer", [*games, "both", "neither"]),)
    if len(fields.items("answer")) > MOST_ANSWERS:
        raise fields.error("answer", f"there are more than the limit of {MOST_ANSWERS} answers")
    items = fields.texts("answer")
    if question == "find" and [fold(item) for item in items] in ([], [NOTHING]):
        return (NOTHING,)
    with fields.at("answer"):
        return tuple(action for item in items for action in _actions(item, kind_of(question)))


def _actions(written: str, kind: Kind) -> list[str]:
    """Actions in notation. Bare cards are one declaration, or each a card to play."""
    if fold(written).partition(" ")[0] in _VERBS:
        read_request(written)
        return [written]
    cards = [card.written for card in read_mentions(written)]
    if not cards:
        raise InputError("no card is named")
    return [f"play {card}" for card in cards] if kind == "play" else [f"declare {' '.join(cards)}"]


def _theme(fields: Fields, written: str) -> str:
    name = fold_id(written)
    if name not in themes():
        raise fields.error("themes", f"{quoted(written)} is not a theme. {suggest(name, themes())}")
    return name


def _explanation(fields: Fields, position: Position) -> str:
    text = " ".join(fields.text("explanation", "").split())
    if len(text) > LONGEST_EXPLANATION:
        cause = f"it is longer than the limit of {LONGEST_EXPLANATION} characters"
        raise fields.error("explanation", cause)
    with fields.at("explanation"):
        return fill(text, position.state.rules)
