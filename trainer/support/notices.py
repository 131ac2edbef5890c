"""Telling the user of something that does not stop the work, from code that has no screen."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass(eq=False)
class _Listener:
    show: Callable[[str], object]
    can_wait: bool
    told: set[str] = field(default_factory=set)


_listeners: list[_Listener] = []


def notify(text: str) -> None:
    """Any thread may call this. With nobody listening, as in a worker process, it does nothing."""
    if _listeners and text not in _listeners[-1].told:
        _listeners[-1].told.add(text)
        _listeners[-1].show(text)


def notify_slowly(find: Callable[[], Iterable[str]]) -> None:
    """Notices that take time to find, and so are sought only for a listener who can wait."""
    if _listeners and _listeners[-1].can_wait:
        for text in find():
            notify(text)


@contextmanager
def listening(show: Callable[[str], object], *, can_wait: bool = True) -> Iterator[None]:
    """Meanwhile `show` is given each notice, once however often it is repeated."""
    _listeners.append(listener := _Listener(show, can_wait))
    try:
        yield
    finally:
        _listeners.remove(listener)
