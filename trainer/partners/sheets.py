"""One player's file: the terms of the match, and every call and comment that they know of.

Each is whole in itself, so the newest is all that a partner needs, by folder or by mail.
"""

import json
import re
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from cachetools import LRUCache, cached

from trainer.bridge import Auction, Seat
from trainer.drills.documents import Format
from trainer.drills.plain import take, take_list
from trainer.partners.terms import Terms, auction_at_a_turn, digest, name_key, player_name
from trainer.support.errors import InputError, naming
from trainer.support.files import MEGABYTE, read_text
from trainer.support.lazy import cached_property

MATCH = Format("match", 1)
SIZE_LIMIT = 16 * MEGABYTE
COMMENT_LIMIT = 500
"""Characters in a comment, and comments by one player."""
_VALUE_LIMIT = 50_000
_HEADING = 40
"""A file that is shorter than this has yet to say what it is."""


class Place(NamedTuple):
    """Whose comment it is, and on which call."""

    author: Seat
    board: int
    call: int
    """From 0, starting with the dealer's."""


class Comment(NamedTuple):
    revision: int
    text: str
    """Empty once it has been withdrawn."""


@dataclass(frozen=True, eq=False)
class Sheet:
    """Boards are numbered from 1."""

    terms: Terms
    player: str
    partner: str
    """Empty until somebody has taken the other seat."""
    auctions: tuple[Auction, ...]
    comments: Mapping[Place, Comment]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sheet) and self.plain == other.plain

    @property
    def seat(self) -> Seat:
        return self.terms.seat_of(self.player)

    @property
    def names(self) -> dict[Seat, str]:
        return {self.seat: self.player, self.seat.partner: self.partner or "Partner"}

    @property
    def turns(self) -> list[int]:
        """The boards on which this player is to call."""
        return self._at(self.seat)

    @property
    def waiting(self) -> list[int]:
        """The boards on which partner is to call."""
        return self._at(self.seat.partner)

    @property
    def finished(self) -> list[int]:
        return self._at(None)

    def _at(self, seat: Seat | None) -> list[int]:
        turns = (None if each.is_over else each.turn for each in self.auctions)
        return [number for number, turn in enumerate(turns, 1) if turn is seat]

    @property
    def contributions(self) -> int:
        """It grows with each call and comment of this player's."""
        calls = (each.seat_of(n) for each in self.auctions for n in range(len(each)))
        own = (each for place, each in self.comments.items() if place.author is self.seat)
        return sum(seat is self.seat for seat in calls) + sum(each.revision for each in own)

    def auction(self, number: int) -> Auction:
        if not 1 <= number <= len(self.auctions):
            raise InputError(
                f"There is no board {number}: they run from 1 to {len(self.auctions)}."
            )
        return self.auctions[number - 1]

    def comments_on(self, number: int, call: int) -> dict[Seat, str]:
        found = {seat: self.comments.get(Place(seat, number, call)) for seat in self.names}
        return {seat: each.text for seat, each in found.items() if each and each.text}

    @property
    def file_name(self) -> str:
        """No two players, and no two matches, have the same."""
        name = "-".join(re.findall("[a-z0-9]+", name_key(self.player)))[:30] or "player"
        return f"{name}-{self.terms.id[:8]}-{digest(name_key(self.player))[:4]}{MATCH.suffix}"

    @cached_property
    def plain(self) -> dict[str, Any]:
        comments = [
            {"by": by.letter, "board": board, "call": call, **comment._asdict()}
            for (by, board, call), comment in sorted(self.comments.items())
        ]
        return {
            "format": f"bidtrainer-{MATCH.name}",
            "version": MATCH.version,
            "player": self.player,
            "partner": self.partner,
            "auctions": [str(each) for each in self.auctions],
            "comments": comments,
            "terms": self.terms.plain,
        }

    def text(self, **private: object) -> str:
        """In ASCII, which no mail program or editor alters."""
        content = self.plain | private
        return json.dumps(content | {"checksum": digest(content)}, indent=1) + "\n"


def read_sheet(path: Path) -> Sheet:
    """Raises `InputError` unless the file is whole, and as its writer left it."""
    return parse_sheet(read_text(path, SIZE_LIMIT), path.name)


@cached(
    LRUCache(4 * MEGABYTE, lambda sheet: len(json.dumps(sheet.terms.plain))),
    key=lambda text, source: digest(text),
    lock=threading.Lock(),
)
def parse_sheet(text: str, source: str) -> Sheet:
    has_its_end = '"checksum"' in text and text.rstrip().endswith("}")
    if not has_its_end and (MATCH.holds(text) or (len(text) < _HEADING and text[:1] in "{")):
        raise InputError(f"{source} is cut short: it may still be on its way.")
    if sum(text.count(each) for each in "[{") > _VALUE_LIMIT:
        raise InputError(f"{source} is too large: the limit is {_VALUE_LIMIT:,} lists and objects.")
    with MATCH.reading(text, source) as content:
        _check_sum(dict(content))
        terms = Terms.of_plain(take(content, "terms", dict))
        player, partner = player_name(take(content, "player", str)), take(content, "partner", str)
        if partner and name_key(partner := player_name(partner)) == name_key(player):
            raise InputError("The two players need different names.")
        return Sheet(terms, player, partner, _auctions(content, terms), _comments(content))


def _check_sum(content: dict[str, Any]) -> None:
    try:
        is_sound = content.pop("checksum", None) == digest(content)
    except RecursionError:
        is_sound = False
    if not is_sound:
        raise InputError("It has been damaged or altered since it was written.")


def _auctions(content: object, terms: Terms) -> tuple[Auction, ...]:
    texts = take_list(content, "auctions", str)
    if len(texts) != len(terms.boards):
        raise InputError("It does not have one auction for each board.")
    auctions = []
    for number, (text, opening) in enumerate(zip(texts, terms.openings, strict=True), 1):
        with naming(f"Board {number}"):
            auctions.append(auction_at_a_turn(text, opening.dealer))
        if auctions[-1].calls[: len(opening)] != opening.calls:
            raise InputError(f"Board {number} does not start with the dealer's call.")
    return tuple(auctions)


def _comments(content: object) -> dict[Place, Comment]:
    listed = take_list(content, "comments", dict)
    if len(listed) > 2 * COMMENT_LIMIT:
        raise InputError(f"It has too many comments: the limit is {COMMENT_LIMIT} for each player.")
    comments = {}
    for each in listed:
        board, call, revision = (take(each, key, int) for key in ("board", "call", "revision"))
        if not all(0 <= number < 10**9 for number in (board, call, revision)):
            raise InputError("A comment has a number that is out of range.")
        place = Place(Seat.parse(take(each, "by", str)), board, call)
        comments[place] = Comment(revision, comment_text(take(each, "text", str)))
    return comments


def comment_text(text: str) -> str:
    """On one line. Raises `InputError` if it is too long."""
    if len(text) > COMMENT_LIMIT:
        raise InputError(f"A comment may have at most {COMMENT_LIMIT} characters.")
    return " ".join(take({"text": text}, "text", str).split())
