"""What one player makes of all the files of a match that they can see.

A file only ever gains calls, so an old one says nothing that a newer one does not, and the order in
which they come cannot matter. Files contradict each other only if one was altered, or if a player
called twice at one turn, on two computers. Then each player's own files have the last word on that
player's calls, and both sides come to the same auction.
"""

from collections.abc import Iterator, Sequence

from trainer.bridge import Auction, Call, Seat
from trainer.partners.sheets import COMMENT_LIMIT, Comment, Place, Sheet
from trainer.partners.terms import GUEST, HOST, Terms, name_key
from trainer.support.errors import InputError

_Version = tuple[Seat, tuple[Call, ...]]
"""One board's calls, as the player in that seat wrote them down."""


def guest_of(terms: Terms, sheets: Sequence[Sheet]) -> str:
    """Who has the second seat, if anybody. Should two take it at once, the host's file decides."""
    named = (each.partner for each in sheets if each.seat is HOST)
    claimed = (each.player for each in sheets if each.seat is GUEST)
    return next(filter(None, (terms.guest, *named, *claimed)), "")


def merged(name: str, kept: Sheet | None, found: Sequence[Sheet]) -> tuple[Sheet, list[str]]:
    """This player's sheet with all that is new, and a sentence on anything that was left out.

    `kept` is the copy on their own computer. Only one who has none takes partner's word for their
    own calls. Raises `InputError` if both seats are taken by others.
    """
    sheets = [kept, *found] if kept else list(found)
    terms = sheets[0].terms
    seat = terms.seat_of(name)
    players = {HOST: terms.host, GUEST: guest_of(terms, sheets) or name * (seat is GUEST)}
    if name_key(players[seat]) != name_key(name):
        raise InputError(
            f"Both seats are taken, by {players[HOST]} and {players[GUEST]}. "
            "If you are one of them, give that name."
        )
    ours, strangers = list[Sheet](), list[str]()
    for each in sheets:
        if name_key(each.player) == name_key(players[each.seat]):
            ours.append(each)
        else:
            strangers.append(each.player)
    notices = [
        f"{stranger} has no seat in this match, so that file is not read."
        for stranger in dict.fromkeys(strangers)
    ]
    guarded = seat if kept else None
    auctions = []
    for place, opening in enumerate(terms.openings):
        versions = list({(each.seat, each.auctions[place].calls) for each in ours})
        auctions.append(_auction(opening, versions, guarded))
        notices += _disputes(place + 1, auctions[-1], versions)
    comments = _comments(ours, guarded)
    return Sheet(terms, players[seat], players[seat.partner], tuple(auctions), comments), notices


def _auction(opening: Auction, versions: list[_Version], guarded: Seat | None) -> Auction:
    """Turn by turn. A turn is a player's call and the robot's reply, which were written together.

    Of two that one player made, the one that has been taken further stands.
    """
    calls = opening.calls
    while versions := [each for each in versions if len(each[1]) > len(calls)]:
        caller, end = opening.seat_of(len(calls)), len(calls) + 2
        turns = {written[:end] for seat, written in versions if seat is caller}
        if not turns and caller is guarded:
            break
        standing = [written for _, written in versions if not turns or written[:end] in turns]
        calls = max(standing, key=lambda each: (len(each), [call.index for call in each]))[:end]
        versions = [each for each in versions if each[1][:end] == calls]
    return Auction.of(calls, opening.dealer)


def _disputes(number: int, auction: Auction, versions: list[_Version]) -> Iterator[str]:
    calls = auction.calls
    others = [written for _, written in versions if written != calls[: len(written)]]
    if claimed := next((each for each in others if each[: len(calls)] == calls), None):
        yield (
            f"Board {number}: partner's file has a call of yours ({claimed[len(calls)].symbol}) "
            "that was not made on this computer. If you made it elsewhere, make it again."
        )
    elif others:
        yield (
            f"Board {number}: the files have two different calls at one turn, as happens when a "
            "player bids on two computers. One has been set aside, with any calls after it."
        )


def _comments(sheets: Sequence[Sheet], guarded: Seat | None) -> dict[Place, Comment]:
    latest: dict[Place, Comment] = {}
    for sheet in sheets:
        for place, comment in sheet.comments.items():
            if place.author is not guarded or sheet.seat is guarded:
                latest[place] = max(comment, latest.get(place, comment))
    by_author = (sorted(each for each in latest if each.author is seat) for seat in (HOST, GUEST))
    return {place: latest[place] for places in by_author for place in places[:COMMENT_LIMIT]}
