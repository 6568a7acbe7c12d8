"""What is wrong with a wrong action: a layout that beats it, the play, and a sentence."""

from collections.abc import Iterator
from typing import NamedTuple

from tutor.engine import Action, State, View, apply
from tutor.engine.cards import face_of, rank_of, sign
from tutor.exercises.puzzles.ending_ideas import Contrast
from tutor.exercises.puzzles.lines import Line, extra, line_after, line_of
from tutor.exercises.puzzles.proofs import Analysis, best_play
from tutor.exercises.puzzles.wording import points, rival, share
from tutor.players.chance import rng_for
from tutor.players.match import play_out
from tutor.players.solver import cheapest
from tutor.players.steady import play_steadily
from tutor.players.tally import standing
from tutor.words import say

SAMPLES = 16
HORIZONS = (2, 4, 64)
"""A coach's choice is illustrated over as few tricks as will show the cost."""


class Refutation(NamedTuple):
    layout: State
    actions: list[Action]
    text: str


def refute(seen: View, analysis: Analysis, wrong: Action) -> Refutation:
    if analysis.proof == "coach":
        return _illustrate(seen, analysis, wrong)
    right = cheapest(analysis.layouts[0], analysis.accepted)
    gaps = [a - b for a, b in zip(analysis.values[right], analysis.values[wrong], strict=True)]
    layout = analysis.layouts[gaps.index(max(gaps))]
    actions = [wrong, *best_play(apply(layout, wrong))]
    loss = _loss(layout, line_after(layout, right), line_of(layout, actions))
    cost = points(analysis.costs[wrong])
    if analysis.proof == "exact":
        return Refutation(
            layout, actions, f"With best play on both sides, {loss}: a swing of {cost}."
        )
    text = (
        f"It is worse in {share(sum(gap > 0 for gap in gaps), len(gaps))}, and costs "
        f"{cost} on average. If the face-down card is {sign(layout.stock[0])}, {loss}."
    )
    return Refutation(layout, actions, text)


def _loss(state: State, good: Line, bad: Line) -> str:
    """The largest thing that the bad line gives up."""
    name = rival(state)
    saved, caught = ([*(good.taken(own) - bad.taken(own)).elements()] for own in (True, False))
    losses = [
        *(
            (e.points, f"{name} scores {e.points} for {say(e.what)}")
            for e in extra(bad.their_scores, good.their_scores)
        ),
        *(
            (e.points, f"you miss {e.points} for {say(e.what)}")
            for e in extra(good.my_scores, bad.my_scores)
        ),
    ]
    # A card that the bad line never held, such as the turn-up, is not lost in any trick of it.
    lost = {face_of(trick.mine) for trick in bad.tricks if not trick.won}
    contrast = Contrast(state, good, bad, [face for face in saved if face in lost], caught)
    if contrast.saved or caught:
        worth = state.rules.card_points[rank_of((contrast.saved or caught)[0])]
        losses.append((2 * worth, contrast.loss(state.stock_gone)))
    elif saved and not state.stock_gone:
        losses.append((0, f"{name} draws the card that you needed"))
    return max(losses, default=(0, f"{name} takes more of the card points"))[1]


def _illustrate(seen: View, analysis: Analysis, wrong: Action) -> Refutation:
    """The sampled layout in which the wrong action loses most nearly what it loses on average."""
    rng, cost = rng_for(seen), analysis.costs[wrong]
    layouts = [seen.layout(rng) for _ in range(SAMPLES)]
    text = f"{analysis.reasons[wrong]} The coach puts the cost at about {points(cost)}."
    for tricks in HORIZONS:
        losing = []
        for layout in layouts:
            good, bad = (list(_steadily(layout, a, tricks)) for a in (analysis.accepted[0], wrong))
            gap = standing(good[-1][1], seen.seat) - standing(bad[-1][1], seen.seat)
            if gap >= cost / 2:
                losing.append((abs(gap - cost), gap, layout, [action for action, _ in bad]))
        if losing:
            _, gap, layout, actions = min(losing, key=lambda each: each[0])
            shown = f"In the layout on the table, with simple play, it costs {round(gap)}."
            return Refutation(layout, actions, f"{text} {shown}")
    return Refutation(layouts[0], [], text)


def _steadily(layout: State, first: Action, tricks: int) -> Iterator[tuple[Action, State]]:
    state = apply(layout, first)
    yield first, state
    stop = sum(seat.tricks for seat in layout.seats) + tricks
    for action, after in play_out(state, [play_steadily] * len(state.seats)):
        yield action, after
        if sum(seat.tricks for seat in after.seats) >= stop and after.phase == "play":
            return
