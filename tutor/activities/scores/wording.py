"""A score sheet in plain sentences."""

from tutor.activities.scores import count
from tutor.activities.scores.sheet import Count, Line, Sheet
from tutor.engine.scoring import is_double_game, points_name
from tutor.words import say


def status(sheet: Sheet) -> str:
    """Who has won, or else who deals."""
    state, deal, _, last_winners = sheet.standing
    if state.winners:
        double = " It is a double game." if is_double_game(state) else ""
        return f"{_wins(sheet, state.winners)} the game!{double}"
    dealer, leader = sheet.names[state.dealer], sheet.names[(state.dealer + 1) % len(sheet.names)]
    said = f"Deal {deal}: {dealer} deals. {leader} leads, and deals next."
    just_counted = bool(sheet.lines) and isinstance(sheet.lines[-1], Count)
    if not sheet.rules.target and just_counted:
        if last_winners:
            return f"{_wins(sheet, last_winners)} that game. {said}"
        return f"That game was level, so the stake is carried over. {said}"
    if 0 < sheet.rules.target <= max(state.scores):
        why = "The totals are level" if just_counted else "The totals are compared after the count"
        return f"{said} {why}."
    return said


def _wins(sheet: Sheet, winners: tuple[int, ...]) -> str:
    return f"{sheet.side_name(winners[0])} {'wins' if len(winners) == 1 else 'win'}"


def describe(sheet: Sheet, line: Line) -> str:
    if isinstance(line, Count):
        shares = zip(map(sheet.side_name, sheet.sides), line.points, strict=True)
        told = ", ".join(f"{name} {points}" for name, points in shares)
        doubt = " (does not add up)" if count.fault(sheet, line.points) else ""
        return f"{say(points_name(sheet.rules)).capitalize()}: {told}{doubt}"
    name, (_, label, points, kind) = sheet.names[line.seat], line.offer
    if kind == "chips":
        does = f"collects {points} from" if points > 0 else f"pays {-points} to"
        return f"{name}: {label.lower()}, {does} each opponent"
    return f"{name}: {label.lower()}" + (f" {points}" if points else "")


def by_deal(sheet: Sheet) -> list[list[str]]:
    """Every line in words, a list for each deal."""
    deals: list[list[str]] = [[]]
    for line in sheet.lines:
        deals[-1].append(describe(sheet, line))
        if isinstance(line, Count):
            deals.append([])
    return [deal for deal in deals if deal]


def totals(sheet: Sheet) -> str:
    """Each side's points, or its games where each deal is one."""
    state, _, games_won, _ = sheet.standing
    figures = [state.scores[seat] for seat in sheet.sides] if sheet.rules.target else games_won
    shares = zip(map(sheet.side_name, sheet.sides), figures, strict=True)
    return ", ".join(f"{name} {figure}" for name, figure in shares)
