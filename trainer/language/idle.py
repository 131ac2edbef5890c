"""Switches that a user's files set to no effect, or to less than their titles suggest."""

import re
from collections.abc import Iterator

from trainer.language.declarations import Declarations, Switch
from trainer.language.mistakes import Mistake
from trainer.language.outline import Line
from trainer.language.reach import Gists, Named, Reach
from trainer.language.sources import is_shipped, shipped_folder
from trainer.support.lazy import cached_property

_REMEDY = "Write the agreement itself with 'change', 'remove' or 'extend context'."


def idle_switches(declared: Declarations) -> Iterator[Mistake]:
    """One notice for each, at the line that sets it."""
    inquiry = _Inquiry(declared)
    for switch in declared.switches.values():
        line = switch.settings[-1]
        if not is_shipped(line.file) and (reason := inquiry.why_idle(switch)):
            problem = f"The switch '{switch.name}' has no effect {reason}."
            yield Mistake(line.file, line.number, line.text, problem, _REMEDY)


class _Inquiry:
    def __init__(self, declared: Declarations) -> None:
        self._declared, self._gists = declared, Gists()
        self._settings = {name: switch.on for name, switch in declared.switches.items()}

    def why_idle(self, switch: Switch) -> str:
        """The rest of a sentence; empty if the switch does its work."""
        if switch.name not in self._as_set.tested:
            if switch.name not in self._however_set.tested:
                return "here: no auction leads to a line that tests it"
            # To turn off a convention together with its continuations is no mistake.
            return "here: it depends on another switch, which is set against it" * switch.on
        if survivor := self._survivor(switch):
            place = f"{survivor.line.file.name}:{survivor.line.number}"
            return f"here on {survivor.name!r} ({place}), which this system writes for itself"
        if self._overturns_the_base(switch) and switch.name not in self._own_pages.tested:
            return (
                "here on the agreements that this system writes for itself. It changes only the "
                "general rules, which apply where those agreements are silent"
            )
        return ""

    def _survivor(self, switch: Switch) -> Named | None:
        """A convention that the switch takes out of a library, and that the system plays anyway.

        If the system's own pages lead to the switch as well, only an earlier use counts.
        """
        library, topic = shipped_folder(switch.source.file), _stems(switch.name)
        gone = {name for name in self._as_set.left_out[switch.name] if topic & _stems(name)}
        if not gone:
            return None
        heeded = self._own_pages.tested.get(switch.name)
        return next(
            (
                each
                for each in (self._as_set if heeded is None else self._own_pages).definitions
                if each.name in gone
                and shipped_folder(each.line.file) not in (library, None)
                and (heeded is None or each.turn < heeded)
            ),
            None,
        )

    def _overturns_the_base(self, switch: Switch) -> bool:
        """Whether the shipped system was written with the switch fixed the other way."""
        fixed = [line for line in switch.settings[1:] if is_shipped(line.file)]
        return bool(fixed) and (fixed[-1].split()[0] == "on") != switch.on

    @cached_property
    def _as_set(self) -> Reach:
        return Reach(self._declared, self._gists, self._roots(), self._settings)

    @cached_property
    def _however_set(self) -> Reach:
        return Reach(self._declared, self._gists, self._roots(), {})

    @cached_property
    def _own_pages(self) -> Reach:
        return Reach(
            self._declared, self._gists, self._roots("otherwise", "last-resort"), self._settings
        )

    def _roots(self, *without: str) -> list[Line]:
        declared = self._declared
        changes = (each.line for amendments in declared.amendments.values() for each in amendments)
        return [
            *(line for word, line in declared.settings.items() if word not in without),
            *(line for line in changes if line.split()[0] == "change"),
        ]


def _stems(name: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", name.casefold())}
