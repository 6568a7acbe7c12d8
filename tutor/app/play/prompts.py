"""What a game tells the player about the last moves, and what it asks of them at each stage."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from tutor.analysis.offers import offers
from tutor.app.play import score_sheet
from tutor.app.play.ladder import Standing, title_of
from tutor.app.play.session import GameSession
from tutor.app.scene import Option, Picking, Tone
from tutor.coach.phrases import action_message
from tutor.engine import PASS, Action, Event, State, message
from tutor.engine.cards import Card, Cards, code
from tutor.engine.deal import full_stock
from tutor.engine.scoring import claimed_total, may_claim
from tutor.engine.shapes import bezique_faces, shape_of
from tutor.games.wording import sentence
from tutor.text import say
from tutor.text.markdown import literal
from tutor.text.narration import describe

GameStage: TypeAlias = Literal[
    "play",
    "declare",
    "asking",
    "refused",
    "hinting",
    "hint",
    "costs",
    "checking",
    "doubt",
    "waiting",
    "hand-over",
    "over",
    "count",
]
_SCORING = ("declare", "exchange", "trumps", "score", "chips", "claim", "settle")


class TurnPrompt(NamedTuple):
    stage: GameStage
    text: str
    tone: Tone = "plain"
    options: tuple[Option, ...] = ()
    picking: Picking = "none"
    marked: Cards = ()
    cursor: Card | None = None
    held_back: Action | None = None
    """A move that waits for the coach's check, or for the player to confirm it."""


def prompt_for(session: GameSession) -> TurnPrompt:
    """The prompt after a move, a deal or an undo."""
    state = session.state
    if state.over:
        options = (Option("count", "See the count"),)
        return TurnPrompt("over", say(message("game.ask.over")), options=options)
    name = literal(session.names[state.to_move])
    if session.turn == "computer":
        return TurnPrompt("waiting", say(message("game.ask.wait", name=name)))
    if session.covered:
        text = say(message("game.ask.hand_over", name=name))
        return TurnPrompt("hand-over", text, "note", (Option("uncover", "Show my cards"),))
    return own_turn(state)


def own_turn(state: State, first: Action | None = None) -> TurnPrompt:
    """The offers are listed best first, unless a guide recommends another as `first`."""
    on_offer = sorted(offers(state), key=lambda offer: offer.action != first)
    keys = {"declare": "d", "exchange": "e", "claim": "w"}  # the first of each kind has one
    options = [
        Option(_id(o.action), o.label, keys.pop(o.action.kind, ""), cards=tuple(map(code, o.cards)))
        for o in on_offer
    ]
    claim = message("game.ask.claim", total=claimed_total(state)) if may_claim(state) else None
    if state.phase == "declare":
        to_partner = state.rules.partner_declares and state.seating.paired and not state.passed
        label = "Pass to partner" if to_partner else "Declare nothing"
        options.append(Option(_id(PASS), label, "p"))
        text = say(claim or message("game.ask.passed" if state.passed else "game.ask.declare"))
        best = next((o.cards[0] for o in on_offer if o.cards), None)
        return TurnPrompt("declare", text, options=tuple(options), picking="many", cursor=best)
    if state.trick:
        ask = "game.ask.follow.offer" if on_offer else "game.ask.follow.card"
    else:
        ask = "game.ask.lead.offer" if on_offer else "game.ask.lead.card"
    text = say(claim or message(ask))
    picking: Picking = "either" if any(offer.cards for offer in on_offer) else "one"
    return TurnPrompt("play", text, options=tuple(options), picking=picking)


def _id(action: Action) -> str:
    return "-".join([action.kind, *map(code, action.cards)])


def action_of(state: State, option: str) -> Action:
    """The declaration, exchange or pass that an option of the player's turn stands for."""
    return next((each.action for each in offers(state) if _id(each.action) == option), PASS)


def checking(turn: TurnPrompt, action: Action) -> TurnPrompt:
    """The coach looks at a move. Meanwhile it may be made regardless, or another chosen."""
    return turn._replace(
        stage="checking",
        text=say(message("game.coach.looking")),
        options=(*turn.options, Option("insist", "Do not wait", "y")),
        cursor=None,
        held_back=action,
    )


def doubt(action: Action, reason: str) -> TurnPrompt:
    """Ask the player to confirm a move that looks like a mistake."""
    anyway = f"{action.kind.title()} anyway"
    options = (Option("rethink", "Take it back", "u"), Option("insist", anyway, "y"))
    text = say(message("game.coach.doubt", reason=literal(reason)))
    return TurnPrompt("doubt", text, "bad", options, marked=action.cards, held_back=action)


def count_prompt(session: GameSession, promotion: Standing | None = None) -> TurnPrompt:
    """With `promotion`, the level that has just been earned is offered first."""
    rules = session.state.rules
    if session.challenge:
        onward = Option("side-by-side", "See your friend's")
    elif session.one_deal:
        onward = Option("leave", "Done")
    elif session.turn == "game-over" and (rules.target or rules.rubicon_line):
        onward = Option("rematch", "New game")
    else:
        onward = Option("deal", "Next deal")
    others = () if session.one_deal else (Option("send", "Send this deal", "t"),)
    options = (onward, Option("review", "Review this deal", "r"), *others)
    text = score_sheet.result_line(session)
    if promotion:
        up = Option("move-up", f"Play {title_of(promotion.level).lower()}")
        return TurnPrompt("count", f"{text} {say(promotion.news)}", "good", (up, *options))
    return TurnPrompt("count", text, "note", options)


def name_of_move(state: State, action: Action) -> str:
    """In Markdown, such as `9♣` or `declaring nothing`."""
    return literal(say(action_message(state, action, "doing")))


def told(events: Iterable[Event], names: Sequence[str], you: int | None) -> str:
    """Events as a paragraph, with the scoring ones in bold."""

    def line(event: Event) -> str:
        text = literal(describe(event, names, you))
        return f"**{text}**" if event.kind in _SCORING else text

    return " ".join(map(line, events))


def news(session: GameSession, undone: bool = False) -> str:
    """All that the viewer has seen since their last move, that move included."""
    if session.covered:
        return say(message("game.undone.first")) if undone else ""
    undo_code = "game.undone.first" if session.just_dealt else "game.undone.later"
    parts = [
        say(message(undo_code)) if undone else "",
        _opening(session) if starts_with_the_deal(session) else "",
        told(session.recent_events(), session.names, session.you),
        _change_of_rule(session),
    ]
    return " ".join(filter(None, parts))


def starts_with_the_deal(session: GameSession) -> bool:
    """Whether the news starts from a fresh deal, so that it describes the whole table."""
    start = session.deal.states[0]
    untouched = len(start.stock) >= full_stock(start.rules, len(start.seats))
    return untouched and not start.stock_gone and not start.trick and session.just_dealt


def _opening(session: GameSession) -> str:
    start = session.deal.states[0]
    code = "game.deal.you" if start.dealer == session.you else "game.deal.other"
    said = [message(code, name=literal(session.names[start.dealer]))]
    if start.turn_up is not None:
        said.append(message("game.trumps.turned", card=start.turn_up, suit=start.trump))
    elif start.trump is None:
        said.append(message("game.trumps.none"))
    if shape_of(start.rules, start.trump, pair := bezique_faces(start.rules, start.trump)):
        said.append(message("game.bezique", name=start.rules.bezique_name, cards=pair))
    return say(*said)


def _change_of_rule(session: GameSession) -> str:
    state, rules = session.state, session.state.rules
    just_gone = state.stock_gone and len(state.seats[session.viewer].hand) == rules.hand
    if just_gone and rules.end_play != rules.stock_play:
        return f"*{literal(sentence(rules, 'end_play'))}*"
    return ""
