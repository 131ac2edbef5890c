"""A legal sequence of calls."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from trainer.bridge.calls import BIDS, CALLS, DOUBLE, PASS, REDOUBLE, Call
from trainer.bridge.scoring import Contract
from trainer.bridge.seats import Seat
from trainer.support.errors import InputError

_SEPARATORS = re.compile(r"[\s,;:()\[\]!*?\-–—]+")
_ALL_PASS = re.compile(r"\b(all[\s-]*pass|ap)\W*$", re.IGNORECASE)
_SPACED_BID = re.compile(r"(?<!\w)([1-7])\s+(?=(?:nt?|[cdhs])\b|[♣♦♥♠])", re.IGNORECASE)


class IllegalCallError(InputError):
    """A real call, but not one that the Laws allow at that point."""


def parse_calls(text: str) -> tuple[Call, ...]:
    """The calls in text such as ``1C-(1S)-X`` or ``1nt, pass``, legal or not."""
    words = _SEPARATORS.split(_SPACED_BID.sub(r"\1", text))
    return tuple(Call.parse(word) for word in words if word)


@dataclass(frozen=True, slots=True)
class Auction:
    """Every call from the dealer on. Build one with `parse`, `of` or `after`, which check it."""

    dealer: Seat = Seat.NORTH
    calls: tuple[Call, ...] = ()
    _bid_at: int = field(default=-1, compare=False, repr=False)
    _doubled: int = field(default=0, compare=False, repr=False)

    @classmethod
    def parse(cls, text: str, dealer: Seat = Seat.NORTH) -> "Auction":
        """From text as `parse_calls` reads it; a closing ``AP`` or ``all pass`` ends it."""
        text, ends = _ALL_PASS.subn("", text)
        auction = cls.of(parse_calls(text), dealer)
        return auction.passed_out() if ends else auction

    @classmethod
    def of(cls, calls: Iterable[Call], dealer: Seat = Seat.NORTH) -> "Auction":
        auction = cls(dealer)
        for call in calls:
            auction = auction.after(call)
        return auction

    @classmethod
    def up_to(cls, seat: Seat, calls: Sequence[Call]) -> "Auction":
        """These calls, from whichever dealer makes it this seat's turn next."""
        return cls.of(calls, seat.after(-len(calls)))

    def after(self, call: Call) -> "Auction":
        """This auction and one more call. Raises `IllegalCallError` with the reason."""
        if not self.legal_mask >> call.index & 1:
            raise IllegalCallError(
                f"Call {len(self.calls) + 1} ({call}) is not allowed: {self._objection(call)}."
            )
        calls = (*self.calls, call)
        if call.level:
            return Auction(self.dealer, calls, len(self.calls), 0)
        return Auction(self.dealer, calls, self._bid_at, self._doubled + (call is not PASS))

    def passed_out(self) -> "Auction":
        """This auction with as many passes as end it."""
        auction = self
        while not auction.is_over:
            auction = auction.after(PASS)
        return auction

    def first(self, count: int) -> "Auction":
        """The auction as it stood after so many calls."""
        return Auction.of(self.calls[:count], self.dealer)

    def seat_of(self, index: int) -> Seat:
        return self.dealer.after(index)

    @property
    def turn(self) -> Seat:
        return self.dealer.after(len(self.calls))

    @property
    def is_over(self) -> bool:
        return len(self.calls) >= 4 and self.calls[-3:] == (PASS, PASS, PASS)

    @property
    def last_bid(self) -> Call | None:
        return self.calls[self._bid_at] if self._bid_at >= 0 else None

    @property
    def last_bidder(self) -> Seat | None:
        return self.seat_of(self._bid_at) if self._bid_at >= 0 else None

    @property
    def doubled(self) -> int:
        """1 if the last bid stands doubled, 2 if redoubled."""
        return self._doubled

    @property
    def legal_mask(self) -> int:
        """The legal calls, as a bit for each `Call.index`."""
        if self.is_over:
            return 0
        mask = (1 << len(BIDS) + 1) - 1  # every bid, and pass
        if self._bid_at < 0:
            return mask
        mask &= -2 << self.calls[self._bid_at].index
        theirs = (len(self.calls) - self._bid_at) % 2
        if theirs and self._doubled == 0:
            mask |= 1 << DOUBLE.index
        elif not theirs and self._doubled == 1:
            mask |= 1 << REDOUBLE.index
        return mask

    @property
    def legal_calls(self) -> tuple[Call, ...]:
        mask = self.legal_mask
        return tuple(call for call in CALLS if mask >> call.index & 1)

    def allows(self, call: Call) -> bool:
        return bool(self.legal_mask >> call.index & 1)

    @property
    def contract(self) -> Contract | None:
        """The contract if everybody passes from here; None if nobody has bid."""
        bid = self.last_bid
        if bid is None or bid.strain is None:
            return None
        ours = range(self._bid_at % 2, len(self.calls), 2)
        first = next(index for index in ours if self.calls[index].strain is bid.strain)
        return Contract(bid.level, bid.strain, self._doubled, self.seat_of(first))

    def _objection(self, call: Call) -> str:
        if self.is_over:
            return "the auction is over"
        if call.is_bid:
            return f"it is not higher than {self.last_bid}"
        if call is DOUBLE:
            return "there is no undoubled bid by the opponents to double"
        return "there is no double by the opponents to redouble"

    def __len__(self) -> int:
        return len(self.calls)

    def __str__(self) -> str:
        return " ".join(call.text for call in self.calls)
