"""The idea behind a puzzle that the rules alone decide."""

from typing import Any

from tutor.analysis.near_misses import spent_combinations
from tutor.analysis.offers import declarations, shape_in
from tutor.coach.phrases import card_names
from tutor.engine import Action, Message, State, Verdict, apply, ask, message
from tutor.engine.cards import face_of, in_order, signs, suit_of
from tutor.engine.declarations import held_melds, used_card
from tutor.engine.notation import read_request
from tutor.engine.tricks import beats, duty_rule, playable, winner
from tutor.games import game_of
from tutor.puzzles import rulings
from tutor.puzzles.idea_themes import PuzzleIdea, idea, named_scores, replacements
from tutor.puzzles.model import Puzzle
from tutor.puzzles.rulings import TrickGain, melds_made, plays_last, richest, trick_gains
from tutor.puzzles.verdict_ideas import marriage_case, verdict_idea
from tutor.text import say
from tutor.text.english import listed
from tutor.text.rendering import a_shape

_OWN_SCORES = {
    *("making-trumps", "forming-again", "changing-partners", "multiple-bezique", "trump-fours"),
    *("fresh-card", "pinochle-melds", "one-pack", "open-cards", "partner-passes"),
}
"""Themes that teach their own scores. Any other `score` question is filed under "scores" first."""


def rule_idea(puzzle: Puzzle) -> PuzzleIdea | None:
    state = puzzle.state
    if not puzzle.action:
        by_question = {"legal": legal_cards_idea, "most": trick_gain_idea, "first": _first}
        return by_question.get(puzzle.question, _find)(state)
    if read_request(puzzle.action).kind == "play":
        found = won_cards_idea(state, ask(state, puzzle.action))
    else:
        found = verdict_idea(state, puzzle.action)
    if found and puzzle.rival:
        return _versus(state, puzzle.rival, puzzle.action, found)
    if found and puzzle.question == "score" and _OWN_SCORES.isdisjoint(found.themes):
        if "moment" in found.themes and ask(state, puzzle.action).legal:
            faces = rulings.named_faces(puzzle.action)  # The moment is not what was asked.
            found = idea(state, marriage_case(state, faces), suit=suit_of(faces[0]))
        return found._replace(themes=("scores", *found.themes))
    return found


def _versus(state: State, rival: State, action: str, own: PuzzleIdea) -> PuzzleIdea:
    allowing, refusing = (state, rival) if ask(state, action).legal else (rival, state)
    yes, no = ask(allowing, action), ask(refusing, action)
    case = "games-differ" if yes.legal != no.legal else "games-agree"
    topic = game_of(refusing.rules).entries[no.rule].title
    found = idea(state, case, *(name for name in own.themes if name != "traps"), topic=topic)
    return found._replace(case=f"{case} {own.case} {rival.rules.id}")


def _find(state: State) -> PuzzleIdea | None:
    found = declarations(state)
    spent = [verdict.reasons[0] for verdict in spent_combinations(state)]
    cards = [card for action in found for card in action.cards]
    twice = {card for card in cards if cards.count(card) > 1}
    melds = state.seats[state.to_move].melds
    face_up = {card for meld in melds for card in meld.cards if card in cards}
    if spent:
        return _spent(state, spent[0])
    if twice:
        return idea(state, "find-overlap", cards=card_names(twice))
    if face_up:
        return idea(state, "find-face-up", cards=card_names(face_up))
    return idea(state, "find" if found else "find-nothing")


def _spent(state: State, refusal: Message) -> PuzzleIdea:
    """A couple is named by its cards, since another of its kind may be on offer."""
    slots: dict[str, Any] = dict(refusal.arguments)
    if shape := slots.get("shape"):
        what = signs(shape.faces) if len(shape.faces) == 2 else shape
        return idea(state, "find-spent", what=what, **slots)
    return idea(state, "find-spent")._replace(reasons=(refusal,))


def _first(state: State) -> PuzzleIdea | None:
    orders = rulings.orders(state)
    totals = {first: rulings.total(state, order) for first, order in orders.items()}
    best = max(totals, key=totals.__getitem__)
    worse = [first for first in orders if totals[first] < totals[best]]
    if not worse:
        return None
    planned = rulings.shapes_in_turn(state, orders[best])
    highest = next(iter(orders))
    if special := _special_order(state, orders[best], worse, highest):
        case, other = special
        names = [say(message("puzzle.idea.one_score", shape=shape)) for shape in planned]
        slots: dict[str, object] = {"other": other.cards, "suit": suit_of(best.cards[0])}
    else:
        other = highest if highest in worse else min(worse, key=totals.__getitem__)
        if not (case := _usual_order(state, highest_loses=other == highest)):
            return None
        names = [a_shape(shape) for shape in planned]
        slots = {"other": shape_in(state, other), "best": planned[0]}
    order = listed(names, "and then")
    found = idea(state, case, order=order, total=totals[best], less=totals[other], **slots)
    supposes_a_trick = rulings.chances(state) == 2
    return found.then(message("coach.caution.another_trick") if supposes_a_trick else None)


def _usual_order(state: State, highest_loses: bool) -> str:
    if rulings.chances(state) == 1:
        return "first-last-chance"
    if highest_loses:
        return "first-small"
    # With two chances, the answer would turn only on the number that the question supposes.
    return "" if rulings.chances(state) else "first-large"


def _special_order(
    state: State, order: list[Action], worse: list[Action], highest: Action
) -> tuple[str, Action] | None:
    """The case and the tempting start, if the order decides trumps, a fresh card or a step up."""
    if len(order) != 2:
        return None
    first, second = rulings.shapes_in_turn(state, order)
    same_suit = suit_of(first.faces[0]) == suit_of(second.faces[0])
    if first.makes_trumps and same_suit and second.level > 1 and second.category != "bezique":
        return "first-trumps", worse[0]
    if first.category != second.category:
        share_a_card = not set(first.faces).isdisjoint(second.faces)
        if state.rules.fresh_card and share_a_card and order[1] in worse:
            return "first-fresh", order[1]
        return None
    beyond_the_double = second.category == "four" or second.level > 2
    if first.level < second.level and beyond_the_double and highest in worse:
        return "first-climb", highest
    return None


# One trick: which cards are legal, and what each gains


def _ahead(state: State) -> tuple[int, int]:
    """The seat and the card that are winning the trick so far."""
    index = winner(state.rules, state.trump, state.trick)
    return (state.leader + index) % len(state.seats), state.trick[index]


def legal_cards_idea(state: State) -> PuzzleIdea | None:
    if not state.trick:
        return None
    seat, best = _ahead(state)
    if len(state.trick) == 1:
        case = _second_hand_case(state)
    else:
        case = _later_hand_case(state) if state.stock_gone else "legal-stock"
    led, name = state.trick[0], state.seating.titles()[seat]
    if not case or (case == "legal-stock" and state.rules.stock_play != "free"):
        return None
    return idea(state, case, led=led, suit=suit_of(led), best=best, name=name)


def _second_hand_case(state: State) -> str:
    cards, demand = playable(state)
    holds_trump = state.trump in set(map(suit_of, state.seats[state.to_move].hand))
    if getattr(state.rules, duty_rule(state)) == "free":
        return "legal-free" if state.stock_gone else "legal-stock"
    if demand == "any":
        return "" if holds_trump else "legal-void"
    if demand != "follow":
        return "legal-win" if demand == "win" else "legal-trump"
    winners = [card for card in cards if beats(state.rules, state.trump, card, state.trick[0])]
    if 0 < len(winners) < len(cards):
        return "legal-may-duck"
    could_trump = holds_trump and suit_of(cards[0]) != state.trump
    return "legal-no-trumping" if could_trump and not winners else "legal-follow"


def _later_hand_case(state: State) -> str:
    """For the third player or a later one, once the stock is gone."""
    (cards, demand), (seat, best) = playable(state), _ahead(state)
    led, hand = suit_of(state.trick[0]), state.seats[state.to_move].hand
    can_win = any(beats(state.rules, state.trump, card, best) for card in cards)
    if seat in state.seating.allies(state.to_move):
        return {"win": "beat-partner", "trump": "trump-partner"}.get(demand, "") if can_win else ""
    if suit_of(best) == led:
        return "third-beat" if demand == "win" and best != state.trick[0] else ""
    if demand == "any":
        return "third-free" if state.trump in set(map(suit_of, hand)) and not can_win else ""
    if suit_of(cards[0]) != led:
        return "third-overtrump" if can_win else "third-undertrump"
    return "third-trumped" if len(set(map(face_of, cards))) > 1 else ""


def won_cards_idea(state: State, verdict: Verdict) -> PuzzleIdea | None:
    """What a card scores by winning a trick, where won cards combine."""
    if not (state.rules.from_tricks and verdict.action and plays_last(state)):
        return None
    after = apply(state, verdict.action)
    laid = [card for event in after.events if event.kind == "lay_out" for card in event.cards]
    if not laid or after.to_move != state.to_move:
        return None
    melds = [meld for _, meld in melds_made(after)]
    if any(event.kind == "exchange" for event in after.events):
        case = "won-seven"
    elif melds:
        by_category = {"suit": "won-suit", "bezique": "won-bezique", "four": "won-four"}
        case = "won-several" if len(melds) > 1 else by_category.get(melds[0].shape.category, "")
    else:
        case = "won-spent" if _would_repeat(state, after, laid) else ""
    slots = {"laid": tuple(laid), "scores": named_scores(melds), "turn_up": state.turn_up}
    return idea(state, case, **slots) if case else None


def _would_repeat(state: State, after: State, laid: list[int]) -> bool:
    """Whether a card just laid out is the twin of one that has married or made bezique."""
    melds = after.seats[state.to_move].melds
    used = {face_of(card) for meld in melds if len(meld.cards) == 2 for card in meld.cards}
    return not used.isdisjoint(map(face_of, laid))


def trick_gain_idea(state: State) -> PuzzleIdea | None:
    """Why one card takes the most from the trick."""
    found, right = trick_gains(state), richest(state)
    wrong = [action for action in found if action not in right]
    if not wrong:
        return None
    action, mine = right[0], found[right[0]].winner == state.to_move
    best, (seat, ahead) = found[action], _ahead(state)
    slots = {"card": action.cards[0], "scores": named_scores(best.melds), "best": ahead}
    if state.rules.from_tricks:
        return _open_cards(state, found, action, slots)
    if seat in state.seating.allies(state.to_move):
        feeds = not mine and not held_melds(state) and best.points > found[wrong[0]].points
        name = state.seating.titles()[seat]
        return idea(state, "feed-partner", name=name, **slots) if feeds else None
    if not best.melds or best.melds[0].shape.category == "seven":
        return None
    (meld,) = best.melds
    if used_card(state.seats[state.to_move].melds, meld.shape, meld.cards):
        return _gap(state, action, best, slots)
    # Another card must win too, and so tempt: one that the combination cannot spare.
    needed = [a.cards[0] for a in wrong if found[a].winner == state.to_move]
    if needed := [card for card in needed if card in meld.cards]:
        case = "last-hand-spare" if len(state.seats) > 2 else "win-and-spare"
        return idea(state, case, needed=in_order(set(map(face_of, needed))), **slots)
    return None


def _gap(
    state: State, action: Action, best: TrickGain, slots: dict[str, object]
) -> PuzzleIdea | None:
    shape, melds = best.melds[0].shape, state.seats[state.to_move].melds
    like = [m for m in melds if (m.shape.category, m.shape.level) == (shape.category, shape.level)]
    broken = [meld for meld in like if action.cards[0] in meld.cards]
    if not broken or any(each.cards[0] not in broken[-1].cards for each in richest(state)):
        return None
    new = tuple(card for card in best.melds[0].cards if card not in broken[-1].cards)
    if len(new) > 1:
        return None
    found = idea(state, "gap", new=replacements(action.cards, new), shape=shape, **slots)
    return found._replace(case=f"gap {shape.category} {shape.level}")


def _open_cards(
    state: State, found: dict[Action, TrickGain], action: Action, slots: dict[str, object]
) -> PuzzleIdea | None:
    best = found[action]
    if best.winner == state.to_move and best.melds:
        case = f"bring-home {best.melds[0].shape.category} {len(best.melds)}"
        return idea(state, "bring-home", **slots)._replace(case=case)
    given_away = dict.fromkeys(
        (face_of(each.cards[0]), named_scores(gain.melds))
        for each, gain in found.items()
        if gain.winner != state.to_move and gain.melds
    )
    gifts = [message("puzzle.idea.gift", card=card, scores=scores) for card, scores in given_away]
    if best.winner == state.to_move or best.melds or len(gifts) < 2:
        return None
    return idea(state, "give-nothing", gifts=tuple(gifts), **slots)
