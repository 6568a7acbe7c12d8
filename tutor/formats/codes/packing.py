"""A table of keys as a series of small choices, and the odds of each.

General compression leaves a crowded eight-pack position three times too long for a link. So the
odds here know about cards: which are left in the pack, and how declarations tend to run.

`_choices` lists a value's choices, and `_Reader` builds the value back from them. Only the reader
knows the odds, so packing runs it too. Any change here, or to `primer.toml`, changes what every
code means, and needs a new version in `envelope`.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from enum import IntEnum
from functools import cache
from math import comb
from pathlib import Path
from typing import Any

from tutor.engine.cards import (
    FACE_COUNT,
    MOST_PACKS,
    RANKS,
    SUITS,
    code,
    codes,
    in_order,
    make_face,
    rank_of,
    suit_of,
)
from tutor.engine.errors import InputError
from tutor.engine.notation import Mention
from tutor.formats.codes.arithmetic import Decoder, Encoder

MOST_WORK = 1_000_000
"""The alternatives weighed in all. It bounds the time that a code takes, and what it yields."""
DEEPEST = 6

_SCALE = 1 << 14
_MOST_BITS = 48
_MOST_MENTIONS = 300
_END_OF_CARDS = len(RANKS)
_END_OF_TABLE, _SPELT_OUT, _FIRST_WORD = range(3)
_PLACING_KEYS = ("turn_up", "stock", "trick", "removed", "played", "hand", "open", "won")
"""The cards under these keys are taken from the pack. Others only mention them again."""
_VERBS = ("", "play ", "declare ")
_FACES = {code(face): face for face in in_order(range(FACE_COUNT))}
_MENTION = re.compile(r"(\()?(\w+)('{0,7})(?(1)\))")

_Counts = dict[Hashable, Counter[int]]


class _Kind(IntEnum):
    TABLE, LIST, FALSE, TRUE, NUMBER, NEGATIVE, WORD, TEXT, CARDS, SORTED, MENTIONS = range(11)


class TooLargeError(InputError):
    def __init__(self) -> None:
        super().__init__("there is too much in it for a code. Send it as a file")


def pack(table: dict[str, Any], packs: int) -> int:
    """`packs` is how many copies of each card there are. It only makes the number smaller."""
    encoder = Encoder([packs - 1, *_choices(table)])
    _Reader(encoder, _primed()).whole()
    return encoder.number()


def unpack(number: int) -> Any:
    """Every number yields some value, or else raises `TooLargeError`."""
    return _Reader(Decoder(number), _primed()).whole()


@cache
def _primer() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("primer.toml").read_text("utf-8"))


@cache
def _words() -> list[str]:
    return list(_primer()["words"].split())


@cache
def _primed() -> _Counts:
    """What is learnt from some typical tables, before a code begins."""
    counts: _Counts = {}
    for example in _primer()["example"]:
        reader = _Reader(Encoder([MOST_PACKS - 1, *_choices(example)]), counts)
        reader.whole()
        counts = counts | reader.learnt
    return counts


def _choices(value: object, key: str = "") -> Iterator[int]:
    if isinstance(value, dict):
        yield _Kind.TABLE
        for name, inner in value.items():
            yield from _word_choices(name)
            yield from _choices(inner, name)
        yield _END_OF_TABLE
    elif isinstance(value, list | tuple):
        yield from (_Kind.LIST, *_number_choices(len(value)))
        for inner in value:
            yield from _choices(inner, key)
    elif isinstance(value, bool):
        yield _Kind.TRUE if value else _Kind.FALSE
    elif isinstance(value, int):
        yield from (_Kind.NEGATIVE if value < 0 else _Kind.NUMBER, *_number_choices(abs(value)))
    else:
        yield from _string_choices(str(value), key)


def _number_choices(number: int) -> Iterator[int]:
    """Its length in bits, and then each bit after the first."""
    if number.bit_length() > _MOST_BITS:
        raise TooLargeError
    yield number.bit_length()
    yield from map(int, f"{number:b}"[1:])


def _word_choices(word: str) -> Iterator[int]:
    if word in _words():
        yield _FIRST_WORD + _words().index(word)
    else:
        yield from (_SPELT_OUT, *_text_choices(word))


def _text_choices(text: str) -> Iterator[int]:
    data = text.encode(errors="replace")
    yield from _number_choices(len(data))
    yield from data


def _string_choices(text: str, key: str) -> Iterator[int]:
    verb = max(index for index, each in enumerate(_VERBS) if text.startswith(each))
    mentions = _mentions_in(text.removeprefix(_VERBS[verb]))
    faces = tuple(each.face for each in mentions)
    if not mentions:
        is_word = text in _words()
        yield _Kind.WORD if is_word else _Kind.TEXT
        yield from _word_choices(text) if is_word else _text_choices(text)
    elif key not in _PLACING_KEYS or text != codes(faces):
        yield from (_Kind.MENTIONS, verb)
        yield from (*map(rank_of, faces), _END_OF_CARDS, *map(suit_of, faces))
        yield from (choice for each in mentions for choice in (each.copy, each.gone))
    elif faces == in_order(faces) and max(Counter(faces).values()) <= MOST_PACKS:
        yield from (_Kind.SORTED, *_number_choices(len(faces)), *map(faces.count, _FACES.values()))
    else:
        yield from (_Kind.CARDS, *_number_choices(len(faces)), *faces)


def _mentions_in(text: str) -> list[Mention]:
    """Empty unless the text is cards, written exactly as `written` would write them."""
    mentions = []
    for word in text.split(" "):
        if not (found := _MENTION.fullmatch(word)) or found[2] not in _FACES:
            return []
        mentions.append(Mention(_FACES[found[2]], len(found[3]), bool(found[1])))
    return mentions


def written(mentions: Sequence[Mention]) -> str:
    """Cards in the one spelling that packs small."""
    return " ".join(f"({each.written})" if each.gone else each.written for each in mentions)


class _Reader:
    """Builds a value by asking a coder for one choice after another, giving the odds of each."""

    def __init__(self, coder: Encoder | Decoder, primed: _Counts) -> None:
        self._coder, self._primed, self._work = coder, primed, 0
        self.learnt: _Counts = {}
        self._packs = 1
        self._left: Counter[int] = Counter()
        """By face: the copies that have not been placed."""
        self._hand: Counter[int] = Counter()
        self._latest: dict[Hashable, int] = {}
        """For the seat being read: how each card was last mentioned."""

    def whole(self) -> Any:
        self._packs = 1 + self._choose([1] * MOST_PACKS)
        self._new_pack()
        return self._value("", 0)

    def _new_pack(self) -> None:
        self._left = Counter(dict.fromkeys(range(FACE_COUNT), self._packs))

    def _choose(self, weights: Sequence[int]) -> int:
        """No choice is impossible, whatever its weight."""
        self._work += len(weights) + 10
        if self._work > MOST_WORK:
            raise TooLargeError
        total = sum(weights) or 1
        return self._coder.choose([1 + weight * _SCALE // total for weight in weights])

    def _learn(self, size: int, *contexts: Hashable) -> int:
        """A choice whose odds come from earlier ones in these contexts, the narrowest last."""
        weights, seen = [_SCALE // size] * size, []
        for context in contexts:
            if context not in self.learnt:
                self.learnt[context] = Counter(self._primed.get(context))
            seen.append(counts := self.learnt[context])
            total = counts.total() + 2
            weights = [(counts.get(n, 0) * _SCALE + 2 * w) // total for n, w in enumerate(weights)]
        choice = self._choose(weights)
        for counts in seen:
            counts[choice] += 1
        return choice

    def _value(self, key: str, depth: int, in_list: bool = False) -> Any:
        if depth > DEEPEST:
            raise TooLargeError
        match kind := self._learn(len(_Kind), "kind", ("kind", key, in_list)):
            case _Kind.TABLE:
                if in_list:  # Each deal of a game.
                    self._new_pack()
                return self._table(key, depth)
            case _Kind.LIST:
                return [self._value(key, depth + 1, True) for _ in range(self._number(key))]
            case _Kind.FALSE | _Kind.TRUE:
                return kind == _Kind.TRUE
            case _Kind.NUMBER | _Kind.NEGATIVE:
                return self._number(key) * (-1 if kind == _Kind.NEGATIVE else 1)
            case _Kind.WORD:
                return self._word(("value", key))
            case _Kind.TEXT:
                return self._text()
            case _Kind.MENTIONS:
                return self._phrase(key)
        return self._placed(key, is_sorted=kind == _Kind.SORTED)

    def _table(self, name: str, depth: int) -> dict[str, Any]:
        table, key = {}, f"[{name}]"
        self._hand, self._latest = Counter(), {}
        while (following := self._word(("after", key))) is not None:
            key = following
            table[key] = self._value(key, depth + 1)
        return table

    def _number(self, key: str) -> int:
        length = self._learn(_MOST_BITS + 1, "length", ("length", key))
        number = min(length, 1)
        for _ in range(length - 1):
            number = 2 * number + self._choose((1, 1))
        return number

    def _word(self, context: Hashable) -> str | None:
        choice = self._learn(_FIRST_WORD + len(_words()), context)
        if choice >= _FIRST_WORD:
            return _words()[choice - _FIRST_WORD]
        return self._text() if choice == _SPELT_OUT else None

    def _text(self) -> str:
        data = bytes(self._learn(256, "letter") for _ in range(self._number("text")))
        return data.decode(errors="replace")

    def _placed(self, key: str, is_sorted: bool) -> str:
        count, faces = self._number(key), list[int]()
        if is_sorted:
            later = self._left.total()
            for face in _FACES.values():
                left, wanted = self._left[face], count - len(faces)
                later -= left
                ways = (
                    comb(left, copies) * comb(later, wanted - copies) if copies <= wanted else 0
                    for copies in range(MOST_PACKS + 1)
                )
                faces += [face] * self._choose(list(ways))
            self._left -= Counter(faces)
        while len(faces) < count and not is_sorted:
            faces.append(self._choose([self._left[face] for face in range(FACE_COUNT)]))
            self._left -= Counter(faces[-1:])
        if key == "hand":
            self._hand = Counter(faces)
        return codes(faces)

    def _phrase(self, key: str) -> str:
        """A verb, the ranks, their suits, and then which copies are meant."""
        verb = self._learn(len(_VERBS), ("verb", key))
        is_play = verb == 1 or (key != "declared" and not verb)
        ranks: tuple[int, ...] = ()
        while (rank := self._rank(is_play, ranks)) != _END_OF_CARDS:
            ranks += (rank,)
            if len(ranks) > _MOST_MENTIONS:
                raise TooLargeError
        suits: tuple[int, ...] = ()
        while len(suits) < len(ranks):
            suits += (self._suit(is_play, ranks, suits),)
        mentions: list[Mention] = []
        for face in map(make_face, ranks, suits):
            mentions.append(self._mention(key, face, ranks, mentions))
        return _VERBS[verb] + written(mentions)

    def _rank(self, is_play: bool, before: tuple[int, ...]) -> int:
        return self._learn(len(RANKS) + 1, ("rank", is_play, before[:9], is_play and len(before)))

    def _suit(self, is_play: bool, ranks: tuple[int, ...], before: tuple[int, ...]) -> int:
        if is_play:
            return self._choose([1] * len(SUITS))
        pattern = len(set(ranks)), len(ranks)
        here = self._packs, ranks[:9], before[:9]
        return self._learn(len(SUITS), ("suit", pattern, before[-1:]), ("suit", *here))

    def _mention(
        self, key: str, face: int, ranks: tuple[int, ...], before: list[Mention]
    ) -> Mention:
        """A card tends to be mentioned as it was last time in the same kind of combination."""
        alike = [each for each in before[-MOST_PACKS:] if each.face == face]
        use = face, len(set(ranks)), len(alike)
        last = self._latest.get(use), self._latest.get((face, "highest"))
        changed = any(each.copy for each in before[-MOST_PACKS:])
        copy = self._learn(
            MOST_PACKS,
            ("copy", key, last[0]),
            ("copy", key, *last),
            ("copy", key, *last, len(set(ranks)), bool(alike), changed),
        )
        spare = min(self._hand[face] - sum(not each.gone for each in alike), 3)
        was = self._latest.get((face, copy, len(alike), "gone"))
        follows = alike[-1].gone if alike else None
        gone = self._learn(2, ("gone", key, spare > 0, was), ("gone", key, spare, was, follows))
        self._latest[use], self._latest[face, copy, len(alike), "gone"] = copy, gone
        self._latest[face, "highest"] = max(copy, last[1] or 0)
        return Mention(face, copy, bool(gone))
