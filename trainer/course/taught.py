"""Which calls a student is ready to meet."""

from dataclasses import dataclass
from enum import Enum
from fnmatch import fnmatchcase

from trainer.bidding import Choice
from trainer.bridge import PASS


class Care(Enum):
    """How closely boards keep to what has been taught."""

    EVERY_CALL = "every call"
    """Nobody at the table makes an untaught call."""
    AGREEMENTS = "agreements"
    """The others may make any natural call, and the student one that is a matter of judgement."""
    CONVENTIONS = "conventions"
    """Anybody may make any natural call."""


@dataclass(frozen=True)
class Taught:
    ids: frozenset[str] = frozenset()
    patterns: tuple[str, ...] = ()
    """Ids in which ``*`` stands for anything."""

    def __contains__(self, definition_id: str) -> bool:
        return definition_id in self.ids or any(
            fnmatchcase(definition_id, pattern) for pattern in self.patterns
        )

    def __or__(self, other: "Taught") -> "Taught":
        return Taught(self.ids | other.ids, tuple(dict.fromkeys(self.patterns + other.patterns)))

    def allows(self, choice: Choice, care: Care, *, by_student: bool) -> bool:
        """Whether a call may come up on a whole board. A plain pass needs no teaching."""
        option = choice.option
        if choice.call is PASS and not (option and (option.artificial or "penalty" in option.tags)):
            return True
        if option is None or choice.fallback:
            return False
        if option.definition.id in self:
            return True
        if care is Care.EVERY_CALL or option.artificial:
            return False
        return care is Care.CONVENTIONS or not by_student or option.by_judgement
