"""Opening a code. It is shown first, and nothing is saved until the receiver chooses."""

import hashlib
import random
from dataclasses import replace

from tutor.app import rule_sets
from tutor.app.activity import Activity
from tutor.app.learner import Learner
from tutor.app.play import saves
from tutor.app.play.ladder import title_of
from tutor.app.play.session import DealLog, GameSession, one_person
from tutor.app.scene import CardRow, Option, Scene
from tutor.app.table import shown
from tutor.engine import InputError, State, message
from tutor.engine.cards import in_order
from tutor.formats.codes import envelope
from tutor.formats.codes.parcel import Parcel, read_parcel
from tutor.formats.positions import read_position
from tutor.formats.records import read_record
from tutor.store import attempts
from tutor.store.profiles import LONGEST
from tutor.text import say
from tutor.text.markdown import literal

_PASTE = Option("paste", "Paste a code or link")
_OWN, _KEEP = Option("own", "Make them my rules"), Option("keep", "Just keep them", "k")


class ReceivedScene(Scene):
    kind = "sending.received"


class Paste(Activity):
    """Asks for a code. One that a mail program has wrapped may come a line at a time."""

    def __init__(self, learner: Learner) -> None:
        self._so_far = ""
        self.choose(_PASTE.id)

    def draw(self) -> Scene:
        return ReceivedScene("Open a code", text=say(message("send.paste")), options=(_PASTE,))

    def choose(self, option: str) -> None:
        self.prompt("Code or link", say(message("send.ask.code")), "", self._pasted)

    def _pasted(self, typed: str) -> None:
        try:
            code = envelope.find(typed)
        except InputError:
            code = self._joined(typed)
        self.go(f"sent:{code}")
        self.leave()

    def _joined(self, typed: str) -> str:
        """The code that `typed` completes. If it does not, the latest beginning is remembered."""
        so_far, self._so_far = self._so_far, ""
        if envelope.has_code(typed) and so_far[:20] == typed[:20]:
            so_far = ""  # It has been pasted again from the start.
        try:
            return envelope.find(so_far + typed)
        except envelope.CutShortError as error:
            self._so_far = so_far + typed
            raise InputError(f"{error} {say(message('send.ask.rest'))}") from None


class Received(Activity):
    """What every kind shows: the note, and any house rules."""

    def __init__(self, learner: Learner, parcel: Parcel) -> None:
        self.learner, self.parcel, self.game = learner, parcel, parcel.game

    def _preview(self, title: str, what: str, *options: Option) -> ReceivedScene:
        note = self.parcel.note and say(message("send.note.theirs", note=literal(self.parcel.note)))
        text = "\n\n".join(filter(None, (what, note, rule_sets.changes(self.game))))
        return ReceivedScene(title, self.game.name, text=text, options=options)

    def _with_hand(self, scene: ReceivedScene, state: State, seat: int) -> ReceivedScene:
        hand = shown(in_order(state.seats[seat].hand), state.trump)
        return replace(scene, rows=(CardRow(hand),))


class ReceivedRules(Received):
    def draw(self) -> Scene:
        game = self.game
        for_two = rule_sets.RuleSet("", game.name, game.id, game.options).can_be_own
        options = [_OWN] * for_two + [Option("play", "Play with them", "p")]
        if game.switched:
            options.append(_KEEP if for_two else _KEEP._replace(label="Keep them"))
        what = say(message("send.got.rules", name=literal(game.name)))
        return self._preview("Rules for you", what, *options)

    def choose(self, option: str) -> None:
        if option == "play":
            from tutor.app.play.new_game import new_game_with

            self.open(new_game_with(self.learner, self.game.rules))
            return
        profile = self.learner.profile
        if self.game.switched:
            name = self.parcel.name[:LONGEST] or say(message("send.unnamed"))
            kept = rule_sets.keep(profile, name, self.game)
        else:
            kept = rule_sets.find(profile, self.game.id)
        if option == _OWN.id:
            rule_sets.make_own(profile, kept)
        self.tell(say(message(f"send.kept.{option}", name=kept.label)))
        self.go("start" if option == _OWN.id else "house-rules")
        self.leave()


class ReceivedPosition(Received):
    def __init__(self, learner: Learner, parcel: Parcel) -> None:
        super().__init__(learner, parcel)
        self._position = read_position(parcel.table)

    def draw(self) -> Scene:
        state = self._position.state
        what = f"{say(message('send.got.position'))} {_situation(state)}"
        options = Option("play", "Play on"), Option("coach", "Ask the coach", "c")
        return self._with_hand(self._preview("A position", what, *options), state, state.to_move)

    def choose(self, option: str) -> None:
        from tutor.app.play.hint_scene import show_every_choice
        from tutor.app.play.new_game import game_from
        from tutor.app.referee.set_up import dealt_out
        from tutor.coach.advice import advise

        position = self._position
        if option == "play":
            state = position.state if position.complete else dealt_out(position, random.Random())
            self.open(game_from(self.learner, state))
        else:
            self.start(
                "coach",
                lambda on_progress: advise(position.seen(), on_progress=on_progress),
                lambda advice: show_every_choice(self, advice),
            )


class ReceivedPuzzle(Received):
    def __init__(self, learner: Learner, parcel: Parcel) -> None:
        from tutor.puzzles.answers import check_question
        from tutor.puzzles.model import read_puzzle

        super().__init__(learner, parcel)
        self._puzzle = read_puzzle(parcel.table)
        check_question(self._puzzle)

    def draw(self) -> Scene:
        state = self._puzzle.state
        options = Option("solve", "Solve it"), Option("keep", "Keep it for later", "k")
        scene = self._preview("A puzzle", say(message("send.got.puzzle")), *options)
        return self._with_hand(scene, state, state.to_move)

    def choose(self, option: str) -> None:
        import tomli_w

        from tutor.app.puzzles.player import open_puzzles

        if option == "solve":
            self.open(open_puzzles(self.learner, [self._puzzle], "A puzzle"))
            return
        text = tomli_w.dumps(self.parcel.table)
        name = f"sent-{hashlib.sha256(text.encode()).hexdigest()[:8]}"
        attempts.keep_puzzle(self.learner.profile, name, "sent", text)
        self.tell(say(message("send.kept.puzzle")))


class ReceivedRecord(Received):
    def __init__(self, learner: Learner, parcel: Parcel) -> None:
        super().__init__(learner, parcel)
        self._deals = deals_in(parcel)

    def draw(self) -> Scene:
        what = say(message("send.got.record", deals=len(self._deals)))
        return self._preview("A deal", what, Option("review", "Review"))

    def choose(self, option: str) -> None:
        from tutor.app.review.overview import review_of_record

        self.open(review_of_record(self.learner, self._deals, "the code"))


class ReceivedChallenge(Received):
    """It shows only the hand that the receiver would be dealt, and nothing of the result."""

    def __init__(self, learner: Learner, parcel: Parcel) -> None:
        super().__init__(learner, parcel)
        self._theirs = challenge_in(parcel)
        self._start = self._theirs.states[0]

    def draw(self) -> Scene:
        opponent = title_of(self.parcel.opponent).lower()
        what = say(message("send.got.challenge", opponent=opponent))
        scene = self._preview("Play my deal", what, Option("play", "Play it"))
        return self._with_hand(scene, self._start, self.parcel.seat)

    def choose(self, option: str) -> None:
        from tutor.app.play.game import GameActivity
        from tutor.app.play.judge import judge_for

        parcel = self.parcel
        players = one_person(self._start, parcel.seat, parcel.opponent)
        session = GameSession([DealLog(self._start)], players, parcel.seed, one_deal=True)
        session.challenge = parcel.code()
        # The friend's decisions are weighed meanwhile, so that the comparison does not wait.
        judge_for(self.learner).follow(GameSession([self._theirs], players), saved=False)
        self.open(GameActivity(self.learner, session, saves.Autosave(self.learner.profile)))
        self.leave()


def deals_in(parcel: Parcel) -> list[DealLog]:
    return saves.played(read_record(parcel.table), parcel.game.name)


def challenge_in(parcel: Parcel) -> DealLog:
    """The deal as its sender played it. Raises `InputError` unless it is one whole deal."""
    deal, *others = deals_in(parcel)
    end = deal.states[-1]
    if others or not (end.over and deal.actions) or parcel.seat >= len(end.seats):
        raise InputError("it is not one whole deal")
    return deal


def _situation(state: State) -> str:
    trumps = "none" if state.trump is None else "some"
    turn = "follow" if state.trick else state.phase
    return say(
        message(f"send.position.trumps.{trumps}", suit=state.trump),
        message(f"send.position.{'gone' if state.stock_gone else 'stock'}", draws=state.draws_left),
        message(f"send.position.{turn}", cards=state.trick),
    )


def open_sent(learner: Learner, text: str) -> Activity:
    """Raises `InputError` for a code that is damaged, or that holds something impossible."""
    from tutor.app.sending.side_by_side import open_reply

    code = envelope.find(text)
    try:
        parcel = read_parcel(code)
        if parcel.kind == "reply":
            return open_reply(learner, parcel)
        kinds = {
            "rules": ReceivedRules,
            "position": ReceivedPosition,
            "puzzle": ReceivedPuzzle,
            "record": ReceivedRecord,
            "challenge": ReceivedChallenge,
        }
        return kinds[parcel.kind](learner, parcel)
    except InputError as error:
        raise InputError(say(message("send.unusable", cause=str(error)))) from None
