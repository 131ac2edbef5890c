"""Which shipped declarations a user's files reach into, so that only those need verifying."""

import re
from collections.abc import Iterable

from trainer.language.declarations import Declarations
from trainer.language.outline import Line, every_line
from trainer.language.sources import is_shipped

_WORD = re.compile(r"\w+(?:-\w+)*")
_ID = re.compile(r"\bid\s+([\w.-]+)")


def touched_names(declared: Declarations) -> set[str]:
    """The formulas and contexts that use a replaced name, or may hold an id that the user gives."""
    own = [line for line in declared.statements if not is_shipped(line.file)]
    ids = set(_ID.findall(_text(own)))
    for identity, amendments in declared.amendments.items():
        if any(not is_shipped(each.line.file) for each in amendments):
            ids.add(identity.partition("/")[0])
    replaced = {_WORD.findall(line.text)[2] for line in declared.replacements if line in own}
    uses = {name: set(_WORD.findall(each.text)) for name, each in declared.formula_lines.items()}
    while more := {name for name, words in uses.items() if words & replaced} - replaced:
        replaced |= more
    touched = replaced | ids
    for name, parts in declared.context_lines.items() if touched else ():
        text = _text(part.line for part in parts)
        if ids.intersection(_ID.findall(text)) or replaced.intersection(_WORD.findall(text)):
            touched.add(name)
    return touched


def _text(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in every_line(lines))
