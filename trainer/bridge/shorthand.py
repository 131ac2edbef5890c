"""Auctions as players jot them down, with the opponents in brackets and their passes left out."""

import re

from trainer.bridge.auction import Auction, parse_calls
from trainer.bridge.calls import PASS, Call
from trainer.bridge.seats import Seat
from trainer.support.errors import InputError


def auction_before(text: str, seat: Seat) -> Auction:
    """The calls in the text, from whichever dealer makes it this seat's turn next.

    ``1NT P 2C P`` gives every call. Without a pass, dashes and brackets are shorthand: ``1NT-2C``
    and ``1NT`` are our calls alone, and in ``1C-(1S)`` the opponents bid the spade.
    """
    calls = parse_calls(text)
    if not calls:
        raise InputError("Type the calls before yours, such as 1NT P 2C P, or 1NT-2C.")
    if PASS not in calls and (len(calls) == 1 or re.search(r"[-–—(]", text)):
        calls = _with_passes(text)
    auction = Auction.up_to(seat, calls)
    if auction.is_over:
        raise InputError("That auction is over. Stop before the call that you want to practise.")
    return auction


def _with_passes(text: str) -> tuple[Call, ...]:
    calls: list[Call] = []
    was_theirs: bool | None = None
    for number, part in enumerate(re.split(r"\(([^()]*)\)", text)):
        is_theirs = number % 2 == 1
        for call in parse_calls(part):
            calls += [PASS, call] if is_theirs is was_theirs else [call]
            was_theirs = is_theirs
    return (*calls, *[PASS] * (not was_theirs))


def jotted(auction: Auction) -> str:
    """``1♣ (1♠) X (Pass)``: the opponents of the player to call are in brackets."""
    return " ".join(
        call.symbol if auction.seat_of(index).side == auction.turn.side else f"({call.symbol})"
        for index, call in enumerate(auction.calls)
    )
