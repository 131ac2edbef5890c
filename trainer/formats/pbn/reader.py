"""From PBN games to records."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from trainer.bridge import Auction, Hand, Seat, Vulnerability
from trainer.formats.hands import read_hands
from trainer.formats.lessons import with_lesson, without_directives
from trainer.formats.markup import one_line, plain
from trainer.formats.pbn.auctions import Bidding, read_auction
from trainer.formats.pbn.games import Game, games
from trainer.formats.pbn.lines import FLOWED, unbroken
from trainer.formats.pbn.notes import notes_of
from trainer.formats.pbn.tags import ESSENTIAL, PLAYERS, TagReader, Tags, not_a_tag, unescaped
from trainer.formats.pbn.tokens import Tokens
from trainer.formats.records import NAME_LIMIT, Match, Reading, Record, board_number
from trainer.formats.spellings import call_named
from trainer.support.errors import InputError, quoted
from trainer.support.progress import Progress, unwatched

_WRAPPED_LINE = re.compile(r"(?<=\S) ?\n(?=\S)")
_CONTRACT = re.compile(r"[1-7](?:NT?|[CDHS])", re.IGNORECASE)


def read_pbn(text: str, progress: Progress = unwatched) -> Reading:
    """Every board in the text. A bad one is reported in the reading, and the rest are kept."""
    text = text.replace("\r\n", "\n")
    reader = _Reader(text[:1000])
    lines = text.count("\n") + 1
    for count, game in enumerate(games(Tokens(text, reader.reading))):
        if count % 500 == 0:
            progress(game[0].line, lines)
        reader.read(game)
    return reader.finished()


class _Reader:
    def __init__(self, header: str) -> None:
        self.reading = Reading()
        self._is_composed = "%Creator: BridgeComposer" in header
        self._is_flowed = FLOWED in header
        self._tag_reader = TagReader(self.reading)
        self._pages: list[str] = []
        """The text since the last board that belongs to no board."""
        self._played: dict[str, tuple[str, Record]] = {}
        """The last board of each number, with its event."""

    def read(self, game: Game) -> None:
        tags = self._tag_reader.tags(game)
        if not self.reading.title and not self.reading.records:
            self.reading.title = one_line(plain(tags.value("event")))
        is_board = any(map(tags.value, ("deal", "board", "dealer"))) or "auction" in tags
        if not is_board:  # a lesson's text, or a header
            self._pages += map(self._text, _comments(game, None))
            return
        line = tags["deal"].line if "deal" in tags else game[0].line
        label = tags.value("board")
        try:
            record = self._record(game, tags, line)
        except InputError as error:
            self.reading.skip(line, error)
            self._played.pop(label, None)
            return
        self._tag_reader.report_unread(game, tags)
        self.reading.records.append(record)
        self._played[label] = tags.value("event"), record

    def finished(self) -> Reading:
        records = self.reading.records
        if records and any(self._pages):
            pages = (records[-1].commentary, *map(without_directives, self._pages))
            records[-1] = replace(records[-1], commentary=_paragraphs(pages))
        self.reading.warnings.sort(key=lambda fault: fault.line)
        return self.reading

    def _record(self, game: Game, tags: Tags, line: int) -> Record:
        for name in ESSENTIAL:
            if name in tags and tags[name].is_broken:
                raise InputError(not_a_tag(tags[name]))
        label, deal, named = tags.value("board"), tags.value("deal"), tags.value("vulnerable")
        number = board_number(label) or 1
        given = Seat.parse(tags.value("dealer")) if tags.value("dealer") else None
        dealer = Seat.dealer_of_board(number) if given is None else given
        vulnerability = Vulnerability.parse(named) if named else Vulnerability.of_board(number)
        hands = _hands(deal, dealer) if deal else ()
        if first := self._first_table(tags, hands, line):
            hands, dealer = first.hands, first.auction.dealer if given is None else given
            vulnerability = vulnerability if named else first.vulnerability
        if not hands:
            raise InputError("The board has no cards: its Deal tag is missing or empty.")
        bidding = self._bidding(game, tags, dealer, given)
        comments = [*self._pages_before(), *map(self._text, _comments(game, bidding))]
        student, last = self._student(tags, bidding), len(bidding.auction) - 1
        if bidding.blank in ("?", "??") and last >= 0 and bidding.auction.seat_of(last) is student:
            bidding.poor.add(last)  # it cannot be a question to the student, who has just called
        record = Record(
            hands,
            bidding.auction,
            vulnerability,
            {i: one_line(" ".join(map(self._text, notes))) for i, notes in bidding.notes.items()},
            frozenset(bidding.alerts),
            _paragraphs(comments),
            label,
            tuple([tags.value(name)[:NAME_LIMIT] for name in PLAYERS]),
            student,
            line,
            frozenset(bidding.poor),
            match=_match(tags, first.match if first else None),
            blank=last + 1 if bidding.blank and bidding.auction.turn is student else None,
        )
        return with_lesson(record, comments, partial(self.reading.warn, line))

    def _first_table(self, tags: Tags, hands: tuple[Hand | None, ...], line: int) -> Record | None:
        """The same board as it was given earlier, which a second table need not repeat."""
        label = tags.value("board")
        is_a_table = "room" in tags or "table" in tags
        if label in self._played and (label or is_a_table):
            event, record = self._played[label]
        elif not label and is_a_table and self.reading.records:
            event, record = tags.value("event"), self.reading.records[-1]
        else:
            return None
        if tags.value("event") not in ("", event) or hands not in ((), record.hands):
            return None
        if not hands and not is_a_table and not any(map(tags.value, PLAYERS)):
            self.reading.warn(
                line, f"The board has no cards, so it gets those of line {record.line}."
            )
        return record

    def _pages_before(self) -> list[str]:
        """Text before the first board is the introduction, and later text is the next board's."""
        pages, self._pages = self._pages, []
        if self.reading.records:
            return pages
        self.reading.introduction = _paragraphs(map(without_directives, pages))
        return []

    def _student(self, tags: Tags, bidding: Bidding) -> Seat | None:
        if named := tags.value("student"):
            try:
                return Seat.parse(named)
            except InputError as error:
                self.reading.warn(tags["student"].line, f"The Student tag is ignored. {error}")
        return bidding.auction.turn if bidding.blank else None

    def _bidding(self, game: Game, tags: Tags, dealer: Seat, given: Seat | None) -> Bidding:
        tag, notes = tags.get("auction"), notes_of(game)
        bidding = Bidding(Auction(dealer))
        if tag is not None:
            try:
                if tag.is_broken:
                    raise InputError(not_a_tag(tag))
                named = tags.value("auction")
                first = Seat.parse(named) if named else dealer
                bidding = read_auction(first, given, tag.pieces, notes.texts)
            except InputError as error:
                self.reading.warn(tag.line, f"The board is kept without its auction. {error}")
                bidding.comments = [piece.text for piece in tag.pieces if piece.is_comment]
                return bidding
            if not bidding.auction.calls:
                bidding.auction = Auction(dealer)
            for doubt in (*bidding.doubts, *_disagreements(bidding.auction, tags, given)):
                self.reading.warn(tag.line, doubt)
        for number, note in notes.of_auction:
            if number not in bidding.referred:
                self.reading.warn(
                    note.line, "No call refers to this note: it is kept as commentary."
                )
                bidding.comments.append(unescaped(note.value))
        return bidding

    def _text(self, text: str) -> str:
        if self._is_composed:  # that program breaks long lines, and writes a real break as \n
            return _WRAPPED_LINE.sub(" ", plain(text)).replace("\\n", "\n")
        return plain(unbroken(text) if self._is_flowed else text)


def _paragraphs(texts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, texts))


def _disagreements(auction: Auction, tags: Tags, dealer: Seat | None) -> Iterator[str]:
    if dealer is not None and auction.dealer is not dealer:
        yield (
            f"The dealer is given as {dealer.word}, but the auction starts with "
            f"{auction.dealer.word}, who is taken to be the dealer."
        )
    contract = _CONTRACT.match(tags.value("contract"))
    if contract and auction.is_over and call_named(contract[0]) is not auction.last_bid:
        reached = f"ends in {auction.last_bid.symbol}" if auction.last_bid else "is passed out"
        yield f"The contract is given as {contract[0]}, but the auction {reached}."


def _match(tags: Tags, first: Match | None) -> Match | None:
    """What a board does not say of its match is as at the first table."""
    if not (first or "room" in tags or "hometeam" in tags or "visitteam" in tags):
        return None
    event, home, visitors, room = (
        one_line(tags.value(name))[:NAME_LIMIT]
        for name in ("event", "hometeam", "visitteam", "room")
    )
    room = {"o": "open", "c": "closed"}.get(room[:1].lower(), "")
    if first:
        return Match(event or first.event, home or first.home, visitors or first.visitors, room)
    return Match(event, home, visitors, room) if home or visitors or room else None


def _hands(deal: str, dealer: Seat) -> tuple[Hand | None, ...]:
    seat, colon, cards = deal.partition(":")
    if not colon and dealer is not Seat.NORTH:
        raise InputError(f"The deal {quoted(deal)} must start with the first hand's seat, like N:")
    first = Seat.parse(seat) if colon else Seat.NORTH
    words = _hand_texts(cards if colon else deal)
    if len(words) == 3:
        words.append("-")
    if len(words) != 4:
        raise InputError(
            f"The deal {quoted(deal)} does not have four hands: write - for one that is not known."
        )
    texts = [word if word.strip("-.?") else "" for word in words]
    return read_hands(texts[-first:] + texts[:-first])


def _hand_texts(cards: str) -> list[str]:
    """A line break parts two hands only where the first is complete."""
    if "\n" not in cards:
        return cards.split(maxsplit=5)
    words: list[str] = []
    for line in cards.split("\n"):
        own = line.split(maxsplit=5)
        last = words[-1] if words else "-"
        is_whole = last == "-" or (last.count(".") == 3 and len(re.sub("[-.1]", "", last)) == 13)
        if own and not is_whole:
            words[-1] += own.pop(0)
        words += own
    return words


def _comments(game: Game, bidding: Bidding | None) -> list[str]:
    comments = []
    for tag in game:
        if tag.name == "auction" and bidding is not None:
            comments += bidding.comments
            bidding = None
        elif tag.pieces:
            comments += [piece.text for piece in tag.pieces if piece.is_comment]
    return comments + (bidding.comments if bidding else [])
