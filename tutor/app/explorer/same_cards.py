"""What each game makes of the same hand, or of the same trick."""

import random
from collections import Counter
from dataclasses import dataclass

from tutor.app.explorer.base import CHOOSE_GAMES, annotated
from tutor.app.explorer.trials import TITLE, WAY, Trial
from tutor.app.learner import Learner
from tutor.app.scene import CardRow, Field, Option, Scene
from tutor.app.table import shown
from tutor.engine import Event, InputError, message
from tutor.engine.cards import (
    FACE_COUNT,
    HEARTS,
    SUIT_NAMES,
    Cards,
    Face,
    Suit,
    code,
    codes,
    in_order,
    sign,
    signs,
)
from tutor.engine.notation import read_cards
from tutor.games import Game
from tutor.reference import same_cards
from tutor.reference.compare_pages import read_games, write_games
from tutor.reference.comparison import Comparison, ComparisonCell, ComparisonRow
from tutor.reference.page import brief_name
from tutor.reference.sources import cited_cell
from tutor.text import say
from tutor.text.markdown import literal

TOGGLE = "toggle"
"""The field that takes one card from the pack, or puts it back."""
_DEAL, _REPLY = Option("deal", "Deal some cards", "d"), Option("reply", "Another reply", "r")
_CLEAR, _TYPE = Option("clear", "Clear", "c"), Option("type", "Type cards", "e")
_SUITS = tuple(Option(name, name.capitalize()) for name in SUIT_NAMES)
_STOCK = (Option("there", "Still there"), Option("gone", "Gone"))
_AMBIGUOUS = ("marriage", "runs", "plain_sequence")
"""Combinations whose name does not say which cards make them."""
_NO_DECLARING = {
    "never": "no declarations in this game",
    "won-cards": "only cards won in tricks combine",
}


@dataclass(frozen=True, kw_only=True)
class SameCardsScene(Scene):
    kind = "explorer.cards"

    trump: Suit


class SameCards(Trial):
    """The cards that the reader has picked, taken as a hand."""

    way, fields_in_address = "cards", ("trump", "stock")
    EXAMPLE, HINT = "QS KH QH JH 7H JD", "The cards, such as `QS JD KH QH`."

    def __init__(self, learner: Learner, written: str = "") -> None:
        super().__init__(learner)
        self.games = read_games(written) if written else same_cards.usual_games()
        self.rng, self.trump = random.Random(), HEARTS
        self.cards = self._fitting(read_cards(self.EXAMPLE))

    @property
    def route(self) -> str:
        return f"explorer:{self.way}/{write_games(self.games)}"

    @property
    def hidden_fields(self) -> dict[str, str | None]:
        return {"cards": codes(self.cards)}

    @property
    def most_cards(self) -> int:
        return max(game.rules.hand for game in self.games)

    @property
    def most_copies(self) -> int:
        return max(game.rules.packs for game in self.games)

    def draw(self) -> Scene:
        row = CardRow(shown(in_order(self.cards), self.trump))
        if not self.cards:
            return self.scene_with(row, None, say(message("history.picked.no_hand")))
        rows = tuple(map(_hand_row, same_cards.judge_hand(self.cards, self.trump, self.games)))
        return self.scene_with(row, Comparison("Game", ("In all", "You could declare"), rows))

    def scene_with(
        self, row: CardRow, comparison: Comparison | None, prompt: str = "", *fields: Field
    ) -> Scene:
        """`fields` are those of a trick."""
        scene = SameCardsScene(
            TITLE,
            rows=(row,),
            comparison=comparison,
            prompt=prompt,
            fields=(
                Field("cards", "Cards", codes(self.cards), hint=self.HINT),
                Field("trump", "Trumps", SUIT_NAMES[self.trump], _SUITS),
                *fields,
                Field(TOGGLE, "Add or remove a card", "", _options(in_order(range(FACE_COUNT)))),
                self.tabs,
            ),
            options=(_REPLY, _DEAL, CHOOSE_GAMES) if fields else (_DEAL, CHOOSE_GAMES),
            tools=(_CLEAR, _TYPE),
            trump=self.trump,
        )
        return annotated(scene)

    def choose(self, option: str) -> None:
        if option == _DEAL.id:
            self.cards = self.dealt()
        elif option == _CLEAR.id:
            self.cards = ()
        elif option == _TYPE.id:
            self.prompt(_TYPE.label, self.HINT, codes(self.cards), self._set_cards)
        else:
            self.choose_games(self.games, self._set_games)

    def fill(self, field: str, value: str) -> None:
        if field == "cards":
            self._set_cards(value)
        elif field == "trump":
            self.trump = SUIT_NAMES.index(value)
        elif field == WAY:
            super().fill(field, value)
        else:
            self._toggle(*read_cards(value))

    def dealt(self) -> Cards:
        return same_cards.deal_hand(self.rng, self.trump, self.games)

    def _set_games(self, games: list[Game]) -> None:
        self.games = games
        self.cards = self._fitting(self.cards)

    def _fitting(self, cards: Cards) -> Cards:
        """Leaves out the copies that no game's pack has, and the cards that no hand can hold."""
        kept = [card for at, card in enumerate(cards) if cards[:at].count(card) < self.most_copies]
        return tuple(kept[: self.most_cards])

    def _set_cards(self, typed: str) -> None:
        cards, most = read_cards(typed), self.most_cards
        if len(cards) > most:
            raise InputError(say(message("history.picked.many", count=len(cards), most=most)))
        for card in cards:
            if cards.count(card) > self.most_copies:
                raise InputError(say(message("history.picked.copies", card=card)))
        self.cards = cards

    def _toggle(self, face: Face) -> None:
        """Take another copy of the card. If none can be taken, put them all back."""
        held = self.cards.count(face)
        if held < self.most_copies and len(self.cards) < self.most_cards:
            self.cards += (face,)
        elif held:
            self.cards = tuple(card for card in self.cards if card != face)
        else:
            raise InputError(say(message("history.picked.full", most=self.most_cards)))


class SameTrick(SameCards):
    """The first card is led, and the rest are the hand that must answer it."""

    way = "trick"
    EXAMPLE, HINT = "KS QS AS 7H", "The card led and then your hand, such as `KS AS QS 7H`."

    _stock, _chosen = "gone", ""

    @property
    def hidden_fields(self) -> dict[str, str | None]:
        return super().hidden_fields | {"reply": self._chosen or None}

    @property
    def most_cards(self) -> int:
        return 1 + min(game.rules.hand for game in self.games)

    @property
    def most_copies(self) -> int:
        return 1

    @property
    def _reply(self) -> Face | None:
        """The card that the reader chose, or the first in the hand if that has been put back."""
        hand = self.cards[1:]
        return next((card for card in hand if code(card) == self._chosen), next(iter(hand), None))

    def draw(self) -> Scene:
        reply, hand = self._reply, self.cards[1:]
        labels = ("led", *("your reply" if card == reply else "in hand" for card in hand))
        marked = () if reply is None else (reply,)
        row = CardRow(shown(self.cards, self.trump, marked), labels[: len(self.cards)])
        stock = Field("stock", "Stock", self._stock, _STOCK)
        if reply is None:
            needed = "history.picked.no_reply" if self.cards else "history.picked.no_lead"
            return self.scene_with(row, None, say(message(needed)), stock)
        replies = Field("reply", "Your reply", code(reply), _options(hand))
        return self.scene_with(row, *self._judge(reply), stock, replies)

    def _judge(self, reply: Face) -> tuple[Comparison, str]:
        """The table, and one game's reason: a refusal, if any game refuses the reply."""
        lead, hand, stock = self.cards[0], self.cards[1:], self._stock == "there"
        reports, left_out = [], []
        for game in self.games:
            if cards := same_cards.missing_from_pack(game.rules, self.cards):
                missing = ComparisonCell((say(message("history.trick.missing", cards=cards)),))
                left_out.append(ComparisonRow(brief_name(game), (ComparisonCell(()), missing)))
            else:
                state = same_cards.trick_state(game.rules, lead, hand, self.trump, stock=stock)
                reports.append(same_cards.trick_report(game, state, reply))
        rows = (*map(_trick_row, reports), *left_out)
        reason = ""
        if strictest := min(reports, key=lambda report: report.verdict.legal, default=None):
            reason = f"**{brief_name(strictest.game)}:** {literal(say(strictest.verdict))}"
        return Comparison("Game", ("May play", f"If you play {sign(reply)}"), rows), reason

    def choose(self, option: str) -> None:
        if option != _REPLY.id:
            super().choose(option)
        elif self._reply is not None:
            hand = self.cards[1:]
            self._chosen = code(hand[(hand.index(self._reply) + 1) % len(hand)])

    def fill(self, field: str, value: str) -> None:
        if field == "stock":
            self._stock = value
        elif field == "reply":
            self._chosen = value
        else:
            super().fill(field, value)

    def dealt(self) -> Cards:
        shared = [f for f in range(FACE_COUNT) if all(f in g.rules.pack for g in self.games)]
        return tuple(self.rng.sample(shared, self.most_cards))


def _options(cards: Cards) -> tuple[Option, ...]:
    return tuple(Option(code(card), sign(card)) for card in cards)


def scores_text(report: same_cards.HandReport, with_cards: bool = True) -> str:
    times = Counter(_score_text(score, with_cards) for score in report.scores)
    return ", ".join(each if count == 1 else f"{each} × {count}" for each, count in times.items())


def _hand_row(report: same_cards.HandReport) -> ComparisonRow:
    text = scores_text(report)
    if names := tuple(dict.fromkeys(score.name for score in report.forgone)):
        others = "history.forgone.few" if len(names) <= 2 else "history.forgone.many"
        text += " " + say(message(others, names=names))
    text = text or _NO_DECLARING.get(report.game.rules.declare_when, "nothing")
    total = ComparisonCell(("", str(report.total)))
    return ComparisonRow(brief_name(report.game), (total, cited_cell(report.evidence, text)))


def _score_text(score: same_cards.HandScore, with_cards: bool) -> str:
    spelt_out = with_cards and score.rule in _AMBIGUOUS
    name = f"{score.name} ({signs(score.cards)})" if spelt_out else score.name
    return f"{name} {score.points}" if score.points else name


def _trick_row(report: same_cards.TrickReport) -> ComparisonRow:
    words = ["", "✗ not allowed"]
    if report.verdict.legal:
        won = "history.trick.won.you" if report.reply_wins else "history.trick.won.they"
        text = "; ".join([say(message(won, points=report.points)), *map(extra_text, report.extras)])
        words = ["", text] if report.reply_wins else [text]
    cells = ComparisonCell((signs(report.legal),)), cited_cell(report.evidence, *words)
    return ComparisonRow(brief_name(report.game), cells)


def extra_text(event: Event) -> str:
    """A score or a payment besides the trick's card points. The leader is seat 0."""
    verb = "score"
    if event.kind == "chips":
        verb = "collect" if event.points > 0 else "pay"
    told = f"history.trick.{verb}.{'you' if event.seat else 'they'}"
    return say(message(told, points=abs(event.points), what=event.what))
