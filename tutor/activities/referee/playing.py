"""The rulings on "Who wins this trick?" and "May I play this?"."""

from tutor.activities.referee.ruling import Ruling
from tutor.engine import State, apply, judge, play, refusals, scoring, tricks
from tutor.engine.cards import Cards, face_of, in_order, sign, suit_of
from tutor.engine.declarations import seven_of_trumps
from tutor.engine.draft import Draft
from tutor.words import say
from tutor.words.english import listed
from tutor.words.narration import describe

ORDINALS = ("first", "second", "third", "fourth", "fifth")


def who_wins(state: State) -> Ruling:
    rules, cards = state.rules, state.trick
    winner = tricks.winner(rules, state.trump, cards)
    notes = [say(tricks.why_won(rules, state.trump, cards))]
    if points := tricks.card_points(rules, cards):
        notes.append(f"The trick is worth {points} in {say(scoring.points_name(rules))}.")
    draft = Draft(state)
    scoring.score_trick(draft, 0, winner, cards)
    names = [f"The {ordinal} player" for ordinal in ORDINALS]
    notes += [describe(e, names) for e in draft.events if e.rule in ("chips", "trick_marriage")]
    headline = f"The {ORDINALS[winner]} card, {sign(cards[winner])}, wins."
    return Ruling(headline, notes=tuple(notes), cards=cards, marked=(cards[winner],), gist=winner)


def what_may_be_played(state: State) -> Ruling:
    hand = in_order(state.seats[0].hand)
    allowed, demand = tricks.playable(state)
    faces = in_order(set(map(face_of, allowed)))
    # The suit led is refused for one reason and the rest for another. One of each is told.
    refused = {
        suit_of(card) == suit_of(state.trick[0]): judge(state, play(card))
        for card in reversed(hand)
        if card not in allowed
    }
    notes = []
    if not state.trick:
        notes.append("Nothing has been played to this trick, so you are on lead.")
    elif not refused:
        notes.append(say(refusals.right_reply(state, faces[0], demand)))
    if state.trick:
        best = state.trick[tricks.winner(state.rules, state.trump, state.trick)]
        winning = tuple(f for f in faces if tricks.beats(state.rules, state.trump, f, best))
        notes.append(f"{_either(winning) or 'None of them'} would beat {sign(best)}.")
    scores = {
        f"Playing {sign(card)} scores {event.points}."
        for card in allowed
        for event in apply(state, play(card)).events
        if event.rule == "seven_played"
    }
    holds_seven = state.turn_up is not None and seven_of_trumps(state) in faces
    return Ruling(
        headline=f"You may play only {_either(faces)}." if refused else "You may play any card.",
        notes=(*notes, *scores),
        refusals=tuple(refused.values()),
        cards=hand,
        marked=allowed,
        gist=(faces, scores),
        turns_on=("seven_played",) * holds_seven,
    )


def _either(cards: Cards) -> str:
    return listed(map(sign, cards), "or") if cards else ""
