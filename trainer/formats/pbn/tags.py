"""The tags of a game by name, with a warning for each that is not as it should be."""

import re
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache

from trainer.formats.pbn.games import Game
from trainer.formats.pbn.lines import CUT, unbroken
from trainer.formats.pbn.tokens import Tag
from trainer.formats.pbn.typed import is_statistics, starts_with_a_call
from trainer.formats.records import Reading
from trainer.support.errors import InputError, quoted

ESSENTIAL = ("deal", "dealer", "vulnerable")
PLAYERS = ("north", "east", "south", "west")

_EASILY_MISSPELT = (*ESSENTIAL, "board", "auction", "student", "note")
_OF_A_MATCH = ("event", "room", "table", "hometeam", "visitteam")
_READ = frozenset((*ESSENTIAL, *PLAYERS, *_OF_A_MATCH, "board", "student", "auction", "contract"))
_SYNONYMS = {"vulnerability": "vulnerable", "vul": "vulnerable", "vuln": "vulnerable"}
_ESCAPE = re.compile(r'\\(["\\])')
_REPEAT_LIMIT = 5_000


class Tags(dict[str, Tag]):
    def value(self, name: str) -> str:
        """Empty if the tag is absent or its value is unknown."""
        tag = self.get(name)
        value = "" if tag is None else unescaped(tag.value.strip())
        return "" if value == "?" else value


class TagReader:
    """Fills in ``#`` (as last time) and ``##value`` (from now on) from game to game."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._previous: dict[str, Tag] = {}
        self._standing: dict[str, Tag] = {}

    def tags(self, game: Game) -> Tags:
        tags: dict[str, Tag] = {}
        for tag in game:
            name = _SYNONYMS.get(tag.name, tag.name)
            if tag.pieces:
                _mend_cut_value(tag)
            if name not in _READ or (tag.is_broken and name not in (*ESSENTIAL, "auction")):
                continue
            if name not in tags:
                tags[name] = self._inherited(name, tag)
            elif _content(tag) != _content(tags[name]):
                self._reading.warn(
                    tag.line, f"The board has its {name.title()} tag already: this one is ignored."
                )
        self._previous.update(tags)
        return Tags(self._standing, **tags)

    def report_unread(self, game: Game, tags: Tags) -> None:
        """Warn of what a board has in a form that cannot be read."""
        for tag in game:
            if tag.is_broken:
                is_prose = not tag.name.isalpha() and '"' not in tag.value and tag.after_gap
                if tag is not tags.get("auction") and not is_prose:
                    self._reading.warn(tag.line, f"{not_a_tag(tag)} It is not read.")
            elif tag.name not in _READ and (meant := _meant(tag.name)) and meant not in tags:
                self._reading.warn(
                    tag.line,
                    f"The tag {quoted(tag.name.title())} is not read. "
                    f"Did you mean '{meant.title()}'?",
                )
            if (
                tag.pieces
                and tag.name not in ("auction", "play")
                and not tag.name.endswith("table")
            ):
                self._report_text(tag)

    def _report_text(self, tag: Tag) -> None:
        """Text between games is harmless, and so is the section of a tag that we do not know."""
        is_within = tag.name in _READ or tag.name == "note"
        for piece in tag.pieces:
            is_within = is_within and not piece.after_gap and not is_statistics(piece.text)
            if piece.is_comment or piece.is_aside:
                continue
            if starts_with_a_call(piece.text):
                advice = "calls belong under an Auction tag"
            elif is_within:
                advice = "commentary belongs in braces"
            else:
                continue
            self._reading.warn(piece.line, f"{quoted(piece.text.strip())} is not read: {advice}.")
            return

    def _inherited(self, name: str, tag: Tag) -> Tag:
        if tag.value == "#":
            earlier = self._previous.get(name, Tag(name, "", 0))
            _check_repeatable(earlier)
            return replace(earlier, line=tag.line, pieces=tag.pieces or earlier.pieces)
        if tag.value.startswith("##"):
            _check_repeatable(tag)
            self._standing[name] = replace(tag, value=tag.value[2:])
            return self._standing[name]
        self._standing.pop(name, None)
        return tag


def unescaped(value: str) -> str:
    return _ESCAPE.sub(r"\1", value) if "\\" in value else value


def not_a_tag(tag: Tag) -> str:
    return f'{quoted(tag.value)} is not a tag like [Name "value"].'


def _mend_cut_value(tag: Tag) -> None:
    """A value that is too long for a line goes on in a comment."""
    rest = tag.pieces[0]
    if tag.value.endswith(CUT) and rest.is_comment and rest.text.startswith(CUT):
        more = unbroken(rest.text)[1:].rstrip("\n")
        tag.value = tag.value[:-1] + more.replace("\\", "\\\\")
        del tag.pieces[0]


def _content(tag: Tag) -> list[str]:
    section = [piece.text for piece in tag.pieces] if tag.name == "auction" else []
    return " ".join([tag.value, *section]).lower().split()


@lru_cache(256)
def _meant(name: str) -> str:
    if name in ("note", *_SYNONYMS):
        return ""
    return next(iter(get_close_matches(name[:30], _EASILY_MISSPELT, 1, 0.8)), "")


def _check_repeatable(tag: Tag) -> None:
    """Or a small file could stand for any amount of text."""
    section = tag.pieces if tag.name == "auction" else []
    if len(tag.value) + sum(len(piece.text) for piece in section) > _REPEAT_LIMIT:
        raise InputError(
            f"The tag at line {tag.line} is too long to be repeated with #: the limit is "
            f"{_REPEAT_LIMIT:,} characters."
        )
