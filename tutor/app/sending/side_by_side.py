"""One deal as two people played it: the points, what decisions lost, and where they parted."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tutor.app.activity import Activity
from tutor.app.learner import Learner
from tutor.app.play.judge import judge_for
from tutor.app.play.session import DealLog, GameSession
from tutor.app.review.replay import result_of
from tutor.app.review.steps import ReviewSteps, Walk
from tutor.app.scene import Option, Scene
from tutor.app.sending.receive import challenge_in
from tutor.app.sending.send import of_logs, route_for
from tutor.coach.phrases import action_message
from tutor.coach.review import Decision, Review
from tutor.engine import Action, Message, legal_actions, message
from tutor.engine.cards import Cards, code, face_of, in_order, sign
from tutor.formats.codes.parcel import Parcel, read_parcel
from tutor.text import say
from tutor.text.markdown import literal, table

_SEND_BACK = Option("send-back", "Send yours back", "s")
_TOO_CLOSE = 10
"""A difference in points lost that the coach cannot be sure of, over a deal."""
_SIDES = ("You", "Friend")


class SideBySideScene(Scene):
    kind = "sending.side_by_side"


class Parting(NamedTuple):
    """A trick at which one could have made the other's choice, and did not."""

    mine: Decision
    theirs: Decision


def partings(mine: Review, theirs: Review) -> Iterator[Parting]:
    """After the first, the two may hold other cards, and face another lead."""
    others = list(theirs.decisions)
    for one in mine.decisions:
        if other := next((each for each in others if _moment(each) == _moment(one)), None):
            others.remove(other)
            both = {_faces(one.action), _faces(other.action)}
            if len(both) == 2 and any(both <= _choices(each) for each in (one, other)):
                yield Parting(one, other)


def _moment(made: Decision) -> tuple[int, str, int]:
    return made.trick, made.state.phase, len(made.state.trick)


def _faces(action: Action) -> tuple[str, Cards]:
    return action.kind, in_order(map(face_of, action.cards))


def _choices(made: Decision) -> set[tuple[str, Cards]]:
    return set(map(_faces, legal_actions(made.state)))


class SideBySide(Activity):
    """`to_send` is the reply, if it is this learner's to send back."""

    def __init__(
        self,
        learner: Learner,
        deals: tuple[DealLog, DealLog],
        parcel: Parcel,
        to_send: Parcel | None = None,
    ) -> None:
        self._judge, self._deals = judge_for(learner), deals
        self._parcel, self._to_send = parcel, to_send
        self._reviews: list[Review] = []
        self._partings: list[Parting] = []
        self._review_next()

    def _review_next(self) -> None:
        deal = self._deals[len(self._reviews)]
        self._judge.review(self, "review", deal, self._parcel.seat, self._reviewed)

    def _reviewed(self, review: Review) -> None:
        self._reviews.append(review)
        if self._ready:
            self._partings = list(partings(*self._reviews))
        else:
            self._review_next()

    @property
    def _ready(self) -> bool:
        return len(self._reviews) == len(self._deals)

    def draw(self) -> Scene:
        note = self._parcel.note if not self._to_send else ""
        said = (
            note and say(message("send.note.theirs", note=literal(note))),
            self._table(),
            self._verdict() if self._ready else say(message("review.working")),
        )
        options = [_SEND_BACK] if self._to_send else []
        options += (_listed(number, each) for number, each in enumerate(self._partings))
        text = "\n\n".join(filter(None, said))
        return SideBySideScene(
            "Side by side", self._parcel.game.name, text=text, options=tuple(options)
        )

    @property
    def _results(self) -> list[tuple[int, int]]:
        return [result_of(deal, self._parcel.seat) for deal in self._deals]

    def _table(self) -> str:
        lost = [f"{each.lost:.0f}" for each in self._reviews] if self._ready else ["…", "…"]
        rows = (
            ("Points", *(f"{own} to {against}" for own, against in self._results)),
            ("Lead", *(f"{own - against:+}" for own, against in self._results)),
            ("Lost in decisions", *lost),
        )
        return table(["", *_SIDES], rows, "lrr")

    def _verdict(self) -> str:
        mine, theirs = (own - against for own, against in self._results)
        my_loss, their_loss = (round(each.lost) for each in self._reviews)
        gap = their_loss - my_loss
        return say(
            _compared("points", mine - theirs),
            _compared("decisions", gap if abs(gap) > _TOO_CLOSE else 0),
            message("send.side.partings" if self._partings else "send.side.no_parting"),
        )

    def choose(self, option: str) -> None:
        if self._to_send and option == _SEND_BACK.id:
            self.go(route_for(self._to_send))
            return
        parting = self._partings[int(option.removeprefix("parting-"))]
        whose = (Option("0", "Your play"), Option("1", "Your friend's play"))
        title = say(message("send.side.trick", trick=parting.mine.trick))
        self.offer(title, _why(parting), whose, partial(self._show, parting))

    def _show(self, parting: Parting, chosen: str) -> None:
        side = int(chosen)
        walk = Walk(self._deals[side], self._reviews[side])
        walk.go_to(parting[side].index)
        self.open(ReviewSteps(walk, title=("Your play", "In your friend's seat")[side]))


def _compared(measure: str, gain: int) -> Message:
    who = "you" if gain > 0 else "friend" if gain else "level"
    return message(f"send.side.{measure}.{who}", points=abs(gain))


def _told(made: Decision) -> Message:
    action = made.action
    is_card = action.kind == "play"  # The coach might say "from your hand", of the friend's.
    move = sign(action.cards[0]) if is_card else action_message(made.state, action, "doing")
    lost = round(made.points_lost) if made.is_error else 0
    return message("send.side.costly" if lost else "send.side.sound", move=move, points=lost)


def _listed(number: int, parting: Parting) -> Option:
    cards = tuple(code(each.action.cards[0]) for each in parting if each.action.kind == "play")
    return Option(
        f"parting-{number}",
        say(message("send.side.trick", trick=parting.mine.trick)),
        detail=say(
            message("send.side.both", mine=_told(parting.mine), theirs=_told(parting.theirs))
        ),
        cards=cards,
    )


def _why(parting: Parting) -> str:
    return "\n\n".join(
        f"**{side}: {literal(say(_told(made)))}.** {literal(made.played.why)}"
        for side, made in zip(_SIDES, parting, strict=True)
    )


def after_playing(learner: Learner, session: GameSession) -> SideBySide:
    """For the receiver of a challenge, who has now played it."""
    parcel = read_parcel(session.challenge)
    reply = parcel._replace(note="", reply=tuple(of_logs([session.deal]).table["actions"]))
    return SideBySide(learner, (session.deal, challenge_in(parcel)), parcel, reply)


def open_reply(learner: Learner, parcel: Parcel) -> SideBySide:
    """For the first sender. The reply holds their own play too, so it opens on any device."""
    theirs = parcel._replace(table=parcel.table | {"actions": list(parcel.reply)})
    return SideBySide(learner, (challenge_in(parcel), challenge_in(theirs)), parcel)
