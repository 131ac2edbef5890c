"""The names that are kept for later releases, so that none can clash with a user's own."""

from trainer.language.mistakes import Fault, Place
from trainer.language.sources import is_shipped
from trainer.support.errors import quoted

RESERVED_PREFIX = "std-"


def check_not_reserved(name: str, place: Place) -> None:
    """Raise `Fault` if a user's file declares a name or an id of the kind that releases add."""
    if name.startswith(RESERVED_PREFIX) and not is_shipped(place.file):
        raise Fault(
            f"Names that begin with {quoted(RESERVED_PREFIX)} are kept for the shipped systems.",
            f"Call it {quoted('our-' + name.removeprefix(RESERVED_PREFIX))}.",
        )
