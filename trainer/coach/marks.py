"""The four marks."""

from enum import StrEnum


class Mark(StrEnum):
    """Best first."""

    RIGHT = "right"
    ALSO = "also"
    """Not the model answer, but the system or the teacher rates it as good."""
    CLOSE = "close"
    """A matter of judgement: it breaks no agreement, and does about as well."""
    WRONG = "wrong"

    @property
    def is_right(self) -> bool:
        return self in (Mark.RIGHT, Mark.ALSO)


HEADINGS = {Mark.RIGHT: "Right", Mark.ALSO: "Also right", Mark.CLOSE: "Close", Mark.WRONG: "Wrong"}
SIGNS = {Mark.RIGHT: "✓", Mark.ALSO: "✓", Mark.CLOSE: "≈", Mark.WRONG: "✗"}
