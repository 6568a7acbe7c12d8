"""The screen that shows something as a link, a code and a QR code, and the ways to open it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tutor.app import user_files
from tutor.app.activity import Activity
from tutor.app.learner import Learner
from tutor.app.scene import Markdown, Option, Scene
from tutor.engine import InputError, message
from tutor.formats.codes import parcel as parcels
from tutor.formats.codes.links import checked_site, link_to
from tutor.formats.codes.parcel import Parcel, read_parcel
from tutor.formats.positions import Position
from tutor.formats.records import Deal
from tutor.games import Game
from tutor.players.roster import BY_CHANCE
from tutor.store import settings
from tutor.text import say
from tutor.text.markdown import literal

if TYPE_CHECKING:
    from tutor.app.play.session import DealLog
    from tutor.puzzles.model import Puzzle

_SITE = "send.site"
"""The setting that holds the address of a copy of the page, outside a browser."""
_MOST_IN_A_QR_CODE = 850
"""Characters. A longer one is too fine for a camera to read from a phone."""


@dataclass(frozen=True, kw_only=True)
class SendScene(Scene):
    """`text` is `about`, and then the link or the code."""

    kind = "sending.send"

    about: Markdown
    code: str
    link: str
    """Empty if no address of the page is known."""
    qr: tuple[str, ...]
    """Its rows, with `1` for a dark square. Empty until it is ready, or if it is too large."""


class Send(Activity):
    def __init__(self, learner: Learner, code: str) -> None:
        self._profile = learner.profile
        self._show(read_parcel(code))

    @property
    def route(self) -> str:
        return f"send:{self._code}"

    @property
    def _site(self) -> str:
        return os.environ.get(user_files.SITE_VARIABLE) or settings.get(self._profile, _SITE, "")

    def _show(self, parcel: Parcel) -> None:
        self._code, self._parcel, self.job = parcel.code(), parcel, None
        self._link = self._site and link_to(self._site, self._code)
        self._qr: tuple[str, ...] = ()
        if len(text := self._link or self._code) <= _MOST_IN_A_QR_CODE:
            self.start("qr", lambda _: qr_rows(text), self._drawn)

    def _drawn(self, rows: tuple[str, ...]) -> None:
        self._qr = rows

    def failed(self, error: InputError) -> None:
        """Offline, the page may lack the means to draw a QR code. The link is as good."""

    def draw(self) -> Scene:
        parcel = self._parcel
        what = message(f"send.what.{parcel.kind}", name=literal(parcel.game.name))
        how = message("send.how.link" if self._link else "send.how.code")
        note = say(message("send.note.own", note=literal(parcel.note))) if parcel.note else ""
        about = "\n\n".join(filter(None, (say(what, how), note)))
        options = [Option("note", "Change the note" if parcel.note else "Add a note", "a")]
        if not user_files.in_browser():
            options.append(Option("site", "Change the link" if self._link else "Make a link", "l"))
        return SendScene(
            "Send",
            text=f"{about}\n\n{literal(self._link or self._code)}",
            options=tuple(options),
            about=about,
            code=self._code,
            link=self._link,
            qr=self._qr,
        )

    def choose(self, option: str) -> None:
        if option == "note":
            self.prompt("Note", say(message("send.ask.note")), self._parcel.note, self._add_note)
        else:
            self.prompt("Address", say(message("send.ask.site")), self._site, self._set_site)

    def _add_note(self, typed: str) -> None:
        self._show(self._parcel.with_note(typed))

    def _set_site(self, typed: str) -> None:
        settings.put(self._profile, _SITE, typed and checked_site(typed))
        self._show(self._parcel)


def qr_rows(text: str) -> tuple[str, ...]:
    # The page has only the encoder, and downloads it after it has started.
    from segno.encoder import encode

    matrix = encode(text, micro=False).matrix  # type: ignore[no-untyped-call]
    return tuple("".join(map(str, row)) for row in matrix)


def route_for(parcel: Parcel) -> str:
    return f"send:{parcel.code()}"


def rules_route(game: Game) -> str:
    return route_for(parcels.of_rules(game))


def position_route(position: Position) -> str:
    return route_for(parcels.of_position(position))


def puzzle_route(puzzle: "Puzzle") -> str:
    """The receiver's tutor works the answer out again, and has no use for the rest."""
    left_out = ("answer", "origin", "twin")
    table = {key: value for key, value in puzzle.table.items() if key not in left_out}
    if puzzle.own_rules:  # It has been posed again, so the position is not as it was read.
        asked = {key: table[key] for key in ("id", "question", "action") if key in table}
        table = asked | parcels.of_position(puzzle.position).table
    return route_for(parcels.of_table(table))


def deal_route(deal: "DealLog", seat: int | None, opponent: str, seed: int) -> str:
    """A challenge, if one person in `seat` has played the deal out. Otherwise a plain record."""
    parcel = of_logs([deal])
    if seat is not None and deal.states[-1].over:
        parcel = parcel._replace(seat=seat, opponent=opponent, seed=seed * (opponent in BY_CHANCE))
    return route_for(parcel)


def of_logs(deals: Sequence["DealLog"]) -> Parcel:
    return parcels.of_deals([Deal(deal.states[0], tuple(deal.actions)) for deal in deals])
