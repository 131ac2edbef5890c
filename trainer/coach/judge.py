"""A robot with judgement: it leaves a general rule where simulation clearly favours another call.

It keeps every agreement and every force, by the same test as the marker's.
"""

from trainer.bidding import Choice, Position, choose
from trainer.bidding.players import Decision
from trainer.bridge import DOUBLE, Call, Hand
from trainer.coach.costs import figures, verdict
from trainer.coach.findings import Burden, examine
from trainer.coach.summaries import spoken
from trainer.judgement.alternatives import natural_calls
from trainer.judgement.looking_ahead import promising
from trainer.judgement.simulation import DISTRUST_OF_DOUBLES, Cost
from trainer.language import Forcing
from trainer.support.progress import Progress, unwatched

_CLEAR_GAIN = 0.5
"""In IMPs, beyond a standard error."""


class JudgingPlayer:
    def decide(self, position: Position, hand: Hand, progress: Progress = unwatched) -> Decision:
        book = choose(position, hand)
        calls = open_calls(position, hand, book)
        costs = promising(position, hand, book.call, calls, progress) if calls else {}
        margins = {call: _margin(call, cost) for call, cost in costs.items()}
        best = max(margins, key=margins.__getitem__, default=None)
        if best is None or margins[best] <= 0:
            return Decision(book.call, book)
        return Decision(best, book, _reason(best, book.call, costs[best]))


def open_calls(position: Position, hand: Hand, book: Choice) -> list[Call]:
    """The natural calls that break no agreement. There are none until partner has shown something,
    nor where the book's call is a convention or asks for an answer."""
    option = None if book.fallback else book.option
    if not position.view.players[2].actions:
        return []
    if option and (option.artificial or option.forcing is not Forcing.NONE):
        return []
    return [
        call
        for call in natural_calls(position, hand)
        if call is not book.call
        and (call in book.accepted or examine(position, hand, call, book).burden < Burden.NO_EXCUSE)
    ]


def _margin(call: Call, cost: Cost) -> float:
    return -cost.imps - cost.error - _CLEAR_GAIN - DISTRUST_OF_DOUBLES * (call is DOUBLE)


def _reason(call: Call, book: Call, cost: Cost) -> str:
    return f"The book has {spoken(book)}, but {spoken(call)} {verdict(cost)}. {figures(cost)}"
