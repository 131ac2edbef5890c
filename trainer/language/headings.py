"""A system's contexts, files and sources under names that a player can read."""

import re
import tomllib
from collections import Counter, defaultdict
from functools import lru_cache
from pathlib import Path

from trainer.bridge import PASS, SUITS, Call
from trainer.language.model import Definition
from trainer.language.names import SEPARATOR, Sort
from trainer.language.sources import is_shipped
from trainer.language.switches import Switch
from trainer.language.syntax import Node
from trainer.language.system import System
from trainer.support.locations import RESOURCES, SYSTEMS
from trainer.support.words import capitalised

_SECTION_NUMBER = re.compile(r"^[a-z]?(\d+([-_ ]|$))+")
_CALL = re.compile(r"\b[1-7](?:[CDHS]|NT?)\b")
_SUIT_WORDS = {
    **{suit.letter: suit.symbol for suit in SUITS},
    "N": "NT",
    "M": "major",
    "m": "minor",
    "OM": "other major",
    "om": "other minor",
    "unbid": "new suit",
    "ours": "in our suit",
    "theirs": "in their suit",
    "trump": "in trumps",
}
_VARIES = "varies"
_CONVENTIONS, _DEFENCES = "Conventions", "Defences to their conventions"
_VARIABLE = re.compile(r"\b(O?M|[mt-z])\b")
_BEFORE_A_PARAMETER = re.compile(r"-(for|with|in)$")
_FEWEST_WITH_A_PREFIX = 8
_NOT_PREFIXES = ("over", "after")
_LONGEST_NAME = 40
_PROPER_NOUNS = re.compile(
    r"\b(stayman|jacoby|texas|gerber|blackwood|drury|michaels|cappelletti|flint|landy)\b"
)


def context_heading(system: System, context: str) -> str:
    """Its own heading; else ``After “Weak two”`` if one call leads there, or its name in words."""
    return _context_headings(system).get(context) or _in_words(system, context, set())


def file_headings(system: System, file: Path) -> tuple[str, ...]:
    """The folders and the file, in words. A folder with only a number takes its chapter's name.

    A convention's file has the convention's title, wherever it is kept.
    """
    if convention := convention_in(system, file):
        return (convention.title,)
    home = home_of(system, file)
    parts = file.relative_to(home).with_suffix("").parts
    if is_shipped(file) and (titles := _given_headings(home.name, "/".join(parts))):
        return titles
    names = []
    for part in parts:
        names.append(_SECTION_NUMBER.sub("", part) or _chapter(system, home, part))
        home /= part
    return tuple("General" if name in ("system", "index") else _words(name) for name in names)


def _given_headings(folder: str, file: str) -> tuple[str, ...]:
    return tuple(_all_given_headings().get(folder, {}).get(file, ()))


@lru_cache(1)
def _all_given_headings() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((RESOURCES / "chapters.toml").read_text("utf-8"))


def convention_in(system: System, file: Path) -> Switch | None:
    return system.switches.get(system.declared.names.owner(file))


def is_defence(system: System, definition: Definition) -> bool:
    """Whether it is in a convention's file for when the opponents play that convention."""
    convention = convention_in(system, definition.origin.file)
    return convention is not None and (definition.origin.top.word == "against" or not convention.on)


def convention_headings(system: System, definition: Definition) -> tuple[str, str] | None:
    """For a definition in a convention's file: the group, and the convention within it."""
    convention = convention_in(system, definition.origin.file)
    if convention and is_defence(system, definition):
        return _DEFENCES, f"Against {convention.title}"
    return (_CONVENTIONS, convention.title) if convention else None


def home_of(system: System, file: Path) -> Path:
    """The folder of the system, or of the one that it extends, to which a file belongs."""
    if is_shipped(file):
        return SYSTEMS / file.relative_to(SYSTEMS).parts[0]
    return system.files[0].parent


def context_files(system: System) -> dict[str, Path]:
    """Where each context is written, those of the system's own files first."""
    homes = list(dict.fromkeys(home_of(system, file) for file in system.files))
    declared = [(name, system.declaration(name).file) for name in system.context_names]
    files: dict[str, Path] = {}
    for name, file in sorted(declared, key=lambda each: homes.index(home_of(system, each[1]))):
        files.setdefault(name, file)
    return files


def source_in_words(ref: str) -> str:
    """``L926`` is line 926 and ``B-9`` is section B-9. Any other text is its author's own."""
    places = [each.strip() for each in ref.split(",")]
    plural = "s" * (len(places) > 1)
    if all(re.fullmatch(r"L\d+", each) for each in places):
        return f"line{plural} {', '.join(each[1:] for each in places)}"
    if all(re.fullmatch(r"[A-Z](-?\d+)?|\d+(\.\d+)*", each) for each in places):
        return f"section{plural} {', '.join(places)}"
    return ref


def with_symbols(text: str) -> str:
    """``1C`` becomes ``1♣``, and ``2N`` becomes ``2NT``."""
    return _CALL.sub(lambda found: Call.parse(found[0]).symbol, text)


def calls_in_words(definition: Definition) -> str:
    """Its calls as the file has them, such as ``3M``, but with symbols and without formulas."""
    words = each_call_in_words(definition.calls.written)
    return _VARIES if _VARIES in words else " ".join(words)


def each_call_in_words(calls: Node) -> list[str]:
    return list(map(_call_in_words, calls.children[1:]))


def _call_in_words(part: Node) -> str:
    match part:
        case Node("call", (text,)):
            call = Call.parse(text)
            return "Pass" if call is PASS else call.symbol
        case Node("run", (text,)):
            return with_symbols(text.upper())
        case Node("any"):
            return "any"
        case Node("next"):
            return "next step"
        case Node("step", (Node("number", (text,)),)):
            return f"step {text}"
        case Node("height", (height, suits)):
            name = suits.children[0] if suits.data == "name" else ""
            if height.isdigit():
                return f"{height}{name if len(name) == 1 or name in ('OM', 'om') else 'x'}"
            if suits.data != "conjunction":
                return f"{height.replace('-', ' ')} {_SUIT_WORDS.get(name, 'suit')}"
    return _VARIES


@lru_cache(8)
def _context_headings(system: System) -> dict[str, str]:
    leaders: dict[str, set[str]] = defaultdict(set)
    for definition in system.definitions:
        for word, node in definition.references:
            if word == "then":
                leaders[next(node.words())].add(definition.name)
    prefixes = name_prefixes(system)
    headings = {each: _in_words(system, each, prefixes) for each in system.context_names}
    # A name that leads to several contexts would not tell them apart.
    uses = Counter(name for names in leaders.values() for name in names)
    for context, (name, *others) in leaders.items():
        is_plain = len(name) <= _LONGEST_NAME and not _VARIABLE.search(name)
        if not others and uses[name] == 1 and is_plain:
            headings[context] = f"After “{name}”"
    given = system.declared.headings()
    return headings | {name: with_symbols(text) for name, text in given.items()}


def _in_words(system: System, context: str, prefixes: set[str]) -> str:
    """Its name as its own file has it. A convention's goes under the convention's title."""
    if context not in system.declared.context_lines:
        return _words(context.replace(SEPARATOR, " "))
    line, statement, _ = system.declared.context_lines[context][0]
    outer, _, name = statement.name.rpartition(SEPARATOR)
    words = _words(_BEFORE_A_PARAMETER.sub("", without_prefix(name, prefixes)))
    named = system.switches.get(system.declared.key(Sort.VALUE, outer, line))
    convention = named or convention_in(system, line.file)
    return f"{convention.title}: {words}" if convention else words


def without_prefix(name: str, prefixes: set[str]) -> str:
    prefix, _, rest = name.partition("-")
    return rest if rest and prefix in prefixes else name


def name_prefixes(system: System) -> set[str]:
    """The tags, such as ``ks``, that keep nearly all of one system's names apart from others'."""
    starts: dict[Path, Counter[str]] = defaultdict(Counter)
    for context, file in context_files(system).items():
        starts[home_of(system, file)][context.partition("-")[0]] += 1
    return {
        start
        for counts in starts.values()
        for start, count in counts.items()
        if count >= max(_FEWEST_WITH_A_PREFIX, counts.total() * 2 / 3)
        and start not in _NOT_PREFIXES
    }


def _chapter(system: System, folder: Path, number: str) -> str:
    """For ``s04-2``, the name in ``s04-2-negative.bid``, or failing that in any ``s04-`` file."""
    stems = sorted(file.stem for file in system.files if file.parent == folder)
    for start in (number, number.partition("-")[0]):
        for stem in stems:
            if stem.startswith(f"{start}-") and (name := _SECTION_NUMBER.sub("", stem)):
                return name
    return number


def _words(name: str) -> str:
    words = with_symbols(re.sub(r"[-_]", " ", name))
    words = _PROPER_NOUNS.sub(lambda found: found[0].title(), words)
    return capitalised(words)
