"""A system in brief: what an opponent, or a new partner, needs to know first."""

from collections.abc import Iterator
from dataclasses import replace

from trainer.analysis.agreements.notes import conventions_of, live_options, row_of
from trainer.analysis.agreements.seats import sequence
from trainer.bidding import Option, Position
from trainer.bridge import PASS, Auction, Call
from trainer.formats.notes import Chapter, Notes, Row, Table
from trainer.language import System

_RESPONSES = ("1N", "1H", "1C")
_DEFENCES = ("1H", "1N", "2H")
_CONTESTED = ("1D 1S", "1H X")


def card_of(system: System) -> Notes:
    """Three chapters: the openings; some responses; some defences. Any may have no tables."""
    start = Position.start(system)
    openings = [row_of(each, start) for each in live_options(start) if each.call is not PASS]
    opened = list(dict.fromkeys(row.call.text for row in openings if row.call))
    answered = [call for call in _RESPONSES if call in opened] or opened[:3]
    chapters = (
        Chapter("Opening bids", (Table("Opening bids", start.auction, _merged(openings)),)),
        Chapter("Responses", tuple(_tables(start, [f"{call} P" for call in answered]))),
        Chapter("Competing", tuple(_tables(start, [*_DEFENCES, *_CONTESTED]))),
    )
    return Notes(system.title, system.about, conventions_of(system), chapters)


def _tables(start: Position, auctions: list[str]) -> Iterator[Table]:
    for text in auctions:
        position = start.following(Auction.parse(text).calls)
        options = [each for each in live_options(position) if each.call is not PASS]
        rows = _merged([row_of(each, position) for each in _first_of_each(options)])
        if rows:
            yield Table(sequence(position.auction), position.auction, rows)


def _first_of_each(options: list[Option]) -> list[Option]:
    """Each call's best meaning, and each definition's cheapest call unless it is artificial."""
    calls: dict[Call, Option] = {}
    for option in options:
        calls.setdefault(option.call, option)
    kept: dict[object, Option] = {}
    for option in calls.values():
        kept.setdefault(option if option.artificial else (option.definition, option.name), option)
    return list(kept.values())


def _merged(rows: list[Row]) -> tuple[Row, ...]:
    """Neighbours that differ only in their suit become one row: ``3♣ 3♦``, "7+ cards"."""
    merged: list[Row] = []
    for row in rows:
        last = merged[-1] if merged else None
        if last and (last.name, _in_any_suit(last)) == (row.name, _in_any_suit(row)):
            merged[-1] = replace(last, label=f"{last.label} {row.label}", shows=_in_any_suit(row))
        else:
            merged.append(row)
    return tuple(merged)


def _in_any_suit(row: Row) -> str:
    suit = row.call.suit if row.call else None
    if suit is None:
        return row.shows
    return row.shows.replace(f"in {suit.word}", "in the suit").replace(suit.word, "cards")
