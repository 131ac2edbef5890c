"""A system as a tree of things to learn: its files, contexts, definitions and their replies."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from trainer.agreements.notes.in_play import agreements_of
from trainer.language import Definition, System
from trainer.language.headings import (
    calls_in_words,
    context_files,
    context_heading,
    convention_headings,
    file_headings,
)
from trainer.support.lazy import cached_property


@dataclass(eq=False)
class Topic:
    name: str
    definition: Definition | None = None
    """None for a heading, which only groups its children."""
    children: list["Topic"] = field(default_factory=list)

    @property
    def calls(self) -> str:
        return calls_in_words(self.definition) if self.definition else ""

    @cached_property
    def definitions(self) -> list[str]:
        """The ids of this definition and of all those under it."""
        own = [self.definition.id] if self.definition else []
        return own + [each for child in self.children for each in child.definitions]

    def headings(self, above: str = "") -> Iterator[tuple[str, str]]:
        """Each definition's id, with the name of the nearest heading above it."""
        if self.definition:
            yield self.definition.id, above
        for child in self.children:
            yield from child.headings(above if self.definition else self.name)


@lru_cache(8)
def topics_of(system: System) -> tuple[Topic, ...]:
    """The system's own files first, without what no robot would ever be asked to call.

    The first use compiles the whole system.
    """
    left_out = {bound.context.name for bound in system.last_resort}
    paths, played = _heading_paths(system), agreements_of(system)
    order = {context: place for place, context in enumerate(paths)}
    root = Topic("")
    headings: dict[tuple[str, ...], Topic] = {(): root}
    titles: set[Topic] = set()
    topics: dict[Definition | None, Topic] = {}
    for definition in sorted(system.definitions, key=lambda each: order.get(each.context, 0)):
        if definition.context in left_out or definition.text_only or definition.optional:
            continue
        heading = context_heading(system, definition.context)
        if (convention := convention_headings(system, definition)) and definition not in played:
            continue
        path = (*convention, heading) if convention else paths.get(definition.context, (heading,))
        for depth in range(1, len(path) + 1):
            if path[:depth] not in headings:
                headings[path[:depth]] = Topic(path[depth - 1])
                headings[path[: depth - 1]].children.append(headings[path[:depth]])
        if convention:
            titles.add(headings[convention])
        topics[definition] = Topic(definition.name, definition)
        topics.get(definition.parent, headings[path]).children.append(topics[definition])
    if len(system.files) == 1 and root.children:
        root = root.children[0]
    return tuple(_pruned(each, titles) for each in root.children)


def _heading_paths(system: System) -> dict[str, tuple[str, ...]]:
    """For each context, the folders and the file that it is written in, and then its heading."""
    return {
        context: (*file_headings(system, file), context_heading(system, context))
        for context, file in context_files(system).items()
    }


def _pruned(topic: Topic, titles: set[Topic]) -> Topic:
    """Without the headings that have only one thing under them, but for conventions' `titles`."""
    is_over_a_title = not titles.isdisjoint(topic.children)
    topic.children = [_pruned(each, titles) for each in topic.children]
    if topic.definition or len(topic.children) != 1 or is_over_a_title:
        return topic
    [only] = topic.children
    if only.definition:
        return topic if topic in titles else only
    return Topic(topic.name, None, only.children)
