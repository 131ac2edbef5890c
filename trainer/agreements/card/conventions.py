"""A card's line for each convention that is on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from trainer.agreements.card.alerts import AlertRule, mark_of
from trainer.agreements.card.entries import Entry, entry_for
from trainer.agreements.library import call_of, choice_words, position_of
from trainer.agreements.notes.front_matter import is_own_choice
from trainer.bidding import Step
from trainer.language import Definition, Switch, System
from trainer.language.names import SEPARATOR


def convention_entries(
    system: System, own: Sequence[Definition], alerts: Sequence[AlertRule]
) -> Iterator[tuple[Switch, Entry]]:
    """`own` are the definitions that the pair has added or changed."""
    for key, switch in system.switches.items():
        if system.offer.is_played(key):
            entry = _entry(system, switch, own, alerts)
            words = ". ".join(filter(None, (entry.shows, *_options(system, key))))
            is_own = entry.own or is_own_choice(system, key)
            yield switch, replace(entry, shows=words, own=is_own, convention=key)


def _entry(
    system: System, switch: Switch, own: Sequence[Definition], alerts: Sequence[AlertRule]
) -> Entry:
    """In the convention's own words, unless the system or the pair plays another version of it."""
    examples = switch.convention.examples
    steps = [position_of(system, each).after(each.call).steps[-1] for each in examples]
    held = [s for s, e in zip(steps, examples, strict=True) if call_of(system, e) is e.call]
    home = switch.source.file
    is_amended = any(each.origin.file == home and each.source != each.origin for each in own)
    is_replaced = _has_calls(system, switch) and not any(_is_from(s, switch) for s in steps)
    first = next((s for s in held if _is_from(s, switch)), next(iter(held), None))
    if not is_amended and not (examples and (is_replaced or not held)):
        mark = mark_of(first, alerts) if first and first.options else ""
        return Entry(switch.title, shows=switch.convention.card.rstrip("."), mark=mark)
    if first and (told := entry_for(first, alerts)):
        shows = f"our version, as in {told.label}: {told.shows or told.name}"
        return replace(told, label=switch.title, name="", shows=shows)
    return Entry(switch.title, shows="our own version", own=is_amended)


def _has_calls(system: System, switch: Switch) -> bool:
    """Some conventions only change a rule that is written elsewhere."""
    home = switch.source.file
    return any(line.file == home and line.word in ("at", "context") for line in system.statements)


def _is_from(step: Step, switch: Switch) -> bool:
    return any(each.definition.origin.file == switch.source.file for each in step.options)


def _options(system: System, key: str) -> Iterator[str]:
    """Those that say something: a plain "no" that is the usual choice does not."""
    for name, option in system.options.items():
        if name.startswith(key + SEPARATOR) and not option.value == option.choices[0] == "no":
            value = choice_words(option.value)
            yield option.title if value == "yes" else f"{option.title}: {value}"
