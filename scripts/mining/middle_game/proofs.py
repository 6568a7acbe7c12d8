"""Choosing a position's answer by the actor's values, and confirming it in play-outs."""

from functools import cache
from typing import NamedTuple

import numpy as np

from scripts.training.playouts import PlayOuts
from tutor.engine import Action, View, legal_actions
from tutor.players.learned.encoded_rules import PARTS
from tutor.players.learned.encoding import score_choices
from tutor.players.sampling import rng_for
from tutor.players.tally import THEIR
from tutor.puzzles.middle_game import MARGIN
from tutor.puzzles.model import LEAST_ERRORS

WHAT_IF, CONFIRMING = 1, 10
"""The seeds of the layouts. Those that chose an answer never confirm it."""
WHAT_IF_LAYOUTS = 600
ROUNDS = (200, 200, 300, 400, 600, 700)
MOST = sum(ROUNDS)
SPARE_ERRORS = 1.5
MOST_ANSWERS = 3
LEVEL = 3
"""The most by which one answer may trail another."""
KEYS = [side + part for side in ("", THEIR) for part in (*PARTS, "ending")]


class Trial(NamedTuple):
    """How a wrong action does against the answers."""

    lead: float
    """The smallest lead of any answer over this action."""
    error: float
    layouts: int
    parts: dict[str, float]
    """The first answer's lead in each kind of points."""
    chances: dict[str, tuple[float, float]]
    """The chance of each kind of score: after the first answer, and after this action."""


def lead_in_points(points: np.ndarray) -> np.ndarray:
    return points[..., 0, :].sum(axis=-1) - points[..., 1, :].sum(axis=-1)


def first_values(play_outs: PlayOuts, seen: View) -> dict[Action, float]:
    actions = legal_actions(seen.layout())
    values = score_choices(play_outs.weights, seen, actions, rng_for(seen)).values
    return dict(zip(actions, values.tolist(), strict=True))


def standing_out(values: dict[Action, float], lead: float, level: float = LEVEL) -> list[Action]:
    """The few best actions, if they are level and lead all the rest. Otherwise none."""
    ranked = sorted(values, key=lambda action: -values[action])
    for count in range(1, min(MOST_ANSWERS, len(ranked) // 2) + 1):
        if values[ranked[0]] - values[ranked[count - 1]] > level:
            break
        if values[ranked[count - 1]] - values[ranked[count]] >= lead:
            return ranked[:count]
    return []


def promising_lead(stock: int | np.ndarray) -> float | np.ndarray:
    """The least lead worth testing. With a longer stock a small lead costs more to confirm."""
    return MARGIN + 0.5 + stock / 10


def confirm(
    play_outs: PlayOuts, seen: View, right: list[Action], tempting: Action
) -> dict[Action, Trial] | None:
    """Every other action's trial on fresh layouts, or None unless each is clearly worse.

    The nearest go first, since they are the likeliest to fail.
    """
    prior = first_values(play_outs, seen)

    @cache
    def played(action: Action, number: int) -> np.ndarray:
        return play_outs.points(seen, [action], ROUNDS[number], CONFIRMING + number)[0]

    def beaten(action: Action) -> Trial | None:
        """A trial ends early only with room to spare. The tempting action's goes on longer, so
        that it is known where its points go."""
        actions = [*right, action]
        for rounds in range(1, len(ROUNDS) + 1):
            points = np.array([np.vstack([played(a, n) for n in range(rounds)]) for a in actions])
            trial, done = _trials(actions, right, points)[action], points.shape[1] / MOST
            if trial.lead + trial.error / 2 < max(MARGIN, LEAST_ERRORS * trial.error * done**0.5):
                return None
            spare = SPARE_ERRORS * trial.error * (done < 1)
            clear = trial.lead >= max(MARGIN + spare, LEAST_ERRORS * trial.error)
            if clear and (rounds > 1 or action != tempting):
                return trial
        return None

    trials = {}
    for action in sorted(prior.keys() - set(right), key=lambda each: -prior[each]):
        if not (trial := beaten(action)):
            return None
        trials[action] = trial
    return trials


def _trials(actions: list[Action], right: list[Action], points: np.ndarray) -> dict[Action, Trial]:
    values, rows = lead_in_points(points), [actions.index(action) for action in right]
    means = (points.mean(axis=1) * [[1], [-1]]).reshape(len(actions), -1)
    often = (points > 0).mean(axis=1).reshape(len(actions), -1)
    trials = {}
    for row, action in enumerate(actions):
        if action not in right:
            gaps = values[rows] - values[row]
            parts = means[rows[0]] - means[row]
            trials[action] = Trial(
                float(np.floor(10 * gaps.mean(axis=1).min()) / 10),
                float(np.ceil(10 * gaps.std(axis=1, ddof=1).max() / gaps.shape[1] ** 0.5) / 10),
                gaps.shape[1],
                {key: round(float(p), 1) for key, p in zip(KEYS, parts, strict=True) if p},
                {
                    key: (round(float(often[rows[0], at]), 2), round(float(often[row, at]), 2))
                    for at, key in enumerate(KEYS)
                    if parts[at]
                },
            )
    return trials


def worth_of_secret(play_outs: PlayOuts, seen: View, told: View, action: Action) -> float:
    """What `action` loses if the opponent knows as much as in `told`."""
    kept, lost = (
        play_outs.leads(each, [action], WHAT_IF_LAYOUTS, WHAT_IF) for each in (seen, told)
    )
    return float((kept - lost).mean())
