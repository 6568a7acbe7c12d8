"""Scenes, which an activity shows, and commands, which it takes. All of it is plain data.

Each kind of screen has its own subclass of `Scene`, beside its activity. The web page's types are
generated from these classes: run `python -m tests.pinned` after changing one.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, TypeAlias

from tutor.engine.cards import Cards

if TYPE_CHECKING:  # The first screen has no cards, and does not wait for them.
    from tutor.app.table import ShownCard, TableScene
    from tutor.reference.comparison import Comparison

Markdown: TypeAlias = Annotated[str, "Markdown"]
"""Text that a front end renders, and that may link to routes. Any other text is shown as it is."""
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
    cards: tuple[str, ...] = ()
    """The codes of the cards that it would declare, for a front end that draws them."""


class Field(NamedTuple):
    """A line of a form: one of `options` by id, or any text if there are none."""

    id: str
    label: str
    value: str = ""
    options: tuple[Option, ...] = ()
    hint: Markdown = ""
    problem: str = ""
    numeric: bool = False
    """Whether it takes a number, so that a phone can offer digits."""


class CardRow(NamedTuple):
    """Cards with no table around them."""

    cards: tuple["ShownCard", ...]
    labels: tuple[str, ...] = ()


class Selection(NamedTuple):
    """The cards that have been selected and not yet sent. `Activity` fills it in."""

    places: tuple[int, ...] = ()
    """Indexes into the scene's `pickable`, since a row may show one card twice."""
    cards: tuple[int, ...] = ()
    active: bool = False
    """Whether a tap on a card selects it. Otherwise a tap plays it."""
    complete: bool = False
    """Whether there are enough cards to send."""
    button: str = ""
    """The label of the button that sends them. Empty where no card can be selected."""


class CardCount(NamedTuple):
    code: str
    copies: int


class PackPicture(NamedTuple):
    """A front end that can draw a pack shows this in place of the text that it comes with."""

    faces: tuple[CardCount, ...]
    rest: Markdown


class Panel(NamedTuple):
    """Markdown that stands beside the main text, where there is room for it."""

    id: str
    title: str
    text: Markdown
    pack: PackPicture | None = None


class Cost(NamedTuple):
    """One possible move, and how many points it gives up against the best."""

    move: str
    cards: tuple[str, ...]
    figure: str
    """The points as they are shown, such as `−12` or `best`."""
    why: str


class Dialog(NamedTuple):
    """A box over the scene, which takes every command until it closes. `Back` closes it."""

    kind: Literal["page", "confirm", "choose", "prompt", "file"]
    title: str
    text: Markdown
    options: tuple[Option, ...] = ()
    field: Field | None = None
    costs: tuple[Cost, ...] = ()
    """They come before the text."""
    pack: PackPicture | None = None

    def markdown(self) -> str:
        """The costs and the text, for a front end that draws no cards here."""
        if not self.costs:
            return self.text
        from tutor.text.markdown import literal, table

        rows = ((literal(each.move), each.figure, literal(each.why)) for each in self.costs)
        return f"{table(['Choice', 'Against best', 'Why'], rows, 'lrl')}\n\n{self.text}"


class Work(NamedTuple):
    """Slow work that the front end is to run: see `Activity.job`."""

    id: str
    pause: float = 0
    """Seconds that it should take at least where things move, so that the eye can follow."""
    delay: float = 0
    """Seconds to wait before drawing this scene. The work is usually done by then."""


class Effect(NamedTuple):
    """Something to be done once. The navigator moves between activities, and passes on the rest.

    - `tell`, `warn`: show `text` in passing.
    - `deliver`: hand over `file`, which has just been written. A browser downloads it. Elsewhere
      it is already on the person's disk, and `text` says where.
    - `go`: open the route `text`.
    - `open`: show the activity's `child`, whose route is `text`. `Resume` is sent when it leaves.
    - `leave`: close this activity. Together with `open`, the child takes its place.
    """

    kind: Literal["tell", "warn", "deliver", "go", "open", "leave"]
    text: str = ""
    file: str = ""


@dataclass(frozen=True)
class Scene:
    """One screen. `--plain` reads only these common fields, so they must make sense alone."""

    kind: ClassVar[str]
    """Set by each subclass. A front end chooses its layout by it."""

    title: str
    subtitle: str = ""
    table: "TableScene | None" = None
    rows: tuple[CardRow, ...] = ()
    picking: Picking = "none"
    """Cards are picked from the viewer's hand, or from the last of `rows` if there is no table."""
    cursor: int | None = None
    """A card to point the keyboard at."""
    checks_cards: bool = False
    """Whether selected cards are the answer to a question, rather than a declaration."""
    selection: Selection = Selection()  # noqa: RUF009
    text: Markdown = ""
    """The step, the question or the news."""
    narrated: bool = False
    """Whether `text` tells every change on the table, so that it need not be described too."""
    comparison: "Comparison | None" = None
    """Games side by side, after the text."""
    prompt: Markdown = ""
    """What is wanted now, or what came of the last command."""
    tone: Tone = "plain"
    fields: tuple[Field, ...] = ()
    options: tuple[Option, ...] = ()
    """The main choices."""
    numbered: bool = False
    """Whether the options are the answers to a question, so that none is to be emphasised."""
    tools: tuple[Option, ...] = ()
    """Secondary actions, such as Hint or the score sheet."""
    panels: tuple[Panel, ...] = ()
    dialog: Dialog | None = None
    work: Work | None = None
    effects: tuple[Effect, ...] = ()

    @property
    def pickable(self) -> tuple["ShownCard", ...]:
        if self.picking == "none":
            return ()
        return self.table.hand if self.table else self.rows[-1].cards


class Listing(Scene):
    """Some text, and a list of options."""

    kind = "listing"


class Form(Scene):
    """Some text, fields to fill in, and buttons."""

    kind = "form"


class Choose(NamedTuple):
    """One of the scene's options or tools."""

    id: str


class Pick(NamedTuple):
    cards: Cards
    selected: bool = False
    """Whether the cards were gathered into a selection, rather than one being tapped."""


class Toggle(NamedTuple):
    """Select or deselect the card at this index of the scene's `pickable`."""

    place: int


class Select(NamedTuple):
    """Start selecting cards, drop those selected, or send them as a `Pick`."""

    step: Literal["begin", "cancel", "send"]


class Fill(NamedTuple):
    field: str
    value: str


class Back(NamedTuple):
    """Close the dialog, or take back what is pending, or else leave."""


class Resume(NamedTuple):
    """The person has come back from somewhere else."""


Command: TypeAlias = Choose | Pick | Toggle | Select | Fill | Back | Resume
_SCALARS = frozenset((str, int, float, bool, type(None)))


def as_json(value: Any, render: Callable[[str], str] = str) -> Any:
    """A scene, or any part of one, as lists and dictionaries. `render` converts the Markdown."""
    kind: type = type(value)
    names, markdown = _fields_of(kind)
    if not names:
        return [as_json(part, render) for part in value] if isinstance(value, tuple) else value
    parts = {name: getattr(value, name) for name in names}
    for name, part in parts.items():
        if name in markdown:
            parts[name] = render(part)
        elif type(part) not in _SCALARS:  # Skipping the call for these saves much time.
            parts[name] = as_json(part, render)
    return parts


@cache
def _fields_of(kind: Any) -> tuple[tuple[str, ...], frozenset[str]]:
    """The names of a class's fields, and those of them that hold Markdown."""
    types = kind.__annotations__ if hasattr(kind, "_fields") else {}
    if is_dataclass(kind):
        types = {field.name: field.type for field in fields(kind)} | {"kind": str}
    return tuple(types), frozenset(name for name in types if types[name] is Markdown)


def read_command(written: dict[str, Any]) -> Command:
    """A command from JSON, such as `{"do": "choose", "id": "hint"}`."""
    match written:
        case {"do": "choose", "id": str(option)}:
            return Choose(option)
        case {"do": "pick", "cards": list(cards)} if all(type(card) is int for card in cards):
            return Pick(tuple(cards), bool(written.get("selected")))
        case {"do": "toggle", "place": int(place)}:
            return Toggle(place)
        case {"do": "select", "step": "begin" | "cancel" | "send" as step}:
            return Select(step)
        case {"do": "fill", "field": str(field), "value": str(value)}:
            return Fill(field, value)
        case {"do": "back"}:
            return Back()
        case {"do": "resume"}:
            return Resume()
    raise ValueError(f"not a command: {written!r}")
