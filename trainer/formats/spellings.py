"""Calls and seats as people type them, in the languages in which most bridge is written."""

import re
from functools import lru_cache

from trainer.bridge import DOUBLE, PASS, REDOUBLE, Call, Seat, Strain
from trainer.bridge.strains import SYMBOLS_AS_LETTERS
from trainer.support.errors import InputError, quoted

_CALLS = {
    word: call
    for call, words in {
        PASS: "passe passes paso pase passo passa passz pasa pach pasuje no nobid / "
        "\u043f\u0430\u0441",  # Russian
        DOUBLE: "contre ctr ktr kontra contra contro doblo dobro dobre doublet dubbel dubbelt "
        "dobbelt dobler dobl doubled doubles dbld ×",
        REDOUBLE: "surcontre sctr rktr rekontra recontra surcontro redoblo redobro redobre "
        "redoublet redubbel redubbelt redobbelt redobler redobl redoubled redoubles rdb ××",
    }.items()
    for word in words.split()
}
# A suit's initial is no guide: K is clubs in Dutch and diamonds in French.
_STRAINS = {
    word: strain
    for strain, words in {
        Strain.CLUBS: "c club clubs trèfle trefle treff trefl klaveren fiori",
        Strain.DIAMONDS: "d diamond diamonds carreau karo ruiten quadri",
        Strain.HEARTS: "h heart hearts cœur coeur herz kier harten cuori",
        Strain.SPADES: "s spade spades pique pik schoppen picche",
        Strain.NOTRUMP: "n nt notrump notrumps sa ba st ut sans sansatout",
    }.items()
    for word in words.split()
}
_ROMANCE = re.compile(r"passe|pass?o|pase|(?:sur)?contr[eo]|[1-7] ?s[at]", re.IGNORECASE)
_ENGLISH_BID = re.compile(r"[1-7] ?(?:[dhs]|nt?)", re.IGNORECASE)
_SEATS = {
    word: seat
    for seat, words in {
        Seat.NORTH: "n north nord noord norte",
        Seat.EAST: "e east est ost oost este øst öst",
        Seat.SOUTH: "s south sud süd sur syd zuid z",
        Seat.WEST: "w west ouest oeste ovest vest väst",
    }.items()
    for word in words.split()
}
_EAST_OR_WEST = "o"

SPACED_CALL = (
    r"no[ ]bid\b|[1-7][ ]?(?:no[ -]?trumps?|sans[ -]atout)\b"
    rf"|[1-7][ ](?:{'|'.join(_STRAINS)})\b|[1-7][ ]?(?:[♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?|[!\\][cdhs]\b)"
)
"""A pattern for the calls that a blank or a sign would otherwise cut in two."""
ALL_PASS = (
    r"(?:ap|a\.p\.?|ppp|all[ -]*pass(?:ed)?|passed[ -]*out|pass[ -]*out"
    r"|tous[ ]passent|alle[ ]pass?en)(?!\w)\.?"
)


@lru_cache(1024)
def call_named(text: str) -> Call | None:
    word = re.sub(r"[ \-!\\]|\.$", "", text.translate(SYMBOLS_AS_LETTERS)).lower()
    if word[:1] in tuple("1234567") and word[1:] in _STRAINS:
        return Call.bid(int(word[0]), _STRAINS[word[1:]])
    try:
        return _CALLS.get(word) or Call.parse(word)
    except InputError:
        return None


def not_a_call(word: str) -> InputError:
    return InputError(f"{quoted(word)} is not a call: use Pass, X, XX or a bid from 1C to 7NT.")


def may_mean_hearts(words: frozenset[str]) -> bool:
    """Whether a C among these calls might be cœur, cuori or corazones."""
    return (
        any(map(_ROMANCE.fullmatch, words))
        and any(word[1:].strip() in ("C", "c") for word in words)
        and not any(map(_ENGLISH_BID.fullmatch, words))
    )


def seats_heading(line: str) -> list[Seat]:
    """The seats that head the columns of an auction; none if the line is something else.

    Raises `InputError` unless they are all four in their order, or two partners.
    """
    words = re.findall(r"\w+", line[:200].lower())
    if len(words) < 2 or not all(word in _SEATS or word == _EAST_OR_WEST for word in words):
        return []
    for first in Seat if len(words) in (2, 4) else ():
        seats = [first.after(place * 4 // len(words)) for place in range(len(words))]
        if all(
            _SEATS[word] is seat if word in _SEATS else seat.side
            for word, seat in zip(words, seats, strict=True)
        ):
            return seats
    raise InputError(f"The seats {quoted(line.strip())} are not in the order of the bidding.")
