"""What a description comes to: rules if all of it is plain, and otherwise words."""

import re
from dataclasses import dataclass

from trainer.formats.bml.phrases import SHAPE, STRENGTH, Statement, Suits, statements_in
from trainer.support.errors import quoted

_SYMBOLS = dict(zip("cdhs", "♣♦♥♠", strict=True))
_SUIT_CODE = re.compile(r"!([cdhs])|(?<=.)!([CDHS])(?![A-Za-z]|/T)")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_CLAUSE_END = re.compile(r"[,;:]|\.(?= |$)|(?<![\dx(])\((?=[^()]*[a-wyz ][^()]*\))|(?<=[a-wyz])\)")
_OR = re.compile(r"\bor\b(?! (?:more|less|fewer)\b)", re.IGNORECASE)
_ALTERNATIVES = re.compile(r"; or ", re.IGNORECASE)
_HEDGE = re.compile(
    r"\b(?:either|one of|if|unless|else|otherwise|when|except|but|may|might|can|could|"
    r"not|denies|asks?|asking)\b|\b[a-d1-4]\) |:|\?",
    re.IGNORECASE,
)
_MISSING = {STRENGTH: "range of points", SHAPE: "length or shape"}


@dataclass(frozen=True)
class Meaning:
    rules: str = ""
    attributes: tuple[str, ...] = ()
    doubt: str = ""
    """Why a robot cannot bid by it; empty if it can."""


def readable(text: str) -> str:
    """BML's text as it is shown: suit symbols for ``!h``, and no markup."""
    text = _SUIT_CODE.sub(lambda found: _SYMBOLS[(found[1] or found[2]).lower()], text)
    return " ".join(_LINK.sub(r"\1", text).replace("--", "-").split())


def meaning_of(text: str, suits: Suits) -> Meaning:
    """The meaning of `readable` text.

    Its plain clauses are kept as rules even if others are not understood, provided that nothing
    in the text could make them untrue, as an "or" or an "unless" might.
    """
    plain = re.sub(r"[–—]", "-", text).lstrip("! ")
    if not plain:
        return Meaning(doubt="it has no description")
    ways = [_conjunction(each, suits) for each in _ALTERNATIVES.split(plain)]
    if len(ways) == 1:
        return ways[0]
    if doubt := next(filter(None, (way.doubt for way in ways)), ""):
        return Meaning(doubt=doubt)
    return Meaning(" or ".join(f"({way.rules})" for way in ways), ways[-1].attributes)


def _conjunction(text: str, suits: Suits) -> Meaning:
    clauses = [each.strip(" .") for each in _CLAUSE_END.split(text) if each.strip(" .")]
    read = [(clause, _clause(clause, suits)) for clause in clauses]
    unknown = [clause for clause, found in read if found is None]
    statements = [statement for _, found in read for statement in found or ()]
    if _or_is_ambiguous(read):
        return Meaning(doubt="it is not clear how far its 'or' reaches")
    if unknown:
        doubt = f"{quoted(unknown[0])} was not understood"
        unsafe = ":" in text or any(_OR.search(each) or _HEDGE.search(each) for each in unknown)
        return Meaning(doubt=doubt) if unsafe else _joined(statements, doubt)
    given = {word for each in statements for word in each.gives.split()}
    lacking = [need for each in statements for need in each.needs if need not in given]
    if lacking:
        return _joined(statements, f"it gives no {_MISSING[lacking[0]]}")
    return _joined(statements, "" if given else "it says nothing exact about the hand")


def _joined(statements: list[Statement], doubt: str) -> Meaning:
    rules = dict.fromkeys(each.rule for each in statements if each.rule)
    words = dict.fromkeys(word for each in statements for word in each.attribute.split(", "))
    forces = [word for word in ("forcing game", "forcing") if word in words][:1]
    others = [word for word in words if word and not word.startswith("forcing")]
    return Meaning(", ".join(rules), (*others, *forces), doubt)


def _clause(clause: str, suits: Suits) -> list[Statement] | None:
    sides = [statements_in(side.strip(), suits) for side in _OR.split(clause)]
    if len(sides) == 1:
        return sides[0]
    rules, topics = [], []
    for side in sides:
        if not side or any(each.attribute or each.needs for each in side):
            return None
        rules.append(_joined(side, "").rules)
        topics.append({each.gives for each in side if each.gives})
    # In "10+ HCP 4♥ or 4♠" the points may or may not go with both sides.
    if not all(rules) or (topics[0] - topics[-1] and topics[-1] == {SHAPE}):
        return None
    if topics[-1] - topics[0] and topics[0] == {SHAPE}:
        return None
    either = " or ".join(f"({rule})" if "," in rule else rule for rule in rules)
    return [Statement(f"({either})", " ".join(sorted(set().union(*topics))))]


def _or_is_ambiguous(read: list[tuple[str, list[Statement] | None]]) -> bool:
    """``5+♥, 4+♠ or 6+♦`` has two readings; ``11-15 HCP, 4♥ or 4♠`` has one."""
    topics = [{word for each in found or () for word in each.gives.split()} for _, found in read]
    return any(
        topics[index] & topics[other]
        for index, (clause, _) in enumerate(read)
        for other in range(len(read))
        if other != index and _OR.search(clause)
    )
