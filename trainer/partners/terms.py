"""What is settled when a match starts, and never changes: the boards, the systems, who began it."""

import hashlib
import json
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from trainer.agreements.card.pair import PairDetails, details_for
from trainer.bidding import Position, choose
from trainer.bridge import Auction, Board, Deal, Seat, Vulnerability
from trainer.drills.packed_systems import packed, unpacked
from trainer.drills.plain import take, take_list
from trainer.drills.sets import clean_name, new_id
from trainer.language import System, load_system
from trainer.support.errors import InputError
from trainer.support.files import MEGABYTE
from trainer.support.lazy import cached_property
from trainer.support.locations import user_folder
from trainer.support.notices import notify
from trainer.support.words import counted

BOARD_LIMIT = 500
_SIZE_LIMIT = 8 * MEGABYTE
HOST, GUEST = Seat.SOUTH, Seat.NORTH
"""The seats of whoever starts a match, and of their partner."""

PackedSystem = str | dict[str, Any]


def digest(value: object) -> str:
    """The same for equal JSON values, however their files are laid out."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def name_key(name: str) -> str:
    """A name is the same however its capitals and accents were typed."""
    return unicodedata.normalize("NFKC", name).casefold()


def player_name(text: str) -> str:
    """Raises `InputError` if it is empty or huge."""
    printable = "".join(each for each in text if each.isprintable() or each.isspace())
    return clean_name(printable, "player")


def auction_at_a_turn(text: str, dealer: Seat) -> Auction:
    """A robot's call is written with the call before it, so no auction stops at a robot's turn."""
    if len(text) > 2_000:
        raise InputError("An auction is longer than any that can be bid.")
    auction = Auction.parse(text, dealer)
    if auction.turn.side != HOST.side and not auction.is_over:
        raise InputError(f"The auction {auction} stops at an opponent's turn.")
    return auction


def after_robot(position: Position, deal: Deal) -> Auction:
    """The auction with the opponent's call, if it is an opponent's turn."""
    auction = position.auction
    if auction.is_over or auction.turn.side == HOST.side:
        return auction
    return auction.after(choose(position, deal[auction.turn]).call)


@dataclass(frozen=True, eq=False)
class Terms:
    title: str
    host: str
    guest: str
    """Empty if the seat is for whoever asks first."""
    by_mail: bool
    """How the host means to exchange files. It only sets what the guest is offered."""
    started: str
    salt: str
    """It tells apart two matches that are otherwise alike."""
    system: PackedSystem
    opponents: PackedSystem
    boards: tuple[Board, ...]
    openings: tuple[Auction, ...]
    """Each board's auction before either player calls: the dealer's call, if that is a robot."""
    carding: Mapping[str, str]
    """The pair's leads and signals, by the lines of a convention card."""

    @classmethod
    def new(
        cls,
        host: str,
        boards: Sequence[Board],
        system: str,
        opponents: str = "",
        *,
        title: str = "",
        guest: str = "",
        by_mail: bool = False,
        carding: Mapping[str, str] | None = None,
    ) -> "Terms":
        """The systems are names or paths. `carding` is an earlier match's. Raises `InputError`."""
        sides = load_system(system), load_system(opponents or system)
        openings = tuple(
            after_robot(Position.start(*sides, each.dealer, each.vulnerability), each.deal)
            for each in boards
        )
        started = datetime.now(UTC).isoformat(timespec="milliseconds")
        both = packed(system), packed(opponents)
        heading = title, host, guest, by_mail, started, new_id()
        draft = cls(*heading, *both, (*boards,), openings, _carding_for(sides[0], carding))
        return cls.of_plain(draft.plain)

    @classmethod
    def of_plain(cls, data: object) -> "Terms":
        """Raises `InputError`."""
        listed = take_list(data, "boards", dict)
        if not 1 <= len(listed) <= BOARD_LIMIT:
            raise InputError(f"A match has from 1 to {BOARD_LIMIT} boards.")
        boards, openings = zip(*map(_board, listed), strict=True)
        guest = take(data, "guest", str, "")
        terms = cls(
            " ".join(take(data, "title", str, "")[:120].split()),
            player_name(take(data, "host", str)),
            guest and player_name(guest),
            take(data, "by_mail", bool, False),
            take(data, "started", str)[:40],
            take(data, "salt", str)[:40],
            _packed_system(data, "system"),
            _packed_system(data, "opponents"),
            boards,
            openings,
            _carding(take(data, "carding", dict, {})),
        )
        if not terms.system:
            raise InputError("The match names no system.")
        if name_key(terms.guest) == name_key(terms.host):
            raise InputError("The two players need different names.")
        if len(json.dumps(terms.plain)) > _SIZE_LIMIT:
            raise InputError(f"A match's systems may take up {_SIZE_LIMIT // MEGABYTE} MB in all.")
        return terms

    @cached_property
    def plain(self) -> dict[str, Any]:
        boards = [
            {
                "deal": str(board.deal),
                "dealer": board.dealer.letter,
                "vul": board.vulnerability.value,
                "auction": str(opening),
            }
            for board, opening in zip(self.boards, self.openings, strict=True)
        ]
        words = ("title", "host", "guest", "by_mail", "started", "salt", "system", "opponents")
        carding = {"carding": dict(self.carding)} if self.carding else {}
        return {key: getattr(self, key) for key in words} | {"boards": boards} | carding

    @cached_property
    def id(self) -> str:
        """A file with other cards or another system is thereby a file of another match."""
        return digest(self.plain)

    @property
    def heading(self) -> str:
        boards = counted(len(self.boards), "board")
        return f"{self.title} ({boards})" if self.title else boards

    def seat_of(self, name: str) -> Seat:
        return HOST if name_key(name) == name_key(self.host) else GUEST

    def systems(self) -> tuple[System, System]:
        """The pair's and the opponents', as they were at the start. Raises `InputError`."""
        home = user_folder() / "matches" / "systems"
        ours = unpacked(self.system, home)
        return load_system(ours), load_system(unpacked(self.opponents, home) or ours)

    def system_words(self) -> str:
        """Who plays what. Raises `InputError`."""
        ours, theirs = self.systems()
        others = "the same" if theirs is ours else theirs.title[:40]
        return f"We play: {ours.title[:40]}\nThey play: {others}"

    def position(self, number: int, auction: Auction) -> Position:
        board = self.boards[number - 1]
        start = Position.start(*self.systems(), board.dealer, board.vulnerability)
        return start.following(auction.calls)


def _carding_for(system: System, agreed: Mapping[str, str] | None) -> Mapping[str, str]:
    try:
        return details_for(system, agreed).carding
    except InputError as error:
        notify(f"The match starts without your leads and signals. {error}")
        return {}


def _carding(lines: dict[str, Any]) -> Mapping[str, str]:
    return PairDetails(carding={key: take(lines, key, str) for key in lines}).carding


def _board(data: object) -> tuple[Board, Auction]:
    dealer = Seat.parse(take(data, "dealer", str))
    vulnerability = Vulnerability.parse(take(data, "vul", str)[:20])
    opening = auction_at_a_turn(take(data, "auction", str, ""), dealer)
    if len(opening) > 1:
        raise InputError("A board starts with calls that no player has made.")
    return Board(Deal.parse(take(data, "deal", str)[:200]), dealer, vulnerability), opening


def _packed_system(data: Any, key: str) -> PackedSystem:
    """Just the fields that are read. They are checked when the system is unpacked."""
    if not isinstance(system := data.get(key), dict):
        return take(data, key, str, "")
    files = [
        {"path": take(file, "path", str), "text": take(file, "text", str)}
        for file in take_list(system, "files", dict)
    ]
    return {"folder": take(system, "folder", str, ""), "files": files}
