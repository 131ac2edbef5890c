"""The words of an auction section, before it is known whose turn each call was."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from trainer.bridge import PASS, Call, Seat
from trainer.formats.pbn.tokens import Piece
from trainer.formats.spellings import ALL_PASS, SPACED_CALL, call_named, seats_heading
from trainer.support.errors import InputError

_WORD = re.compile(
    rf"""(?P<mark>=\d{{1,9}}=|\(\d{{1,2}}\)|[¹²³⁴⁵⁶⁷⁸⁹]|\$\d+|!+\?*|(?<=\S)(?:\?+!?|\*+)|\?!)
    |(?P<blank>_+|\?+)
    |(?P<all>{ALL_PASS})
    |(?P<call>{SPACED_CALL}|\^s|(?<!\S)/(?!\S)|[^\s=$!?^*+,()\-–—−_|…¹²³⁴⁵⁶⁷⁸⁹.]+\.?(?!\.))
    |(?P<dash>(?<!\S)[-–—−]+(?!\S)|[-–—−])
    |\((?P<brackets>[^()]{{0,300}})\)
    |(?P<end>[*+…]|\.\.+|\^i)
    |(?P<other>[^\s,|])""",
    re.IGNORECASE | re.VERBOSE,
)
_RULE = re.compile(r"\s*(?:[-–—=]{2,}\s*|(?:[-=]{4,}+[\s|+]*+)++)")
_MOST_WORDS = 2000
_STATISTICS = re.compile(r"\s*(?:Generated|Produced|Initial random seed|Time needed)\b", re.I)


@dataclass(slots=True)
class Turn:
    word: str
    call: Call | None
    """None for a dash."""
    line: int
    marks: list[str | Piece] = field(default_factory=list)
    """The signs and comments that follow it."""
    is_bracketed: bool = False
    ends_all: bool = False
    """Whether it stands for as many passes as end the auction."""


@dataclass
class Typed:
    turns: list[Turn] = field(default_factory=list)
    heading: list[Seat] = field(default_factory=list)
    before: list[Piece] = field(default_factory=list)
    """The comments before the first call."""
    after: list[Piece] = field(default_factory=list)
    """The comments after the section's last line, or after its end."""
    end: str = ""
    """The sign that ends it, such as ``*`` or a quiz's blank."""
    unread: list[Piece] = field(default_factory=list)
    """The lines from the first that has something other than calls."""
    unknown: str = ""
    """A word that stands among calls and is not one."""
    asides: list[Piece] = field(default_factory=list)
    """Calls that a semicolon has turned into a comment."""


def is_statistics(line: str) -> bool:
    """Whether it is one of those that ``dealer`` prints after its last board."""
    return bool(_STATISTICS.match(line))


def starts_with_a_call(line: str) -> bool:
    """Whether it does, and is not a sentence that happens to."""
    words = [(kind, call) for kind, _, call, _ in _words(line[:200]) if kind in ("call", "all")]
    return bool(words) and all(call or kind == "all" for kind, call in words[:2])


def typed_in(pieces: list[Piece]) -> Typed:
    """Raises `InputError` for a heading that makes no sense, or an endless section."""
    typed = Typed()
    comments: list[Piece] = []
    lines = [piece for piece in pieces if not (piece.is_comment or piece.is_aside)]
    for piece in pieces:
        if piece.is_comment:
            comments.append(piece)
        elif piece.is_aside:
            typed.asides += [piece] * starts_with_a_call(piece.text)
        elif typed.end or typed.unread:
            typed.unread.append(piece)
        elif not _RULE.fullmatch(piece.text[:200]) and not _is_heading(typed, piece):
            count = len(typed.turns)
            if comments and not _is_prose(piece.text):
                (typed.turns[-1].marks if count else typed.before).extend(comments)
                comments = []
            _read_line(typed, piece, lines[-1])
    typed.after = comments
    return typed


@lru_cache(1024)
def _words(line: str) -> tuple[tuple[str, str, Call | None, int], ...]:
    """The kind of each word, the word, the call that it is and where it ends."""
    return tuple(
        (str(found.lastgroup), found[0], _call(found[0]) if found["call"] else None, found.end())
        for found in _WORD.finditer(line)
    )


def _call(word: str) -> Call | None:
    # A turn that was skipped (^S) leaves the auction as a pass would.
    return PASS if word in ("^S", "^s") else call_named(word[:30])


def _is_prose(line: str) -> bool:
    """Whether most of its words are not calls."""
    calls = [call for kind, _, call, _ in _words(line[:500]) if kind == "call"]
    return 2 * calls.count(None) > len(calls)


def _is_heading(typed: Typed, piece: Piece) -> bool:
    """The seats, or the players' names under them."""
    if typed.turns or starts_with_a_call(piece.text):
        return False
    if not typed.heading:
        typed.heading = seats_heading(piece.text)
        return bool(typed.heading)
    names = piece.text.split()
    if len(names) >= len(typed.heading) and _is_prose(piece.text) and not any(map(_call, names)):
        typed.before.append(piece._replace(text=" ".join(names)))
        return True
    return False


def _read_line(typed: Typed, piece: Piece, last: Piece) -> None:
    turns, count = typed.turns, len(typed.turns)
    if count > _MOST_WORDS or len(piece.text) > 10 * _MOST_WORDS:
        raise InputError("It is far longer than any auction can be.")
    for kind, word, call, end in _words(piece.text):
        if call:
            turns.append(Turn(word, call, piece.line))
        elif kind == "mark" or (
            word in ("?", "??") and turns[count:] and _goes_on(piece, end, last)
        ):
            if turns:
                turns[-1].marks.append(word)
        elif kind in ("all", "dash"):
            turns.append(Turn(word, PASS if kind == "all" else None, piece.line))
            turns[-1].ends_all = kind == "all"
        elif kind == "brackets":
            _read_brackets(typed, piece._replace(text=word[1:-1].strip()))
        elif kind in ("end", "blank"):
            typed.end = word.upper()
            if rest := piece.text[end:].strip(" \t?_."):
                typed.unread.append(Piece(rest, piece.line, False))
            return
        else:
            if _is_prose(piece.text):
                del turns[count:]
            else:
                typed.unknown = word
            typed.unread.append(piece)
            return


def _goes_on(piece: Piece, end: int, last: Piece) -> bool:
    """A question mark on its own is a verdict if more calls follow, and otherwise a question."""
    has_more_lines = piece is not last and starts_with_a_call(last.text)
    return has_more_lines or bool(piece.text[end:].strip(" \t*+"))


def _read_brackets(typed: Typed, inner: Piece) -> None:
    """They hold a call by the opponents, or a note."""
    word = inner.text.rstrip("!*?")
    if re.fullmatch(ALL_PASS, word, re.IGNORECASE):
        typed.turns.append(Turn(word, PASS, inner.line, ends_all=True))
    elif call := _call(word):
        marks: list[str | Piece] = [inner.text[len(word) :]] * (word != inner.text)
        typed.turns.append(Turn(word, call, inner.line, marks, is_bracketed=True))
    else:
        (typed.turns[-1].marks if typed.turns else typed.before).append(inner)
