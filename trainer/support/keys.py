"""JSON objects in which no value is lost to a later one with the same key."""

from typing import Any

from trainer.support.errors import InputError, quoted


def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An ``object_pairs_hook``. Raises `InputError` for a key with two different values."""
    members = dict(pairs)
    if len(members) < len(pairs):
        for key, value in pairs:
            if members[key] != value:
                raise InputError(f"{quoted(key)} is given twice, with different values.")
    return members
