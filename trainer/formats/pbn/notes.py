"""The Note tags of a game."""

import re
from dataclasses import dataclass, field

from trainer.formats.pbn.games import Game
from trainer.formats.pbn.tags import unescaped
from trainer.formats.pbn.tokens import Tag
from trainer.formats.pbn.typed import starts_with_a_call

_NUMBERED = re.compile(r"\s*[=(]?(\d{1,9})(?:[=)]\s*:?|\s*[:=]|[.,;]?\s+(?:[-–]\s)?|\.(?!\d)|$)")


@dataclass
class Notes:
    texts: dict[str, str] = field(default_factory=dict)
    """By number."""
    of_auction: list[tuple[str, Tag]] = field(default_factory=list)
    """Those that cannot be the play's, each with its number; with none if that was taken."""


def notes_of(game: Game) -> Notes:
    """The play has notes of its own, which start again from 1.

    Calls that go on after a note are moved to the auction.
    """
    notes = Notes()
    auction: Tag | None = None
    in_play, count = False, 0
    for tag in game:
        if tag.name == "play":
            in_play = True
        elif tag.name == "auction" and auction is None:
            if in_play:
                notes, count = Notes(), 0
            auction, in_play = tag, False
        elif tag.name == "note" and not tag.is_broken:
            count += 1
            value = unescaped(tag.value)
            found = _NUMBERED.match(value)
            number = found[1].lstrip("0") if found else str(count)
            text = value[found.end() if found else 0 :].strip()
            is_first = notes.texts.setdefault(number, text) == text
            if text and not in_play:
                notes.of_auction.append((number if is_first else "", tag))
            if auction and not in_play and tag.pieces and _are_calls(tag):
                auction.pieces += tag.pieces
                tag.pieces = []
    return notes


def _are_calls(tag: Tag) -> bool:
    first = tag.pieces[0]
    return not (first.is_comment or first.is_aside) and starts_with_a_call(first.text)
