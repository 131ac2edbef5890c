"""The words and the grammar of a script."""

import re
from collections.abc import Generator, Iterator
from functools import cache
from itertools import pairwise

from lark import Lark, Token
from lark.lexer import Lexer

from trainer.formats.dealer import lacking
from trainer.formats.dealer.measures import CARD_COUNTS, SYNONYMS
from trainer.support.errors import InputError, quoted
from trainer.support.spaces import with_plain_spaces

MOST_TOKENS = 50_000

# Nothing separates statements, so one ends only where it cannot go on, as in `dealer`.
_GRAMMAR = """
start: statement*
statement: SETTING argument                          -> setting
    | COUNT signed*                                  -> count
    | _PREDEAL predealt+                             -> predeal
    | NEW_NAME _ASSIGN expression                    -> define
    | _CONDITION? expression                         -> condition
    | _ACTION (action _COMMA?)*                      -> actions
signed: MINUS? NUMBER
predealt: WORD HOLDING+                              -> predealt_cards
    | SUIT_LENGTH                                    -> predealt_length
action: PLAIN_ACTION
    | AVERAGE STRING? expression
    | ACTION STRING? (_OPEN arguments _CLOSE)?
arguments: argument (_COMMA argument)*
?argument: expression | STRING

?expression: either | either _QUERY expression _COLON expression -> choice
?either: both (_OR both)*
?both: equality (_AND equality)*
?equality: relation | equality EQUALITY relation     -> binary
?relation: sum | relation RELATION sum               -> binary
?sum: product ((PLUS | MINUS) product)*
?product: atom | product TIMES atom                  -> binary
?atom: NUMBER                                        -> number
    | VARIABLE                                       -> variable
    | WORD
    | (NOT | MINUS) atom                             -> unary
    | _OPEN expression _CLOSE                        -> brackets
    | FUNCTION _OPEN arguments _CLOSE                -> call
    | SHAPE _OPEN WORD (PLUS | MINUS | _COMMA | WORD | NUMBER | VARIABLE)+ _CLOSE -> shape

%declare SETTING COUNT _PREDEAL NEW_NAME _ASSIGN _CONDITION _ACTION _COMMA MINUS PLUS NUMBER WORD
%declare HOLDING SUIT_LENGTH PLAIN_ACTION AVERAGE ACTION STRING _OPEN _CLOSE _QUERY _COLON _OR _AND
%declare EQUALITY RELATION TIMES VARIABLE NOT FUNCTION SHAPE
"""

SUIT_WORDS = [suit + end for suit in ("club", "diamond", "heart", "spade") for end in ("", "s")]
SEAT_WORDS = ("north", "east", "south", "west")
FUNCTIONS = (
    *CARD_COUNTS,
    *SYNONYMS,
    *SUIT_WORDS,
    *("loser", "ltc", "cccc", "quality", "hascard", "rnd", "imp", "score", "trick"),
)
_KINDS = {
    word: kind
    for kind, words in {
        "SETTING": "generate produce dealer vulnerable title seed opener",
        "COUNT": "pointcount altcount",
        "_PREDEAL": "predeal",
        "_CONDITION": "condition",
        "_ACTION": "action",
        "PLAIN_ACTION": "printall printew printns printpbn evalcontract",
        "AVERAGE": "average",
        "ACTION": "print printcompact printoneline printes frequency bktfreq export",
        "SHAPE": "shape",
        "_OR": "or ||",
        "_AND": "and &&",
        "NOT": "not !",
        "EQUALITY": "== !=",
        "RELATION": "< <= > >=",
        "TIMES": "* / %",
        "PLUS": "+",
        "MINUS": "-",
        "_ASSIGN": "=",
        "_COMMA": ",",
        "_OPEN": "(",
        "_CLOSE": ")",
        "_QUERY": "?",
        "_COLON": ":",
    }.items()
    for word in words.split()
}
_OPERATORS = ("_OR", "_AND", "EQUALITY", "RELATION", "TIMES", "PLUS", "MINUS", "_QUERY")

_PIECES = re.compile(
    r"""(?P<SKIP>\s+|(?:\#|//)[^\n]*|/\*.*?\*/)
    |(?P<STRING>"[^"]*"|\\n)
    |(?P<UNCLOSED>/\*|")
    |(?P<BRACES>(?i:shape)\s*\{)
    |(?P<NUMBER>(?:[0-9]*+\.[0-9]++|[0-9]++\.?+)(?:(?![\w.])|(?=(?:and|or)\b)))
    |(?P<WORD>[\w♣♦♥♠]+)
    |(?P<SIGN>[=!<>]=|&&|\|\||.)""",
    re.VERBOSE | re.DOTALL,
)
# What word processors and web pages put in the place of plain characters.
_PLAIN = str.maketrans(
    {"–": "-", "—": "-", "−": "-", "“": '"', "”": '"', "„": '"', "≥": ">=", "≤": "<=", "≠": "!="}
    | dict.fromkeys("\ufe0f\ufeff", "")
)
_HOLDING = re.compile(r"[SHDC♠♥♦♣](?:[AKQJT2-9]|10)*", re.IGNORECASE)


class ScriptError(InputError):
    """A fault in a script. `parse_script` adds the file's name."""

    def __init__(self, line: int | None, message: str) -> None:
        super().__init__(message)
        self.line = line


def _pieces(text: str) -> Iterator[Token]:
    line = 1
    for match in _PIECES.finditer(with_plain_spaces(text).translate(_PLAIN)):
        kind, piece = str(match.lastgroup), match[0]
        if kind == "UNCLOSED":
            raise ScriptError(line, f"The {piece} here is never closed.")
        if kind == "BRACES" or piece == "$":
            raise ScriptError(line, lacking.PARAMETER if piece == "$" else lacking.SHAPE_IN_BRACES)
        if kind == "SIGN" and piece not in _KINDS:
            raise ScriptError(line, f"{quoted(piece)} has no meaning in a script.")
        if kind != "SKIP":
            yield Token(_KINDS[piece] if kind == "SIGN" else kind, piece, line=line)
        line += piece.count("\n")


def tokens(text: str) -> Iterator[Token]:
    """The script's words, each with the kind that its surroundings give it.

    Only the script's own variables are case-sensitive.
    """
    pieces: list[Token] = []
    for piece in _pieces(text):
        pieces.append(piece)
        if len(pieces) > MOST_TOKENS:
            raise ScriptError(piece.line, f"A script may have at most {MOST_TOKENS:,} words.")
    names = {str(name) for name, sign in pairwise(pieces) if sign == "="}
    variables: set[str] = set()
    at = 0
    while at < len(pieces):
        piece, following = pieces[at], "".join(pieces[at + 1 : at + 2])
        if piece.type == "WORD":
            piece.type = _kind(piece, following, variables)
            if (piece.type == "FUNCTION" and _in_action_list(pieces, at)) or (
                piece.lower() == "evalcontract" and following == "("
            ):
                piece.type = "ACTION"
            elif piece.type == "WORD" and at and pieces[at - 1].type == "_ACTION":
                piece.type = "PLAIN_ACTION"
        yield piece
        at += 1
        if piece.type == "_PREDEAL":
            at = yield from _predeal(pieces, at, names)


def _kind(word: Token, following: str, variables: set[str]) -> str:
    if following == "=":
        variables.add(str(word))
        return "NEW_NAME"
    if word in variables and not (following == "(" and word in FUNCTIONS):
        return "VARIABLE"
    return _KINDS.get(word.lower(), "FUNCTION" if following == "(" else "WORD")


def _in_action_list(pieces: list[Token], at: int) -> bool:
    """Whether an unknown name before a bracket stands where an action would."""
    if at == 0 or pieces[at].lower() in FUNCTIONS:
        return False
    return pieces[at - 1].type == "_ACTION" or pieces[at].lower().startswith(("print", "csv"))


def _predeal(pieces: list[Token], at: int, names: set[str]) -> Generator[Token, None, int]:
    """Yield the parts of a ``predeal``, and return the place after them.

    A variable such as ``h4`` looks like a holding, and is one only where a holding must come.
    """
    seat_named = False
    while at < len(pieces):
        ahead = pieces[at : at + 7]
        piece, words = ahead[0], [word.lower() for word in ahead] + [""] * 7
        must_be_cards = pieces[at - 1].lower() in (",", *SEAT_WORDS) and words[1] != "="
        is_variable = piece in names or _KINDS.get(words[1]) in _OPERATORS
        if words[0] in SEAT_WORDS:
            seat_named = True
            yield piece
        elif seat_named and _HOLDING.fullmatch(piece) and (must_be_cards or not is_variable):
            yield piece.update("HOLDING")
        elif (
            words[0] in SUIT_WORDS
            and (words[1], words[3], words[4]) == ("(", ")", "==")
            and words[5].isdecimal()
            and _KINDS.get(words[6]) not in _OPERATORS
        ):
            yield piece.update("SUIT_LENGTH", f"{words[0]} {words[2]} {words[5]}")
            at += 5
        elif piece != ",":
            break
        at += 1
    return at


class _Words(Lexer):
    def __init__(self, _: object) -> None:
        pass

    def lex(self, text: str) -> Iterator[Token]:  # type: ignore[override]
        return tokens(text)


@cache
def parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer=_Words)
