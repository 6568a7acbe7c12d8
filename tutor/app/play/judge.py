"""Weighs each decision once, in the background, and keeps the result.

Hints, warnings, comparisons, reviews and the marks for Progress all read that one result.
"""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import TypeVar
from weakref import WeakKeyDictionary, WeakSet

from tutor.app.activity import BACKGROUND, Activity, Job
from tutor.app.learner import Learner
from tutor.app.play.session import DealLog, GameSession
from tutor.app.scene import Work
from tutor.coach.advice import Advice, advising
from tutor.coach.ideas import ideas_behind
from tutor.coach.packing import pack, position_key, unpack
from tutor.coach.review import Decision, Review, decision_view, is_forced, review_deal
from tutor.engine import Action, InputError, State, View
from tutor.engine.cards import codes
from tutor.players.appraisal import network_suits
from tutor.store import games, marks
from tutor.store.profiles import Profile
from tutor.work import OnProgress, Resumable, Steps, share_of

T = TypeVar("T")

MOST_IN_MEMORY = 1_000


class Weighing(Resumable[Advice]):
    """The work on one position, which is short if its appraisal has been stored."""

    def __init__(self, profile: Profile, seen: View) -> None:
        super().__init__(self._weigh)
        self.seen, self.key = seen, position_key(seen)
        self.stored = games.appraisal(profile, self.key)

    def _weigh(self) -> Steps[Advice]:
        if appraisal := unpack(self.seen, self.stored):
            return Advice(self.seen, appraisal)
        self.stored = ""
        return (yield from advising(self.seen))


class Judge:
    """One for a profile. Only `Weighing.run` is called from a job's thread."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._by_view = lru_cache(MOST_IN_MEMORY)(partial(Weighing, profile))
        self._queue: dict[Weighing, Job] = {}
        """The background's work, the most urgent last."""
        self._saved: WeakSet[DealLog] = WeakSet()
        self._followed: WeakKeyDictionary[DealLog, int] = WeakKeyDictionary()
        """How many of each deal's states have been queued."""
        self._to_store: set[Weighing] = set()
        self._to_mark: dict[DealLog, int] = {}
        """The deals whose marks wait for a weighing, each with the learner's seat."""

    def _weighing(self, state: State) -> Weighing:
        return self._by_view(decision_view(state))

    def known(self, state: State) -> Advice | None:
        """The advice for the player to move, if it has been worked out."""
        return self._weighing(state).result

    def advise(
        self, activity: Activity, name: str, state: State, then: Callable[[Advice], object]
    ) -> None:
        """Pass the advice to `then`: at once if it is known, or else after the job `name`."""
        if advice := self.known(state):
            then(advice)
        else:
            run = self._weighing(state).run
            activity.start(name, run, partial(self._finished, then), resumable=True)

    def review(
        self,
        activity: Activity,
        name: str,
        deal: DealLog,
        seat: int,
        then: Callable[[Review], object],
    ) -> None:
        """Start the job `name`, which weighs any turn that is not known and reviews the deal."""
        weighings = {state: self._weighing(state) for state in _turns(deal, (seat,))}
        start, actions, taken_back = deal.states[0], tuple(deal.actions), deal.taken_back
        self._to_store.update(weighings.values() if deal in self._saved else ())

        def adviser(state: State, on_progress: OnProgress) -> Advice:
            return weighings[state].run(on_progress)

        def run(on_progress: OnProgress) -> Review:
            for index, weighing in enumerate(weighings.values()):
                weighing.run(share_of(on_progress, index, len(weighings)))
            return review_deal(start, actions, seat, adviser=adviser, taken_back=taken_back)

        activity.start(name, run, partial(self._finished, then), resumable=True)

    def _finished(self, then: Callable[[T], object], result: T) -> None:
        self._collect()
        then(result)

    def follow(self, session: GameSession, saved: bool) -> None:
        """Call after each change to a game. Only a `saved` one is marked or stored."""
        if saved:
            self._saved.add(session.deal)
        self._take_up(session, session.deal)

    def reopen(self, session: GameSession) -> None:
        """Call for a game from the store. The app may have closed before it was fully marked."""
        self._saved.update(session.deals)
        for deal in session.deals if _is_marked(session) else ():
            old = marks.load(self._profile, deal_id(deal))
            if old.played and old.decisions + old.helped < len(dict(_moves(deal, session.viewer))):
                self._take_up(session, deal)

    def _take_up(self, session: GameSession, deal: DealLog) -> None:
        since = min(self._followed.get(deal, 0), len(deal.states) - 1)
        self._followed[deal] = len(deal.states)
        weighings = [self._weighing(state) for state in _turns(deal, session.people, since)]
        for weighing in weighings:
            self._queue[weighing] = self._queue.pop(weighing, self._job_for(weighing))
        if deal in self._saved:
            self._to_store.update(weighings)
            if _is_marked(session):
                self._to_mark[deal] = session.viewer
        self._collect()

    def _job_for(self, weighing: Weighing) -> Job:
        return Job(Work(BACKGROUND), weighing.run, self._collect, resumable=True)

    def helped(self, session: GameSession) -> None:
        """The learner has asked the coach about the position on the table."""
        if not _is_marked(session) or is_forced(session.state):
            return
        deal, place = marks.load(self._profile, deal_id(session.deal)), len(session.deal.actions)
        if place >= deal.reached:
            marks.save(self._profile, deal._replace(reached=place + 1, helped=deal.helped + 1))

    def next_job(self) -> Job | None:
        return next(reversed(self._queue.values()), None)

    def _collect(self, outcome: object = None) -> None:
        """Store what has been weighed, and mark the deals that no longer wait for anything."""
        if isinstance(outcome, InputError):  # It is raised again, and shown, if advice is wanted.
            self._queue.clear()
            return
        self._queue = {each: job for each, job in self._queue.items() if not each.result}
        for weighing in tuple(self._to_store):
            if weighing.result:
                self._to_store.remove(weighing)
                if not weighing.stored:
                    weighing.stored = pack(weighing.seen, weighing.result.appraisal)
                    games.save_appraisal(self._profile, weighing.key, weighing.stored)
        for deal, seat in tuple(self._to_mark.items()):
            if self._mark(deal, seat):
                del self._to_mark[deal]

    def _mark(self, deal: DealLog, seat: int) -> bool:
        """Charge the deal with the errors that its review shows. False if some are not known."""
        moves, old = _moves(deal, seat), marks.load(self._profile, deal_id(deal))
        known = []
        for state, action in moves:
            if (weighing := self._weighing(state)).result:
                known.append(Decision(0, state, action, weighing.result))
            elif weighing not in self._queue:  # It has dropped out of memory, or had failed.
                self._queue = {weighing: self._job_for(weighing), **self._queue}
        places = (len(move.before) + 1 for move in deal.taken_back)
        new = old._replace(reached=max(old.reached, len(deal.actions), *places))
        if complete := len(known) == len(moves):
            lost = losses_by_idea(known)
            new = new._replace(decisions=max(len(dict(moves)) - old.helped, 0), lost=lost)
        if moves and new != old:
            marks.save(self._profile, new)
        return complete


def judge_for(learner: Learner) -> Judge:
    learner.judge = learner.judge or Judge(learner.profile)
    return learner.judge


def _turns(deal: DealLog, seats: Sequence[int], since: int = 0) -> list[State]:
    """Each position in which one of `seats` has had to move, with the one on the table last."""
    states = (*(move.state for move in deal.taken_back), *deal.states[since:])
    return [state for state in states if state.to_move in seats and not state.over]


def _moves(deal: DealLog, seat: int) -> list[tuple[State, Action]]:
    """What `seat` has chosen, whether or not it stood."""
    taken_back = ((move.state, move.action) for move in deal.taken_back)
    moves = (*zip(deal.states, deal.actions, strict=False), *taken_back)
    return [move for move in moves if move[0].to_move == seat and not is_forced(move[0])]


def _is_marked(session: GameSession) -> bool:
    """A friend's deal is not: it may be one that the learner has marks for already."""
    state, own = session.state, not (session.hot_seat or session.challenge)
    return len(state.seats) == 2 and own and network_suits(state.rules)


def losses_by_idea(decisions: Iterable[Decision]) -> dict[str, float]:
    """What the review charges for these decisions."""
    lost: dict[str, float] = {}
    for made in decisions:
        if made.is_error and made.points_lost:
            advice, better = made.advice, made.better.action
            idea = ideas_behind(advice.seen, better, made.played.action, advice.appraisal)[0]
            lost[idea] = round(lost.get(idea, 0) + made.points_lost, 1)
    return lost


def deal_id(deal: DealLog) -> str:
    """The key under which a deal's marks are stored."""
    start = deal.states[0]
    cards = [codes(start.stock), *(" ".join(sorted(codes(s.hand).split())) for s in start.seats)]
    return hashlib.sha256("/".join(cards).encode()).hexdigest()[:12]
