"""Reading a position: a state as a person writes it, with whatever does not matter left out."""

import random
import re
from collections.abc import Collection, Iterator, Sequence
from math import ceil
from typing import Any, NamedTuple

from tutor.engine.cards import (
    SUIT_NAMES,
    Card,
    Cards,
    Trump,
    code,
    face_of,
    make_face,
    rank_of,
    suit_of,
)
from tutor.engine.deal import full_stock, pack_for, seating_for, spare_sevens
from tutor.engine.errors import InputError, quoted, suggest
from tutor.engine.notation import read_card, read_mentions, read_suit
from tutor.engine.open_cards import open_cards, spent_seven
from tutor.engine.rules import Rules
from tutor.engine.scoring import HAND_BONUSES, earns_hand_bonus
from tutor.engine.state import Meld, Phase, Seat, Seating, State
from tutor.engine.view import View, view
from tutor.fields import LARGEST_NUMBER, Fields, as_number, fold_key
from tutor.formats.card_placement import Holding, Pack

NO_TRUMPS = "none"
POSITION_KEYS = (
    *("game", "options", "seats", "pairs", "trump", "turn_up", "stock"),
    *("to_move", "phase", "passed", "trick", "dealer", "streak", "played", "removed"),
)
_SEAT_KEYS = ("hand", "declared", "known", "open", "won", "tricks", "score", "chips", "bonuses")
_BONUS_WORDS = {
    **{rule: rule for rule in HAND_BONUSES},
    "five_courts": "all_courts",
    "all_trumps": "all_trumps",
    "five_trumps": "all_trumps",
}


class Position(NamedTuple):
    """A state, and how much of it was written down. The rest is filled in arbitrarily."""

    state: State
    given: frozenset[int]
    """The seats whose hands were written."""
    stock_given: bool
    """Whether the stock's cards were written, or there is no stock."""
    doubts: tuple[tuple[str, State], ...] = ()
    """Each omitted key that a bonus depends on, with the state for an extreme value of it."""

    @property
    def complete(self) -> bool:
        return self.stock_given and len(self.given) == len(self.state.seats)

    def seen(self) -> View:
        """The mover's view, with every written hand shown."""
        return view(self.state, reveal=self.given)


def build_position(rules: Rules, fields: Fields, extra: Collection[str] = ()) -> Position:
    """The position in a table. Keys other than a position's own and `extra` are refused."""
    seating = _seating(rules, fields)
    fields.only([*POSITION_KEYS, *seating.names, *extra])
    for name in seating.names:
        table = fields.table(name)
        for key in (*POSITION_KEYS, *extra):
            if key in table and key not in _SEAT_KEYS:
                raise table.error(key, f"this key is not one of {name}'s. Move it above the seats")
        table.only(_SEAT_KEYS)
    return _Reader(rules, fields, seating).position()


def _seating(rules: Rules, fields: Fields) -> Seating:
    names = [fold_key(name) for name in fields.texts("seats")] or list(seating_for(rules).names)
    with fields.at("pairs" if "pairs" in fields and len(names) in rules.players else "seats"):
        seating_for(rules, len(names), paired=bool(fields.items("pairs")))
    for name in names:
        if not re.fullmatch(r"\w{1,20}", name) or name in (*POSITION_KEYS, "actions"):
            raise fields.error("seats", f"{quoted(name)} cannot name a seat. Use one short word")
        if names.count(name) > 1:
            raise fields.error("seats", f"two seats are called {quoted(name)}")
    if not (pairs := fields.items("pairs")):
        return Seating(tuple(names), tuple(range(len(names))))
    return Seating(tuple(names), _sides(rules, fields, names, pairs))


def _sides(rules: Rules, fields: Fields, names: list[str], pairs: list[Any]) -> tuple[int, ...]:
    """Each seat's side. That of the first seat is 0."""
    well_formed = all(isinstance(pair, list) and len(pair) == 2 for pair in pairs)
    named = [fold_key(str(name)) for pair in pairs for name in pair] if well_formed else []
    if sorted(named) != sorted(names):
        raise fields.error("pairs", "expected two pairs that name each of the seats once")
    sides = tuple(named.index(name) // 2 for name in names)
    if rules.partners == "opposite" and sides[0] != sides[2]:
        raise fields.error("pairs", "partners sit opposite, so they are every other one of seats")
    if rules.partners == "beside" and sides[0] == sides[2]:
        raise fields.error("pairs", "partners sit side by side, so they follow each other in seats")
    return tuple(0 if side == sides[0] else 1 for side in sides)


class _Reader:
    """Places the cards that the table names, then checks that the counts can be true."""

    def __init__(self, rules: Rules, fields: Fields, seating: Seating) -> None:
        self.rules, self.fields, self.seating = rules, fields, seating
        self.players = len(seating.names)
        self.pack = Pack(rules)
        self.tables = [fields.table(name) for name in seating.names]
        self.to_move = self._seat("to_move", 0)
        self.turn_up = self._turn_up()
        self.trump = self._trump()
        stock = fields.raw("stock", 0)
        self.stock_gone = self.turn_up is None and (rules.turn_up or not stock or stock == "0")
        self.trick = self._take(fields, "trick")
        if len(self.trick) >= self.players:
            cause = f"with {self.players} players a trick of {len(self.trick)} cards is over"
            raise fields.error("trick", f"{cause}. Give only the cards played so far")
        self.leader = (self.to_move - len(self.trick)) % self.players
        self.phase = self._phase()
        self.passed = self._passed()
        if self.passed:
            self.leader = seating.partner(self.to_move)

    def position(self) -> Position:
        fields = self.fields
        holdings = [
            Holding(self.pack, self.trump, self._take(table, "hand") if "hand" in table else None)
            for table in self.tables
        ]
        count = as_number(fields.raw("stock", ""))
        stock = self._take(fields, "stock") if count is None else ()
        won = [self._open(table) + self._take(table, "won") for table in self.tables]
        for held, cards in zip(holdings, won, strict=True):
            held.won = cards
        played, removed = self._take(fields, "played"), self._take(fields, "removed")
        sevens = self._exchanged_sevens(holdings)
        known = [
            self._history(i, held, sum(won, played), sevens) for i, held in enumerate(holdings)
        ]
        played += tuple(card for held in holdings for card in held.unwon)
        removed = self._removed(removed)
        sizes = self._hand_sizes(holdings)
        named = len(played) + sum(map(len, won))
        stock_size, past = self._count_past(len(stock) if stock else count, sizes, named)
        tricks = self._tricks(holdings, past)

        spare = sorted(self.pack.left)
        random.Random(0).shuffle(spare)
        seats = []
        for i, held in enumerate(holdings):
            hand = (*held.hand, *(spare.pop() for _ in range(sizes[i] - len(held.hand))))
            seat = Seat(hand, tuple(held.melds), known[i], won[i], tricks[i], self._score(i))
            seats.append(self._with_extras(seat, self.tables[i], held.whole))
        swept = tricks[self.leader] == past
        state = State(
            rules=self.rules,
            seating=self.seating,
            seats=tuple(seats),
            trump=self.trump,
            turn_up=self.turn_up,
            stock=stock or tuple(spare.pop() for _ in range(stock_size)),
            to_move=self.to_move,
            phase=self.phase,
            trick=self.trick,
            dealer=self._seat("dealer", (self.leader - 1) % self.players),
            streak=fields.number("streak", tricks[self.leader] if swept else 1, high=past),
            gone=removed + played,
            buried=tuple(spare),
            passed=self.passed,
        )
        given = frozenset(i for i, held in enumerate(holdings) if held.whole)
        doubts = _doubts(state, past, "streak" in fields)
        return Position(state, given, len(stock) == stock_size, tuple(doubts))

    def _count_past(self, stock: int | None, sizes: list[int], named: int) -> tuple[int, int]:
        """The size of the stock, and how many tricks are over. `named` cards were in them."""
        out = len(pack_for(self.rules, self.players)) - sum(sizes) - len(self.trick)
        stock_size = self._stock_size(stock, out, named)
        played = out - stock_size - (self.turn_up is not None)
        if named > played:
            raise InputError(
                f"{named} cards are said to have been played, but with this stock and these "
                f"hands only {played} can have been",
                (*self.fields.place, "stock") if "stock" in self.fields else self.fields.place,
            )
        return stock_size, played // self.players

    def _tricks(self, holdings: list[Holding], past: int) -> list[int]:
        tricks = _read_tricks(self.tables, [held.won for held in holdings], past, self.leader)
        if self.rules.declare_when == "after-win" and not self._partners_declare:
            undeclared = self.to_move if self.phase == "declare" else None
            melds = [held.melds for held in holdings]
            _check_declarations(self.tables, melds, past, undeclared)
        return tricks

    def _take(self, table: Fields, key: str) -> Cards:
        mentions = table.mentions(key)
        with table.at(key):
            return self.pack.take_all(mentions)

    def _open(self, table: Fields) -> Cards:
        cards = self._take(table, "open")
        if cards and not self.rules.from_tricks:
            cause = f'won cards are not laid out in {self.rules.name}. List them under "won"'
            raise table.error("open", cause)
        if shut := [card for card in cards if not open_cards(self.rules, self.trump, (card,))]:
            raise table.error("open", f'{code(shut[0])} is not laid out. List it under "won"')
        return cards

    @property
    def _partners_declare(self) -> bool:
        return self.rules.partner_declares and self.seating.paired

    def _passed(self) -> bool:
        passed = self.fields.flag("passed", False)
        if passed and not (self._partners_declare and self.phase == "declare"):
            cause = 'it needs phase = "declare", in a game where a partner may declare'
            raise self.fields.error("passed", cause)
        return passed

    def _seat(self, key: str, default: int) -> int:
        names = self.seating.names
        return names.index(self.fields.word(key, names, names[default]))

    def _turn_up(self) -> Card | None:
        if not self.fields.mentions("turn_up"):
            return None
        if not self.rules.turn_up:
            raise self.fields.error("turn_up", "no card is turned up under these rules")
        with self.fields.at("turn_up"):
            return self.pack.take(read_card(self.fields.raw("turn_up")))

    def _trump(self) -> Trump:
        fields = self.fields
        if not self.rules.turn_up and fold_key(fields.text("trump", NO_TRUMPS)) == NO_TRUMPS:
            return None
        if "trump" not in fields:
            if self.turn_up is None:
                cause = 'trumps are not given. Write turn_up = "9H", or, if the stock is gone, '
                raise InputError(cause + 'trump = "H"', fields.place)
            return suit_of(self.turn_up)
        written = fields.text("trump")
        with fields.at("trump"):
            trump = read_suit(written)
        if self.turn_up is not None and suit_of(self.turn_up) != trump:
            cause = f"the turn-up is {code(self.turn_up)}, so {SUIT_NAMES[trump]} are not trumps"
            raise fields.error("trump", cause)
        return trump

    def _phase(self) -> Phase:
        if self.fields.word("phase", ("play", "declare"), "play") == "play":
            return "play"
        if self.trick:
            raise self.fields.error("phase", "a player who has just won a trick faces no trick")
        waits = self.rules.declare_when == "after-win"
        if self.stock_gone:
            return "declare" if waits and self.rules.declare_late else "play"
        if not waits:
            cause = f"in {self.rules.name} the players draw at once after a trick. Leave it out"
            raise self.fields.error("phase", cause)
        return "declare"

    def _exchanged_sevens(self, holdings: list[Holding]) -> Cards:
        """The trump sevens that one player may have declared and then exchanged.

        Such a seven lies as the turn-up, and once that is drawn it may be in anyone's hand.
        """
        if self.trump is None:
            return ()
        seven = make_face(self.rules.low, self.trump)
        if self.turn_up is not None:
            return (self.turn_up,) if face_of(self.turn_up) == seven else ()
        for table, held in zip(self.tables, holdings, strict=True):
            mentions = [each for each in table.mentions("known") if each.face == seven]
            with table.at("known"):
                held.known(mentions)
        cards = (*self.trick, *(card for held in holdings for card in held.hand))
        return tuple(card for card in cards if face_of(card) == seven)

    def _history(self, seat: int, held: Holding, played: Cards, sevens: Cards) -> Cards:
        """Read a seat's declarations, and return its `known` cards."""
        table, turn = self.tables[seat], (seat - self.leader) % self.players
        # Cards that only this seat can have declared come first, to leave the rest for others.
        exchanged = [card for card in sevens if card not in held.hand]
        played = (*self.trick[turn : turn + 1], *exchanged, *played)
        declared = []
        for index, written in enumerate(table.items("declared")):
            with table.at("declared", index):
                declared.append(read_mentions(written))
        for index, mentions in enumerate(held.with_primes(declared, played)):
            with table.at("declared", index):
                held.declare(mentions, played)
        if self.trump is None and any(meld.shape.makes_trumps for meld in held.melds):
            raise self.fields.error("trump", "a declared marriage or sequence has made trumps")
        mentions = table.mentions("known")
        with table.at("known"):
            known = held.known(mentions)
        if self.rules.from_tricks:
            held.score_open_cards()
            for card in known if self.stock_gone else ():
                spent = spent_seven(self.rules, self.trump, card)
                held.melds += [meld for meld in spent if meld not in held.melds]
        return known

    def _removed(self, written: Cards) -> Cards:
        usual = spare_sevens(self.rules, self.players)
        if not written:
            with self.fields.at("seats"):
                return self.pack.take_spare_sevens(usual)
        if len(written) != len(usual) or any(rank_of(card) != self.rules.low for card in written):
            cause = f"{len(usual)} sevens are left out with {self.players} players, and no more"
            raise self.fields.error("removed", cause)
        return written

    def _hand_sizes(self, holdings: list[Holding]) -> list[int]:
        names, mover = self.seating.names, holdings[self.to_move]
        if not mover.whole:
            cause = f"the hand of {names[self.to_move]}, who is to move, is not given"
            raise self.fields.error(names[self.to_move], cause)
        if not self.stock_gone:
            size = self.rules.hand - (self.phase == "declare")
            when = "between winning a trick and drawing" if self.phase == "declare" else "now"
        else:
            size = max(1, min(len(mover.hand), self.rules.hand))
            when = "now"
        sizes = []
        for seat, held in enumerate(holdings):
            has_played = (seat - self.leader) % self.players < len(self.trick)
            sizes.append(size - has_played)
            if len(held.hand) > sizes[-1] or (held.whole and len(held.hand) < sizes[-1]):
                moment = "after playing to this trick" if has_played else when
                raise self.tables[seat].error(
                    "hand" if held.whole else "declared",
                    f"{names[seat]} has {len(held.hand)} cards, but must hold {sizes[-1]} {moment}",
                )
        return sizes

    def _stock_size(self, size: int | None, out: int, named: int) -> int:
        """`out` cards are in no hand, and `named` of those are known to have been played."""
        if self.stock_gone:
            if size:
                raise self.fields.error("stock", "a stock needs its turn_up, which is not given")
            return 0
        full, least = full_stock(self.rules, self.players), self.players - self.rules.turn_up
        if size is None and "stock" not in self.fields:
            # Any stock will do, so take about half of the largest that leaves room for the past.
            rounds = max(0, (out - 1 - named - least) // self.players)
            return least + rounds // 2 * self.players
        size = size or 0
        if not least <= size <= full or (size - least) % self.players:
            sizes = f"{full}, {full - self.players} and so on down to {least}"
            cause = f"{size} face-down cards cannot be: apart from any turn-up the stock is {sizes}"
            raise self.fields.error("stock", cause)
        return size

    def _score(self, seat: int) -> int:
        tables = [self.tables[ally] for ally in self.seating.allies(seat)]
        scores = {table.number("score") for table in tables if "score" in table}
        if len(scores) > 1:
            raise tables[-1].error("score", "partners share one score, and these differ")
        score, target = max(scores, default=0), self.rules.target
        # Two sides that the count leaves level past the target play on.
        level = any(
            self.tables[i].number("score", 0) == score for i in self.seating.opponents(seat)
        )
        if self.rules.game_end == "at-once" and 0 < target <= score and not level:
            cause = f"the game would have ended as soon as {target} was reached"
            raise self.tables[seat].error("score", cause)
        return score

    def _with_extras(self, seat: Seat, table: Fields, whole: bool) -> Seat:
        """`seat` with its chips, and with the hand bonuses that it could earn again."""
        alive = []
        for word in table.texts("bonuses"):
            rule = _BONUS_WORDS.get(fold_key(word))
            if rule is None or not getattr(self.rules, rule):
                offered = [w for w, each in _BONUS_WORDS.items() if getattr(self.rules, each)]
                cause = f"{quoted(word)} is not known. {suggest(word, offered)}"
                raise table.error("bonuses", cause)
            if whole and rule in HAND_BONUSES and earns_hand_bonus(rule, seat.hand):
                alive.append(rule)
        chips = table.number("chips", 0, low=-LARGEST_NUMBER)
        return seat._replace(chips=chips, bonuses=tuple(dict.fromkeys(alive)))


def _read_tricks(tables: list[Fields], won: list[Cards], past: int, leader: int) -> list[int]:
    """Each seat's share of the `past` tricks: as stated, or as few as its won cards need."""
    tricks = []
    for table, cards in zip(tables, won, strict=True):
        fewest = ceil(len(cards) / len(tables))
        tricks.append(table.number("tricks", fewest, low=fewest, high=max(past, fewest)))
    silent = [seat for seat, table in enumerate(tables) if "tricks" not in table]
    if sum(tricks) > past or (sum(tricks) < past and not silent):
        cause = f"the players have {sum(tricks)} tricks between them, but {past} have been played"
        raise tables[-1].error("tricks", cause)
    if past and leader not in silent and not tricks[leader]:
        raise tables[leader].error("tricks", "this player is on lead, and so won the last trick")
    if len(silent) == 1:
        tricks[silent[0]] += past - sum(tricks)
    return tricks


def _check_declarations(
    tables: list[Fields], melds: Sequence[Sequence[Meld]], past: int, undeclared: int | None
) -> None:
    """Each declaration takes a won trick. The seat `undeclared` has not yet used its last one."""
    left = past
    for seat, table in enumerate(tables):
        needed = sum(meld.shape.category != "seven" for meld in melds[seat])
        needed += seat == undeclared and past > 0
        left -= needed
        if left < 0 or table.number("tricks", past) < needed:
            raise table.error("declared", "each declaration takes a trick, and too few were won")


def _doubts(state: State, past: int, streak_given: bool) -> Iterator[tuple[str, State]]:
    """For each omitted key that a bonus depends on, the states at its extreme values."""
    unclaimed = past - sum(seat.tricks for seat in state.seats)
    if state.rules.most_tricks and unclaimed:
        for index, seat in enumerate(state.seats):
            seats = list(state.seats)
            seats[index] = seat._replace(tricks=seat.tricks + unclaimed)
            yield "tricks", state._replace(seats=tuple(seats))
    if state.rules.last_tricks and not streak_given:
        yield "streak", state._replace(streak=state.seats[state.leader].tricks + unclaimed)
