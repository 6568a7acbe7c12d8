"""`review`: where the points went in a record."""

import argparse
from collections.abc import Iterator
from typing import Any

from tutor.cli import Answer
from tutor.cli.common import progress_bar
from tutor.coach.review import Decision, Review, review_deal
from tutor.engine import InputError, message, write_action
from tutor.engine.cards import in_order, signs
from tutor.engine.errors import fold, quoted, suggest
from tutor.formats.records import load_record
from tutor.text import say
from tutor.work import share_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record, or - for standard input")
    parser.add_argument("--seat", help="whose play to review (default: the first seat)")
    parser.add_argument("--deal", type=int, metavar="N", help="only this deal of a whole game")


def run(args: argparse.Namespace) -> Answer:
    deals = dict(enumerate(load_record(args.file).legal_deals(), 1))
    names = deals[1].start.seating.names
    name = names[0] if args.seat is None else fold(args.seat)
    if name not in names:
        raise InputError(f"no seat is called {quoted(args.seat)}. {suggest(name, names)}")
    if args.deal is not None:
        if args.deal not in deals:
            raise InputError(f"--deal must be from 1 to {len(deals)}, the deals in this record")
        deals = {args.deal: deals[args.deal]}
    with progress_bar("Reviewing") as on_progress:
        reviews = {
            number: review_deal(*deal, names.index(name), share_of(on_progress, index, len(deals)))
            for index, (number, deal) in enumerate(deals.items())
        }
    data = {"seat": name, "deals": [_as_data(*each) for each in reviews.items()]}
    pages = ("\n".join(_as_text(number, name, review)) for number, review in reviews.items())
    return Answer(data, "\n\n".join(pages))


def _as_data(number: int, review: Review) -> dict[str, Any]:
    return {
        "deal": number,
        "finished": review.finished,
        "result": review.result,
        "lost": review.lost,
        "luck": review.luck,
        "expected": review.expected,
        "decisions": len(review.decisions),
        "mistakes": [
            {
                "index": each.index,
                "trick": each.trick,
                "played": write_action(each.state, each.action),
                "better": write_action(each.state, each.better.action),
                "cost": each.cost,
                "grade": each.grade,
                "exact": each.advice.exact,
                "why": each.played.why,
                "why_better": each.better.why,
            }
            for each in review.worst
        ],
    }


def _as_text(number: int, name: str, review: Review) -> Iterator[str]:
    yield f"Deal {number}, as {name.title()}. {review.summary}"
    for moment in review.story:
        yield say(message("story.told", heading=moment.heading, words=moment.words))
    for decision in review.worst:
        yield from _decision(decision)


def _decision(each: Decision) -> Iterator[str]:
    state = each.state
    held = signs(in_order(state.seats[state.to_move].hand))
    table = f", with {signs(state.trick)} on the table" if state.trick else ""
    cost = f"{'' if each.advice.exact else 'about '}{each.cost:.0f} points"
    yield f"\nTrick {each.trick}: {each.grade}, {cost}. You held {held}{table}."
    yield f"  Played: {each.played.text}. {each.played.why}"
    yield f"  Better: {each.better.text}. {each.better.why}"
