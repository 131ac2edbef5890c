"""Problems and answers as plain data, for the database and for shared files.

What is read back may come from anybody, so every field is checked.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict, fields
from datetime import datetime
from enum import StrEnum
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar
from unicodedata import normalize

from trainer.bridge import Auction, Board, Call, Deal, Seat, Vulnerability, parse_calls
from trainer.coach.marks import Mark
from trainer.drills.answers import Answer
from trainer.drills.sets import Kind, Problem, Remark, clean_name, new_id
from trainer.formats.records import Cue, Match
from trainer.support.errors import InputError, quoted, suggestion

Plain = Mapping[str, Any]
T = TypeVar("T")
Word = TypeVar("Word", bound=StrEnum)

TEXT_LIMIT = 5_000_000

_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f]")
_KIND_WORDS = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}
_MOST_UNREAD = 5
_YEARS = range(1971, 9000)


def take(data: object, key: str, kind: type[T], default: T | None = None) -> T:
    """One field of a JSON object. It is required unless there is a default."""
    if not isinstance(data, Mapping):
        raise InputError(f"An object with '{key}' was expected, not {quoted(data, 30)}.")
    value = data.get(key)
    if value is None:
        value = default
    if value is None:
        raise InputError(f"'{key}' is missing.")
    return _checked(value, key, kind)


def take_list(data: object, key: str, kind: type[T]) -> list[T]:
    """An optional field that lists values of one kind."""
    return [_checked(item, key, kind) for item in take(data, key, list, [])]


def unread_keys(data: Plain, known: Collection[str]) -> Iterator[str]:
    """A sentence for each of the first few. A misspelt key leaves its field at the default."""
    for key in islice((key for key in data if key not in known), _MOST_UNREAD):
        yield f"{quoted(key)} is not read. {_nearest(key[:100], tuple(known))}".strip()


_nearest = lru_cache(256)(suggestion)


def _checked(value: Any, key: str, kind: type[T]) -> T:
    if type(value) is not kind:
        raise InputError(f"'{key}' must be {_KIND_WORDS.get(kind, 'an object')}.")
    if isinstance(value, str):
        if len(value) > TEXT_LIMIT:
            raise InputError(f"'{key}' is too long: the limit is {TEXT_LIMIT:,} characters.")
        if not value.isprintable():  # JSON can spell half a character, and a terminal's commands
            value = _CONTROL.sub("", value).encode("utf-8", "replace").decode()
    checked: T = value
    return checked


def take_word(data: object, key: str, words: type[Word], default: Word | None = None) -> Word:
    word = take(data, key, str, default and default.value)
    try:
        return words(word.lower())
    except ValueError:
        raise InputError(f"'{key}' is {quoted(word)}: use {', '.join(words)}.") from None


def calls_text(calls: tuple[Call, ...]) -> str:
    return " ".join([call.text for call in calls])


def problem_as_plain(problem: Problem) -> dict[str, Any]:
    return {
        "id": problem.id,
        "deal": str(problem.board.deal),
        "dealer": problem.board.dealer.letter,
        "vul": problem.board.vulnerability.value,
        "seat": problem.seat.letter,
        "kind": problem.kind.value,
        "auction": calls_text(problem.calls),
        "key": problem.key,
        "definition": problem.definition,
        "fixed": sorted(problem.fixed),
        "remarks": [
            {"call": index, "note": r.note, "alert": r.alert, "accepted": calls_text(r.accepted)}
            | ({"poor": True} if r.poor else {})
            for index, r in problem.remarks.items()
        ],
        "asks": list(problem.asks),
        "commentary": problem.commentary,
        "label": problem.label,
        "players": list(problem.players),
        "cues": list(map(asdict, problem.cues)),
        "match": problem.match and asdict(problem.match),
    }


def problem_from_plain(data: Plain) -> Problem:
    """Raises `InputError` unless the data is a whole, legal problem."""
    board = Board(
        Deal.parse(take(data, "deal", str)),
        Seat.parse(take(data, "dealer", str, "N")),
        Vulnerability.parse(take(data, "vul", str, "none")),
    )
    words = take(data, "auction", str, "").split()
    calls = Auction.of(map(Call.parse, words), board.dealer).calls
    problem = Problem(
        board,
        Seat.parse(take(data, "seat", str, "S")),
        calls,
        take_word(data, "kind", Kind, Kind.BID),
        None if data.get("key") is None else take(data, "key", int),
        take(data, "definition", str, ""),
        frozenset(take_list(data, "fixed", int)),
        {take(item, "call", int): _remark(item) for item in take_list(data, "remarks", dict)},
        tuple(take_list(data, "asks", str)),
        take(data, "commentary", str, ""),
        take(data, "label", str, ""),
        (*take_list(data, "players", str), "", "", "", "")[:4],
        take(data, "id", str, "") or new_id(),
        tuple(map(_cue, take_list(data, "cues", dict))),
        _match(take(data, "match", dict)) if data.get("match") else None,
    )
    _check_question(problem)
    return problem


def unread_in_problem(data: Plain, problem: Problem) -> Iterator[str]:
    """As `unread_keys`, for the data that the problem was read from."""
    yield from unread_keys(data, problem_as_plain(problem))
    for remark in take_list(data, "remarks", dict):
        yield from unread_keys(remark, ("call", *(field.name for field in fields(Remark))))
    for cue in take_list(data, "cues", dict):
        yield from unread_keys(cue, [field.name for field in fields(Cue)])
    yield from unread_keys(data.get("match") or {}, [field.name for field in fields(Match)])
    if len(data.get("remarks") or ()) > len(problem.remarks):
        yield "Two remarks are on one call: only the last is read."


def _remark(data: Plain) -> Remark:
    accepted = parse_calls(take(data, "accepted", str, ""))
    alert, poor = (take(data, key, bool, False) for key in ("alert", "poor"))
    return Remark(take(data, "note", str, ""), alert, accepted, poor)


def _cue(data: Plain) -> Cue:
    call = None if data.get("call") is None else take(data, "call", int)
    place = take(data, "place", int, 0)
    name = normalize("NFKC", take(data, "name", str)).strip(" .").lower()
    return Cue(name, take(data, "value", str, ""), call, place)


def _match(data: Plain) -> Match:
    return Match(*(take(data, field.name, str, "") for field in fields(Match)))


def _check_question(problem: Problem) -> None:
    key = problem.key
    for index in (*problem.fixed, *problem.remarks, *([] if key is None else [key])):
        if not 0 <= index < len(problem.calls):
            raise InputError(f"The auction has no call at index {quoted(index)}.")
    if problem.kind is Kind.BID:
        return
    caller = problem.seat if problem.kind is Kind.CALL else problem.seat.partner
    if key is None or problem.board.dealer.after(key) is not caller:
        raise InputError(f"'key' must be the index of a call by {caller.word}.")


_ANSWER_TEXTS = [field.name for field in fields(Answer) if field.type is str]


def answer_as_plain(answer: Answer) -> dict[str, Any]:
    return {
        **{name: getattr(answer, name) for name in _ANSWER_TEXTS},
        "mark": answer.mark.value,
        "kind": answer.kind.value,
        "hinted": answer.hinted,
        "exam": answer.exam,
        "at": answer.at.isoformat(),
    }


def answer_from_plain(data: Plain) -> Answer:
    texts = {name: take(data, name, str, "") for name in _ANSWER_TEXTS}
    texts["student"] = clean_name(texts["student"], "student")
    texts["id"] = texts["id"] or new_id()
    return Answer(
        **texts,
        mark=take_word(data, "mark", Mark),
        kind=take_word(data, "kind", Kind, Kind.BID),
        hinted=_flag(data, "hinted"),
        exam=_flag(data, "exam"),
        at=_moment(take(data, "at", str)),
    )


def _flag(data: Plain, key: str) -> bool:
    """The database has 0 and 1 for these."""
    return bool(data[key]) if data.get(key) in (0, 1) else take(data, key, bool, False)


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = None
    if moment is None or moment.tzinfo is None or moment.year not in _YEARS:
        raise InputError(f"{quoted(text)} is not a time like 2026-03-01T19:30:00+01:00.")
    return moment
