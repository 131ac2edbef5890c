"""The calls that a word of a bidding table stands for: ``1N``, ``2HS``, ``3oM``, ``(D)``."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from trainer.bridge import BIDS, MAJORS, MINORS, SUITS, Auction, Call, Strain
from trainer.bridge.strains import SYMBOLS_AS_LETTERS
from trainer.support.errors import InputError

Suits = Mapping[str, Strain]
"""What each suit variable stands for so far."""

_VARIABLES = {"M": MAJORS, "m": MINORS, "X": SUITS, "Y": SUITS, "Z": SUITS}
_COLOURS = {"red": "DH", "black": "CS"}
_STRAINS = r"(?:[oO][Mm]|[MmXYZxyz]|(?i:red|black|(?:NT|[CDHSN]){1,5}))"
_BIDS = re.compile(rf"[1-7]{_STRAINS}(?:/[1-7]?{_STRAINS})*")
_STEPS = re.compile(r"([1-9])steps?|next", re.IGNORECASE)
_SEPARATORS = re.compile(r"[-;–—]+")
_ORDINALS = ("2nd",)


@dataclass(frozen=True)
class Word:
    text: str
    theirs: bool

    @property
    def is_any(self) -> bool:
        return self.theirs and self.text.lower() in ("any", "bid", "higher", "other")

    @property
    def is_literal(self) -> bool:
        """Whether it names its calls outright. These take precedence over the others."""
        return not _BIDS.fullmatch(self.text) or not re.search("[MmXYZxyz]|red|black", self.text)

    def calls(self, auction: Auction, suits: Suits) -> Iterator[tuple[Call, Suits]]:
        """Each call, legal or not, with the variables as they stand after it."""
        if steps := _STEPS.fullmatch(self.text):
            index = (auction.last_bid.index if auction.last_bid else -1) + int(steps[1] or 1)
            yield from ((bid, suits) for bid in BIDS[index : index + 1])
        elif _BIDS.fullmatch(self.text):
            level = 0
            for part in self.text.split("/"):
                level = int(part[0]) if part[0].isdigit() else level
                for strain, bound in _strains(part.lstrip("1234567"), auction, suits):
                    yield Call.bid(level, strain), bound
        else:
            yield from ((Call.parse(part), suits) for part in self.text.split("/"))


def words_of(token: str) -> tuple[list[Word], bool] | None:
    """The calls of a token and whether it is a sequence, such as ``1N-(2H)-``; or None."""
    plain = re.sub(r"!(?=[cdhsCDHS])", "", token).translate(SYMBOLS_AS_LETTERS)
    parts = [part for part in _SEPARATORS.split(plain.replace(")(", ")-(")) if part]
    words = [Word(part.strip("()!*"), part.startswith("(")) for part in parts]
    if not words or plain[0] in "-;–—" or not all(map(_is_a_call, words)):
        return None
    return words, bool(_SEPARATORS.search(plain))


def _is_a_call(word: Word) -> bool:
    if word.is_any or _STEPS.fullmatch(word.text) or _BIDS.fullmatch(word.text):
        return word.text not in _ORDINALS
    try:
        return all(map(Call.parse, word.text.split("/")))
    except InputError:
        return False


def _strains(name: str, auction: Auction, suits: Suits) -> list[tuple[Strain, Suits]]:
    if name.lower() == "om":
        pair = _VARIABLES[name[1]]
        known = [suits[name[1]]] if name[1] in suits else _bid_among(pair, auction)
        return [(suit, suits) for suit in pair if len(known) == 1 and suit not in known]
    name = name.upper() if name in "xyz" else name
    if name in suits:
        return [(suits[name], suits)]
    if name in _VARIABLES:
        used = {*_bid_among(SUITS, auction), *suits.values()}
        free = [suit for suit in _VARIABLES[name] if suit not in used] or _VARIABLES[name]
        return [(suit, {**suits, name: suit}) for suit in free if _in_order(name, suit, suits)]
    letters = _COLOURS.get(name.lower()) or name.upper().replace("NT", "N")
    strains = [Strain.parse(letter) for letter in dict.fromkeys(letters)]
    # Under "2HS", players write M for whichever major was bid.
    variable = next((key for key in "Mm" if tuple(sorted(strains)) == _VARIABLES[key]), "")
    return [(each, {variable: each, **suits} if variable else suits) for each in strains]


def _bid_among(suits: tuple[Strain, ...], auction: Auction) -> list[Strain]:
    return [suit for suit in suits if any(call.strain is suit for call in auction.calls)]


def _in_order(name: str, suit: Strain, suits: Suits) -> bool:
    """X is below Y, and Y below Z."""
    others = [key for key in "XYZ" if key in suits] if name in "XYZ" else []
    return all((key < name) == (suits[key] < suit) for key in others)
