"""A step's TOML block, with readers for the keys that several kinds of task share."""

import re
from collections.abc import Callable, Collection

from tutor.engine import PASS, Action, InputError, State, apply, ask, view
from tutor.engine.cards import Cards, Suit, face_of
from tutor.engine.errors import fold, quoted
from tutor.engine.notation import read_cards, read_request, read_suit
from tutor.fields import Fields, as_number
from tutor.formats.card_placement import Pack
from tutor.formats.positions import Position, read_position, read_rules
from tutor.games import fill
from tutor.strings import printable
from tutor.tasks.task import NO, NOTHING, SWAP, YES, Display, Response, remark_key
from tutor.text import say

MOST_ACTIONS = 100
MOST_CARDS_SHOWN = 32

_STEP_KEYS = ("id", "task", "skill", "rules", "game", "options", "when", "mark")


class Block:
    """`to_markdown` fills in the figures and glossary links of an author's text."""

    def __init__(self, fields: Fields, to_markdown: Callable[[str], str]) -> None:
        self.fields, self._to_markdown = fields, to_markdown
        self.rules = read_rules(fields)

    def text(self, key: str, default: str | None = None) -> str:
        written = self.fields.text(key, default)
        with self.fields.at(key):
            return self._to_markdown(written)

    def figure(self, key: str) -> int:
        """A number, which may be written as a figure of the rules: `"{marriage}"`."""
        with self.fields.at(key):
            return self._figure(self.fields.values.get(key, ""))

    def _figure(self, written: object) -> int:
        number = as_number(fill(written, self.rules) if isinstance(written, str) else written)
        if number is None:
            wanted = 'a number or a figure such as "{marriage}"'
            raise InputError(f"expected {wanted}, found {quoted(written)}")
        return number

    def texts(self, table: str) -> dict[str, str]:
        """A table of the author's words, with its keys as they were written."""
        self.fields.table(table)
        found = {}
        for key, reason in self.fields.raw(table, {}).items():
            with self.fields.at(table, key):
                if not isinstance(reason, str):
                    raise InputError(f"expected a reason in quotes, found {quoted(reason)}")
                found[printable(key)] = self._to_markdown(printable(reason))
        return found

    def wrong_totals(self) -> dict[int, str]:
        found = {}
        for key, reason in self.texts("wrong").items():
            with self.fields.at("wrong", key):
                found[self._figure(key)] = reason
        return found

    def remarks(self) -> dict[Response, str]:
        """The `[wrong]` table by answer. `"7C or 8C"` gives one reason for both."""
        found: dict[Response, str] = {}
        for key, reason in self.texts("wrong").items():
            with self.fields.at("wrong", key):
                found |= dict.fromkeys(read_answers(key), reason)
        return found

    def stated(self) -> tuple[Response, ...]:
        """The answers that the author wrote under `answer`. `check` compares them with ours."""
        written = self.fields.texts("answer")
        with self.fields.at("answer"):
            return tuple(answer for each in written for answer in read_answers(each))

    @property
    def has_position(self) -> bool:
        return any(key in self.fields for key in ("south", "north", "seats"))

    def position(self, *keys: str) -> Position:
        return read_position(self.fields, (*_STEP_KEYS, "open", *keys))

    def revealed(self, position: Position) -> frozenset[int]:
        return position.given if self.fields.flag("open", False) else frozenset()

    def marks(self, among: Collection[int]) -> Cards:
        """The cards under `mark`: one copy for each time that a face is named."""
        marked: list[int] = []
        for mention in self.fields.mentions("mark"):
            free = [c for c in among if face_of(c) == mention.face and c not in marked]
            if not free:
                raise self.fields.error("mark", "only a card that is in sight can be marked")
            marked.append(free[0])
        return tuple(marked)

    def table_display(self, position: Position, seat: int) -> Display:
        if seat not in position.given:
            name = position.state.seating.names[seat]
            raise self.fields.error(name, f"the learner sits {name}, so give that hand")
        seen = view(position.state, seat, reveal=self.revealed(position))
        held = [card for each in seen.seats for card in each.cards]
        turn_up = [] if seen.turn_up is None else [seen.turn_up]
        return Display(view=seen, marked=self.marks([*held, *seen.trick, *turn_up]))

    def row(self, *keys: str, least: int = 0) -> Display:
        """A row of at `least` so many cards, with no table, from the keys `cards` and `led`.

        `keys` are the other TOML keys that this kind of task allows. `trump` may be missing.
        """
        fields, pack = self.fields, Pack(self.rules)
        fields.only((*_STEP_KEYS, "cards", "labels", "trump", *keys))
        rows = {}
        for key in ("led", "cards"):
            mentions = fields.mentions(key)
            with fields.at(key):
                rows[key] = pack.take_all(mentions)
        if not least <= len(rows["cards"]) <= MOST_CARDS_SHOWN:
            raise fields.error("cards", f"give from {least} to {MOST_CARDS_SHOWN} cards")
        return Display(
            shown=rows["led"],
            cards=rows["cards"],
            labels=tuple(fill(label, self.rules) for label in fields.texts("labels")),
            trump=self._trump(),
            marked=self.marks(rows["cards"]),
        )

    def _trump(self) -> Suit | None:
        written = self.fields.text("trump", "")
        with self.fields.at("trump"):
            return read_suit(written) if written else None

    def backdrop(self, *keys: str) -> Display:
        """Whatever there is to look at: a table, a row of cards or nothing."""
        return self.table_display(self.position(*keys), 0) if self.has_position else self.row(*keys)

    def line(self, state: State) -> list[tuple[Action, State]]:
        """The `actions`, each with the state after it. `pass` may be left out before a play."""
        written, line = self.fields.texts("actions"), []
        if len(written) > MOST_ACTIONS:
            raise self.fields.error("actions", f"a step may have {MOST_ACTIONS} actions at most")
        for index, each in enumerate(written):
            with self.fields.at("actions", index):
                if state.phase == "declare" and read_request(each).kind == "play":
                    state = apply(state, PASS)
                    line.append((PASS, state))
                verdict = ask(state, each)
                if not verdict.action:
                    raise InputError(f"{quoted(each)} is not allowed. {say(verdict)}")
            state = apply(state, verdict.action)
            line.append((verdict.action, state))
        return line


def read_answers(written: str) -> list[Response]:
    """Answers as an author writes them: cards, an action, or several of these joined by `or`."""
    words = {"pass": NOTHING.id, "nothing": NOTHING.id, "exchange": SWAP.id}
    words |= {"yes": YES.id, "no": NO.id}
    found: list[Response] = []
    for each in re.split(r"\bor\b", fold(written)):
        each = re.sub(r"^(play|declare) ", "", each.strip())
        found.append(words.get(each) or remark_key(read_cards(each)))
    return found
