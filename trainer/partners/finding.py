"""Which match a folder or a file means, and which matches have boards waiting.

Nothing here loads a system or writes a file.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from trainer.partners.folders import Contents, listing, read_folder
from trainer.partners.kept import Kept, all_kept, path_of
from trainer.partners.match import Match, Standing
from trainer.partners.merging import guest_of, merged
from trainer.partners.sheets import MATCH, Sheet, read_sheet
from trainer.partners.terms import HOST, name_key, player_name
from trainer.support.errors import InputError, quoted


def match_in(folder: Path, name: str, wanted: str = "") -> Match:
    """The match that this player has in the folder, or can sit down to. Raises `InputError`.

    Of several that they are playing it is the newest, unless `wanted` begins the id of another.
    """
    name, contents, files = player_name(name), read_folder(folder), listing(folder)
    folder = folder.resolve()
    kept = [each.sheet.terms.id for each in all_kept(path_of(folder, name, "*").name)]
    present = [it for it in kept if contents.of(it) or any(it[:8] in file for file in files)]
    seated = [it for it in contents.matches if _has_seat(name, contents.of(it))]
    free = [it for it in contents.matches if not _guest(contents.of(it))]
    for group in (present[:1], present, seated, free, contents.matches, kept[:1]):
        ids = [each for each in group if each.startswith(wanted.strip().lower())]
        if len(ids) == 1:
            return Match(folder, name, ids[0])
        if ids:
            known = ", ".join(each[:8] for each in ids[:10])
            raise InputError(f"{folder} holds several matches: add --match with one of {known}.")
    which = f" {quoted(wanted)}" * bool(wanted)
    raise InputError(" ".join([f"There is no match{which} in {folder}.", *contents.complaints]))


def _guest(sheets: Sequence[Sheet]) -> str:
    return guest_of(sheets[0].terms, sheets)


def _has_seat(name: str, sheets: Sequence[Sheet]) -> bool:
    return name_key(name) in (name_key(sheets[0].terms.host), name_key(_guest(sheets)))


def invitation_at(path: Path) -> Sheet:
    """A file; or, of a folder, one of the newest match's. Raises `InputError`."""
    if not path.is_dir():
        return read_sheet(path)
    contents = read_folder(path)
    if not contents.sheets:
        raise InputError(" ".join([f"There is no match in {path}.", *contents.complaints]))
    return max(contents.sheets.values(), key=lambda each: (each.terms.started, each.seat is HOST))


def match_for(sheet: Sheet) -> Match | None:
    """The match that a file belongs to, if somebody has sat down to it on this computer.

    Should both partners use this computer, the file is for the one who did not write it.
    """
    kept = all_kept(f"{sheet.terms.id}-*{MATCH.suffix}")
    reader = min(kept, key=lambda each: each.sheet.seat is sheet.seat, default=None)
    return Match(reader.folder, reader.sheet.player, sheet.terms.id) if reader else None


def known_matches() -> list[Standing]:
    """Those not put away, newest first, with any new one in a folder that a player already uses."""
    by_folder: dict[Path, list[Kept]] = {}
    for each in all_kept():
        by_folder.setdefault(each.folder, []).append(each)
    found = [each for folder, kept in by_folder.items() for each in _standings(folder, kept)]
    return sorted(found, key=lambda each: each.sheet.terms.started, reverse=True)


def matches_waiting() -> list[Standing]:
    """Those with boards at the player's turn, which are ``sheet.turns``. It never raises."""
    return [each for each in known_matches() if each.sheet.turns]


def _standings(folder: Path, kept: Sequence[Kept]) -> Iterator[Standing]:
    try:
        contents = read_folder(folder)
    except InputError as error:
        contents = Contents(complaints=[str(error)])
    for each in kept:
        match = Match(folder, each.sheet.player, each.sheet.terms.id)
        if not each.is_put_away:
            try:
                sheet, notices = merged(match.name, each.sheet, contents.of(match.id))
            except InputError:  # the seat went to another
                continue
            yield Standing(match, sheet, (*contents.complaints, *notices), each.sent)
    played = {each.sheet.terms.id for each in kept}
    for identity in (each for each in contents.matches if each not in played):
        sheets = contents.of(identity)
        names = (each.sheet.player for each in kept if _is_invited(each.sheet, sheets))
        if name := next(names, ""):
            with suppress(InputError):
                yield Standing(Match(folder, name, identity), merged(name, None, sheets)[0])


def _is_invited(earlier: Sheet, sheets: Sequence[Sheet]) -> bool:
    """Whether the partner of an earlier match has started this one, with a seat for its player."""
    is_partners = name_key(sheets[0].terms.host) == name_key(earlier.partner)
    return is_partners and name_key(_guest(sheets)) in ("", name_key(earlier.player))
