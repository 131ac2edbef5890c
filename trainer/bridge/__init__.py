"""The game itself: cards, hands, calls, auctions and scoring, as frozen values."""

from trainer.bridge.auction import Auction, IllegalCallError, parse_calls
from trainer.bridge.calls import BIDS, CALLS, DOUBLE, PASS, REDOUBLE, Call
from trainer.bridge.cards import RANKS, Board, Deal, Hand
from trainer.bridge.scoring import Contract, imps
from trainer.bridge.seats import Seat, Vulnerability
from trainer.bridge.strains import MAJORS, MINORS, SUITS, SUITS_DOWN, Strain

__all__ = [
    "BIDS",
    "CALLS",
    "DOUBLE",
    "MAJORS",
    "MINORS",
    "PASS",
    "RANKS",
    "REDOUBLE",
    "SUITS",
    "SUITS_DOWN",
    "Auction",
    "Board",
    "Call",
    "Contract",
    "Deal",
    "Hand",
    "IllegalCallError",
    "Seat",
    "Strain",
    "Vulnerability",
    "imps",
    "parse_calls",
]
