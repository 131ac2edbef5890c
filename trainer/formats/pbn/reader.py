"""From PBN games to records."""

import re
from dataclasses import replace

from trainer.bridge import Auction, Hand, Seat, Vulnerability
from trainer.formats.markup import one_line, plain
from trainer.formats.pbn.auctions import Bidding, read_auction
from trainer.formats.pbn.games import Game, Tag, games
from trainer.formats.records import NAME_LIMIT, Reading, Record, board_number, checked_hands
from trainer.support.errors import InputError, quoted
from trainer.support.progress import Progress, unwatched

_ESCAPE = re.compile(r'\\(["\\])')
_WRAPPED_LINE = re.compile(r"(?<=\S) ?\n(?=\S)")
_QUOTE_MARKS = re.compile(r"^>[> ]*", re.MULTILINE)
_QUOTED_DEAL = re.compile(r"^>[> ]*+\[deal\b", re.MULTILINE | re.IGNORECASE)
_LONGEST_MAIL = 20_000
_ESSENTIAL_TAGS = ("deal", "dealer", "vulnerable")
_PLAYER_TAGS = ("north", "east", "south", "west")
_READ_TAGS = frozenset(
    (*_ESSENTIAL_TAGS, *_PLAYER_TAGS, "event", "board", "vulnerability", "student", "auction")
)
_REPEAT_LIMIT = 5_000


def read_pbn(text: str, progress: Progress = unwatched) -> Reading:
    """Every board in the text. A bad one is reported in the reading, and the rest are kept."""
    if _QUOTED_DEAL.search(text, 0, _LONGEST_MAIL):
        text = _QUOTE_MARKS.sub("", text)
    reader = _Reader(is_wrapped="%Creator: BridgeComposer" in text[:1000])
    lines = text.count("\n") + 1
    for count, game in enumerate(games(text)):
        if count % 500 == 0:
            progress(game[0].line, lines)
        reader.read(game)
    return replace(reader.reading, introduction="\n\n".join(filter(None, reader.pages)))


class _Reader:
    def __init__(self, is_wrapped: bool) -> None:
        self.reading = Reading()
        self.pages: list[str] = []
        """The text before the first board."""
        self._is_wrapped = is_wrapped
        self._previous: dict[str, Tag] = {}
        self._standing: dict[str, Tag] = {}

    def read(self, game: Game) -> None:
        tags = self._tags(game)
        if not self.reading.title and not self.reading.records:
            self.reading.title = one_line(plain(_value(tags, "event")))
        if not _value(tags, "deal") and self._is_text_page(game, tags):
            return
        line = tags["deal"].line if "deal" in tags else game[0].line
        try:
            self.reading.records.append(self._record(game, tags, line))
        except InputError as error:
            self.reading.skip(line, error)

    def _tags(self, game: Game) -> dict[str, Tag]:
        """By name, with ``#`` (as last time) and ``##value`` (from now on) filled in."""
        tags: dict[str, Tag] = {}
        for tag in game:
            if tag.name in tags or tag.name not in _READ_TAGS:
                continue
            if tag.value == "#":
                earlier = self._previous.get(tag.name, Tag(tag.name, "", 0))
                _check_repeatable(earlier)
                tag = replace(earlier, line=tag.line, pieces=tag.pieces or earlier.pieces)
            elif tag.value.startswith("##"):
                _check_repeatable(tag)
                tag = self._standing[tag.name] = replace(tag, value=tag.value[2:])
            else:
                self._standing.pop(tag.name, None)
            tags[tag.name] = tag
        self._previous.update(tags)
        return {**self._standing, **tags}

    def _is_text_page(self, game: Game, tags: dict[str, Tag]) -> bool:
        """Whether a game with no cards is a lesson's text or a header, and not a bad board."""
        if _value(tags, "board") or "auction" in tags or _value(tags, "dealer"):
            return False
        if not self.reading.records:
            self.pages.append(self._text(_comments(game, None)))
        return True

    def _record(self, game: Game, tags: dict[str, Tag], line: int) -> Record:
        for name in _ESSENTIAL_TAGS:
            if name in tags and tags[name].is_broken:
                raise InputError(f'{quoted(tags[name].value)} is not a tag like [Name "value"].')
        label = _value(tags, "board")
        number = board_number(label) or 1
        dealer = Seat.parse(_value(tags, "dealer") or Seat.dealer_of_board(number).letter)
        named = _value(tags, "vulnerable") or _value(tags, "vulnerability")
        vulnerability = Vulnerability.parse(named) if named else Vulnerability.of_board(number)
        hands = _hands(_value(tags, "deal"), dealer)
        bidding = self._bidding(game, tags, dealer)
        student = _value(tags, "student").upper()
        return Record(
            hands,
            bidding.auction,
            vulnerability,
            {index: one_line(self._text(notes)) for index, notes in bidding.notes.items()},
            frozenset(bidding.alerts),
            self._text(_comments(game, bidding)),
            label,
            tuple(_value(tags, name)[:NAME_LIMIT] for name in _PLAYER_TAGS),
            Seat.parse(student) if student in ("N", "E", "S", "W") else None,
            line,
        )

    def _bidding(self, game: Game, tags: dict[str, Tag], dealer: Seat) -> Bidding:
        tag = tags.get("auction")
        if tag is None:
            return Bidding(Auction(dealer))
        try:
            first = Seat.parse(_value(tags, "auction") or dealer.letter)
            bidding = read_auction(first, tag.pieces, _auction_notes(game))
        except InputError as error:
            self.reading.warn(tag.line, f"The board is kept without its auction. {error}")
            return Bidding(Auction(dealer), comments=[p.text for p in tag.pieces if p.is_comment])
        if bidding.is_cut_short:
            self.reading.warn(tag.line, "The auction is kept only up to its insufficient bid.")
        if not bidding.auction.calls:
            bidding.auction = Auction(dealer)
        elif bidding.auction.dealer is not dealer and _value(tags, "dealer"):
            self.reading.warn(
                tag.line,
                f"The dealer is given as {dealer.word}, but the auction starts with "
                f"{bidding.auction.dealer.word}, who is taken to be the dealer.",
            )
        return bidding

    def _text(self, paragraphs: list[str]) -> str:
        if not paragraphs:
            return ""
        text = "\n\n".join(map(plain, paragraphs)).strip()
        if self._is_wrapped:  # that program breaks long lines, and writes a real break as \n
            text = _WRAPPED_LINE.sub(" ", text).replace("\\n", "\n")
        return text


def _check_repeatable(tag: Tag) -> None:
    """Or a small file could stand for any amount of text."""
    section = tag.pieces if tag.name == "auction" else []
    if len(tag.value) + sum(len(piece.text) for piece in section) > _REPEAT_LIMIT:
        raise InputError(
            f"The tag at line {tag.line} is too long to be repeated with #: the limit is "
            f"{_REPEAT_LIMIT:,} characters."
        )


def _value(tags: dict[str, Tag], name: str) -> str:
    """Empty if the tag is absent or its value is unknown."""
    tag = tags.get(name)
    value = "" if tag is None else tag.value.strip()
    if "\\" in value:
        value = _ESCAPE.sub(r"\1", value)
    return "" if value == "?" else value


def _hands(deal: str, dealer: Seat) -> tuple[Hand | None, ...]:
    if not deal:
        raise InputError("The board has no cards: its Deal tag is missing or empty.")
    seat, colon, cards = deal.partition(":")
    if not colon and dealer is not Seat.NORTH:
        raise InputError(f"The deal {quoted(deal)} must start with the first hand's seat, like N:")
    first = Seat.parse(seat) if colon else Seat.NORTH
    words = (cards if colon else deal).split(maxsplit=5)
    if len(words) == 3:
        words.append("-")
    if len(words) != 4:
        raise InputError(
            f"The deal {quoted(deal)} does not have four hands: write - for one that is not known."
        )
    hands = [Hand.parse(word) if word.strip("-.?") else None for word in words]
    return checked_hands(hands[-first:] + hands[:-first])


def _auction_notes(game: Game) -> dict[str, str]:
    """By number. The play has notes of its own, which start again from 1."""
    notes: dict[str, str] = {}
    sections = [tag.name for tag in game if tag.name in ("auction", "play")]
    for tag in game:
        if tag.name == "auction" and sections[0] == "play":
            notes.clear()
        elif tag.name == "note":
            number, _, text = _ESCAPE.sub(r"\1", tag.value).partition(":")
            notes.setdefault(number.strip().lstrip("0"), text.strip())
    return notes


def _comments(game: Game, bidding: Bidding | None) -> list[str]:
    comments = []
    for tag in game:
        if tag.name == "auction" and bidding is not None:
            comments += bidding.comments
        elif tag.pieces:
            comments += [piece.text for piece in tag.pieces if piece.is_comment]
    return comments
