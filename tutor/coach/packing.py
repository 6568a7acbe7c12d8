"""An appraisal as a short text, and a key for its position, so that it can be stored.

Both go by the faces of the cards, since the copies are numbered afresh when a game is resumed.
"""

import hashlib
import json
import zlib
from base64 import b64decode, b64encode
from dataclasses import fields
from functools import lru_cache

from tutor.analysis.combinations import actions_to_weigh
from tutor.engine import Rules, View, write_action
from tutor.engine.cards import face_mask, face_of
from tutor.players.appraisal import NOISE, Appraisal
from tutor.players.tally import Parts

VERSION = 1
"""Raise it when the coach's values change, so that stored appraisals are no longer found."""
_MOST_BYTES = 1 << 20


def position_key(seen: View) -> str:
    seats = [
        (
            [face_mask(cards) for cards in (seat.cards, seat.face_up, seat.known, seat.won)],
            [(meld.shape.rule, meld.shape.mask) for meld in seat.melds],
            (seat.hidden, seat.tricks, seat.score),
        )
        for seat in seen.seats
    ]
    table = [face_of(card) for card in (*seen.trick, seen.turn_up) if card is not None]
    turn = seen.seating.sides, seen.to_move, seen.phase, seen.passed, seen.streak
    stock = seen.trump, seen.stock, face_mask(seen.unseen)
    text = repr((VERSION, _rules_text(seen.rules), seats, table, turn, stock))
    return hashlib.sha256(text.encode()).hexdigest()[:20]


@lru_cache(maxsize=16)
def _rules_text(rules: Rules) -> str:
    return repr([getattr(rules, field.name) for field in fields(rules) if field.compare])


def pack(seen: View, appraisal: Appraisal) -> str:
    state = seen.layout()
    rows = {
        write_action(state, action): (
            _rounded(parts),
            {part: round(chance, 3) for part, chance in appraisal.chances[action].items()},
            appraisal.game_worth.get(action),
        )
        for action, parts in appraisal.parts.items()
    }
    return b64encode(zlib.compress(json.dumps([appraisal.method, rows]).encode())).decode()


def _rounded(parts: Parts) -> Parts:
    """The largest part takes up the rounding, so that actions which were tied stay tied."""
    short = {part: round(points, 2) for part, points in parts.items()}
    if largest := max(short, key=lambda part: abs(short[part]), default=""):
        short[largest] = round(short[largest] + sum(parts.values()) - sum(short.values()), 6)
    return short


def unpack(seen: View, text: str) -> Appraisal | None:
    """None if the text is empty or damaged, as an imported one may be."""
    state = seen.layout()
    try:
        method, rows = json.loads(zlib.decompressobj().decompress(b64decode(text), _MOST_BYTES))
        found = Appraisal(method, {}, {}, {})
        actions = {write_action(state, action): action for action in actions_to_weigh(state)}
        for written, (parts, chances, worth) in rows.items():
            action = actions.pop(written)
            found.parts[action], found.chances[action] = parts, chances
            if worth is not None:
                found.game_worth[action] = worth
            found.merit(action)  # raises if the figures are not numbers
        return found if method in NOISE and not actions else None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, zlib.error):
        return None
