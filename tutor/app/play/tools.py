"""A game's secondary actions, and their pages: unseen cards, the last trick, the rules."""

from collections.abc import Iterator, Sequence

from tutor.analysis.hopes import Hope, hopes, unseen_counts
from tutor.app.activity import Activity
from tutor.app.learner import Learner
from tutor.app.play import saves, score_sheet
from tutor.app.play.compare import CompareChoices
from tutor.app.play.judge import judge_for
from tutor.app.play.session import GameSession
from tutor.app.scene import CardCount, Option, PackPicture, Panel
from tutor.engine import Message, State, View, legal_actions, message
from tutor.engine.cards import RANK_LETTERS, RANK_NAMES, SUIT_SIGNS, SUITS, code, make_face, sign
from tutor.engine.tricks import why_won
from tutor.formats.positions import Position
from tutor.games import game_of
from tutor.reference.page import name_in_route
from tutor.text import say
from tutor.text.english import counted
from tutor.text.markdown import literal, table

_GAP = "\xa0"
"""A no-break space, which Markdown does not collapse."""


def may_see_unseen(session: GameSession) -> bool:
    """The list of unseen cards would reveal a hand that is covered."""
    return not session.covered and not session.state.over


def tools_for(learner: Learner, session: GameSession) -> list[Option]:
    """The tools on offer now."""
    switch = f"Turn blunder warnings {'off' if learner.preferences.warnings else 'on'}"
    unseen = [Option("unseen", "Unseen cards", "c")] if may_see_unseen(session) else []
    choosing = session.turn == "person" and unseen and len(legal_actions(session.state)) > 1
    compare = [Option("compare", "Compare", "", "Compare two choices")] if choosing else []
    if session.challenge and session.state.over:
        compare = [Option("side-by-side", "Side by side", "", "Beside your friend's play")]
    return [
        *compare,
        Option("sheet", "Score sheet", "s"),
        *unseen,
        Option("last", "Last trick", "l", "The last trick"),
        Option("rules", "Rules", "", "The rules in force"),
        Option("review", "Review", "r", "Review a finished deal"),
        *([_send_tool(session)] if session.turn != "computer" and not session.covered else []),
        Option("export", "Export", "x", "Export the record"),
        Option("warnings", "Warnings", "", switch),
    ]


def _send_tool(session: GameSession) -> Option:
    return Option("send", "Send", "", f"Send this {'deal' if session.state.over else 'position'}")


def send_route(session: GameSession) -> str:
    """A deal in progress is sent as the player to move sees it, so it gives no card away."""
    from tutor.app.sending import send

    state = session.state
    if not state.over:
        return send.position_route(Position(state, frozenset([state.to_move]), state.stock_gone))
    opponent = next(filter(None, session.players), "")
    return send.deal_route(session.deal, session.challenger, opponent, session.seed)


def use_tool(activity: Activity, learner: Learner, session: GameSession, tool: str) -> None:
    match tool:
        case "compare":
            activity.open(CompareChoices(judge_for(learner), session.state))
        case "sheet":
            activity.show_page("Score sheet", score_sheet.sheet_page(session))
        case "unseen":
            seen, names = session.view, session.names
            activity.show_page("Unseen cards", unseen_page(seen, names), pack=_pack(seen, names))
        case "last":
            activity.show_page("The last trick", last_trick(session))
        case "rules":
            activity.show_page(session.state.rules.name, rules_in_force(session))
        case "export":
            saves.export(activity, session)
        case "warnings":
            wanted = not learner.preferences.warnings
            learner.prefer(warnings=wanted)
            activity.tell(say(message("game.warnings.on" if wanted else "game.warnings.off")))
        case "review":
            from tutor.app.review.overview import review_of  # It imports the game, to replay one.

            if review := review_of(learner, session):
                activity.open(review)
            else:
                activity.tell(say(message("review.too_soon")))


def last_trick(session: GameSession) -> str:
    trick = session.last_trick
    if trick is None:
        return say(message("game.no_trick"))
    seats = [(trick.leader + turn) % len(trick.cards) for turn in range(len(trick.cards))]
    rows = [
        (literal(session.names[seat]), sign(card), "✓ won" if seat == trick.winner else "")
        for seat, card in zip(seats, trick.cards, strict=True)
    ]
    # Trumps may have been made since.
    then = next(each for each in reversed(session.deal.states) if _ends_a_trick(each))
    why = say(why_won(then.rules, then.trump, trick.cards))
    return f"{table(['', '', ''], rows, 'lll')}\n\n{literal(why)}"


def _ends_a_trick(state: State) -> bool:
    return any(event.kind == "trick" for event in state.events)


def rules_in_force(session: GameSession) -> str:
    game = game_of(session.state.rules)
    lines = [
        f"- **{literal(entry.title)}{' (house rule)' if entry.switched else ''}.** "
        + literal(entry.text)
        for entry in game.entries.values()
        if entry.present or entry.switched
    ]
    return "\n".join([f"[The sources of these rules](rules:{name_in_route(game)})\n", *lines])


def unseen_panel(seen: View, names: Sequence[str]) -> Panel:
    """The odds, and the counts in columns, to be taken in at a glance."""
    counts, ranks = unseen_counts(seen), _ranks(seen)
    rows = ["**Unseen** " + " ".join(RANK_LETTERS[rank].rjust(2, _GAP) for rank in ranks)]
    for suit in SUITS:
        cells = (str(counts[make_face(rank, suit)] or "·").rjust(2, _GAP) for rank in ranks)
        rows.append(SUIT_SIGNS[suit] + _GAP * 6 + " ".join(cells))
    text = "\\\n".join([*_chances(seen, names, short=True), *rows])
    return Panel("to-come", "Cards to come", text, _pack(seen, names))


def _pack(seen: View, names: Sequence[str]) -> PackPicture:
    counts = unseen_counts(seen)
    faces = (make_face(rank, suit) for suit in SUITS for rank in _ranks(seen))
    odds = "\n\n".join(_chances(seen, names, short=False))
    return PackPicture(tuple(CardCount(code(face), counts[face]) for face in faces), odds)


def unseen_page(seen: View, names: Sequence[str]) -> str:
    """The counts in words, to be read out."""
    counts, lines = unseen_counts(seen), []
    for suit in SUITS:
        left = ((counts[make_face(rank, suit)], RANK_NAMES[rank]) for rank in _ranks(seen))
        cards = ", ".join(counted(number, rank) for number, rank in left if number)
        none = message("game.unseen.all_seen")
        lines.append(say(message("game.unseen.suit", suit=suit, cards=cards or none)))
    return "\n\n".join([*lines, *_chances(seen, names, short=False)])


def _ranks(seen: View) -> list[int]:
    return [rank for rank in seen.rules.ranking if rank in seen.rules.ranks]


def _chances(seen: View, names: Sequence[str], short: bool) -> Iterator[str]:
    """A line for each combination that the viewer, and then each opponent, may still complete."""
    if seen.rules.declare_when == "never":
        return
    seats = (seen.seat, *seen.seating.opponents(seen.seat))
    width = max(len(names[seat]) for seat in seats) if short else 0
    length = "short" if short else "long"
    for seat in seats:
        name, gap = literal(names[seat]), _GAP * (width - len(names[seat]))
        most = (3 if seat == seen.seat else 2) if short else 8  # The panel must fit a small screen.
        begun = [hope for hope in hopes(seen, seat) if hope.begun]
        for hope in begun[:most]:
            yield say(_line(hope, length, name=name, gap=gap))
        if not begun:
            yield say(message(f"prospect.{length}.none", name=name, gap=gap))


def _line(hope: Hope, length: str, **whose: str) -> Message:
    missing, needs = hope.missing, "ready"
    if missing:
        needs = "number" if hope.any_suit or len(missing) > 2 else "cards"
    slots = {"shape": hope.shape, "cards": missing, "number": len(missing), "live": hope.live}
    return message(f"prospect.{length}.{needs}", percent=round(100 * hope.chance), **slots, **whose)
