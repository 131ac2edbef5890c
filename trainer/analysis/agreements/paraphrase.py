"""A definition in words when there is no auction at hand to fill in its suits and ranges.

Plain rules are worded as a player would say them. Any other is left as its author wrote it.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from trainer.analysis.agreements.rows import is_changed, traits_of
from trainer.analysis.agreements.written import Written
from trainer.bridge import SUITS
from trainer.formats.notes import Row
from trainer.language import System
from trainer.language.headings import calls_in_words, with_symbols
from trainer.language.outline import STRING, unquote
from trainer.language.printing import printed
from trainer.language.syntax import Node

_MEASURE = re.compile(rf"(?:replace\s+)?measure\s+([\w-]+)\s*({STRING})")
_AFTER = re.compile(r"\bafter((?:\s+(?:any|P|XX|X|[1-7][\w.-]+)\b)+)")
_THEIR_CALLS = {"X": "double", "XX": "redouble", "P": "pass"}
_HYPHEN_IN_A_NAME = re.compile(r"(?<=[a-z]{2})-(?=[a-z])")
_OWNERS = {
    "": "",
    "we": " between us",
    "my": " already shown",
    "partner": " shown by partner",
}
_COUNTED = {
    **{suit.letter: suit.word for suit in SUITS},
    "hcp": "HCP",
    "M": "in the major",
    "OM": "in the other major",
    "m": "in the minor",
    "om": "in the other minor",
    **{letter: f"in suit {letter}" for letter in "xyz"},
    "bid": "in the suit bid",
    "trump": "trumps",
    "longest": "in the longest suit",
    "second-longest": "in the second suit",
    "shortest": "in the shortest suit",
    **{word: word for word in ("points", "aces", "kings", "queens", "jacks")},
}


def paraphrased(written: Written, system: System) -> Row:
    definition, labels = written.definition, _labels(system)
    ways = (
        ", ".join(dict.fromkeys(_words(rule.node, labels) for rule in rules))
        for rules in definition.clauses.rule_sets
    )
    return Row(
        calls_in_words(definition),
        None,
        definition.title.plain,
        tuple(filter(None, ways)),
        traits_of(definition, definition.forcing, artificial=definition.artificial),
        tuple(note.plain for note in definition.notes),
        definition.text_only,
        is_changed(definition, system),
        example="; ".join(map(_spaced, dict.fromkeys(_circumstances(written)))),
    )


@lru_cache(4)
def _labels(system: System) -> dict[str, str]:
    """The words that the system gives to its measures, where they have no gap to fill."""
    declared = filter(None, (_MEASURE.match(line.text) for line in system.statements))
    return {found[1]: unquote(found[2]) for found in declared if "{" not in found[2]}


def _words(node: Node, labels: dict[str, str]) -> str:
    parts = node.children
    match node.data:
        case "range":
            owner, _, name = printed(parts[0]).rpartition(".")
            unit = _COUNTED.get(name) or labels.get(name)
            if unit and owner in _OWNERS:
                return f"{parts[1]} {unit}{_OWNERS[owner]}"
        case "name":
            return labels.get(parts[0]) or _spaced(parts[0])
        case "disjunction":
            return " or ".join(_words(part, labels) for part in parts)
        case "conjunction":
            return f"({', '.join(_words(part, labels) for part in parts)})"
        case "denial":
            return f"not {_words(parts[0], labels)}"
    return _spaced(printed(node))


def _spaced(text: str) -> str:
    return _HYPHEN_IN_A_NAME.sub(" ", text)


def _circumstances(written: Written) -> Iterator[str]:
    """When it applies: the opponents' calls that it follows, and its conditions on the auction."""
    clauses = written.definition.clauses
    theirs = [f"after {clause.text}" for clause in clauses.all("after")]
    for line in written.blocks:
        word, rest = line.split()
        if word in ("if", "unless", "for"):
            yield line.text
        elif word == "else":
            yield rest
        elif word != "steps":
            theirs.append(line.text)
    found = _AFTER.search(theirs[0] if "after" in clauses else "".join(theirs[-1:]))
    calls = found[1].split() if found else []
    if calls and not {"any", "P"}.intersection(calls):
        named = (_THEIR_CALLS.get(call) or with_symbols(call) for call in calls)
        yield f"after their {' or '.join(named)}"
    yield from (f"if {printed(clause.node)}" for clause in clauses.all("when"))
