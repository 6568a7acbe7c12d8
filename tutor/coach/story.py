"""The story of a deal: the few moments that did most to decide it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from tutor.analysis.events import finished_trick
from tutor.analysis.hopes import Hope, hopes
from tutor.analysis.offers import shape_in
from tutor.coach.advice import Advice, Assessment
from tutor.coach.news import deaths
from tutor.coach.phrases import action_message
from tutor.engine import Action, Event, Message, State, message, play, view
from tutor.engine.cards import Cards, in_order, rank_of, suit_of
from tutor.players.steady import card_score
from tutor.text import say

MOST_MOMENTS = 3
LEAST_SWING = 8
"""A change of fewer points than this is not worth telling."""

MomentKind: TypeAlias = Literal["mistake", "taken_back", "well_played", "good_luck", "bad_luck"]
ERRORS = ("mistake", "taken_back")
Cause: TypeAlias = tuple[Cards, Message]


class Moment(NamedTuple):
    kind: MomentKind
    place: int
    """How many of the deal's actions came before it."""
    trick: int
    points: float
    """How much it changed the lead that could be expected, either way."""
    cards: Cards
    words: Message

    @property
    def heading(self) -> Message:
        slots = dict(self.words.arguments, trick=self.trick, points=round(self.points))
        return message(f"story.heading.{self.kind}", **slots)


def story_of(moments: Iterable[Moment]) -> tuple[Moment, ...]:
    """The largest moments, in the order in which they happened. No two share a place or a
    sentence.

    The worst mistake, and the worst that was taken back, are always among them: there is more to
    learn from those than from luck.
    """
    largest = sorted(moments, key=lambda moment: -moment.points)
    worst = (next((each for each in largest if each.kind == kind), None) for kind in ERRORS)
    unlike: dict[str, Moment] = {}
    for moment in (*filter(None, worst), *largest):
        if all(moment.place != other.place for other in unlike.values()):
            unlike.setdefault(say(moment.words), moment)
    return tuple(sorted([*unlike.values()][:MOST_MOMENTS], key=lambda moment: moment.place))


def tempting_error(advice: Advice, action: Action) -> Assessment | None:
    """The card that a learner would reach for, if it is a clear error and `action` is good."""
    cards = [each.action.cards[0] for each in advice.choices if each.action.kind == "play"]
    if action.kind != "play" or not advice.choice(action).good:
        return None
    natural = advice.choice(play(max(cards, key=lambda card: card_score(advice.state, card))))
    gain = natural.cost - advice.choice(action).cost
    return natural if gain > max(advice.noise, LEAST_SWING) and natural.theme != "game" else None


def choice_moment(place: int, trick: int, advice: Advice, action: Action) -> Moment | None:
    """A clear error, or a good card where the natural one would have been a clear error."""
    played = advice.choice(action)
    if played.cost > advice.noise and played.theme != "game":
        move = action_message(advice.state, action, "doing")
        words = message("story.mistake", move=move, why=played.reasons[0])
        return Moment("mistake", place, trick, played.cost, in_order(action.cards), words)
    if natural := tempting_error(advice, action):
        move, rival = (action_message(advice.state, a, "doing") for a in (action, natural.action))
        words = message("story.well_played", move=move, rival=rival)
        return Moment("well_played", place, trick, natural.cost - played.cost, action.cards, words)
    return None


def lucky_moments(states: Sequence[State], leads: Sequence[float], seat: int) -> Iterator[Moment]:
    """The swings in `leads` between one turn of `seat` and its next, with a visible cause."""
    turns = [i for i, state in enumerate(states) if state.to_move == seat or state.over]
    for before, after in pairwise(turns):
        # A turn that follows at once has one figure, so its draw is counted from the turn before.
        start = before + 1 if after > before + 1 else before
        swing, stretch = round(leads[after] - leads[start]), states[before : after + 1]
        if abs(swing) < LEAST_SWING:
            continue
        if cause := next((_good_luck if swing > 0 else _bad_luck)(stretch, seat), None):
            trick = max(sum(each.tricks for each in stretch[-1].seats), 1)
            yield Moment("good_luck" if swing > 0 else "bad_luck", after, trick, abs(swing), *cause)


def _events(stretch: Sequence[State], kind: str) -> list[Event]:
    return [event for state in stretch[1:] for event in state.events if event.kind == kind]


def _good_luck(stretch: Sequence[State], seat: int) -> Iterator[Cause]:
    """The likeliest cause comes first."""
    end = stretch[-1]
    held = hopes(view(end, seat), seat)

    def nearness(hope: Hope) -> tuple[bool, float]:
        return not hope.missing, hope.worth

    for card in (draw.cards[0] for draw in _events(stretch, "draw") if draw.seat == seat):
        near = (hope for hope in held if card in hope.held and len(hope.missing) < len(hope.held))
        if hope := max(near, key=nearness, default=None):
            code = "story.drew.helps" if hope.missing else "story.drew.completes"
            yield in_order(hope.held), message(code, card=card, shape=hope.shape)
        if suit_of(card) == end.trump:
            yield (card,), message("story.drew.trump", card=card)
    if end.phase == "declare" and _events(stretch, "trick"):
        for hope in (hope for hope in held if not hope.missing):
            yield in_order(hope.held), message("story.won", shape=hope.shape)
    yield from _captures(stretch, seat, ours=True)


def _bad_luck(stretch: Sequence[State], seat: int) -> Iterator[Cause]:
    """The likeliest cause comes first."""
    seating = stretch[0].seating
    declared = [
        (shape_in(before, Action("declare", event.cards)), event)
        for before, after in pairwise(stretch)
        for event in after.events
        if event.kind == "declare" and event.seat in seating.opponents(seat)
    ]
    largest = max(declared, key=lambda each: each[0].points, default=None)
    for death in deaths(view(stretch[1], seat), view(stretch[-1], seat)):
        if not largest or death.hope.shape.points > largest[0].points:
            yield death.cards, message(f"story.dead.{death.cause}", **death.slots)
    if largest:
        shape, event = largest
        opponent = seating.titles()[event.seat]
        yield in_order(event.cards), message("story.declared", shape=shape, opponent=opponent)
    yield from _captures(stretch, seat, ours=False)


def _captures(stretch: Sequence[State], seat: int, ours: bool) -> Iterator[Cause]:
    """Scoring cards that changed sides. Bringing home one's own is no luck."""
    seating, worth = stretch[0].seating, stretch[0].rules.sure_points
    for trick in filter(None, (finished_trick(state.events) for state in stretch[1:])):
        winners, players = seating.allies(trick.winner), len(trick.cards)
        cards = tuple(
            card
            for place, card in enumerate(trick.cards)
            if worth[rank_of(card)] and (trick.leader + place) % players not in winners
        )
        if cards and (trick.winner == seat if ours else seat not in winners):
            code = "story.captured.mine" if ours else "story.captured.theirs"
            yield trick.cards, message(code, cards=cards, opponent=seating.titles()[trick.winner])
