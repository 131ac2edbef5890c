"""A card's line for each convention that is on."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from trainer.agreements.card.alerts import AlertRule, mark_of
from trainer.agreements.card.entries import CardEntry, entry_for, our_turn
from trainer.agreements.card.forms import topics
from trainer.agreements.library import choice_words, options_of
from trainer.agreements.notes.front_matter import is_own_choice
from trainer.bidding import Step, choose
from trainer.bridge import PASS
from trainer.language import Definition, Switch, System
from trainer.language.headings import convention_in, home_of
from trainer.language.switches import with_needs
from trainer.support.words import listed

_LIBRARY = ("common", "conventions")


def convention_entries(
    system: System, own: Sequence[Definition], alerts: Sequence[AlertRule]
) -> Iterator[tuple[Switch, CardEntry]]:
    """`own` are the definitions that the pair has added or changed."""
    for key, switch in system.switches.items():
        if system.offer.is_played(key):
            entry = _entry(system, switch, own, alerts)
            words = ". ".join(filter(None, (entry.shows, *_options(system, key))))
            is_own = entry.own or is_own_choice(system, key)
            yield switch, replace(entry, shows=words, own=is_own, convention=key)


def _entry(
    system: System, switch: Switch, own: Sequence[Definition], alerts: Sequence[AlertRule]
) -> CardEntry:
    """In the convention's own words, unless the system or the pair plays another version of it."""
    amender = system.switches.get(topics().amended_by.get(switch.name, ""))
    if amender and system.offer.is_played(amender.name):
        return CardEntry(switch.title, shows=f"as under “{amender.title}”")
    examples, has_calls = switch.convention.examples, _has_calls(system, switch)
    steps = [
        our_turn(system, e.auction.calls, e.vulnerability).after(e.call).steps[-1] for e in examples
    ]
    rivals = {s: rival for s in steps if has_calls and (rival := _taken_by(s, switch, system))}
    kept = sorted((s for s in steps if s.options and s not in rivals), key=_calls_made)
    if rivals and not kept:
        return CardEntry(switch.title, shows=f"gives way to {_titles(rivals.values())}")
    chosen = {s: choose(s.before, e.hand) for s, e in zip(steps, examples, strict=True)}
    made = [step for step in kept if chosen[step].call is step.call] or kept
    starts = [step for step in made if _calls_made(step) == _calls_made(made[0])]
    mark = next(filter(None, (mark_of(step, alerts) for step in starts)), "")
    is_amended = any(_is_home(each, switch) and each.source != each.origin for each in own)
    is_standard = any(_is_standard(step, switch) for step in kept) or any(
        each.option and _is_home(each.option.definition, switch) for each in chosen.values()
    )
    is_replaced = has_calls and examples and not is_standard
    plain = [step for step in kept if len(step.options) == 1]  # others may tell another meaning
    if is_amended or (is_replaced and (plain or not kept)):
        changed = (s for s in kept if any(each.definition in own for each in s.options))
        if told := next(filter(None, (entry_for(s, alerts) for s in (*changed, *plain))), None):
            lead = "our version, as in" if is_amended else "For example"
            shows = f"{lead} {told.label}: {told.shows or told.name}"
            return replace(told, label=switch.title, name="", shows=shows, own=is_amended)
        return CardEntry(switch.title, shows="our own version", own=is_amended)
    others = f"; but see {_titles(rivals.values())}" * bool(rivals)
    return CardEntry(switch.title, shows=switch.convention.card.rstrip(".") + others, mark=mark)


def _titles(switches: Iterable[Switch]) -> str:
    return listed(dict.fromkeys(each.title for each in switches))


def _calls_made(step: Step) -> int:
    return sum(call is not PASS for call in step.before.auction.calls)


def _has_calls(system: System, switch: Switch) -> bool:
    """Some conventions only change a rule that is written elsewhere."""
    home = switch.source.file
    return any(line.file == home and line.word in ("at", "context") for line in system.statements)


def _is_home(definition: Definition, switch: Switch) -> bool:
    return definition.origin.file == switch.source.file


def _taken_by(step: Step, switch: Switch, system: System) -> Switch | None:
    """Another convention that has this one's call."""
    owners = [convention_in(system, each.definition.origin.file) for each in step.options]
    ours = with_needs(system.switches, switch.name)
    return owners[0] if all(each and each.name not in ours for each in owners) and owners else None


def _is_standard(step: Step, switch: Switch) -> bool:
    """Whether the call has its meaning from the library, and not from one system's own pages."""
    definitions = [each.definition for each in step.options]
    return any(
        _is_home(each, switch) or home_of(step.before.system, each.origin.file).name in _LIBRARY
        for each in definitions
    )


def _options(system: System, key: str) -> Iterator[str]:
    """Those that say something: a plain "no" that is the usual choice does not."""
    for option in options_of(system, key).values():
        if not option.value == option.choices[0] == "no":
            value = choice_words(option.value)
            yield option.title if value == "yes" else f"{option.title}: {value}"
