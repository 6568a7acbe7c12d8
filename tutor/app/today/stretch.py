"""The last part of a round: a few tricks against the computer, from where the idea comes up."""

import random
from dataclasses import replace
from itertools import islice

from tutor.analysis.offers import offers
from tutor.app.learner import Learner
from tutor.app.play.game import GameScene
from tutor.app.play.judge import losses_by_idea
from tutor.app.play.ladder import suggested_level
from tutor.app.play.prompts import TurnPrompt, name_of_move
from tutor.app.scene import Option
from tutor.app.set_deals.table import FewTricks, QuietGame, failures
from tutor.app.table import table_scene
from tutor.app.tasks import SKIP
from tutor.app.today.place import ROUTE, Place
from tutor.coach.advice import MISTAKE
from tutor.coach.review import Decision, Review
from tutor.engine import PASS, Rules, State, apply, message, new_deal, view
from tutor.games import DEFAULT_GAME
from tutor.lessons.skills import Skill
from tutor.players.steady import play_steadily
from tutor.players.tally import totals
from tutor.puzzles.files import Listing, listings
from tutor.puzzles.own_rules import has_place, played_by
from tutor.puzzles.set_deals import LEARNER, OPPONENT
from tutor.store import attempts
from tutor.text import say
from tutor.text.markdown import literal

TRICKS = 5
"""An ending is played to its last trick."""
MOST_READ = 12
_FINISH, _VERDICT = Option("leave", "Finish"), Option("verdict", "How did it go?")


def opening_for(learner: Learner, skill: Skill, rng: random.Random) -> tuple[State, Listing | None]:
    """A position that calls for the skill, and the puzzle that it is taken from, if any."""
    game, tried = learner.rules.game, attempts.tried(learner.profile)
    ours = (each for each in listings().values() if each.game == DEFAULT_GAME)
    pool = [each for each in ours if set(each.themes) & set(skill.themes) and skill.stock is None]
    rng.shuffle(pool)
    pool.sort(key=lambda each: each.themes[0] not in skill.themes[:1])
    if not skill.rules:  # A rule's puzzle is only a source of cards, so it may have been seen.
        pool.sort(key=lambda each: each.id in tried)
    for listing in islice((each for each in pool if has_place(each, game.rules)), MOST_READ):
        if (state := played_by(listing.load().state, game.rules)) is None:
            continue
        if not skill.rules and len(state.seats[LEARNER].hand) >= TRICKS:
            return state, listing
        # The learner holds something to declare, and has yet to win the trick for it.
        if state.phase == "declare" and offers(state) and state.draws_left > TRICKS:
            return apply(state, PASS), None
    return _dealt(game.rules, skill.stock, rng), None


def _dealt(rules: Rules, stock: int | None, rng: random.Random) -> State:
    """A new deal, played until the stock is down to so many cards."""
    state = new_deal(rules, rng)
    while stock is not None and (len(state.stock) > stock or state.phase != "play"):
        state = apply(state, play_steadily(view(state)))
    return state


class Stretch(QuietGame):
    route = ROUTE

    def __init__(self, learner: Learner, place: Place) -> None:
        self.place, self._hints = place, 0
        self._review: Review | None = None
        self._mistake: Decision | None = None
        start, self._puzzle = opening_for(learner, place.skill, random.Random(place.seed))
        tricks = len(start.seats[LEARNER].hand) if start.stock_gone else TRICKS
        session = FewTricks(start, tricks, suggested_level(learner.profile))
        super().__init__(learner, session, place.title)

    def draw(self) -> GameScene:
        scene, session = super().draw(), self.session
        if self._mistake:
            table = table_scene(view(self._mistake.state), marked=self._mistake.better.action.cards)
            scene = replace(scene, table=table)
        if session.turn == "game-over":
            return replace(scene, text="", news="", tools=())
        scene = replace(scene, tools=(*scene.tools, SKIP))
        if session.just_dealt:
            task = message("today.play.task", tricks=session.tricks, maxim=self.place.maxim)
            return replace(scene, text=say(task), news="")
        return self._with_tricks_to_go(scene)

    def _after_change(self, undone: bool = False) -> None:
        super()._after_change(undone)
        if self.session.turn == "game-over":
            self.place.finish()
            self._show(TurnPrompt("over", say(message("set_deal.judging"))))
            self.judge.review(self, "judge", self.session.deal, LEARNER, self._judged)

    def _points(self) -> str:
        start, end = self.session.start, self.session.state
        mine, theirs = (totals(end)[seat] - totals(start)[seat] for seat in (LEARNER, OPPONENT))
        melds = end.seats[LEARNER].melds[len(start.seats[LEARNER].melds) :]
        name, shapes = self.session.names[OPPONENT], tuple(meld.shape for meld in melds)
        code = "today.play.declared" if shapes else "today.play.points"
        return say(message(code, shapes=shapes, mine=mine, theirs=theirs, opponent=name))

    def _judged(self, review: Review) -> None:
        self._review = review
        if puzzle := self._puzzle:
            lost = losses_by_idea(review.decisions)
            on_the_idea = sum(lost.get(theme, 0) for theme in self.place.skill.themes)
            solved = on_the_idea < MISTAKE and all(each.index for each in failures(review))
            result = attempts.Result(puzzle.id, puzzle.game, puzzle.kind, puzzle.themes, 0, solved)
            attempts.record(self.learner.profile, result._replace(hints=self._hints))
        if failures(review):
            self._show(TurnPrompt("over", self._points(), options=(_VERDICT,)))
        else:
            text = f"{say(message('today.play.clean'))} {self._points()}"
            self._show(TurnPrompt("over", text, "good", (_FINISH,)))

    def _show_mistake(self, review: Review) -> None:
        """The first, since it is the likeliest to be about the day's idea."""
        self._mistake = made = failures(review)[0]
        move, better = (name_of_move(made.state, a) for a in (made.action, made.better.action))
        why = literal(say(*made.advice.between(made.better.action, made.action)))
        text = message(
            "today.play.mistake", move=move, better=better, cost=round(made.cost), why=why
        )
        self._show(TurnPrompt("over", say(text), "note", (_FINISH,)))

    def choose(self, option: str) -> None:
        self._hints += option == "hint" and self.session.just_dealt
        if option == _VERDICT.id and self._review:
            self._show_mistake(self._review)
        elif option == SKIP.id:
            self.place.finish()
            self.leave()
        else:
            super().choose(option)
