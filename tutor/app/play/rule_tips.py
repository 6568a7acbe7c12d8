"""Explains each rule once, when the learner first meets it in a game."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from tutor.analysis.offers import offers, playable_cards
from tutor.app.learner import Learner
from tutor.app.lessons.rules_met import rule_code, rules_met, taught_by
from tutor.app.play.session import GameSession
from tutor.engine import CLAIM, Event, Rules, State, message
from tutor.engine.cards import TEN, face_of, rank_of, suit_of
from tutor.engine.declarations import declarations_open, history, may_reform
from tutor.engine.scoring import claimed_total, goal
from tutor.engine.shapes import FOUR_RULES, Shape, shape_of
from tutor.engine.tricks import card_points
from tutor.games import Entry, Game, game_of, load_game
from tutor.lessons.outline import courses, outlines
from tutor.store import lessons
from tutor.text import say
from tutor.text.markdown import literal

MOST_CHARACTERS = 330
"""For one turn's notes together, so that they fit under the table on a small screen."""

FOURS = tuple(FOUR_RULES.values())
"""The rules for four aces, four kings and so on. They are explained as one, under the first key."""

_EXPLAINED_WITH = {
    "bezique": ("bezique_cards",),
    "card_points": ("count",),
    FOURS[0]: FOURS[1:],
    "last_trick": ("last_trick_at",),
    "partners": ("pairs",),
    "runs": ("trump_runs",),
    "seven_exchange": ("seven",),
    "target": ("game_end",),
}
"""By rule: the other rules that are explained in the same note."""


class RuleNote(NamedTuple):
    text: str
    """Markdown."""
    title: str = ""
    route: str = ""
    """Where to learn more, if anywhere."""


def _old_code(entry: Entry) -> str:
    """What earlier releases stored: the rule's label, where `rule_code` has its value."""
    return f"{entry.key}={entry.short}".casefold()


def know_the_basics(learner: Learner, lesson: str) -> None:
    """Record a lesson's rules as met, except those that house rules often change."""
    outline = outlines()[lesson]
    differing = {switch.key for switch in load_game(outline.game).switches}
    same = tuple(key for key in outline.teaches if key not in differing)
    lessons.meet(learner.profile, taught_by(outline._replace(teaches=same)))


def _parts(game: Game, key: str) -> list[Entry]:
    entries = (game.entries[each] for each in (key, *_EXPLAINED_WITH.get(key, ())))
    return [entry for entry in entries if entry.present or entry.short != "-"]


def note_on(game: Game, key: str) -> RuleNote:
    """The rule's text, with a link to the lesson that teaches it, or else to its page."""
    entry = game.entries[key]
    full = (each for course in courses() if not course.optional for each in course.lessons)
    fitting = [
        each for each in full if key in each.teaches and rule_code(game, key) in taught_by(each)
    ]
    if fitting:
        lesson = min(fitting, key=lambda each: each.game != game.id)
        title, route = say(message("guide.lesson", title=lesson.title)), f"lesson:{lesson.id}"
    else:
        title = say(message("guide.rule", title=entry.title))
        route = f"compare:{key}" if entry.switched else f"rule:{game.id}/{key}"
    words = literal(" ".join(part.text for part in _parts(game, key)))
    text = say(message("guide.new", text=words, title=literal(title), route=route))
    return RuleNote(text, title, route)


class RuleTips:
    """Chooses the notes for each turn of one game.

    Rules in `known` are never explained. `lesson_notes` has a lesson's own words for some rules,
    which are shown once in its deal even if the learner has met those rules before.
    """

    def __init__(
        self,
        learner: Learner,
        known: Collection[str] = (),
        lesson_notes: Mapping[str, str] | None = None,
    ) -> None:
        self.learner, self.known = learner, known
        self.unsaid = dict(lesson_notes or {})
        """The lesson's notes that have not been shown yet."""
        self._lesson_rules = frozenset(self.unsaid)
        self._met = rules_met(learner.profile)

    def notes(self, session: GameSession) -> list[RuleNote]:
        """The notes that fit at this turn. Their rules are recorded as met."""
        if session.turn == "computer" or session.covered:
            return []
        game, notes = game_of(session.state.rules), list[RuleNote]()
        for key in rules_in_play(session):
            if key == "seven_played" and "seven_exchange" in self._lesson_rules:
                key = "seven_exchange"  # A lesson's note covers every way of scoring the seven.
            if note := self._note(game, key):
                if notes and sum(len(each.text) for each in (*notes, note)) > MOST_CHARACTERS:
                    break
                notes.append(note)
                self._mark_met(game, key)
        return notes

    def _note(self, game: Game, key: str) -> RuleNote | None:
        if key in self.unsaid:
            return RuleNote(self.unsaid[key])
        if not self.learner.preferences.explain or key in self.known or key in self._lesson_rules:
            return None
        parts = _parts(game, key) if key in game.entries else []
        met = all(
            rule_code(game, part.key) in self._met or _old_code(part) in self._met for part in parts
        )
        return None if met else note_on(game, key)

    def _mark_met(self, game: Game, key: str) -> None:
        self.unsaid.pop(key, None)
        codes = {rule_code(game, part.key) for part in _parts(game, key)}
        self._met |= codes
        lessons.meet(self.learner.profile, codes)


def rules_in_play(session: GameSession) -> list[str]:
    """The keys of the rules that apply now. Those that may not come up again are first."""
    state, events = session.state, session.recent_events()
    keys = [
        *(() if state.over else _on_offer(state)),
        *(key for event in events for key in _scored(event)),
        *(_at_the_end(session) if state.over else _of_the_turn(state)),
        *(key for event in events if event.kind == "trick" for key in _in_trick(state, event)),
    ]
    return list(dict.fromkeys(FOURS[0] if key in FOURS else key for key in keys))


def _on_offer(state: State) -> Iterator[str]:
    for offer in offers(state):
        shape = shape_of(state.rules, state.trump, offer.action.cards)
        if not shape or shape.category == "seven":
            yield "game_end" if offer.action == CLAIM else "seven_exchange"
            continue
        yield from (shape.rule, "declare_when", *_conditions(state.rules, shape))
        if any(history(state.seats[state.to_move], card) for card in offer.cards):
            yield "reuse"


def _conditions(rules: Rules, shape: Shape) -> Iterator[str]:
    """The extra rules that some games attach to a combination."""
    if shape.makes_trumps:
        yield "turn_up"
    if shape.category == "suit" and rules.marriage_sequence != "upward":
        yield "marriage_sequence"
    if shape.category == "four" and rules.four_suits:
        yield "four_suits"


def _of_declared_cards(state: State) -> Iterator[str]:
    """The rules for using the player's declared cards again."""
    rules, melds = state.rules, state.seats[state.to_move].melds
    if not declarations_open(state):
        return
    if any(may_reform(rules, meld.shape) for meld in melds):
        yield "reform"
    marriages = [m.shape.faces for m in melds if (m.shape.category, m.shape.level) == ("suit", 1)]
    if rules.change_partners and len(set(marriages)) < len(marriages):
        yield "change_partners"
    if rules.fresh_card and melds:
        yield "fresh_card"


def _scored(event: Event) -> Iterator[str]:
    if event.kind == "exchange" or event.rule == "seven":
        yield "seven_exchange"
    elif event.kind == "trumps":
        yield "turn_up"
    elif event.rule:
        yield event.rule


def _of_the_game(state: State) -> Iterator[str]:
    """The rules peculiar to this game, from when they start to matter."""
    rules, paired = state.rules, state.seating.paired
    if rules.from_tricks:
        yield "declare_when"
    if paired and rules.partner_declares and state.phase == "declare":
        yield "partner_declares"
    if paired and rules.partners == "opposite":
        yield "partners"
    yield from _of_declared_cards(state)
    if rules.rubicon_line and any(state.scores):
        yield "rubicon_line"
    if rules.game_end == "claim" and 2 * claimed_total(state) >= rules.target:
        yield "game_end"


def _of_the_turn(state: State) -> Iterator[str]:
    hand, allowed = state.seats[state.to_move].hand, playable_cards(state)
    yield from _of_the_game(state)
    if state.last_of_stock and state.rules.last_trick_at == "stock":
        yield "last_trick"
    if state.last_of_stock or state.stock_gone:
        yield "declare_late"
    if state.stock_gone and allowed is not None and len(allowed) < len(hand):
        yield "end_play"
    if not state.stock_gone:
        yield "turn_up"
        if state.trick:
            yield "stock_play"
    if state.seating.paired and state.rules.partners == "beside":
        yield "pairs"


def _in_trick(state: State, trick: Event) -> Iterator[str]:
    cards = trick.cards
    yield "trick"
    if len(set(map(face_of, cards))) < len(cards):
        yield "identical"
    suits = [suit_of(card) for card in cards]
    if any(rank_of(card) == TEN and suits.count(suit_of(card)) > 1 for card in cards):
        yield "ten_low"
    if card_points(state.rules, cards):
        yield "card_points"
    if not state.stock_gone:
        yield "draw"


def _at_the_end(session: GameSession) -> Iterator[str]:
    state = session.state
    yield from (event.rule for event in state.events if event.kind == "count")
    if not session.one_deal:
        yield "target"
        if goal(state.rules, state.seating, state.seats) > state.rules.target:
            yield "overtime"
