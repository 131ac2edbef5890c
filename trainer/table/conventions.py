"""Boards on which the student meets one convention."""

import random
from contextlib import suppress
from functools import partial
from itertools import cycle, islice

from trainer.agreements.illustrations import Illustration, illustrations, own_definitions
from trainer.agreements.library import Entry
from trainer.bidding import Position, choose
from trainer.bridge import Auction, Board, Deal, Hand, Seat
from trainer.dealing.boards import boards_for_auction
from trainer.dealing.layouts import complete_deals
from trainer.dealing.orders import ImpossibleError, NothingFoundError
from trainer.drills.sets import Kind, Problem
from trainer.support.errors import InputError
from trainer.support.progress import Progress, unwatched
from trainer.table.sessions import Session, Topic

BOARDS = 12
_DEALT_FOR_EACH_KEPT = 4, 60


def practice_for(
    entry: Entry, seat: Seat, rng: random.Random, progress: Progress = unwatched
) -> Session | Topic:
    """Whole boards like its examples, from both sides of the table. Raises `InputError`.

    A convention with no example is asked through its definitions. It must be on.
    """
    shown = [each for each in illustrations(entry) if each.matters_to(each.example.hand)]
    kinds = {(each.example.auction, each.example.call): each for each in shown}
    chosen = rng.sample(list(kinds.values()), min(len(kinds), BOARDS // 2))
    # Each example from the caller's seat and then from partner's, for as long as there is room.
    turns = [(each, caller) for each in chosen for caller in (seat, seat.partner)]
    counts = [*islice(cycle(turns), BOARDS)]
    found: dict[Hand, Problem] = {}
    for turn in turns:
        (example, caller), count = turn, counts.count(turn)
        dealt = _bid_by_robots(example, caller, seat, count, rng, lambda *_: progress(0, 0))
        dealt = dealt or _set_by_hand(example, seat, count, rng, lambda *_: progress(0, 0))
        found |= {each.hand: each for each in dealt}
    problems = list(found.values())
    switch = entry.switch
    if problems:
        rng.shuffle(problems)
        about = switch.convention.about
        return Session(switch.title, problems, entry.system.name, introduction=about)
    if definitions := own_definitions(entry):
        return Topic(entry.system.name, tuple(definitions), mode="natural")
    raise InputError(f"“{switch.title}” changes no call that boards can be dealt for.")


def _bid_by_robots(
    shown: Illustration, caller: Seat, seat: Seat, count: int, rng: random.Random, report: Progress
) -> list[Problem]:
    """Whole boards on which `caller` makes the example's call; none if robots never bid so."""
    end = _position(shown, caller).after(shown.example.call)
    key = len(shown.example.auction) if caller is seat else None
    boards: list[Board] = []
    with suppress(ImpossibleError, NothingFoundError):
        for times in _DEALT_FOR_EACH_KEPT:
            if len(boards) < count:
                seed = rng.getrandbits(32)
                dealt = boards_for_auction(end, count * times, seed=seed, progress=report).boards
                boards += (e.board for e in dealt if shown.matters_to(e.board.deal[caller]))
    return [Problem(board, seat, end.auction.calls, key=key) for board in boards[:count]]


def _set_by_hand(
    shown: Illustration, seat: Seat, count: int, rng: random.Random, report: Progress
) -> list[Problem]:
    """Questions on one call, after the example's auction. Its own hand serves if no other does."""
    position, example = _position(shown, seat), shown.example
    deal = partial(complete_deals, position, seed=rng.getrandbits(32), progress=report)
    deals: list[Deal] = []
    with suppress(ImpossibleError, NothingFoundError):
        deals = [
            each
            for each in deal({}, count * _DEALT_FOR_EACH_KEPT[-1])
            if choose(position, each[seat]).call is example.call and shown.matters_to(each[seat])
        ] or deal({seat: example.hand})
    calls, given = (*position.auction.calls, example.call), len(position.auction)
    boards = (
        Board(each, position.auction.dealer, position.vulnerability) for each in deals[:count]
    )
    return [
        Problem(e, seat, calls, Kind.CALL, given, fixed=frozenset(range(given))) for e in boards
    ]


def _position(shown: Illustration, caller: Seat) -> Position:
    """The example's, with the table turned so that this seat is to call."""
    auction = shown.example.auction
    vulnerability = shown.example.vulnerability.turned(caller - auction.turn)
    return Position.of(Auction.up_to(caller, auction.calls), shown.position.system, vulnerability)
