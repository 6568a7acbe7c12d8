"""What an activity shows, and what it can be told. All of it is plain data.

Fields marked Markdown may hold links to routes. Every other text is plain.
"""

from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from tutor.engine.cards import Cards

if TYPE_CHECKING:  # The first screen has no cards, and does not wait for them.
    from tutor.activities.table import ShownCard, TableScene

Tone: TypeAlias = Literal["plain", "note", "good", "bad"]
Picking: TypeAlias = Literal["none", "one", "many", "either", "order"]
"""How cards are chosen. In `either` one card is played, and a selection is declared."""


class Option(NamedTuple):
    """Something to choose. Its `id` is stable, and never made from its label."""

    id: str
    label: str
    key: str = ""
    """The letter that chooses it on a keyboard."""
    detail: str = ""
    group: str = ""
    """In a long list, the heading that it shares with its neighbours."""


class Field(NamedTuple):
    """A line of a form: one of `options` by id, or any text if there are none."""

    id: str
    label: str
    value: str = ""
    options: tuple[Option, ...] = ()
    hint: str = ""
    problem: str = ""


class CardRow(NamedTuple):
    """Cards with no table around them."""

    cards: tuple["ShownCard", ...]
    labels: tuple[str, ...] = ()


class Panel(NamedTuple):
    """Markdown that stands beside the main text, where there is room for it."""

    id: str
    title: str
    text: str


class Dialog(NamedTuple):
    """A box over the scene, which takes every command until it closes. `Back` closes it."""

    kind: Literal["page", "confirm", "choose", "prompt", "file"]
    title: str
    text: str
    """Markdown."""
    options: tuple[Option, ...] = ()
    field: Field | None = None


class Work(NamedTuple):
    """Slow work that the front end is to run: see `Activity.job`."""

    id: str
    pause: float = 0
    """Seconds that it should take at least where things move, so that the eye can follow."""


class Effect(NamedTuple):
    """Something for the front end to do once.

    - `tell`, `warn`: show `text` in passing.
    - `deliver`: hand over `file`, which has just been written. A browser downloads it. Elsewhere
      it is already on the person's disk, and `text` says where.
    - `go`: open the route `text`.
    - `open`: show the activity's `child`, and send `Resume` when that is left.
    - `leave`: close this activity. Together with `open`, the child takes its place.
    """

    kind: Literal["tell", "warn", "deliver", "go", "open", "leave"]
    text: str = ""
    file: str = ""


class Scene(NamedTuple):
    kind: str
    """The activity, by which a front end chooses its layout."""
    title: str
    subtitle: str = ""
    table: "TableScene | None" = None
    rows: tuple[CardRow, ...] = ()
    picking: Picking = "none"
    """Cards are picked from the viewer's hand, or from the last of `rows` if there is no table."""
    cursor: int | None = None
    """A card to point the keyboard at."""
    text: str = ""
    """Markdown: the step, the question or the news."""
    prompt: str = ""
    """Markdown: what is wanted now, or what came of the last command."""
    tone: Tone = "plain"
    fields: tuple[Field, ...] = ()
    options: tuple[Option, ...] = ()
    """The choices of this moment."""
    tools: tuple[Option, ...] = ()
    """What lies to hand besides, such as a hint or the score sheet."""
    panels: tuple[Panel, ...] = ()
    extra: Any = None
    """Plain data that only this kind of scene has, such as a graph's points."""
    dialog: Dialog | None = None
    work: Work | None = None
    effects: tuple[Effect, ...] = ()

    @property
    def pickable(self) -> tuple["ShownCard", ...]:
        if self.picking == "none":
            return ()
        return self.table.hand if self.table else self.rows[-1].cards


class Choose(NamedTuple):
    """One of the scene's options or tools."""

    id: str


class Pick(NamedTuple):
    cards: Cards
    selected: bool = False
    """Whether the cards were gathered into a selection, rather than one being tapped."""


class Fill(NamedTuple):
    field: str
    value: str


class Back(NamedTuple):
    """Close the dialog, or take back what is pending, or else leave."""


class Resume(NamedTuple):
    """The person has come back from somewhere else."""


Command: TypeAlias = Choose | Pick | Fill | Back | Resume


def as_json(value: Any) -> Any:
    """A scene, or any part of one, as lists and dictionaries."""
    if hasattr(value, "_asdict"):
        return {key: as_json(part) for key, part in value._asdict().items()}
    return [as_json(part) for part in value] if isinstance(value, tuple | list) else value


def read_command(written: dict[str, Any]) -> Command:
    """A command from JSON, such as `{"do": "choose", "id": "hint"}`."""
    match written:
        case {"do": "choose", "id": str(option)}:
            return Choose(option)
        case {"do": "pick", "cards": list(cards)} if all(type(card) is int for card in cards):
            return Pick(tuple(cards), bool(written.get("selected")))
        case {"do": "fill", "field": str(field), "value": str(value)}:
            return Fill(field, value)
        case {"do": "back"}:
            return Back()
        case {"do": "resume"}:
            return Resume()
    raise ValueError(f"not a command: {written!r}")
