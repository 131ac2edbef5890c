"""Turning a BML file into the text of a system."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from trainer.bridge import MAJORS, PASS, Strain
from trainer.formats.bml.meanings import Meaning, meaning_of, readable
from trainer.formats.bml.source import Remark, Source, SourceLine
from trainer.formats.bml.tables import Tables
from trainer.formats.bml.tree import Node, Tree
from trainer.formats.bml.writer import GENERATOR
from trainer.hands.quantities import HCP
from trainer.hands.sets import HandSet
from trainer.language import load_system
from trainer.language.printing import quote
from trainer.language.terms import POINTS
from trainer.support.errors import InputError

_LONGEST_NAME = 160
_LONGEST_NOTE = 1_500
_MOST_RULES = 1_000
_DEEPEST = 24
_INDENT = "  "
_MEASURES = (
    "measure balanced = 4-3-3-3 or 4-4-3-2 or 5-3-3-2",
    "measure semi-balanced = balanced or 5-4-2-2 or 6-3-2-2",
)
_PREFACE = """\
# A call marked text-only is shown and quizzed, but no robot chooses it: give it rules and remove
# the mark. The first call that fits a hand is made. BML has no such order, so the calls that
# have rules are listed here from the narrowest to the widest."""
_SUIT_PREFERENCE = "prefer bid, rank(bid) if bid 5+ else 0"


@dataclass(frozen=True)
class Imported:
    text: str
    """A system that loads."""
    definitions: int
    text_only: int
    skipped: tuple[Remark, ...]
    """Lines that gave no definition."""
    not_understood: tuple[Remark, ...]
    """Lines that gave a text-only definition, with the reason."""
    assumed: tuple[Remark, ...]

    @property
    def summary(self) -> str:
        return (
            f"{self.definitions:,} definitions: {self.definitions - self.text_only:,} with rules, "
            f"and {self.text_only:,} in words only. {len(self.skipped):,} skipped."
        )


def import_bml(path: Path) -> Imported:
    """Raises `InputError` if the file cannot be read, is too large or is not BML."""
    source = Source(path)
    tables = Tables(source.lines)
    if not (tables.tables or tables.has_headings or source.metadata or source.skipped):
        raise InputError(
            f"{path} has no bidding table: expected lines such as '1N 15--17 hcp, balanced'."
        )
    tree = Tree(tables.tables, SourceLine(path, 1, ""))
    writer = _Writer(has_names=source.metadata.get("GENERATOR") == GENERATOR)
    lines = [
        *_heading(path, source.metadata),
        *writer.contexts(tree.root),
        "",
        *_comments([*tree.comments, *tables.prose], ""),
    ]
    text = "\n".join(lines).rstrip() + "\n"
    text = text.encode("utf-8", "replace").decode()  # a file's name need not be valid text
    draft = path.resolve().with_suffix(".bid")
    definitions = load_system(draft, {draft: text}).definitions
    return Imported(
        text,
        len(definitions),
        sum(each.text_only for each in definitions),
        _in_order([*source.skipped, *tables.skipped, *tree.skipped]),
        _in_order(writer.doubts),
        _in_order([*source.assumed, *tables.assumed]),
    )


def _in_order(remarks: list[Remark]) -> tuple[Remark, ...]:
    return tuple(sorted(dict.fromkeys(remarks), key=lambda each: (each.file, each.line)))


def _heading(path: Path, metadata: dict[str, str]) -> Iterator[str]:
    yield from _comments([f"Imported from {path.name}."], "")
    yield _PREFACE
    yield f"system {quote(readable(metadata.get('TITLE') or path.stem)[:_LONGEST_NAME])}"
    author = f"By {metadata['AUTHOR']}." if metadata.get("AUTHOR") else ""
    if about := readable(f"{metadata.get('DESCRIPTION', '')} {author}"):
        yield f"about {quote(about[:_LONGEST_NOTE])}"
    yield from ("start openings", "", *_MEASURES)


def _comments(lines: list[str], indent: str) -> Iterator[str]:
    for line in "\n".join(lines).strip("\n").split("\n") if any(lines) else ():
        yield f"{indent}# {line}".rstrip()


def _phrase(text: str) -> str:
    return quote(text.replace("{", "{{").replace("}", "}}"))


@lru_cache(1 << 12)
def _breadth(rules: str) -> float:
    """The share of all hands that meet some rules."""
    text = "\n".join(('system ""', "start one", *_MEASURES, "context one", f' P "" {rules}'))
    draft = Path("rules.bid").resolve()
    (definition,) = load_system(draft, {draft: text}).definitions
    return HandSet.of(definition.meaning({POINTS: HCP})).probability


class _Writer:
    def __init__(self, *, has_names: bool) -> None:
        self.doubts: list[Remark] = []
        self._has_names = has_names
        self._meanings: dict[Node, Meaning] = {}
        self._ids = Counter[str]()
        self._deep: list[tuple[str, Node, str]] = []

    def contexts(self, root: Node) -> Iterator[str]:
        yield from ("", "context openings")
        openings = [node for node in root.children if node.after is PASS]
        defences = [node for node in root.children if node.after is not PASS]
        for test, nodes in (
            ("opening-seat 0", openings),
            ("we.actions 0, they.actions 1", defences),
        ):
            if nodes:
                yield f"{_INDENT}if {test}"
                yield from self._replies(nodes, None, "", 2)
        for name, node, identity in self._deep:
            yield from ("", f"context {name}")
            yield from self._replies(node.children, node, identity, 1)

    def _replies(
        self, nodes: list[Node], parent: Node | None, path: str, depth: int
    ) -> Iterator[str]:
        for node in nodes:
            self._meanings[node] = self._meaning(node, parent)

        def by_their_call(node: Node) -> int:
            return -1 if node.after is PASS else node.after.index if node.after else 99

        for _, group in groupby(sorted(nodes, key=by_their_call), by_their_call):
            ranked = sorted(group, key=self._rank)
            after = ranked[0].after
            if after is not PASS:
                yield f"{_INDENT * depth}after {after or 'any'}"
            inside = depth + (after is not PASS)
            for _, alike in groupby(ranked, self._rank):
                peers = list(alike)
                for node in peers:
                    is_tied = len(peers) > 1 and not self._meanings[node].doubt
                    equal = ["equal"] * (node is not peers[0]) + [_SUIT_PREFERENCE]
                    yield from self._definition(node, path, inside, equal if is_tied else [])

    def _rank(self, node: Node) -> tuple[object, ...]:
        """Calls that are alike but for their suit get the same rank."""
        meaning, general = self._meanings[node], node.guard == ("0", "00")
        if meaning.doubt:
            return general, True
        suit = node.call.suit
        alike = re.sub(rf"\b{suit.letter}\b", "bid", meaning.rules) if suit is not None else ""
        family = alike if "bid" in alike else node.call.text
        breadth = float(f"{_breadth(meaning.rules):.6g}")
        return general, False, breadth, node.guard, node.call.level, family

    def _meaning(self, node: Node, parent: Node | None) -> Meaning:
        text, suit = readable(node.description), node.call.suit
        if self._has_names:
            text = text.partition(": ")[2]
        suits = dict(node.suits)
        if suit is not None:
            suits = {"M" if suit in MAJORS else "m": suit} if _is_natural(text, suit) else {}
            suits |= {**node.suits, "#": suit}
        if parent and (theirs := parent.call.suit) is not None:
            promised = re.search(rf"\b{theirs.letter} [3-9]", self._meanings[parent].rules)
            suits |= {"support": theirs} if promised else {}
        meaning = meaning_of(text, suits)
        if len(meaning.rules) > _MOST_RULES:
            meaning = Meaning(doubt="it is too long")
        elif meaning.rules and not _breadth(meaning.rules):
            meaning = Meaning(doubt="no hand fits all of it")
        if node.is_repeat:
            meaning = Meaning(doubt="the call was described before, and the first line stands")
        if meaning.doubt:
            reason = f"{node.call.symbol} is kept in words only: {meaning.doubt}."
            self.doubts.append(Remark.at(node.line, reason))
        return meaning

    def _definition(self, node: Node, path: str, depth: int, ranking: list[str]) -> Iterator[str]:
        indent, meaning = _INDENT * depth, self._meanings[node]
        theirs = "" if node.after is PASS else f"over{node.after or 'any'}"
        identity = ".".join(filter(None, (path, theirs, node.call.text)))
        self._ids[identity] += 1
        identity += f"-{self._ids[identity]}" * (self._ids[identity] > 1)
        text = readable(node.description).lstrip("! ") or node.call.symbol
        name = text.partition(": ")[0] if self._has_names and not meaning.doubt else text
        is_deep = bool(node.children) and depth > _DEEPEST
        onward = [f"deep-{len(self._deep) + 1}"] * is_deep
        if is_deep:
            self._deep.append((onward[0], node, identity))
        if node.call is PASS and not path:
            onward.append("openings")
        attributes = [
            *meaning.attributes,
            *["text-only"] * bool(meaning.doubt),
            f"id {identity}",
            f"ref {quote(f'{node.line.file.name}:{node.line.number}')}",
            *ranking,
            *_guards(node, is_opening=not path and node.after is PASS),
            *[f"then {', '.join(onward)}"] * bool(onward),
        ]
        short = textwrap.shorten(name, _LONGEST_NAME, placeholder="…")
        yield from _comments(node.comments, indent)
        parts = (node.call.text, _phrase(short), meaning.rules, ", ".join(attributes))
        yield indent + "  ".join(filter(None, parts))
        for note in textwrap.wrap(name, _LONGEST_NOTE) if short != name else ():
            yield f"{indent}{_INDENT}say {_phrase(note)}"
        if not is_deep:
            yield from self._replies(node.children, node, identity, depth + 1)


def _is_natural(text: str, suit: Strain) -> bool:
    """Whether "5-card major" beside 1♥ is hearts, as it is not in "no 4-card major" or "6M"."""
    return bool(
        re.search(r"[3-7]\+?[ -]?(card )?" + ("major" if suit in MAJORS else "minor"), text)
    ) and (not re.search(r"\b(no|denies|other)\b", text, re.IGNORECASE))


def _guards(node: Node, *, is_opening: bool) -> list[str]:
    seat, vulnerability = node.guard
    tests = []
    if seat != "0":
        tests.append(f"{'seat' if is_opening else 'opening-seat'} {'-'.join(seat)}")
    for value, fact in zip(vulnerability, ("vulnerable", "rho.vulnerable"), strict=True):
        if value != "0":
            tests.append(fact if value == "Y" else f"not {fact}")
    return [f"when {', '.join(tests)}"] if tests else []
