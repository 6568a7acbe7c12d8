"""The play screen's texts, as Markdown."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from tutor.activities.play import count as game_count
from tutor.activities.play.session import GameSession
from tutor.analysis.unseen import Prospect, prospects, unseen_counts
from tutor.engine import PASS, Event
from tutor.engine.cards import (
    RANK_LETTERS,
    SUIT_SIGNS,
    SUITS,
    make_face,
    sign,
    signs,
    trump_name,
)
from tutor.engine.deal import full_stock
from tutor.engine.shapes import bezique_faces
from tutor.engine.tricks import why_won
from tutor.formats.markdown import literal
from tutor.games import game_of
from tutor.games.wording import sentence
from tutor.words import say
from tutor.words.narration import describe

if TYPE_CHECKING:
    from tutor.coach.advice import Advice, Choice

HELP = """\
Reach a card with **← →** or its number and press **Enter**, or click it. When you may declare,
**Enter** makes the declaration under the cursor; to choose the cards yourself, select them with
**Space** first. **↓** reaches the buttons. A whole game is saved after every move.

| | |
|---|---|
| **d**, **e**, **p** | Declare the best on offer; exchange the seven; pass |
| **h** | A hint. Again: every choice, with its cost and why |
| **u** | Take back your last move |
| **s**, **l** | The score sheet; the last trick |
| **c** | Show or hide a panel: how many of each card you have not seen (· is none), and the \
combinations still possible |
| **m** | More: the rules in force, reviews, export, blunder warnings |
"""

_NEAR = 2
"""A combination that lacks more cards than this is only named."""


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]], aligns: str) -> str:
    """A table whose cells are Markdown already. `aligns` has an `l` or an `r` for each column."""
    rule = ["--:" if align == "r" else "---" for align in aligns]
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, rule, *rows))


def told(events: Iterable[Event], names: Sequence[str], you: int | None) -> str:
    """Events as a paragraph, in which whatever scores stands out."""

    def line(event: Event) -> str:
        text = literal(describe(event, names, you))
        return f"**{text}**" if event.kind in ("declare", "exchange", "score", "chips") else text

    return " ".join(map(line, events))


def news(session: GameSession) -> str:
    events = session.recent_events()
    parts = [
        _opening(session) if session.just_dealt else "",
        told(events, session.names, session.you),
    ]
    text = " ".join(filter(None, parts))
    rules, state = session.state.rules, session.state
    stock_just_gone = state.stock_gone and len(session.view.hand) == rules.hand
    if stock_just_gone and rules.end_play != rules.stock_play and not session.covered:
        text += f" *{literal(sentence(rules, 'end_play'))}*"
    return text


def _opening(session: GameSession) -> str:
    start = session.deal.states[0]
    if start.turn_up is None or len(start.stock) < full_stock(start.rules, len(start.seats)):
        return ""
    dealer = "You deal" if start.dealer == session.you else f"{session.names[start.dealer]} deals"
    text = f"{dealer}. {sign(start.turn_up)} is turned up, so {trump_name(start.trump)} are trumps."
    if start.rules.bezique:
        text += f" Bezique is {signs(bezique_faces(start.rules, start.trump))}."
    return literal(text)


def _by_side(session: GameSession, corner: str, lines: Iterable[game_count.CountLine]) -> str:
    heads = game_count.side_names(session.state.seating, session.names)
    rows = (
        [
            f"**{literal(cell)}**" if line.total else literal(cell)
            for cell in (line.label, *line.cells)
        ]
        for line in lines
    )
    return _table([corner, *map(literal, heads)], rows, "l" + "r" * len(heads))


def count(session: GameSession) -> str:
    return _by_side(session, "The count", game_count.count(session.deal))


def outcome(session: GameSession) -> str:
    if session.one_deal and not session.state.winners:
        return ""
    return f"**{literal(say(game_count.outcome(session.state, session.names, session.you)))}**"


def sheet(session: GameSession) -> str:
    """The score by deals, and each score of the present deal."""
    rules = session.state.rules
    corner = f"Game to {rules.target}" if rules.target else "Score"
    text = _by_side(session, corner, game_count.sheet(session.deals))
    if any(game_count.deal_points(session.deal)):
        text += "\n\n" + _by_side(session, "This deal", game_count.count(session.deal))
    if rules.count == "at-end" and not session.state.over:
        text += "\n\nThe cards won in tricks are counted when the deal is over."
    return text


def running_sheet(session: GameSession) -> str:
    """The sheet for a narrow panel: a side to a row, and then the latest scores."""
    seating, rules = session.state.seating, session.state.rules
    sides = zip(game_count.sides(seating), game_count.deal_points(session.deal), strict=True)
    rows = [
        (literal(name), str(points), f"**{session.state.scores[side[0]]}**")
        for name, (side, points) in zip(
            game_count.side_names(seating, session.names), sides, strict=True
        )
    ]
    corner = f"To {rules.target}" if rules.target and not session.one_deal else "Score"
    scores = [
        (literal(session.names[event.seat]), literal(say(event.what)), str(event.points))
        for event in session.deal.events()
        if event.kind == "score" and event.rule != "card_points"
    ]
    latest = _table(["", "", ""], reversed(scores), "llr") if scores else ""
    return f"{_table([corner, 'Deal', 'Total'], rows, 'lrr')}\n\n{latest}"


def last_trick(session: GameSession) -> str:
    trick, state = session.last_trick, session.state
    if trick is None:
        return "No trick has been played in this deal yet."
    seats = [(trick.leader + turn) % len(trick.cards) for turn in range(len(trick.cards))]
    rows = [
        (literal(session.names[seat]), sign(card), "✓ won" if seat == trick.winner else "")
        for seat, card in zip(seats, trick.cards, strict=True)
    ]
    why = say(why_won(state.rules, state.trump, trick.cards))
    return f"{_table(['', '', ''], rows, 'lll')}\n\n{literal(why)}"


def rules_in_force(session: GameSession) -> str:
    game = game_of(session.state.rules)
    lines = [
        f"- **{literal(entry.title)}{' (house rule)' * entry.switched}.** {literal(entry.text)}"
        for entry in game.entries.values()
        if entry.present or entry.switched
    ]
    return "\n".join([f"[The sources of these rules](rules:{game.id})\n", *lines])


def unseen(session: GameSession) -> str:
    """How many of each card have not been seen, and what each player could still make."""
    seen = session.view
    counts, ranks = unseen_counts(seen), seen.rules.ranking
    rows = ["**Unseen** " + " ".join(RANK_LETTERS[rank].rjust(2, "\xa0") for rank in ranks)]
    for suit in SUITS:
        cells = (str(counts[make_face(rank, suit)] or "·").rjust(2, "\xa0") for rank in ranks)
        rows.append(SUIT_SIGNS[suit] + "\xa0" * 6 + " ".join(cells))
    parts = ["\\\n".join(rows)]
    if seen.rules.declare_when != "never":
        parts.append(_prospects("Your chances", prospects(seen, seen.seat)))
        for seat in seen.seating.opponents(seen.seat):
            title = f"Possible for {literal(session.names[seat])}"
            names = dict.fromkeys(each.name for each in prospects(seen, seat))
            parts.append(f"**{title}:** {_names(list(names)) or 'nothing'}.")
    return "\n\n".join(parts)


def _prospects(title: str, found: list[Prospect]) -> str:
    near = [each for each in found if each.held and len(each.missing) <= _NEAR][:6]
    lines = [f"{each.name} {each.points}: " + _wanted(each) for each in near]
    named = {each.name for each in near}
    if far := [name for name in dict.fromkeys(each.name for each in found) if name not in named]:
        lines.append(f"{'also ' if near else ''}possible: {_names(far)}")
    return "\\\n".join([f"**{title}**", *(lines or ["nothing more can be made"])])


def _wanted(prospect: Prospect) -> str:
    if not prospect.missing:
        return "held"
    return (
        f"needs {len(prospect.missing)} more"
        if prospect.any_suit
        else f"needs {signs(prospect.missing)}"
    )


def _names(names: list[str], most: int = 10) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def cost(choice: "Choice") -> str:
    """What a choice gives up, in whole points."""
    return f"−{choice.cost:.0f}" if choice.cost >= 0.5 else "0"


def hint(advice: "Advice") -> str:
    """The move and its reason, and the price of each other choice."""
    text = f"**Hint.** {literal(advice.hint)}"
    others = [
        f"{literal(each.text.removeprefix('Play '))} ({each.cost:.0f})"
        for each in advice.choices[1:]
        if each.action != PASS or each not in advice.good  # the points would only come later
    ]
    if others:
        lost = "points lost" if advice.exact else "points lost on average"
        text += f"\\\nOther choices ({lost}): {', '.join(others)}. **h** again compares them."
    return text


def all_choices(advice: "Advice") -> str:
    rows = [
        (literal(each.text), "best" if each is advice.best else cost(each), literal(each.why))
        for each in advice.choices
    ]
    return f"{_table(['Choice', 'Against best', 'Why'], rows, 'lrl')}\n\n{literal(advice.basis)}"
