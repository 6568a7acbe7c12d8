"""Saved games: autosave to the store, records as files, and the screen that lists them."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import Any

from tutor.app import user_files
from tutor.app.activity import Activity
from tutor.app.learner import Learner
from tutor.app.play.ladder import beaten_in
from tutor.app.play.score_sheet import side_names, side_scores
from tutor.app.play.session import DealLog, GameSession, Players
from tutor.app.scene import Listing, Option, Scene
from tutor.coach.review import TakenBack
from tutor.engine import InputError, Rules, ask, message, write_action
from tutor.fields import as_number
from tutor.formats import records
from tutor.formats.parsing import parse_toml
from tutor.games import load_game
from tutor.players.roster import NAMES
from tutor.store import games
from tutor.store.profiles import Profile, tidy
from tutor.store.revisions import Version
from tutor.text import say
from tutor.text.english import when
from tutor.text.markdown import literal

_SAVED = "the saved game"
_LONGEST_NAME = 60
_MOST_LISTED = 500


class Autosave:
    """Saves one game to the store whenever it has changed."""

    def __init__(self, profile: Profile, version: Version | None = None, saved: object = None):
        self.profile, self.version, self._saved = profile, version, saved

    def save(self, session: GameSession) -> bool:
        """Save the game if it has changed.

        Returns whether another copy of the app had changed it, so that there are now two games.
        """
        record, taken_back = contents = _contents(session)
        if contents == self._saved:
            return False
        self.version = games.save(
            self.profile,
            self.version,
            game=session.state.rules.id,
            record=record,
            details={
                "summary": summary(session),
                "players": session.players,
                "seed": session.seed,
                "beaten": beaten_in(session),
                "challenge": session.challenge,
                "taken_back": taken_back,
                "name": _house_rules_name(session.state.rules),
            },
            finished=session.turn == "game-over",
        )
        self._saved = contents
        return self.version.forked


def _contents(session: GameSession) -> tuple[str, list[dict[str, Any]]]:
    """The record, and the moves taken back, which a record has no place for."""
    taken_back = [
        {"deal": number, "warned": move.warned, **_branch(deal, move)}
        for number, deal in enumerate(session.deals)
        for move in deal.taken_back
    ]
    return record_text(session), taken_back


def _branch(deal: DealLog, move: TakenBack) -> dict[str, Any]:
    """How many of the deal's actions lead towards the move, and the actions from there on."""
    at = sum(takewhile(bool, map(eq, deal.actions, move.before)))
    line = DealLog(deal.states[at], (*move.before[at:], move.action))
    return {"at": at, "actions": [*map(write_action, line.states, line.actions)]}


def _restore_taken_back(deals: Sequence[DealLog], stored: Any) -> None:
    """An imported game may hold anything here. An entry that cannot be replayed is left out."""
    for move in stored if isinstance(stored, list) else ():
        with suppress(InputError, LookupError, TypeError, ValueError):
            deal, at = deals[move["deal"]], abs(move["at"])
            line = DealLog(deal.states[at])
            for written in move["actions"]:
                if not (action := ask(line.states[-1], str(written)).action):
                    raise InputError("not a legal move")
                line.add(action)
            *before, last = deal.actions[:at] + line.actions
            deal.remember(TakenBack(tuple(before), line.states[-2], last, bool(move["warned"])))


def record_text(session: GameSession) -> str:
    deals = [records.Deal(deal.states[0], tuple(deal.actions)) for deal in session.deals]
    return records.record_text(deals)


def summary(session: GameSession) -> str:
    """One line for a list of games."""
    state = session.state
    names, totals = side_names(state.seating, session.names), side_scores(state)
    scores = ", ".join(f"{name} {total}" for name, total in zip(names, totals, strict=True))
    stage = "finished" if session.turn == "game-over" else f"deal {len(session.deals)}"
    name = _house_rules_name(state.rules) or load_game(state.rules.id).short_name
    whose = ", a friend's deal" if session.challenge else ""
    return f"{name}{whose}, {stage}: {scores}"


def _house_rules_name(rules: Rules) -> str:
    """The name of the house rules. Empty for an unchanged game."""
    return "" if rules.name == load_game(rules.id).name else rules.name


def resume(profile: Profile, game_id: str) -> tuple[GameSession, Autosave]:
    """A saved game, and its autosave. Raises `InputError` if it is gone or cannot be replayed."""
    saved = games.load(profile, game_id)
    if saved is None:
        raise InputError("That game is no longer among the saved games.")
    replay = records.replay_document(parse_toml(saved.record, _SAVED))
    name = saved.details.get("name")
    deals = played(replay, tidy(name)[:_LONGEST_NAME] if isinstance(name, str) else "")
    _restore_taken_back(deals, saved.details.get("taken_back"))
    seed = as_number(saved.details.get("seed"))
    players = _players(saved.details, len(deals[0].states[0].seats))
    challenge = str(saved.details.get("challenge") or "")
    session = GameSession(deals, players, seed or 0, one_deal=bool(challenge))
    session.challenge = challenge
    return session, Autosave(profile, saved.version, _contents(session))


def _players(details: Mapping[str, Any], seats: int) -> Players:
    players = details.get("players")
    usable = (
        isinstance(players, list)
        and len(players) == seats
        and None in players
        and all(player in (None, *NAMES) for player in players)
    )
    if not usable:
        raise InputError("it does not say who is playing", file=_SAVED)
    return tuple(details["players"])


def played(replay: records.Replay, name: str = "") -> list[DealLog]:
    """The deals, under the name of their house rules if that is known."""
    if replay.fault:
        raise replay.fault
    rules = replay.deals[0].start.rules
    rules = replace(rules, name=name or rules.name)
    return [DealLog(deal.start._replace(rules=rules), deal.actions) for deal in replay.deals]


def read_deals(typed_path: str) -> list[DealLog]:
    """The deals of a record file. Raises `InputError` at the first thing wrong with it."""
    return played(records.load_record(user_files.resolve(typed_path).absolute()))


def export(activity: Activity, session: GameSession) -> None:
    """Write the record to a new file, and hand it over."""

    def written(path: Path) -> None:
        activity.deliver(path)
        if not user_files.in_browser():
            activity.show_page("Exported", say(message("game.exported", path=literal(str(path)))))

    name = f"{session.state.rules.id}-{time.strftime('%Y-%m-%d')}.toml"
    user_files.save(activity, name, record_text(session), written)


class SavedGames(Activity):
    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        self.resume()

    def resume(self) -> None:
        recent = games.recent(self.learner.profile, _MOST_LISTED)
        self._games = {f"game:{game.id}": game for game in recent}

    def draw(self) -> Scene:
        saved = (Option(r, when(g.updated), detail=g.summary) for r, g in self._games.items())
        return Listing(
            "Saved games",
            text=literal(self.learner.store.trouble)
            or "Every game is saved here as you play. Choose one to resume or review it.",
            options=(*saved, Option("play", "New game")),
            tools=() if user_files.in_browser() else (Option("open", "Open a record file", "o"),),
        )

    def choose(self, option: str) -> None:
        if game := self._games.get(option):
            verbs = [
                Option("resume", "See how it ended" if game.finished else "Resume"),
                Option("review", "Review"),
                Option("export", "Export the record"),
                Option("delete", "Delete"),
            ]
            self.offer("", literal(game.summary), verbs, partial(self._do, game))
        elif option == "open":
            user_files.choose(self, ".toml", "Open a record", "Which record?", self._open_record)
        else:
            self.go(option)

    def _do(self, game: games.Listed, verb: str) -> None:
        if verb in ("resume", "review"):
            self.go(f"{'game' if verb == 'resume' else 'review'}:{game.id}")
        elif verb == "delete":
            question = say(message("game.delete", summary=literal(game.summary)))
            self.confirm(question, "Delete", "Keep it", partial(self._delete, game))
        else:
            session, _ = resume(self.learner.profile, game.id)
            export(self, session)

    def _delete(self, game: games.Listed) -> None:
        games.delete(self.learner.profile, game.id)
        self.resume()

    def _open_record(self, path: str) -> None:
        self.go(f"record:{path}")
