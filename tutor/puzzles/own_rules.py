"""The bank's Bezique puzzles, for a learner whose own rules are not the family's."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from tutor.engine import InputError, Rules, State
from tutor.engine.shapes import bezique_faces
from tutor.fields import Fields
from tutor.formats.position_reader import build_position
from tutor.formats.positions import Position, position_table, with_turn_up_buried
from tutor.games import DEFAULT_GAME, load_game
from tutor.puzzles.answers import check_question
from tutor.puzzles.files import Listing
from tutor.puzzles.ideas import idea_of
from tutor.puzzles.model import Puzzle


def for_rules(listing: Listing, own: Rules) -> Puzzle | None:
    """The puzzle as this learner should meet it, or None if it has no place under their rules.

    A question of the rules is judged afresh, and kept if it still has the same theme. A card to
    play was proved under the family's rules, which it names. It is left out if its bezique cards
    or its ending would mislead. A puzzle of another game, or of two, is left as it is.
    """
    return _adapted(listing, own, own.name) if _differ(listing, own) else listing.load()


def has_place(listing: Listing, own: Rules) -> bool:
    """Whether `for_rules` has a puzzle. Under the family's rules none is read to find out."""
    return not _differ(listing, own) or for_rules(listing, own) is not None


def _differ(listing: Listing, own: Rules) -> bool:
    return listing.game == DEFAULT_GAME and own != load_game().rules


@lru_cache(maxsize=1024)
def _adapted(listing: Listing, own: Rules, name: str) -> Puzzle | None:
    """The `name` is only for the cache, to which the same rules are equal under any name."""
    usual, text = load_game().rules, listing.entry.text
    other_ending = (own.end_play, own.last_trick_at) != (usual.end_play, usual.last_trick_at)
    if other_ending and 'question = "play"' in text and "playouts" not in text:
        return None  # Told from the text, since there are hundreds of these to pass over.
    puzzle = listing.load()
    state = puzzle.state
    if puzzle.rival:
        return puzzle
    if puzzle.is_searched:
        same_pair = bezique_faces(own, state.trump) == bezique_faces(usual, state.trump)
        return puzzle if same_pair or state.stock_gone else None
    try:
        position = _under(own, position_table(state, puzzle.position.given, stock=False))
        posed = replace(puzzle, position=position, answer=(), own_rules=True)
        check_question(posed)
    except InputError:
        return None
    idea = idea_of(posed)
    if idea is None or idea.themes[:1] != puzzle.themes[:1]:
        return None
    return replace(posed, themes=idea.themes)


def played_by(state: State, own: Rules) -> State | None:
    """The same cards, to be played on under these rules. None if they could not have come about."""
    if state.rules == own:
        return state
    try:
        return _under(own, position_table(state)).state
    except InputError:
        return None


def _under(own: Rules, table: dict[str, Any]) -> Position:
    return build_position(own, Fields(table if own.turn_up else with_turn_up_buried(table)))
