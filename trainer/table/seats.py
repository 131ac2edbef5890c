"""The table as it looks from one seat. What is not in a `SeatView` cannot reach the screen."""

from collections.abc import Mapping
from dataclasses import dataclass

from trainer.bidding import Position
from trainer.bridge import Auction, Hand, Seat, Vulnerability
from trainer.table.viewpoint import Viewpoint


@dataclass(frozen=True)
class AuctionView:
    """Calls are given by their index."""

    auction: Auction
    vulnerability: Vulnerability
    marks: Mapping[int, str]
    alerts: frozenset[int]
    reasons: Mapping[int, str]
    """Why a robot left the book."""
    selected: int | None


@dataclass(frozen=True)
class SeatView:
    seat: Seat
    hands: Mapping[Seat, Hand]
    """Only those that are face up to this seat."""
    calls: AuctionView
    model: AuctionView | None
    """The model auction, at the end."""
    captions: Mapping[Seat, str]
    """``you`` and ``partner``."""
    heading: str
    turn: Seat | None
    """None once the board is finished."""
    is_asked: bool
    """Whether the table is waiting for this seat's call."""


def seat_view(view: Viewpoint, seat: Seat | None = None) -> SeatView:
    """By default, from the student's seat that is the next to call."""
    play, table = view.play, view.table
    seat = table.next_seat if seat is None else seat
    known = {seat, seat.partner} if play.partner == "myself" and seat in table.seats else {seat}
    if view.is_open:
        known = set(Seat)
    elif seat in table.seats and not view.may_see(seat):
        known = set()
    shown = known | view.shown_by_lesson
    missed = {each.position for each in table.departures if each.is_wrong}
    marks = {
        each.index: str(each.marking.mark)
        for each in table.made
        if each.position.turn in known and not table.exam
        if not each.was_shown and (each.position not in missed or each.is_wrong)
    }
    turn = None if table.is_finished else table.position.turn
    names_the_caller = len(table.seats) > 1 and turn is not None
    return SeatView(
        seat,
        {each: table.board.deal[each] for each in shown},
        _auction_view(view, table.position, marks),
        _auction_view(view, view.model, {}) if view.model else None,
        play.captions if seat in table.seats else {},
        play.label + f": {table.next_seat.word} to call" * names_the_caller,
        turn,
        turn is seat and not table.robots_are_next,
    )


def _auction_view(view: Viewpoint, position: Position, marks: Mapping[int, str]) -> AuctionView:
    steps = () if view.table.exam else position.steps
    return AuctionView(
        position.auction,
        position.vulnerability,
        marks,
        frozenset(step.index for step in steps if view.play.is_alerted(step)),
        {step.index: why for step in steps if (why := view.robot_reason(step))},
        view.selected.index if view.selected and view.selected in position.steps else None,
    )
