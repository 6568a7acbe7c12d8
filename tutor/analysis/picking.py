"""What picking some cards is taken to mean. It is the same in a lesson, a puzzle and a game."""

from tutor.analysis.offers import offers
from tutor.engine import Action, State, ask, judge, legal_actions, play
from tutor.engine.cards import Cards, codes, face_of


def action_for(state: State, cards: Cards, selected: bool, *, declaring: bool = False) -> Action:
    """The action to put to the engine, which may yet refuse it.

    Several cards are a declaration. One card is played, unless it is the moment to declare or
    the question is about `declaring`: then it stands for the first offer that uses it.
    """
    whole = Action("declare", cards)
    if len(cards) > 1:
        return _with_other_copies(state, whole) if state.rules.scores_again else whole
    if selected and whole in legal_actions(state):
        return whole
    if state.phase != "declare" and not declaring:
        return play(cards[0])
    for offer in offers(state):
        if cards[0] in offer.cards:
            return offer.action
    return whole if selected or declaring else play(cards[0])


def _with_other_copies(state: State, action: Action) -> Action:
    """Where these copies would only repeat a score, and their twins would form it again.

    Nothing on the table shows which king has married which queen.
    """
    if judge(state, action).rule != "reform":
        return action
    return ask(state, f"declare {codes(map(face_of, action.cards))}").action or action
