"""Which of several calls does best, over deals that fit one hand and the auction.

Bidding a layout to the end is the slow part. So each call is first scored as if it ended the
auction, and only the few that promise most are bid on, for as long as they stay in the running.
"""

from collections.abc import Sequence

import numpy as np

from trainer.bidding import Position
from trainer.bridge import Call, Hand
from trainer.judgement.layouts import layouts
from trainer.judgement.outcomes import Outcome, Robots, imps_ahead, outcomes
from trainer.judgement.quick_tricks import Estimate, estimate
from trainer.judgement.simulation import Cost, compared, seeded
from trainer.support.progress import Progress, unwatched

_LAYOUTS = 72
_LAYOUTS_A_ROUND = 18
_MOST_WORK = 150
"""No round begins once the robots have met so many auctions."""
_FINALISTS = 2
_WORTH_A_LOOK = 0.4
"""In IMPs."""


def promising(
    position: Position,
    hand: Hand,
    book: Call,
    calls: Sequence[Call],
    progress: Progress = unwatched,
) -> dict[Call, Cost]:
    """Those of the calls that may be better than the `book`'s, with what each costs against it."""
    seat, vulnerability = position.turn, position.vulnerability
    deals = layouts(position, hand, _LAYOUTS, seeded(position, hand), progress)
    tricks, robots = estimate(deals), Robots()
    hopes = _as_last_bids(position, book, calls, tricks)
    running = sorted(hopes, key=hopes.__getitem__, reverse=True)[:_FINALISTS]
    found: dict[Call, list[Outcome]] = {call: [] for call in (book, *running)}
    after = {call: position.trying(call) for call in found}
    for start in range(0, _LAYOUTS, _LAYOUTS_A_ROUND):
        if not running or (start > _LAYOUTS_A_ROUND and robots.work >= _MOST_WORK):
            break
        some = slice(start, start + _LAYOUTS_A_ROUND)
        their_tricks = Estimate(tricks.mean[some], tricks.spread[some])
        for call in (book, *running):
            contracts = robots.contracts(after[call], deals[:, :, some], progress)
            found[call] += outcomes(contracts, their_tricks, seat, vulnerability)
        running = [call for call in running if _may_gain(found[call], found[book])]
    return {call: compared(found[call], found[book], seat) for call in running}


def _may_gain(ours: list[Outcome], theirs: list[Outcome]) -> bool:
    won = imps_ahead(ours, theirs)
    return bool(won.mean() + won.std(ddof=1) / np.sqrt(len(won)) > _WORTH_A_LOOK)


def _as_last_bids(
    position: Position, book: Call, calls: Sequence[Call], tricks: Estimate
) -> dict[Call, float]:
    """What each call would gain if everybody then passed, where that is worth a look."""

    def results(call: Call) -> list[Outcome]:
        contracts = [position.auction.after(call).passed_out().contract] * len(tricks.mean)
        return outcomes(contracts, tricks, position.turn, position.vulnerability)

    by_the_book = results(book)
    gains = {call: float(imps_ahead(results(call), by_the_book).mean()) for call in calls}
    return {call: gain for call, gain in gains.items() if gain > _WORTH_A_LOOK}
