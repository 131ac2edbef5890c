"""The engine: evaluate, select and make a call; what was shown; grading, with the reason."""

from trainer.bidding.disclosure import Disclosure, Range, disclose, disclosed, together
from trainer.bidding.explanation import Explanation, Meaning, explain, explain_call
from trainer.bidding.grading import Candidate, Grade, Verdict, evaluate, grade
from trainer.bidding.options import Option
from trainer.bidding.position import Position, Step
from trainer.bidding.selection import Choice, bid_board, choose, chosen

__all__ = [
    "Candidate",
    "Choice",
    "Disclosure",
    "Explanation",
    "Grade",
    "Meaning",
    "Option",
    "Position",
    "Range",
    "Step",
    "Verdict",
    "bid_board",
    "choose",
    "chosen",
    "disclose",
    "disclosed",
    "evaluate",
    "explain",
    "explain_call",
    "grade",
    "together",
]
