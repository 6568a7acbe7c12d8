"""The cards that a reader has picked, as a hand or as a trick, and the games to put them to."""

import random
from collections.abc import Sequence

from tutor.engine import InputError, message
from tutor.engine.cards import FACE_COUNT, HEARTS, Cards, Face, in_order
from tutor.engine.notation import read_cards
from tutor.games import Game
from tutor.history.card_pages import hand_table, trick_table
from tutor.history.same_cards import deal_hand, usual_games
from tutor.words import say


class Picked:
    cards: Cards
    title: str
    typing: str
    """Markdown: how the cards are to be typed."""

    def __init__(self, games: Sequence[Game] = ()) -> None:
        self.games, self.trump = list(games or usual_games()), HEARTS

    @property
    def most(self) -> int:
        raise NotImplementedError

    @property
    def copies(self) -> int:
        raise NotImplementedError

    @property
    def labelled(self) -> list[tuple[Face, str]]:
        """The cards as they lie, each with the part that it plays."""
        raise NotImplementedError

    def deal(self, rng: random.Random) -> None:
        raise NotImplementedError

    def report(self) -> str:
        """Markdown: what each game makes of the cards."""
        raise NotImplementedError

    def put_to(self, games: Sequence[Game]) -> None:
        """Cards for which these games have no room are put back."""
        self.games = list(games)
        cards = self.cards
        kept = [card for at, card in enumerate(cards) if cards[:at].count(card) < self.copies]
        self.cards = tuple(kept[: self.most])

    def toggle(self, face: Face) -> None:
        """Take another of this card, or when there is no other, put back all of them."""
        held = self.cards.count(face)
        if held < self.copies and len(self.cards) < self.most:
            self.cards += (face,)
        elif held:
            self.cards = tuple(card for card in self.cards if card != face)
        else:
            raise InputError(say(message("history.picked.full", most=self.most)))

    def read(self, text: str) -> Cards:
        cards = read_cards(text)
        if len(cards) > self.most:
            raise InputError(say(message("history.picked.many", count=len(cards), most=self.most)))
        for card in cards:
            if cards.count(card) > self.copies:
                raise InputError(say(message("history.picked.copies", card=card)))
        return cards


class PickedHand(Picked):
    cards = read_cards("QS KH QH JH 7H JD")
    title = "The same cards through the ages"
    typing = "Type the cards, such as `QS JD KH QH`."

    @property
    def most(self) -> int:
        return max(game.rules.hand for game in self.games)

    @property
    def copies(self) -> int:
        return max(game.rules.packs for game in self.games)

    @property
    def labelled(self) -> list[tuple[Face, str]]:
        return [(card, "") for card in in_order(self.cards)]

    def deal(self, rng: random.Random) -> None:
        self.cards = deal_hand(rng, self.trump, self.games)

    def report(self) -> str:
        if not self.cards:
            return say(message("history.picked.no_hand"))
        return hand_table(self.cards, self.trump, self.games)


class PickedTrick(Picked):
    """The first card is led, and the rest are the hand that answers it."""

    cards = read_cards("KS QS AS 7H")
    title = "The same trick through the ages"
    typing = "Type the card led and then your hand, such as `KS AS QS 7H`."
    stock = False
    wanted: Face | None = None
    """The reply that the reader chose, which may since have been put back."""

    @property
    def most(self) -> int:
        return 1 + min(game.rules.hand for game in self.games)

    @property
    def copies(self) -> int:
        return 1

    @property
    def reply(self) -> Face | None:
        hand = self.cards[1:]
        return self.wanted if self.wanted in hand else next(iter(hand), None)

    @property
    def labelled(self) -> list[tuple[Face, str]]:
        parts = ("your reply" if card == self.reply else "in hand" for card in self.cards[1:])
        return list(zip(self.cards, ("led", *parts), strict=False))

    def next_reply(self) -> None:
        if self.reply is not None:
            hand = self.cards[1:]
            self.wanted = hand[(hand.index(self.reply) + 1) % len(hand)]

    def deal(self, rng: random.Random) -> None:
        shared = [f for f in range(FACE_COUNT) if all(f in g.rules.pack for g in self.games)]
        self.cards = tuple(rng.sample(shared, self.most))

    def report(self) -> str:
        if self.reply is None:
            return say(message(f"history.picked.{'no_reply' if self.cards else 'no_lead'}"))
        lead, hand = self.cards[0], self.cards[1:]
        return trick_table(lead, hand, self.reply, self.trump, stock=self.stock, games=self.games)
