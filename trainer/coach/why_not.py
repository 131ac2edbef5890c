"""Why the system does not make a call, by its rules alone. It gives no mark, and is quick."""

import re

from trainer.bidding import Position, choose
from trainer.bridge import Call, Hand
from trainer.coach import reasons
from trainer.coach.findings import examine
from trainer.coach.marker import grade
from trainer.dealing.boards import DealtBoard

_CONTRAST_NOTE = re.compile(r"^With .{1,80}, the call would be \S+\. .*\n*", re.MULTILINE)


def why_not(position: Position, hand: Hand, call: Call) -> str:
    """Raises `IllegalCallError`."""
    position.auction.after(call)
    choice = choose(position, hand)
    if call is choice.call or call in choice.accepted:
        return grade(position, hand, call).reason
    why = reasons.objection(position, hand, call, examine(position, hand, call, choice), choice)
    return f"{why} {reasons.answer(position, hand, choice, why)}"


def contrast_note(dealt: DealtBoard) -> str:
    """For a near miss, what would change the call and why. It gives the answer away."""
    if dealt.contrast is None:
        return ""
    position, exchange, call = dealt.contrast
    reason = why_not(position, dealt.board.deal[position.turn], call)
    return f"With {exchange}, the call would be {call.symbol}. {reason}"


def without_contrast_note(text: str) -> str:
    return _CONTRAST_NOTE.sub("", text).strip()
