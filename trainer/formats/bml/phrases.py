"""The plain statements of players' notes, each with the rule that it stands for."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import permutations

from trainer.bridge import MAJORS, MINORS, Strain
from trainer.support.errors import InputError

STRENGTH, SHAPE = "strength", "shape"
Suits = Mapping[str, Strain]
"""Suit variables, with ``#`` for the suit of the call and ``support`` for partner's."""


@dataclass(frozen=True)
class Statement:
    rule: str = ""
    gives: str = ""
    """Whether the rule is about `STRENGTH` or `SHAPE`."""
    attribute: str = ""
    needs: tuple[str, ...] = ()
    """A word such as "weak" says something about a hand that only a rule can make exact."""


Reader = Callable[[re.Match[str], Suits], Statement | None]

_COUNT = (
    r"(?:(?P<bound>at least|at most|up to|exactly|less than|fewer than|more than|no|denies|[<>]=?)"
    r" ?(?:an? )?)?(?P<low>\d{1,2})"
    r"(?P<rest>\+|=| ?- ?\d{1,2}| to \d{1,2}| or more| or (?:less|fewer))?"
)
_SUIT = r"[♣♦♥♠]s?|(?:club|diamond|heart|spade)s?"
_VARIABLE = r"(?-i:o?[Mm]|[XYZ])|#|(?:other )?(?:major|minor)|suit|support|trumps?"
_MOST = {"hcp": 37, "length": 13}


def _range(found: re.Match[str], most: int, *, or_more: bool = False) -> str | None:
    bound, low, rest = (found["bound"] or "").lower(), int(found["low"]), found["rest"] or ""
    high = int(end[0]) if (end := re.search(r"\d+", rest)) else low
    if high < low or high > 40 or low > most or (bound and end):
        return None
    if bound in ("no", "denies", "less than", "fewer than", "<"):
        return f"0-{low - 1}" if low else None
    if bound in ("at most", "up to", "<=") or "less" in rest or "fewer" in rest:
        return f"0-{low}"
    if bound in ("more than", ">"):
        return f"{low + 1}+"
    if bound in ("at least", ">=") or rest in ("+", " or more") or (or_more and not bound + rest):
        return f"{low}+"
    return f"{low}-{high}" if high > low else str(low)


def _points(found: re.Match[str], _: Suits) -> Statement | None:
    unit, values = found["unit"], _range(found, _MOST["hcp"])
    if values is None:
        return None
    if not unit:  # a bare range is one of points only if it is too high for a suit
        ends = [int(number) for number in re.findall(r"\d+", found[0])]
        if not found["rest"] or max(ends) < (7 if len(ends) > 1 and ends[0] < 4 else 8):
            return None
    measure = "points" if unit and unit.lower().startswith(("p", "total")) else "hcp"
    return Statement(f"{measure} {values}", STRENGTH)


def _suits_named(name: str, suits: Suits) -> tuple[Strain, ...]:
    """The suits that a word may mean: more than one for "a major"."""
    word = {"major": "M", "minor": "m", "other major": "oM", "other minor": "om"}.get(
        name.lower(), name
    )
    if word.lower() in ("", "#", "suit"):
        return (suits["#"],) if "#" in suits else ()
    if word.lower() in ("support", "trump", "trumps"):
        return (suits["support"],) if "support" in suits else ()
    if word in ("oM", "om"):
        pair = MAJORS if word == "oM" else MINORS
        return tuple(suit for suit in pair if suits.get(word[1], suit) is not suit)
    if word in ("M", "m"):
        pair = MAJORS if word == "M" else MINORS
        return (suits[word],) if word in suits else pair
    if word in "XYZ":
        return (suits[word],) if word in suits else ()
    try:
        return tuple(Strain.parse(part.lower().removesuffix("s")) for part in word.split("/"))
    except InputError:
        return ()


def _length(found: re.Match[str], suits: Suits) -> Statement | None:
    name, cards = found["suit"] or "", found["cards"] or ""
    named = _suits_named(name, suits) if name or cards else ()
    # "A five-card major" may have six, whereas "a six-card suit" and "3-card support" are exact.
    customary = cards.strip(" -").lower() == "card" and found["low"] in "45" and name != "support"
    values = _range(found, _MOST["length"], or_more=customary)
    if not named or values is None:
        return None
    denial = bool(found["bound"]) and values.startswith("0-")
    rules = [f"{suit.letter} {values}" for suit in named]
    return Statement(_all(rules) if denial else _any(rules), SHAPE)


def _shortage(found: re.Match[str], suits: Suits) -> Statement | None:
    named = _suits_named(found["suit"], suits)
    length = {"no": "0", "void": "0", "singleton": "1", "doubleton": "2"}[found["word"].lower()]
    if len(named) != 1 or (found["word"].lower() == "no" and not found["suit"][0].isalpha()):
        return None
    return Statement(f"{named[0].letter} {length}", SHAPE)


def _two_suits(found: re.Match[str], _: Suits) -> Statement | None:
    low, high = (suit.letter for suit in (MAJORS if "j" in found["pair"].lower() else MINORS))
    one, other = found["one"], found["other"]
    orders = dict.fromkeys([(one, other), (other, one)])
    return Statement(_any([_all([f"{high} {a}+", f"{low} {b}+"]) for a, b in orders]), SHAPE)


def _shape(found: re.Match[str], _: Suits) -> Statement | None:
    text = found["digits"].lower()
    lengths = re.findall(r"[\dx]", text)
    total = sum(int(each) for each in lengths if each != "x")
    if len(lengths) != 4 or total > 13 or (total < 13 and "x" not in lengths):
        return None
    descending = "x" not in lengths and lengths == sorted(lengths, reverse=True)
    if found["any"] or "-" in text:
        ordered = "-".join(sorted(lengths, reverse=True))
        return Statement(ordered, SHAPE) if descending else None
    if descending and text.isdigit():
        return None  # 4333 is one shape to some players and four to others
    shapes = [""]
    for group in re.findall(r"\([\dx]+\)|[\dx]", text):
        orders = sorted({"".join(each) for each in permutations(group.strip("()"))})
        shapes = [start + order for start in shapes for order in orders]
    return Statement(_any(["=".join(shape) for shape in shapes]), SHAPE)


def _any(rules: list[str]) -> str:
    return rules[0] if len(rules) == 1 else f"({' or '.join(rules)})"


def _all(rules: list[str]) -> str:
    return rules[0] if len(rules) == 1 else f"({', '.join(rules)})"


def _fixed(
    rule: str = "", attribute: str = "", needs: tuple[str, ...] = (), gives: str = SHAPE
) -> Reader:
    return lambda *_: Statement(rule, gives if rule else "", attribute, needs)


_BOTH = (STRENGTH, SHAPE)
_PATTERNS: list[tuple[str, Reader]] = [
    (r"(?:at least )?(?P<one>[4-6])\+?[-/]?(?P<other>[4-6])\+? (?:in )?(?:the |both )?"
     r"(?P<pair>majors|minors)", _two_suits),
    (r"(?P<any>any )?(?P<digits>[\dx](?:[=-][\dx]){3}|(?:[\dx]|\([\dx]{2,4}\)){1,4})"
     r"(?: shape)?", _shape),
    (rf"{_COUNT} ?(?P<unit>hcps?|high[- ]card points|(?:total )?points|pts)", _points),
    (rf"{_COUNT}(?P<cards>[ -]?cards?(?: in(?: the| a)?)?)? ?"
     rf"(?P<suit>(?:{_SUIT})(?:/(?:{_SUIT}))*|{_VARIABLE})?(?: suit)?", _length),
    (rf"{_COUNT}(?P<unit>)", _points),
    (rf"(?P<word>no|void|singleton|doubleton) (?:in )?(?P<suit>{_SUIT})", _shortage),
    (r"semi-? ?bal(?:anced)?", _fixed("semi-balanced")),
    (r"unbal(?:anced)?|not balanced", _fixed("not balanced")),
    (r"bal(?:anced)?|nt|no-? ?trump", _fixed("balanced")),
    (r"forcing to game|game[- ]?forc(?:e|ing)|gf|fg", _fixed("", "forcing game", (STRENGTH,))),
    (r"no[nt][- ]?forcing|nf", _fixed()),
    (r"forcing(?: (?:for )?(?:one|1) round)?|(?:one|1)[- ]round forc(?:e|ing)|f1r?|f",
     _fixed("", "forcing")),
    (r"artificial|art", _fixed("", "artificial")),
    (r"(?:jacoby )?(?:transfer|trf|xfer)(?: to (?:" + _SUIT + "))?",
     _fixed("", "artificial, transfer", (SHAPE,))),
    (r"inv(?:itational|ite)?\+", _fixed(needs=(STRENGTH,))),
    (r"inv(?:itational|itation|ite)?", _fixed("", "invite", (STRENGTH,))),
    (r"pre(?:-?empt(?:ive)?)?", _fixed("", "preempt", _BOTH)),
    (r"sign[- ]?off|s/o|to play", _fixed("", "signoff", (STRENGTH,))),
    (r"stay(?:man)?|relay|waiting|multi", _fixed("", "artificial", _BOTH)),
    (r"weak two|(?:limit |simple |single )?raise|spl(?:inter)?|overcall", _fixed(needs=_BOTH)),
    (r"weak|strong|min(?:imum)?|max(?:imum)?|neg(?:ative)?|pos(?:itive)?|const(?:ructive)?|"
     r"intermediate|opening(?: (?:bid|hand|values))?", _fixed(needs=(STRENGTH,))),
    (r"nat(?:ural)?", _fixed(needs=(SHAPE,))),
    (r"any (?:hand|shape|distribution)|and|with|&|an?|hands?|shows|showing", _fixed()),
]  # fmt: skip
_COMPILED = [
    (re.compile(rf"(?:{pattern})(?= |$)", re.IGNORECASE), reader) for pattern, reader in _PATTERNS
]


def statements_in(clause: str, suits: Suits) -> list[Statement] | None:
    """The statements that make up a clause, or None unless every word is part of one."""
    found, place = [], 0
    while place < len(clause):
        for pattern, reader in _COMPILED:
            match = pattern.match(clause, place)
            if match and (statement := reader(match, suits)):
                found.append(statement)
                place = match.end() + 1
                break
        else:
            return None
    return found
