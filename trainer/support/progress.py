"""How long work reports to whoever is waiting for it, and how it is stopped."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Called with (done, total) several times a second; it raises `Cancelled` to stop the work."""


class Cancelled(Exception):
    """The user stopped the work."""


def unwatched(done: int, total: int) -> None:
    """The `Progress` of work that nobody is watching."""
