"""How much the table shows, by how much bridge the student knows."""

from enum import Enum, StrEnum, auto

SETTING = "experience"
"""The key under which the value of an `Experience` is saved."""


class Extra(Enum):
    """What the table can show besides the cards, the mark and the meaning of a call."""

    SHOWN_SO_FAR = auto()
    EXACT_RULE = auto()
    SETS = auto()
    BIDDING_ON = auto()
    """Past the end of a question, where the calls may not have been taught."""
    COST_OF_A_SET = auto()
    """A running total in IMPs for lessons and sets, as well as for free practice."""
    BEST_PLAY = auto()
    """The tricks in every strain, par, and other layouts."""
    FIGURES = auto()
    """Likely ranges, and the error of a cost."""
    SOURCE = auto()


class Experience(StrEnum):
    BEGINNER = "beginner"
    IMPROVER = "improver"
    EXPERT = "expert"

    @classmethod
    def saved_as(cls, value: str) -> "Experience":
        """Someone who has not said sees everything."""
        return cls(value) if value in tuple(cls) else cls.EXPERT

    def sees(self, extra: Extra) -> bool:
        if self is Experience.IMPROVER:
            return extra not in (Extra.FIGURES, Extra.SOURCE)
        return self is Experience.EXPERT
