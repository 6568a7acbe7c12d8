"""A scene's cards in sentences."""

from collections.abc import Iterable, Iterator

from tutor.app.scene import CardRow, Scene
from tutor.app.table import SeatScene, ShownCard, TableScene, TrickScene
from tutor.engine.cards import SUIT_NAMES, spoken, suit_of
from tutor.text.english import capital, counted, listed


def cards_in(scene: Scene) -> Iterator[str]:
    """Everything on the table, ending with the viewer's own hand."""
    if scene.table:
        yield from table(scene.table)
        if any(seat.score or seat.chips for seat in scene.table.seats):
            yield score(scene.table)
        yield from hand(scene.table)
    yield from map(_row, scene.rows)
    yield marked(scene)


def marked(scene: Scene) -> str:
    """The cards that the text points at, if any."""
    cards = [card for row in scene.rows for card in row.cards]
    if on := scene.table:
        cards += [card for seat in on.seats for card in seat.cards]
        cards += [*on.trick.cards, *filter(None, [on.turn_up])]
    pointed = [card for card in cards if card.marked]
    return f"Marked: {named(pointed)}." if pointed else ""


def table(scene: TableScene) -> Iterator[str]:
    trumps = "There are no trumps yet."
    if scene.trump is not None:
        trumps = f"Trumps are {SUIT_NAMES[scene.trump]}."
    turn_up = f"The turn-up is the {spoken(scene.turn_up.id)}." if scene.turn_up else ""
    stock = "The stock is gone." if scene.stock_gone else f"Cards in the stock: {scene.stock}."
    yield f"{trumps} {turn_up} {stock}"
    for index, seat in enumerate(scene.seats):
        for name, cards, played, *_ in seat.declared:
            since = f" Since played: {listed(map(spoken, played))}." if played else ""
            yield f"{seat.name} declared {name}: {listed(map(spoken, cards))}.{since}"
        if seat.open_cards:
            yield f"{seat.name} laid out {named(seat.open_cards)}."
        if seat.to_come:
            yield f"Still to come ({seat.name}): {'; '.join(seat.to_come)}."
        if seat.partner and not seat.cards:
            yield f"{seat.name} is your partner."
        if index != scene.viewer and seat.cards:
            partner = ", your partner," if seat.partner else ""
            more = f" Hidden cards: {seat.hidden}." if seat.hidden else ""
            yield f"{seat.name}{partner} holds {named(seat.cards)}.{more}"
    for trick in filter(None, (scene.earlier, scene.trick)):
        yield from _trick(scene, trick)


def _trick(scene: TableScene, trick: TrickScene) -> Iterator[str]:
    if trick.winner is not None:
        yield f"The last trick: {named(trick.cards)}. {scene.seats[trick.winner].name} won it."
        return
    for turn, card in enumerate(trick.cards):
        name = scene.seats[(trick.leader + turn) % len(scene.seats)].name
        yield f"{name} {'played' if turn else 'led'} the {spoken(card.id)}."


def hand(scene: TableScene) -> Iterator[str]:
    if scene.seats[scene.viewer].hidden:
        yield "The hand is covered."
        return
    yield f"You hold {named(scene.hand)}."
    playable = [card for card in scene.hand if not card.dimmed]
    if 0 < len(playable) < len(scene.hand):
        yield f"You may play {listed(dict.fromkeys(spoken(card.id) for card in playable), 'or')}."


def score(scene: TableScene) -> str:
    return f"Scores: {'; '.join(f'{seat.name} {_standing(seat)}' for seat in scene.seats)}."


def _standing(seat: SeatScene) -> str:
    points = counted(seat.score, "point")
    return f"{points} and {counted(seat.chips, 'chip')}" if seat.chips else points


def _row(row: CardRow) -> str:
    labels = [*row.labels, *[""] * len(row.cards)]
    names = [
        f"{label}: {spoken(card.id)}" if label else spoken(card.id)
        for card, label in zip(row.cards, labels, strict=False)
    ]
    trump = next((card for card in row.cards if card.trump), None)
    trumps = f" Trumps are {SUIT_NAMES[suit_of(trump.id)]}." if trump else ""
    return f"Cards: {'; '.join(map(capital, names))}.{trumps}" if names else ""


def named(cards: Iterable[ShownCard]) -> str:
    names = [spoken(card.id) for card in cards]
    return listed(names) if names else "nothing"
