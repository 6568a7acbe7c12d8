"""The rule sets under which the short course and the puzzles are proved."""

import random

import pytest

from tests.app.learning import new_learner
from tutor.app import rule_sets
from tutor.games import load_game, topics, with_options

BEZIQUES = [load_game("bezique"), load_game("bezique-standard")]


def _written(switch):
    return switch.key, topics()[switch.key].write(switch.value)


def _playable(game, options):
    """Without a turn-up there is no seven to exchange or to play."""
    if options.get("turn_up") is False:
        options = {key: value for key, value in options.items() if "seven" not in key}
    if options.get("double_bezique") == 0 or options.get("bezique") == 0:
        options = {key: value for key, value in options.items() if key != "join_beziques"}
    return with_options(game.id, options)


def alone():
    return [_playable(g, dict([_written(each)])) for g in BEZIQUES for each in g.switches]


def without_a_score():
    """The editor lets any score be agreed to be nothing."""
    entries = BEZIQUES[0].entries.values()
    scores = [each.key for each in entries if each.present and topics()[each.key].type == "points"]
    return [with_options("bezique", {key: 0}) for key in scores]


def mixture(seed):
    """Some switches, and two scores with figures that no table has."""
    rng = random.Random(seed)
    game = rng.choice(BEZIQUES)
    options = dict(_written(each) for each in game.switches if rng.random() < 0.4)
    scores = ["marriage", "royal_marriage", "bezique", "four_kings", "sequence", "last_trick"]
    return _playable(
        game, options | {key: rng.randrange(15, 200, 10) for key in rng.sample(scores, 2)}
    )


def _id(game):
    return "-".join([game.id, *(f"{key}={value}" for key, value in game.options.items())])


def cases(sample):
    """As parameters. All but both Beziques and the `sample` of mixtures are marked deep."""
    quick = [*BEZIQUES, *map(mixture, range(sample))]
    deep = [*alone(), *without_a_score(), *map(mixture, range(sample, 20))]
    return [
        *(pytest.param(game, id=_id(game)) for game in quick),
        *(pytest.param(game, id=_id(game), marks=pytest.mark.deep) for game in deep),
    ]


def learner_of(game):
    learner = new_learner()
    rule_sets.make_own(learner.profile, rule_sets.keep(learner.profile, "Gran's", game))
    return learner
