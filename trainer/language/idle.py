"""Which conventions can work in a system, and the user's settings that come to nothing."""

from collections.abc import Iterator

from trainer.language.declarations import Declarations
from trainer.language.mistakes import Fault, Mistake
from trainer.language.names import SEPARATOR, Sort
from trainer.language.reach import Reach
from trainer.language.sources import is_shipped
from trainer.language.switches import Switch, with_needs
from trainer.support.lazy import cached_property

_REMEDY = "Write the agreement itself with 'change', 'remove' or 'extend context'."


class Offer:
    def __init__(self, declared: Declarations) -> None:
        self._declared = declared

    def why_not(self, name: str) -> str:
        """Why the system does not offer a convention, as a clause; empty if it does."""
        for key in with_needs(self._declared.switches, name):
            switch = self._declared.switches[key]
            it = "it" if key == name else f"'{key}', which it needs"
            if switch.declined:
                return switch.declined.rstrip(".")
            if key not in self._however_set.tested:
                if switch.source.word == "convention":
                    return f"this system offers no place to attach {it}"
                return f"no auction leads to a line that tests {it}"
        return ""

    def is_played(self, name: str) -> bool:
        """Whether a convention is on, and has a say with the others set as they are."""
        is_on = self._declared.switches[name].on
        return is_on and not self.why_not(name) and name in self._as_set.tested

    def reaches(self, context: str) -> bool:
        """Whether an auction may lead there, with the switches as they are."""
        return context in self._as_set.read

    def notices(self) -> Iterator[Mistake]:
        """One for each idle setting, at its line."""
        for switch in self._declared.switches.values():
            line = switch.named_by
            if line is None and switch.source.word != "convention":
                line = switch.source
            if line and not is_shipped(line.file) and (reason := self._why_idle(switch)):
                problem = f"The switch '{switch.name}' has no effect {reason}."
                yield Mistake.at(line, Fault(problem, _REMEDY))
        for key, option in self._declared.options.items():
            owner = key.rpartition(SEPARATOR)[0]
            read = (
                self._declared.key(Sort.VALUE, name, option.declaration)
                for name in option.formulas()
            )
            is_set = option.source.word == "set" and not is_shipped(option.source.file)
            if is_set and self._as_set.read.isdisjoint(read):
                problem = f"The option '{option.name}' has no effect here: no rule reads it."
                remedy = f"Turn '{owner}' on." if owner in self._declared.switches else _REMEDY
                yield Mistake.at(option.source, Fault(problem, remedy))

    def unused_namesakes(self) -> Iterator[Mistake]:
        """For one who meant to replace a shipped context or formula, and left out the word."""
        for line, name in self._declared.names.hidden(self._declared.statements):
            if line.word in ("context", "measure", "define") and name not in self._however_set.read:
                problem = f"Your '{name}' has no effect: the shipped rules use their own."
                remedy = f"To change theirs, write 'replace {line.word}'."
                yield Mistake.at(line, Fault(problem, remedy))

    def _why_idle(self, switch: Switch) -> str:
        """The rest of a sentence; empty if the switch does its work."""
        if switch.declined:
            return f"here on this system's own pages: {switch.declined.rstrip('.')}"
        if reason := self.why_not(switch.name):
            return f"here: {reason}"
        # To turn off a convention together with its continuations is no mistake.
        if switch.on and switch.name not in self._as_set.tested:
            return "here: it depends on another switch, which is set against it"
        return ""

    @cached_property
    def _as_set(self) -> Reach:
        return Reach(self._declared, {name: s.on for name, s in self._declared.switches.items()})

    @cached_property
    def _however_set(self) -> Reach:
        return Reach(self._declared, {})
