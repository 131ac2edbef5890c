"""What stands before the tables of a system's notes: its options, and the conventions it plays."""

from collections.abc import Iterable, Iterator

from trainer.agreements.library import options_of, system_options
from trainer.agreements.survey.written import base_of
from trainer.formats.notes import Chapter, Convention, Notes
from trainer.language import Switch, System
from trainer.language.headings import with_symbols
from trainer.language.names import SHIPPED


def with_front_matter(system: System, chapters: Iterable[Chapter]) -> Notes:
    base = base_of(system)
    listed = (*_own_options(system, base or system), *_switches(system, base or system))
    return Notes(system.title, system.about, base.title if base else "", listed, tuple(chapters))


def _own_options(system: System, base: System) -> Iterator[Convention]:
    for key in system_options(system):
        yield Convention(_option(system, key), True, _is_changed(key, system, base))


def _switches(system: System, base: System) -> Iterator[Convention]:
    """Those that are on, and those that the user has turned off; none that decides nothing."""
    for key, switch in system.switches.items():
        was_on = _was_on(switch, system, base)
        if was_on and not switch.on and not system.offer.why_not(key):
            yield Convention(switch.title, False, True)
        if not system.offer.is_played(key):
            continue
        yield Convention(_played(system, switch), True, is_own_choice(system, key))


def is_own_choice(system: System, key: str) -> bool:
    """Whether the pair has turned a convention on, or set one of its options."""
    base = base_of(system) or system
    is_set = any(_is_changed(each, system, base) for each in options_of(system, key))
    return is_set or not _was_on(system.switches[key], system, base)


def _played(system: System, switch: Switch) -> str:
    options = options_of(system, switch.name)
    parts = (switch.convention.card.rstrip("."), *(_option(system, key) for key in options))
    return " — ".join(filter(None, (switch.title, ". ".join(filter(None, parts)))))


def _was_on(switch: Switch, system: System, base: System) -> bool:
    """A user's own switch is not the base's, even if it has the same name."""
    if base is system:
        return switch.on
    inherited = base.switches.get(switch.name.removeprefix(SHIPPED))
    return inherited is not None and inherited.on and inherited.source.file == switch.source.file


def _option(system: System, key: str) -> str:
    option = system.options[key]
    return f"{option.title}: {with_symbols(option.value)}"


def _is_changed(key: str, system: System, base: System) -> bool:
    inherited = base.options.get(key.removeprefix(SHIPPED))
    return inherited is None or inherited.value != system.options[key].value
