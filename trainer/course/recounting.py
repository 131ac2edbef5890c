"""An auction as a teacher would tell it to the player whose turn it is."""

from trainer.bridge import PASS, Auction
from trainer.bridge.shorthand import jotted
from trainer.support.words import capitalised

_MOST_TOLD = 5


def recounted(auction: Auction) -> str:
    """``Partner opens 1♠, East bids 2♣``. The opponents' passes go without saying.

    It is empty before the first call, and a long auction is jotted down instead.
    """
    you, clauses, is_open = auction.turn, [], False
    for index, call in enumerate(auction.calls):
        seat = auction.seat_of(index)
        if call is PASS and seat.side != you.side and any(each.is_bid for each in auction.calls):
            continue
        who = {you: "you", you.partner: "partner"}.get(seat, seat.word)
        verb = "open" if call.is_bid and not is_open else call.verb
        if seat is not you:
            verb += "es" if call is PASS else "s"
        clauses.append(f"{who} {verb} {call.symbol}" if call.is_bid else f"{who} {verb}")
        is_open = is_open or call.is_bid
    if len(clauses) > _MOST_TOLD:
        return f"After {jotted(auction)}"
    return capitalised(", ".join(clauses))
