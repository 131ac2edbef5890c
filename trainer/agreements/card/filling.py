"""A blank form filled in from a system and from what the pair has written."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from trainer.agreements.card.conventions import convention_entries
from trainer.agreements.card.entries import CardEntry, answers, merged, without_repeats
from trainer.agreements.card.forms import BlankBox, BlankSide, Form, form_named, topics
from trainer.agreements.card.own_calls import is_told, own_definitions, own_entries
from trainer.agreements.card.pair import PairDetails
from trainer.agreements.survey.written import base_of
from trainer.language import System
from trainer.language.names import SHIPPED
from trainer.support.progress import Progress, unwatched


@dataclass(frozen=True)
class Box:
    blank: BlankBox
    entries: tuple[CardEntry, ...]
    about: str = ""
    carding: tuple[tuple[str, str], ...] = ()
    """Each line's title, with what the pair has written on it, if anything."""


@dataclass(frozen=True)
class Card:
    title: str
    basis: str
    """The title of the shipped system that the pair's extends, if any."""
    details: PairDetails
    form: Form
    sides: tuple[tuple[BlankSide, tuple[Box, ...]], ...]

    @property
    def entries(self) -> list[CardEntry]:
        return [entry for _, boxes in self.sides for box in boxes for entry in box.entries]


def card_of(system: System, details: PairDetails, progress: Progress = unwatched) -> Card:
    form, own, base = form_named(details.form), own_definitions(system), base_of(system)
    blanks = [box for side in form.sides for box in side.boxes]
    conventions: dict[str, list[CardEntry]] = defaultdict(list)
    for switch, entry in convention_entries(system, own, form.alerts):
        topic = topics().of_convention.get(switch.name.removeprefix(SHIPPED))
        conventions[topic or switch.convention.section or "other"].append(entry)
    filled: list[list[CardEntry]] = []
    for blank in blanks:
        progress(len(filled), len(blanks))
        listed = (each for key in (*blank.topics, *blank.sections) for each in conventions[key])
        filled.append([*without_repeats(_calls(system, blank, form)), *listed])
    told = [entry for entries in filled for entry in entries if not entry.convention]
    rest = own_entries(system, [d for d in own if not is_told(d, told)], form.alerts, progress)
    about = system.about or (f"Based on {base.title}." if base else "")
    boxes = (
        Box(
            blank,
            (*entries, *(rest if blank.own else ())),
            about * blank.about,
            tuple((topics().carding[k].title, details.carding.get(k, "")) for k in blank.carding),
        )
        for blank, entries in zip(blanks, filled, strict=True)
    )
    sides = tuple((side, tuple(next(boxes) for _ in side.boxes)) for side in form.sides)
    return Card(system.title, base.title if base else "", details, form, sides)


def _calls(system: System, blank: BlankBox, form: Form) -> Iterator[CardEntry]:
    for topic in blank.topics:
        questions = topics().questions[topic]
        entries = [e for question in questions for e in answers(system, question, form.alerts)]
        yield from merged(entries)
