"""A system as a tree of things to learn: its contexts, their definitions and the replies."""

from dataclasses import dataclass, field
from functools import lru_cache

from trainer.language import Definition, System
from trainer.support.lazy import cached_property


@dataclass(eq=False)
class Topic:
    name: str
    definition: Definition | None = None
    """None for a context, which only groups its children."""
    children: list["Topic"] = field(default_factory=list)

    @property
    def calls(self) -> str:
        """The calls as the system's file writes them, such as ``3M``."""
        return self.definition.source.text.partition('"')[0].strip() if self.definition else ""

    @cached_property
    def definitions(self) -> list[str]:
        """The ids of this definition and of all those under it."""
        own = [self.definition.id] if self.definition else []
        return own + [each for child in self.children for each in child.definitions]


@lru_cache(8)
def topics_of(system: System) -> tuple[Topic, ...]:
    """The contexts in the order of the files, without what no robot would ever be asked to call.

    The first use compiles the whole system.
    """
    left_out = {bound.context.name for bound in system.last_resort}
    contexts: dict[str, Topic] = {}
    topics: dict[Definition | None, Topic] = {}
    for definition in system.definitions:
        if definition.context in left_out or definition.text_only or definition.optional:
            continue
        name = definition.context
        parent = topics.get(definition.parent) or contexts.setdefault(name, Topic(_words(name)))
        topics[definition] = Topic(definition.name, definition)
        parent.children.append(topics[definition])
    return tuple(contexts.values())


def _words(context: str) -> str:
    words = context.replace("-", " ").replace("_", " ")
    return words[0].upper() + words[1:]
