"""What changes hands between a good line and a bad one. Each message here is a clause."""

from typing import NamedTuple

from tutor.coach.explain.lines import BestLine, PlayedTrick, extra, is_big, line_after
from tutor.coach.explain.wording import card_names, rival
from tutor.engine import Action, Message, State, message
from tutor.engine.cards import Face, face_of, rank_of, suit_of
from tutor.engine.tricks import points_in_play

MOST_CARDS_NAMED = 3


class LineGap(NamedTuple):
    """One thing that the good line has over the bad, as seen from each."""

    points: int
    topic: str
    gain: Message
    loss: Message


VAGUE = LineGap(0, "tricks", message("ending.gain.vague"), message("ending.loss.vague"))


class Swing(NamedTuple):
    state: State
    good: BestLine
    bad: BestLine
    saved: list[Face]
    """The learner's aces and tens that come home in the good line and are lost in the bad."""
    caught: list[Face]
    """The opponent's that fall only in the good line."""

    def trumped(self, trick: PlayedTrick) -> bool:
        """Whether the learner's lead is lost to a trump of another suit."""
        return trick.led and suit_of(trick.theirs) == self.state.trump != suit_of(trick.mine)

    @property
    def cards_gained(self) -> Message:
        saved = {0: "none", 1: "one"}.get(len(self.saved), "more")
        return message(
            f"ending.catch.{saved}" if self.caught else f"ending.save.{saved}",
            saved=card_names(self.saved, yours=True),
            caught=card_names(self.caught),
        )

    @property
    def card_lost(self) -> Message:
        """The first thing that goes wrong in the bad line."""
        name = rival(self.state)
        if not self.saved:
            return message("ending.loss.escapes", rival=name, cards=card_names(self.caught))
        trick = min(map(self.bad.loss_of, self.saved), key=self.bad.tricks.index)
        now = trick == self.bad.tricks[0]
        if self.trumped(trick):
            how = "trumped"
        elif trick.led or now:
            how = "taken"
        else:
            how = "falls" if suit_of(trick.mine) == suit_of(trick.theirs) else "thrown"
        # "It" would be unclear after a declaration, or after talk of the face-down card.
        just_named = self.state.stock_gone and self.bad.starts_with_a_card
        when = "later" if not now else "it" if just_named else "now"
        return message(
            f"ending.lost.{when}.{how}", rival=name, card=trick.mine, theirs=trick.theirs
        )

    def largest(self) -> LineGap:
        return max([*self._scores(), *self._cards()], key=lambda each: each.points, default=VAGUE)

    def _scores(self) -> list[LineGap]:
        names = self.state.seating.titles()
        theirs = [("theirs", e) for e in extra(self.bad.their_scores, self.good.their_scores)]
        mine = [("mine", e) for e in extra(self.good.my_scores, self.bad.my_scores)]
        found = []
        for whose, event in theirs + mine:
            slots = {"rival": names[event.seat], "points": event.points, "what": event.what}
            gain = message(f"ending.gain.score.{whose}", **slots)
            loss = message(f"ending.loss.score.{whose}", **slots)
            found.append(LineGap(event.points, event.rule, gain, loss))
        return found

    def _cards(self) -> list[LineGap]:
        state, worth = self.state, self.state.rules.sure_points
        won = sorted(
            (self.good.counters - self.bad.counters).elements(), key=lambda c: -worth[rank_of(c)]
        )
        instead = [
            face for face in (self.bad.counters - self.good.counters).elements() if is_big(face)
        ]
        if won and instead:  # To name only one side of a trade would mislead.
            slots = {"cards": card_names(won[:MOST_CARDS_NAMED]), "instead": card_names(instead)}
            points = 2 * (
                points_in_play(state.rules, (*won,)) - points_in_play(state.rules, (*instead,))
            )
            gain, loss = (message(f"ending.trade.{side}", **slots) for side in ("gain", "loss"))
            if points > 0:
                return [LineGap(points, "tricks", gain, loss)]
        elif big := self.saved or self.caught:
            points = 2 * worth[rank_of(big[0])]
            return [LineGap(points, "tricks", self.cards_gained, self.card_lost)]
        if not won or instead:
            return []
        cards = card_names(won[:MOST_CARDS_NAMED])
        gain = message("ending.gain.cards", cards=cards)
        if self.good.taken(own=True) - self.bad.taken(own=True) and not state.stock_gone:
            return [LineGap(0, "tricks", gain, message("ending.loss.draw", rival=rival(state)))]
        loss = message("ending.loss.cards", cards=cards)
        return [LineGap(2 * worth[rank_of(won[0])], "tricks", gain, loss)]


def swing_between(state: State, better: Action, worse: Action) -> Swing:
    good, bad = line_after(state, better), line_after(state, worse)
    saved, caught = ([*(good.taken(own) - bad.taken(own)).elements()] for own in (True, False))
    # A card that the bad line never held, such as the turn-up, is not lost in any trick of it.
    lost = {face_of(trick.mine) for trick in bad.tricks if not trick.won}
    return Swing(state, good, bad, [face for face in saved if face in lost], caught)
