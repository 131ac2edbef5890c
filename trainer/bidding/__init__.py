"""The engine: evaluate, select and make a call, and what each seat has shown."""

from trainer.bidding.disclosure import Disclosure, Range, disclose, disclosed, together
from trainer.bidding.explanation import Explanation, Meaning, explain, explain_call
from trainer.bidding.options import Option
from trainer.bidding.position import Position, Step
from trainer.bidding.selection import Choice, bid_board, choose, chosen

__all__ = [
    "Choice",
    "Disclosure",
    "Explanation",
    "Meaning",
    "Option",
    "Position",
    "Range",
    "Step",
    "bid_board",
    "choose",
    "chosen",
    "disclose",
    "disclosed",
    "explain",
    "explain_call",
    "together",
]
