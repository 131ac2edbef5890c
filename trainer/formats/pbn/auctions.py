"""A PBN auction section, with its notes, alerts and comments."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from unicodedata import normalize

from trainer.bridge import PASS, Auction, Seat
from trainer.formats.lessons import has_directives
from trainer.formats.pbn.tokens import Piece
from trainer.formats.pbn.turns import in_turn
from trainer.formats.pbn.typed import Typed, is_statistics, starts_with_a_call, typed_in
from trainer.formats.spellings import may_mean_hearts, not_a_call
from trainer.support.errors import InputError, quoted

BAD_CALL = "Marked as bad"
"""The start of a note that stands for ``$2``, which some programs cannot read in an auction."""
_ALERT = re.compile(r"alert(?:ed)?(?:[.!]?$|[:.] +)", re.IGNORECASE)
_BAD = re.compile(rf"{BAD_CALL}(?:$|: +)")
_NOTES_LIMIT = 100_000
_POOR = ("?", "??", "???", "$2", "$4")
_QUESTIONABLE = ("?!", "$6")


@dataclass
class Bidding:
    """An auction as far as it has been read."""

    auction: Auction
    notes: dict[int, list[str]] = field(default_factory=dict)
    alerts: set[int] = field(default_factory=set)
    poor: set[int] = field(default_factory=set)
    comments: list[str] = field(default_factory=list)
    """Those that are about the board and not about one call."""
    blank: str = ""
    """The quiz's blank or question mark at which it stops."""
    doubts: list[str] = field(default_factory=list)
    referred: set[str] = field(default_factory=set)
    """The numbers of the notes referred to so far."""
    repeated: int = 0
    """Their characters. A short mark can stand for a long note."""

    def mark(self, mark: str | Piece, notes: Mapping[str, str]) -> None:
        """Apply it to the last call."""
        index = len(self.auction) - 1
        if isinstance(mark, Piece):
            self.annotate(mark.text.strip())
        elif mark == "!" or mark[0] == "*":
            self.alerts.add(index)
        elif mark in _POOR:
            self.poor.add(index)
        elif mark in _QUESTIONABLE:
            call = self.auction.calls[index].symbol
            self.doubts.append(f"{call} is marked as questionable, but is kept as the answer.")
        elif mark[0] not in "$!?":
            self._refer_to(normalize("NFKC", mark).strip("=()").lstrip("0"), notes)

    def _refer_to(self, number: str, notes: Mapping[str, str]) -> None:
        if number not in notes and number not in self.referred:
            self.doubts.append(f"A call refers to note {number or 0}, but there is no such Note.")
        self.referred.add(number)
        self.repeated += len(notes.get(number, ""))
        if self.repeated > _NOTES_LIMIT:
            raise InputError(f"Its notes come to more than {_NOTES_LIMIT:,} characters.")
        self.annotate(notes.get(number, ""))

    def annotate(self, note: str) -> None:
        index = len(self.auction) - 1
        if bad := _BAD.match(note):
            self.poor.add(index)
            note = note[bad.end() :]
        if alert := _ALERT.match(note):
            self.alerts.add(index)
            note = note[alert.end() :]
        if note:
            self.notes.setdefault(index, []).append(note)


def read_auction(
    first: Seat, dealer: Seat | None, pieces: list[Piece], notes: Mapping[str, str]
) -> Bidding:
    """Raises `InputError` for an unknown or illegal call."""
    typed = typed_in(pieces)
    doubts: list[str] = []
    first, turns = in_turn(typed, first, dealer, doubts.append)
    bidding = Bidding(Auction(first), comments=[it.text for it in typed.before], doubts=doubts)
    for turn in turns:
        auction = bidding.auction
        if typed.unknown and auction.is_over and turn.line == typed.unread[0].line:
            break  # text that follows the game
        if turn.ends_all:
            bidding.auction = auction.passed_out()
        elif not (turn.call is PASS and auction.is_over):
            bidding.auction = auction.after(turn.call or PASS)
        for mark in turn.marks:
            bidding.mark(mark, notes)
    _close(bidding, typed)
    if may_mean_hearts(frozenset([turn.word for turn in turns])):
        doubts.append("C is taken as clubs, as in English. For hearts, write H.")
    for aside in typed.asides[:1]:
        doubts.append(f"{quoted(aside.text.strip())} is not read: a semicolon starts a comment.")
    return bidding


def _close(bidding: Bidding, typed: Typed) -> None:
    """Deal with what follows the last call."""
    auction = bidding.auction
    if typed.end[:1] == "?" and auction.is_over:
        bidding.poor.add(len(auction) - 1)
    elif typed.end[:1] in ("?", "_") and not auction.is_over:
        bidding.blank = typed.end
    is_open = bool(auction.calls) and not (auction.is_over or typed.end or typed.unread)
    for comment in typed.after:
        if is_open and "\n" not in comment.text and not has_directives(comment.text):
            bidding.annotate(comment.text.strip())
        else:
            bidding.comments.append(comment.text)
    if typed.end == "^I":
        bidding.doubts.append("The auction is kept only up to its insufficient bid.")
    elif typed.unread and not is_statistics(typed.unread[0].text):
        _report_unread(bidding, typed)


def _report_unread(bidding: Bidding, typed: Typed) -> None:
    first, is_ended = typed.unread[0], bidding.auction.is_over or bool(typed.end)
    has_calls = any(starts_with_a_call(piece.text) for piece in typed.unread)
    if not is_ended and (typed.unknown or has_calls or not bidding.auction.calls):
        raise not_a_call(typed.unknown or first.text.split()[0])
    if not is_ended or has_calls or not first.after_gap:
        bidding.doubts.append(
            f"The auction is taken to end before {quoted(first.text.strip())}, which is not read."
        )
