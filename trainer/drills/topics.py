"""A system as a tree of things to learn: its files, contexts, definitions and their replies."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from trainer.language import Definition, System
from trainer.language.sources import is_shipped
from trainer.support.lazy import cached_property
from trainer.support.locations import SYSTEMS

_DECLARATION = re.compile(r"(?:replace\s+)?(?:context\s+)?([\w.-]+)")
_SECTION_NUMBER = re.compile(r"^[a-z]?(\d+[-_ ])+")


@dataclass(eq=False)
class Topic:
    name: str
    definition: Definition | None = None
    """None for a heading, which only groups its children."""
    children: list["Topic"] = field(default_factory=list)

    @property
    def calls(self) -> str:
        """The calls as the system's file writes them, such as ``3M``."""
        return self.definition.calls.text if self.definition else ""

    @cached_property
    def definitions(self) -> list[str]:
        """The ids of this definition and of all those under it."""
        own = [self.definition.id] if self.definition else []
        return own + [each for child in self.children for each in child.definitions]

    @property
    def leading(self) -> list[str]:
        """As `definitions`, but without the replies."""
        if self.definition:
            return [self.definition.id]
        return [each for child in self.children for each in child.leading]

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
    paths = _heading_paths(system)
    order = {context: place for place, context in enumerate(paths)}
    root = Topic("")
    headings: dict[tuple[str, ...], Topic] = {(): root}
    topics: dict[Definition | None, Topic] = {}
    for definition in sorted(system.definitions, key=lambda each: order.get(each.context, 0)):
        if definition.context in left_out or definition.text_only or definition.optional:
            continue
        path = paths.get(definition.context, (definition.context,))
        for depth in range(1, len(path) + 1):
            if path[:depth] not in headings:
                headings[path[:depth]] = Topic(_words(path[depth - 1]))
                headings[path[: depth - 1]].children.append(headings[path[:depth]])
        topics[definition] = Topic(definition.name, definition)
        topics.get(definition.parent, headings[path]).children.append(topics[definition])
    if len(system.files) == 1 and root.children:
        root = root.children[0]
    return tuple(map(_pruned, root.children))


def _heading_paths(system: System) -> dict[str, tuple[str, ...]]:
    """For each context, the folders and the file that it is written in, and then its name."""
    homes = list(dict.fromkeys(_home(system, file) for file in system.files))
    declared = [line for line in system.statements if line.split()[0] in ("context", "replace")]
    paths: dict[str, tuple[str, ...]] = {}
    for line in sorted(declared, key=lambda line: homes.index(_home(system, line.file))):
        if found := _DECLARATION.match(line.text):
            within = line.file.relative_to(_home(system, line.file)).with_suffix("")
            paths.setdefault(found[1], (*map(_words, within.parts), found[1]))
    return paths


def _home(system: System, file: Path) -> Path:
    if is_shipped(file):
        return SYSTEMS / file.relative_to(SYSTEMS).parts[0]
    return system.files[0].parent


def _pruned(topic: Topic) -> Topic:
    """Without the headings that have only one thing under them."""
    topic.children = list(map(_pruned, topic.children))
    if topic.definition or len(topic.children) != 1:
        return topic
    [only] = topic.children
    return only if only.definition else Topic(topic.name, None, only.children)


def _words(name: str) -> str:
    words = _SECTION_NUMBER.sub("", name).replace("-", " ").replace("_", " ") or name
    return "General" if words == "system" else words[0].upper() + words[1:]
