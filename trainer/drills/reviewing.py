"""Today's reviews: each definition that is due, on a fresh hand."""

import random
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from trainer.bidding import Position
from trainer.bridge import Auction, Board, Seat, Vulnerability
from trainer.dealing import search
from trainer.dealing.auctions import Demand, demands_of, order_of
from trainer.dealing.boards import Mode
from trainer.drills.answers import Answer
from trainer.drills.building import Recipe, from_definitions
from trainer.drills.editing import settled
from trainer.drills.exercises import load_systems
from trainer.drills.sets import DrillSet, Kind, Problem
from trainer.language import System
from trainer.support.errors import InputError
from trainer.support.progress import Progress, unwatched

_PATIENCE = 300_000


def review(
    system: str, due: Mapping[str, Sequence[Answer]], progress: Progress = unwatched
) -> DrillSet:
    """A one-call problem for each definition, given by its id with the latest answers to it.

    The introduction owns up to any that could not be dealt. Raises `InputError` if none could.
    """
    ours = load_systems(system)[0]
    problems: list[Problem] = []
    refusals: list[InputError] = []

    def report(*_: int) -> None:
        progress(len(problems) + len(refusals), len(due))

    for identity, answers in due.items():
        try:
            problems.append(_problem(ours, identity, answers, report))
        except InputError as error:
            refusals.append(error)
    if not problems:
        raise refusals[0] if refusals else InputError("There is nothing to review.")
    random.shuffle(problems)
    missing = f"No hand was found for {len(refusals)} of the agreements." if refusals else ""
    return DrillSet("Due today", system, tuple(problems), introduction=missing, id="")


def _problem(
    system: System, identity: str, answers: Sequence[Answer], progress: Progress
) -> Problem:
    """Where the student met it, if that can still be dealt; mistakes' positions come first.

    That is the position worth asking again, and it spares a slow search of the system for one.
    """
    definition = system.definition(identity)
    for answer in sorted(random.sample(answers, len(answers)), key=lambda each: each.correct):
        with suppress(InputError):
            position = _position(system, answer)
            demands = [*demands_of(position), Demand(position, using=frozenset({definition}))]
            order = replace(order_of([demands]), patience=_PATIENCE)
            [deal] = search.deals(order, 1, progress=progress)
            auction = position.auction
            board = Board(deal, auction.dealer, position.vulnerability)
            problem = Problem(board, auction.turn, auction.calls, Kind.CALL, len(auction), identity)
            return settled(problem, (system, system))
    recipe = Recipe((system, system), 1, mode=Mode.NATURAL, kind=Kind.CALL)
    return from_definitions(recipe, [identity], progress)[0]


def _position(system: System, answer: Answer) -> Position:
    """Just before the call that the answer was about."""
    auction = Auction.parse(answer.auction, Seat.parse(answer.dealer))
    start = Position.start(
        system, system, auction.dealer, Vulnerability.parse(answer.vulnerability)
    )
    return start.following(auction.calls[:-1] if answer.kind is Kind.READ else auction.calls)
