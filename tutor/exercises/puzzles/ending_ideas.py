"""The idea of an ending, found by setting the best line beside the most tempting wrong one.

Every claim in a sentence is read off those two lines. Where they differ in a way that no case
describes there is no idea, and the generator drops the position.
"""

from typing import NamedTuple

from tutor.engine import Action, State, apply, play
from tutor.engine.cards import SUIT_NAMES, Card, face_of, sign, signs, suit_of
from tutor.engine.tricks import beats, card_points, playable
from tutor.exercises.puzzles.lines import Line, Trick, extra, is_big, line_after
from tutor.exercises.puzzles.proofs import Analysis
from tutor.exercises.puzzles.wording import Idea, idea, named, points, rival
from tutor.players.solver import cheapest
from tutor.players.steady import card_score

REASON_SHARE = 0.6
"""The reason given must account for this much of the gap, or it is not the real one."""


class Contrast(NamedTuple):
    """What the right card gains over a wrong one."""

    state: State
    good: Line
    bad: Line
    saved: list[Card]
    """The learner's aces and tens that come home only in the good line."""
    caught: list[Card]
    """The opponent's that fall only in the good line."""

    def trumped(self, trick: Trick) -> bool:
        """Whether the learner's lead is lost to a trump of another suit."""
        return trick.led and suit_of(trick.theirs) == self.state.trump != suit_of(trick.mine)

    @property
    def gain(self) -> str:
        home = "comes home" if len(self.saved) == 1 else "come home"
        parts = [
            *[
                f"your {named(self.saved)} {home}".replace("your both", "both your")
                for _ in self.saved[:1]
            ],
            *[f"you catch {named(self.caught)}" for _ in self.caught[:1]],
        ]
        return " and ".join(parts)

    def loss(self, just_named: bool = True) -> str:
        """The first thing that goes wrong in the bad line, whose first card may be "it"."""
        name = rival(self.state)
        if not self.saved:
            return f"{name} saves {named(self.caught)}"
        trick = min(map(self.bad.loss_of, self.saved), key=self.bad.tricks.index)
        later = "" if trick == self.bad.tricks[0] else "later "
        card = "it" if just_named and not later else f"your {sign(trick.mine)}"
        if self.trumped(trick):
            return f"{name} {later}trumps {card} with {sign(trick.theirs)}"
        if trick.led or not later:
            return f"{name} {later}takes {card} with {sign(trick.theirs)}"
        if suit_of(trick.mine) != suit_of(trick.theirs):
            return f"{card} {later}has to be thrown on {name}'s {sign(trick.theirs)}"
        return f"{card} {later}falls under {name}'s {sign(trick.theirs)}"


def tempting(state: State, actions: list[Action]) -> list[Action]:
    """The cards among `actions`, the one that `steady` likes best first."""
    cards = [action for action in actions if action.kind == "play"]
    return sorted(cards, key=lambda action: -card_score(state, action.cards[0]))


def is_sure(state: State, card: Card) -> bool:
    """Whether playing the card wins the trick whatever the opponent does."""
    if state.trick:
        return beats(state.rules, state.trump, card, state.trick[0])
    replies, _ = playable(apply(state, play(card)))
    return not any(beats(state.rules, state.trump, reply, card) for reply in replies)


def ending_idea(analysis: Analysis) -> Idea | None:
    state = analysis.layouts[0]
    best, wrong = cheapest(state, analysis.accepted), tempting(state, analysis.wrong)
    if best.kind != "play":
        return None
    good = line_after(state, best)
    whole = ["last-eight"] * (len(state.seats[state.to_move].hand) == state.rules.hand == 8)
    for other in wrong[:3]:
        bad = line_after(state, other)
        if state.trick and is_big(other.cards[0]) and not bad.tricks[0].won:
            continue  # nobody is tempted to throw an ace or a ten away
        least = REASON_SHARE * analysis.costs[other]
        found = _marriage(state, good, bad, least) or _big_cards(state, good, bad, least)
        if found:
            case, loss, words = found
            verb = "Play" if state.trick else "Lead"
            then = (
                f"{verb} {sign(other.cards[0])} instead, and {loss}: "
                f"a swing of {points(analysis.costs[other])}."
            )
            first = good.tricks[0]
            words |= {"card": sign(first.mine), "theirs": sign(first.theirs)}
            thrown = ["what-to-throw"] * bool(state.trick and not (first.won or bad.tricks[0].won))
            told = idea(state, case, *thrown, *whole, **words).then(then)
            return told._replace(case=" ".join([case, *whole]))
    return None


_Found = tuple[str, str, dict[str, object]] | None
"""The case, what goes wrong otherwise, and the words for the case's sentence."""


def _marriage(state: State, good: Line, bad: Line, least: float) -> _Found:
    for event in extra(good.my_scores, bad.my_scores):
        if event.rule == "trick_marriage" and event.points >= least:
            now = good.tricks[0].mine in event.cards
            case = "catch-marriage" if now else "catch-marriage-later"
            words: dict[str, object] = {"couple": named(event.cards), "points": event.points}
            return case, "you never score that marriage", words
    for event in extra(bad.their_scores, good.their_scores):
        if event.rule == "trick_marriage" and event.points >= least:
            loss = f"{rival(state)} wins {signs(event.cards)} in one trick, for {event.points}"
            return "avoid-marriage", loss, {"couple": named(event.cards)}
    return None


def _big_cards(state: State, good: Line, bad: Line, least: float) -> _Found:
    if any(bad.taken(own) - good.taken(own) for own in (True, False)):
        return None
    saved, caught = ([*(good.taken(own) - bad.taken(own)).elements()] for own in (True, False))
    if 2 * card_points(state.rules, (*saved, *caught)) < least:
        return None
    mine, theirs = ({*map(face_of, seat.hand)} for seat in state.seats)
    if {*saved, *caught} & (mine & theirs | {*map(face_of, state.trick)} & mine):
        return None  # with a copy on each side, no sentence says plainly which is meant
    contrast = Contrast(state, good, bad, saved, caught)
    words: dict[str, object] = {"gain": contrast.gain, "other": sign(bad.tricks[0].mine)}
    case = _reply(contrast, words) if state.trick else _lead(contrast, words)
    return (case, contrast.loss(), words) if case else None


def _lead(contrast: Contrast, words: dict[str, object]) -> str:
    state, good, bad, saved, caught = contrast
    first, second = good.tricks[0], good.tricks[1]
    suit, trump = suit_of(first.mine), state.trump
    theirs = state.seats[1 - state.to_move].hand
    words["suit"] = SUIT_NAMES[suit]
    feared = any(contrast.trumped(bad.loss_of(face)) for face in saved)
    their_trumps = sum(suit_of(card) == trump for card in theirs)
    if suit == trump == suit_of(first.theirs) and feared:
        return "drive-out-trump" if not first.won else "draw-last" if their_trumps == 1 else "draw"
    if first.won and face_of(first.theirs) in caught and suit_of(first.theirs) == suit:
        return "drop"
    if face_of(first.mine) in saved and suit != trump and is_sure(state, first.mine):
        return "cash" if suit_of(first.theirs) == suit else "cash-on-lead"
    if contrast.trumped(first) and state.rules.end_play != "free" and not is_big(first.mine):
        if their_trumps == 1 and feared:
            return "force-last"
        if feared or any(suit_of(face) == trump for face in (*saved, *caught)):
            return "force"
    if first.won and second.won and face_of(second.theirs) in caught:
        words |= {"next": sign(second.mine), "prey": sign(second.theirs)}
        if suit == suit_of(first.theirs) == suit_of(second.mine) == suit_of(second.theirs):
            return "strip-guard"
    mine = state.seats[state.to_move].hand
    if suit != trump and sum(suit_of(card) == suit for card in mine) == 1:
        for trick in map(good.capture_of, caught):
            if suit_of(trick.theirs) == suit and suit_of(trick.mine) == trump:
                words |= {"prey": sign(trick.theirs), "next": sign(trick.mine)}
                return "void-lead"
    if not first.won and second.won and not is_big(first.mine):
        words |= {"next": sign(second.mine), "prey": sign(second.theirs)}
        if face_of(second.mine) in saved or face_of(second.theirs) in caught:
            return "throw-in"
    return ""


def _reply(contrast: Contrast, words: dict[str, object]) -> str:
    _, good, bad, saved, caught = contrast
    first, other = good.tricks[0], bad.tricks[0]
    if first.won and not other.won:
        if is_big(first.theirs):
            return ""  # taking an ace or a ten that is offered is no puzzle
        words["next"] = sign(good.tricks[1].mine)
        return "win-to-save" if face_of(first.mine) in saved else "win-for-lead"
    later = [t for t in good.tricks[1:] if face_of(t.mine) == face_of(other.mine)]
    captures = [t for t in later if t.won and face_of(t.theirs) in caught]
    if captures:
        words["prey"] = sign(captures[0].theirs)
    if other.won and not first.won:
        if captures:
            return "duck-to-catch"
        return "duck-for-position" if good.tricks[1].won else ""
    if first.won:
        if face_of(first.mine) in saved:
            return "winner-in-danger"
        return "winner-needed" if captures else ""
    if captures:
        return "throw-keep-catcher"
    guarded = [face for face in saved if suit_of(face) == suit_of(other.mine)]
    if guarded and not is_big(other.mine) and suit_of(first.mine) != suit_of(other.mine):
        words["prey"] = sign(guarded[0])
        fall = bad.loss_of(guarded[0])
        return (
            "throw-keep-guard"
            if not fall.led and suit_of(fall.theirs) == suit_of(fall.mine)
            else ""
        )
    if any(t.won for t in later) and not is_big(other.mine):
        return "throw-keep-winner"
    return ""
