"""Driving a lesson or a puzzle with no screen."""

import json

from tutor.app.activity import outcome_of
from tutor.app.learner import Learner
from tutor.app.play.game import GameActivity
from tutor.app.play.session import DealLog, GameSession
from tutor.app.scene import Choose, Pick, Resume, as_json
from tutor.engine import legal_actions
from tutor.engine.cards import face_of
from tutor.engine.notation import read_cards
from tutor.store.store import Store
from tutor.work import ignore_progress


def new_learner():
    return Learner(Store.in_memory())


def session_from(state, players, seed=0):
    return GameSession([DealLog(state)], tuple(players), seed, one_deal=True)


def one_deal(learner, state, opponent, title="", seed=0, *, seat=None):
    """One unsaved deal from `state`, played from `seat`: by default that of the player to move."""
    person = state.to_move if seat is None else seat
    players = [None if each == person else opponent for each in range(len(state.seats))]
    return GameActivity(learner, session_from(state, players, seed), title=title)


def work(activity, on_progress=ignore_progress):
    """Run the activity's job, as a front end would."""
    return activity.finish(activity.job, outcome_of(activity.job, on_progress))


def think(learner):
    """Let the coach finish its background work, as it does while a person thinks."""
    while job := learner.judge.next_job():
        job.then(outcome_of(job, ignore_progress))


def settled(activity, scene):
    """The scene once all the work is done. Every scene on the way must convert to JSON."""
    while json.dumps(as_json(scene)) and scene.work:
        scene = work(activity)
    return scene


def send(activity, response):
    """Send an option's id, or some cards."""
    command = Choose(response) if isinstance(response, str) else Pick(response, len(response) > 1)
    return settled(activity, activity.send(command))


def play_out(lesson):
    """Play the step's deal somehow, and come back."""
    lesson.send(Choose("play"))
    session = lesson.child.session
    while not session.state.over:
        session.act(legal_actions(session.state)[0])
    return lesson.send(Resume())


def pick(activity, names):
    faces = read_cards(names)
    return send(activity, tuple(c.id for c in activity.scene().pickable if face_of(c.id) in faces))
