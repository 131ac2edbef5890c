"""A rule as it is written, put into words when there is no auction to give its names a value."""

import re
from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from trainer.bridge import SUITS
from trainer.hands.wording import number
from trainer.language import System
from trainer.language.expressions import Compiler
from trainer.language.headings import name_prefixes, with_symbols, without_prefix
from trainer.language.names import SEPARATOR, USERS_FILES, Sort
from trainer.language.phrases import gaps_in, in_words, with_gaps_filled
from trainer.language.printing import printed
from trainer.language.syntax import Node, name_node, parse_one
from trainer.language.terms import Kind

_HYPHEN_IN_A_NAME = re.compile(r"(?<=[a-z]{2})-(?=[a-z])")

_SUITS = {
    **{suit.letter: suit.word for suit in SUITS},
    "M": "the major",
    "OM": "the other major",
    "m": "the minor",
    "om": "the other minor",
    **{letter: f"suit {letter}" for letter in "xyz"},
    "bid": "the suit bid",
    "trump": "trumps",
    "longest": "the longest suit",
    "second-longest": "the second suit",
    "shortest": "the shortest suit",
}
_COUNTED = {"hcp": "HCP", **{each: each for each in ("points", "aces", "kings", "queens", "jacks")}}
_NAMES = {
    **_SUITS,
    **_COUNTED,
    "N": "notrump",
    "P": "a pass",
    "X": "a double",
    "XX": "a redouble",
    "false": "no hand",
    "last-bid": "the last bid",
    "opening-bid": "the opening bid",
    "ours": "our suits",
    "theirs": "their suits",
    "unbid": "the unbid suits",
    "majors": "the majors",
    "minors": "the minors",
    "their-contract": "they bid last",
    "our-contract": "we bid last",
}
_FUNCTIONS = {
    ("strain", 1): "the strain of {0}",
    ("level", 1): "the level of {0}",
    ("is-game", 1): "{0} is game",
    ("game", 1): "game in {0}",
    ("size", 1): "the number of {0}",
    ("first", 1): "the first of {0}",
    ("known", 1): "{0} is known",
    ("length", 1): "length in {0}",
    ("has", 2): "the {1} of {0}",
    ("top", 2): "cards among the top {1} of {0}",
    ("max", 2): "the greater of {0} and {1}",
    ("min", 2): "the lesser of {0} and {1}",
}
_SIGNS = {
    ">=": "at least",
    "<=": "at most",
    ">": "above",
    "<": "below",
    "=": "exactly",
    "!=": "other than",
    "in": "is among",
    "not in": "is not among",
    "*": "×",
}
_EACH = {"any": "for some {0} among {1}, {2}", "all": "for each {0} among {1}, {2}"}
# Who, whose, and what is said of an amount.
_OWNERS = {
    "we": ("we", "our", "between us"),
    "they": ("they", "their", "shown by them"),
    "shown": ("we", "our", "shown between us"),
    "my": ("I", "my", "already shown"),
    "partner": ("partner", "partner's", "shown by partner"),
    "lho": ("LHO", "LHO's", "shown by LHO"),
    "rho": ("RHO", "RHO's", "shown by RHO"),
}
_FACTS = {
    **{word: f"{{who}} {word}" for word in ("opened", "jumped")},
    **{word: f"{{whose}} last call was {word}" for word in ("forcing", "artificial")},
    **{word: f"{{whose}} {word} suit" for word in ("first", "second", "third", "fourth")},
    "passed": "{who} passed originally",
    "vulnerable": "{whose} side is vulnerable",
    "call": "{whose} last call",
    "first-bid": "{whose} first bid",
    "last-bid": "{whose} last bid",
    "opening": "{whose} opening suit",
    "agreed": "{whose} agreed suit",
    "suit": "{whose} last suit",
    "suits": "{whose} suits",
    "turns": "{whose} number of calls",
    "bids": "{whose} number of bids",
    "actions": "{whose} number of calls but passes",
    "just": "{whose} last call was {tags}",
    "ever": "one of {whose} calls was {tags}",
}


def spaced(text: str) -> str:
    """With the hyphens of its names as spaces."""
    return _HYPHEN_IN_A_NAME.sub(" ", text)


def _substituted(node: Node, given: dict[Node, Node]) -> Node:
    parts = (_substituted(e, given) if isinstance(e, Node) else e for e in node.children)
    return given.get(node) or Node(node.data, tuple(parts))


class RuleWords:
    """The language's own terms get a player's words, and a measure those that it declares.

    An option or a constant is given by its value.
    """

    def __init__(self, system: System) -> None:
        self._declared, self._prefixes = system.declared, name_prefixes(system)
        self._compiler = replace(system.compiled.compiler, home=USERS_FILES)

    def within(self, compiler: Compiler) -> "RuleWords":
        """For the rules that this compiler reads, with the names of their file."""
        words = copy(self)
        words._compiler = compiler
        return words

    def of(self, node: Node) -> str:
        parts = node.children
        match node.data:
            case "name":
                return self._applied(parts[0], ())
            case "apply":
                return self._applied(parts[0], parts[1:])
            case "range":
                return self._range(*parts)
            case "between":
                low, high = map(self._compiler.number, parts[1:])
                if low is not None and high is not None:
                    return self._range(parts[0], "-".join(map(number, dict.fromkeys((low, high)))))
                return f"{self._amount(parts[0])} from {self.of(parts[1])} to {self.of(parts[2])}"
            case "operation" if (value := self._compiler.number(node)) is not None:
                return number(value)
            case "compare" | "operation":
                sign = printed(parts[1])
                word = self._amount if sign in _SIGNS and "in" not in sign else self.of
                return f"{word(parts[0])} {_SIGNS.get(sign, sign)} {word(parts[2])}"
            case "owned" if parts[0] in _OWNERS:
                return self._owned(*parts)
            case "disjunction":
                return " or ".join(map(self.of, parts))
            case "conjunction":
                inner = ", ".join(map(self.of, parts))
                return inner if len(parts) == 1 and parts[0].data == "conjunction" else f"({inner})"
            case "list":
                return ", ".join(map(self.of, parts))
            case "denial":
                return f"not {self.of(parts[0])}"
            case "either":
                return "{} if {}, else {}".format(*map(self.of, parts))
            case "each" if parts[0] in _EACH:
                return f"({_EACH[parts[0]].format(self._name(parts[1]), *map(self.of, parts[2:]))})"
            case "bids":
                return with_symbols(parts[0])
        return spaced(printed(node))

    def _range(self, subject: Node, bounds: str) -> str:
        unit = self._unit(subject)
        return f"{bounds} {unit}" if unit else f"{self._amount(subject)} is {bounds}"

    def _name(self, name: str) -> str:
        plain = without_prefix(name.rpartition(SEPARATOR)[2], self._prefixes)
        return _NAMES.get(name) or spaced(plain)

    def _key(self, name: str) -> str:
        return "" if name in self._compiler.variables else self._compiler.key(Sort.VALUE, name)

    def _label(self, name: str) -> tuple[list[str], str]:
        """The parameters of a formula, and its words if it has any."""
        if formula := self._declared.formula_lines.get(self._key(name)):
            statement = formula.statement
            return [each[-1] for each in statement.parameters], statement.label or ""
        return [], ""

    def _chosen(self, name: str) -> str:
        """A convention, or the value of an option or a constant; else nothing."""
        key = self._key(name)
        if switch := self._declared.switches.get(key):
            return f"playing {switch.title}"
        term = (
            self._compiler.fixed(name_node(name)) if key in self._declared.formula_lines else None
        )
        return in_words(term.run({})) if term and term.kind in (Kind.NUMBER, Kind.CALL) else ""

    def _applied(self, name: str, arguments: Sequence[Node]) -> str:
        if not arguments and (chosen := self._chosen(name)):
            return chosen
        words = [self.of(each) for each in arguments]
        parameters, label = self._label(name)
        gaps = gaps_in(label)
        if label and (len(arguments) == len(parameters) if gaps else not words):
            given = dict(zip(map(name_node, parameters), arguments, strict=False))
            filled = {gap: self.of(_substituted(parse_one(gap), given)) for gap in gaps}
            return with_gaps_filled(label, filled)
        if form := _FUNCTIONS.get((name, len(words))):
            return form.format(*words)
        title = label if label and not gaps else self._name(name)
        return f"{title} ({', '.join(words)})" if words else title

    def _unit(self, node: Node) -> str:
        """What follows a number, as in ``5+ spades``; empty if the number should come last."""
        first = node.children[0]
        if node.data == "owned" and first in _OWNERS:
            unit = self._unit(node.children[1])
            return unit and f"{unit} {_OWNERS[first][2]}"
        if node.data == "apply" and first == "length":
            return f"in {self.of(node.children[1])}"
        if node.data != "name":
            return ""
        if first in _SUITS:
            return _SUITS[first] if _SUITS[first].isalpha() else f"in {_SUITS[first]}"
        return self.of(node) if first in _COUNTED or self._label(first)[1] else ""

    def _amount(self, node: Node) -> str:
        """Where a number is wanted, a suit stands for its length."""
        is_suit = node.data == "name" and node.children[0] in _SUITS
        return f"length in {self.of(node)}" if is_suit else self.of(node)

    def _owned(self, owner: str, node: Node) -> str:
        who, whose, amount = _OWNERS[owner]
        first, *rest = node.children
        if node.data in ("name", "apply") and first in _FACTS:
            return _FACTS[first].format(who=who, whose=whose, tags=" or ".join(map(self.of, rest)))
        if node.data == "owned" and first == "max":
            return f"{whose} greatest {self._amount(rest[0])}"
        if node.data == "owned" and first == "usual":
            return f"{whose} usual {self._amount(rest[0])}"
        if node.data == "owned" and first == "may":
            return f"{who} may have {self.of(rest[0])}"
        return f"{self._amount(node)} {amount}"
