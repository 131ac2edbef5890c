"""One player's side of a match: taking in the files that have come, and writing their own."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from trainer.bridge import Auction, Call
from trainer.partners.folders import Contents, read_folder, write_lastingly
from trainer.partners.kept import Kept, alone, mail_folder, path_of, read_kept
from trainer.partners.merging import merged
from trainer.partners.sheets import COMMENT_LIMIT, Comment, Place, Sheet, comment_text
from trainer.partners.terms import Terms, after_robot
from trainer.support.errors import InputError
from trainer.support.files import make_folder, write_atomically


@dataclass(frozen=True)
class Standing:
    """How a match stands. Every call in it is on this computer's disk."""

    match: "Match"
    sheet: Sheet
    notices: tuple[str, ...] = ()
    sent: int = 0

    @property
    def has_news_to_mail(self) -> bool:
        return self.match.is_by_mail and self.sent != self.sheet.contributions


@dataclass(frozen=True)
class Match:
    """It holds no state, so any thread may use it. Each method may raise `InputError`."""

    folder: Path
    """A full path."""
    name: str
    id: str

    @classmethod
    def start(cls, folder: Path, terms: Terms) -> Standing:
        terms.systems()
        make_folder(folder)
        match = cls(folder.resolve(), terms.host, terms.id)
        sheet = Sheet(terms, terms.host, terms.guest, terms.openings, {})
        write_lastingly(match.folder / sheet.file_name, sheet.text())
        return match._update(lambda kept: replace(kept, sent=-1))

    @property
    def is_by_mail(self) -> bool:
        return self.folder == mail_folder()

    def refresh(self) -> Standing:
        """Take in whatever has come. A new player takes the free seat."""
        return self._update()

    def receive(self, sheet: Sheet) -> Standing:
        """Take in a file that came by mail."""
        if sheet.terms.id != self.id:
            raise InputError(f"That file of {sheet.player}'s belongs to another match.")
        make_folder(self.folder)
        return self._update(lambda kept: replace(kept, is_put_away=False), [sheet])

    def send(self, path: Path) -> Standing:
        """Write the file that is to be mailed."""

        def write(kept: Kept) -> Kept:
            write_atomically(path, kept.sheet.text())
            return replace(kept, sent=kept.sheet.contributions)

        return self._update(write)

    def call(self, number: int, call: Call, seen: Auction | None = None) -> Standing:
        """Make a call, and the robot's reply. `seen` is the auction that the player had in view."""

        def make(kept: Kept) -> Kept:
            sheet = kept.sheet
            auction = sheet.auction(number)
            if auction.is_over:
                raise InputError(f"Board {number} is finished.")
            if auction.turn is not sheet.seat:
                raise InputError(f"It is {sheet.partner or 'partner'}'s turn on board {number}.")
            if seen not in (None, auction):
                raise InputError(f"The auction on board {number} has changed: look at it again.")
            position = sheet.terms.position(number, auction.after(call))
            auctions = list(sheet.auctions)
            auctions[number - 1] = after_robot(position, sheet.terms.boards[number - 1].deal)
            return replace(kept, sheet=replace(sheet, auctions=tuple(auctions)))

        return self._update(make)

    def comment(self, number: int, index: int, text: str) -> Standing:
        """Set this player's comment on a call, counted from 0. Empty text withdraws it."""

        def write(kept: Kept) -> Kept:
            sheet = kept.sheet
            auction, place = sheet.auction(number), Place(sheet.seat, number, index)
            if not auction.is_over:
                raise InputError(f"Board {number} is still being bid: comments come afterwards.")
            if not 0 <= index < len(auction):
                raise InputError(f"Board {number} has only {len(auction)} calls.")
            revision = sheet.comments.get(place, Comment(0, "")).revision + 1
            comments = {**sheet.comments, place: Comment(revision, comment_text(text))}
            if sum(each.author is sheet.seat for each in comments) > COMMENT_LIMIT:
                raise InputError(f"A player may comment on {COMMENT_LIMIT} calls in a match.")
            return replace(kept, sheet=replace(sheet, comments=comments))

        return self._update(write)

    def found_in(self, folder: Path) -> "Match":
        """This match in another folder, if its own has gone and the player's file is there."""
        if self.is_by_mail or self.folder.is_dir():
            return self
        sheet = self.refresh().sheet
        if not (folder / sheet.file_name).exists():
            return self
        moved = replace(self, folder=folder.resolve())
        moved.receive(sheet)
        with suppress(OSError):
            path_of(self.folder, self.name, self.id).unlink()
        return moved

    def put_away(self) -> Standing:
        """Take it off the list of matches, until one of its files is opened again."""
        return self._update(lambda kept: replace(kept, is_put_away=True))

    def _update(
        self, change: Callable[[Kept], Kept] = lambda kept: kept, mailed: Sequence[Sheet] = ()
    ) -> Standing:
        """The player's own copy is written first. The shared one is mended whenever it differs."""
        with alone():
            notices: list[str] = []
            before = self._kept(notices)
            contents = self._contents(before, notices)
            found = [*contents.of(self.id), *mailed]
            if before is None and not found:
                raise InputError(" ".join([f"The match is not in {self.folder}.", *notices]))
            sheet, disputes = merged(self.name, before.sheet if before else None, found)
            if before is None:
                sheet.terms.systems()  # nobody sits down to a system that will not load
            kept = change(replace(before, sheet=sheet) if before else Kept(sheet, self.folder))
            if kept != before:
                kept.save()
            notices += disputes + self._share(kept.sheet, contents)
        return Standing(self, kept.sheet, tuple(notices), kept.sent)

    def _kept(self, notices: list[str]) -> Kept | None:
        path = path_of(self.folder, self.name, self.id)
        if not path.exists():
            return None
        try:
            return read_kept(path)
        except InputError as error:
            notices.append(f"{error} The match is read from its folder instead.")
            with suppress(OSError):
                path.replace(path.with_suffix(".damaged"))
            return None

    def _contents(self, kept: Kept | None, notices: list[str]) -> Contents:
        """A player who has sat down can bid on while the folder is out of reach."""
        try:
            contents = read_folder(self.folder)
        except InputError as error:
            if kept is None:
                raise
            contents = Contents(complaints=[str(error)])
        notices += contents.complaints
        return contents

    def _share(self, sheet: Sheet, contents: Contents) -> list[str]:
        try:
            if contents.sheets.get(sheet.file_name) != sheet:
                write_lastingly(self.folder / sheet.file_name, sheet.text())
        except InputError as error:
            return [f"{error} Your calls are kept, and will go to partner when it can be written."]
        return []
