"""A PBN auction section, with its notes, alerts and comments."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from trainer.bridge import PASS, Auction, Call, Seat
from trainer.formats.pbn.games import Piece
from trainer.support.errors import InputError

_WORD = re.compile(
    r"=\d{1,9}=|\$\d+|[!?]+|\^[a-z]|all[ \t]pass|[1-7] (?:nt?\b|[♣♦♥♠])|[^\s=$!?^*+,()\-]+\*?"
    r"|[^\s,()]",
    re.IGNORECASE,
)
_PROSE = re.compile(r"\s*(?!double|redouble|rdble|redbl)[a-z]{5}", re.IGNORECASE)
_ALERT = re.compile(r"alert(?:ed)?(?:[.!]?$|[:.] +)", re.IGNORECASE)
_NOTES_LIMIT = 100_000


@dataclass
class Bidding:
    """An auction as far as it has been read."""

    auction: Auction
    notes: dict[int, list[str]] = field(default_factory=dict)
    alerts: set[int] = field(default_factory=set)
    comments: list[str] = field(default_factory=list)
    """Those that are about the board and not about one call."""
    is_cut_short: bool = False
    """Whether it stops at an insufficient bid."""
    repeated: int = 0
    """Characters of the notes referred to so far. A short mark can stand for a long note."""

    def refer_to(self, note: str) -> None:
        self.repeated += len(note)
        if self.repeated > _NOTES_LIMIT:
            raise InputError(f"Its notes come to more than {_NOTES_LIMIT:,} characters.")
        self.annotate(note)

    def annotate(self, note: str) -> None:
        index = len(self.auction) - 1
        if alert := _ALERT.match(note):
            self.alerts.add(index)
            note = note[alert.end() :]
        if note:
            self.notes.setdefault(index, []).append(note)


def read_auction(first: Seat, pieces: list[Piece], notes: Mapping[str, str]) -> Bidding:
    """Raises `InputError` for an unknown or illegal call."""
    bidding = Bidding(Auction(first))
    last_line = max((i for i, piece in enumerate(pieces) if not piece.is_comment), default=-1)
    is_open = True
    for index, piece in enumerate(pieces):
        if piece.is_comment:
            is_after = index > last_line and (bidding.auction.is_over or "\n" in piece.text)
            if is_open and bidding.auction.calls and not is_after:
                bidding.annotate(piece.text.strip())
            else:
                bidding.comments.append(piece.text)
        elif is_open:
            is_open = not _PROSE.match(piece.text) and _read_line(bidding, piece, notes)
    return bidding


def _read_line(bidding: Bidding, piece: Piece, notes: Mapping[str, str]) -> bool:
    """Returns whether the auction may go on after this line."""
    for place, word in enumerate(_WORD.findall(piece.text.upper())):
        auction = bidding.auction
        if word in ("*", "+", "^I") or word == "?" == piece.text.strip():
            bidding.is_cut_short = word == "^I"
            return False
        if word == "-":
            if not auction.calls:  # a seat before the dealer
                bidding.auction = Auction(auction.dealer.after(1))
        elif word[0] in "=$!?":
            if auction.calls and word[0] == "=":
                bidding.refer_to(notes.get(word.strip("=").lstrip("0"), ""))
            elif auction.calls and word == "!":
                bidding.alerts.add(len(auction) - 1)
        elif word == "AP" or word.split() == ["ALL", "PASS"]:
            bidding.auction = auction.passed_out()
        else:
            try:
                # A turn that was skipped (^S) leaves the auction as a pass would.
                call = PASS if word == "^S" else Call.parse(word.rstrip("*").replace(" ", ""))
            except InputError:
                if auction.is_over or (piece.after_gap and place == 0):
                    return False  # text that follows the game
                raise
            if not (auction.is_over and call is PASS):
                bidding.auction = auction.after(call)
            if word.endswith("*"):
                bidding.alerts.add(len(bidding.auction) - 1)
    return True
