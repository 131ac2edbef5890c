"""What a board's contract is worth, beside the book's and the best for the two hands.

The pair's cards stay as they are and the opponents' are dealt again, so that luck is left out. The
layouts are seeded from the board, and both partners see the same figures.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from operator import attrgetter

import numpy as np

from trainer import __version__
from trainer.bidding import Position, bid_board
from trainer.bridge import BIDS, Auction, Board, Call, Contract, Strain, imps
from trainer.dealing.batches import to_batch
from trainer.dealing.layouts import complete_deals
from trainer.hands.classes import Ints
from trainer.judgement.outcomes import outcomes
from trainer.judgement.quick_tricks import Estimate, estimate
from trainer.partners.terms import GUEST, HOST, Terms, digest
from trainer.support.errors import InputError
from trainer.support.files import MEGABYTE, read_text, write_atomically
from trainer.support.locations import cache_folder
from trainer.support.progress import Progress, unwatched

LAYOUTS = 100
_NOTICEABLE_IMPS = 0.2


@dataclass(frozen=True)
class Result:
    """One contract over all the layouts."""

    contract: str
    """In words."""
    makes: float | None
    """How often declarer makes it; None for a board that is passed out."""
    average: float
    """The pair's score."""
    imps: float
    """What the pair's own contract gains on this one, on average."""


@dataclass(frozen=True)
class Score:
    ours: Result
    book: Result
    """Where four robots end with these cards."""
    best: Result
    book_auction: str

    @property
    def imps(self) -> float:
        return self.book.imps


def score_of(terms: Terms, number: int, auction: Auction, progress: Progress = unwatched) -> Score:
    """For a finished board. It is worked out once, and kept in the cache."""
    key = digest([terms.id, number, str(auction), __version__])
    path = cache_folder() / "match-scores" / f"{key}.json"
    with suppress(ValueError, TypeError):
        ours, book, best, calls = json.loads(read_text(path, MEGABYTE))
        return Score(Result(*ours), Result(*book), Result(*best), calls)
    score = _scored(terms.position(number, auction), terms.boards[number - 1], progress)
    with suppress(OSError, InputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, json.dumps(astuple(score)))
    return score


def _scored(position: Position, board: Board, progress: Progress) -> Score:
    book = bid_board(position.steps[0].before, board.deal)[0].auction
    tricks = _tricks(position, board, progress)
    played: dict[Contract | None, tuple[Ints, float]] = {}

    def play(contract: Contract | None) -> tuple[Ints, float]:
        if contract not in played:
            found = outcomes([contract] * len(tricks.mean), tricks, HOST, board.vulnerability)
            scores = np.concatenate([each.scores for each in found])
            played[contract] = scores, float(np.mean([each.makes for each in found]))
        return played[contract]

    def result(contract: Contract | None) -> Result:
        scores, makes = play(contract)
        gaps, times = np.unique(play(position.auction.contract)[0] - scores, return_counts=True)
        gain = np.average([imps(int(each)) for each in gaps], weights=times)
        return Result(
            contract.words if contract else "Passed out",
            round(makes, 2) if contract else None,
            round(float(scores.mean())),
            round(float(gain), 1) + 0.0,  # and never -0.0
        )

    ours, books = result(position.auction.contract), result(book.contract)
    theirs = _their_highest((position.auction, book))
    average = attrgetter("average")
    rivals = [
        books,
        *(min(map(result, ways), key=average) for ways in _within_reach(theirs, tricks)),
    ]
    best = max(
        (each for each in rivals if each.imps <= -_NOTICEABLE_IMPS), key=average, default=ours
    )
    return Score(ours, books, best, str(book))


def _tricks(position: Position, board: Board, progress: Progress) -> Estimate:
    """On layouts that fit the opponents' calls; on any, if another version's robots made those."""
    hands = {seat: board.deal[seat] for seat in (HOST, GUEST)}
    seed = int(digest(str(board.deal)), 16)
    try:
        deals = complete_deals(position, hands, LAYOUTS, seed=seed, progress=progress)
    except InputError:
        deals = complete_deals(position.steps[0].before, hands, LAYOUTS, seed=seed)
    return estimate(to_batch(deals))


def _their_highest(auctions: Iterable[Auction]) -> Contract | None:
    bids = (
        (call.index, auction.first(n + 1).contract)
        for auction in auctions
        for n, call in enumerate(auction.calls)
        if call.is_bid and auction.seat_of(n).side != HOST.side
    )
    return max(bids, key=lambda each: each[0], default=(0, None))[1]


def _within_reach(theirs: Contract | None, tricks: Estimate) -> Iterator[list[Contract | None]]:
    """Defending the opponents' contract, and each above it that might be the best.

    Each comes in the forms that the opponents may choose among: they can double a sacrifice.
    """
    yield [theirs]
    if theirs:
        yield [replace(theirs, doubled=1)]
    above = BIDS[Call.bid(theirs.level, theirs.strain).index + 1 :] if theirs else BIDS
    usual = tricks.mean.mean(axis=0)
    for strain in Strain:
        declarer = max((HOST, GUEST), key=lambda seat: usual[seat, strain])
        levels = [bid.level for bid in above if bid.strain is strain]
        for level in (it for it in levels if it in (levels[0], strain.game_level, 6, 7)):
            is_sacrifice = bool(theirs and usual[declarer, strain] < level + 5.5)
            yield [
                Contract(level, strain, doubled, declarer) for doubled in range(1 + is_sacrifice)
            ]
