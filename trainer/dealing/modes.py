"""The ways of choosing boards for a drill."""

from enum import Enum

from trainer.support.errors import InputError, quoted


class Mode(Enum):
    NATURAL = "natural"
    """Every board that qualifies is equally likely."""
    SPREAD = "spread"
    """Each possible answer comes equally often."""
    VARIED = "varied"
    """Each answer comes in proportion to the square root of its frequency at the table."""
    NEAR_MISSES = "near-misses"
    """Pairs of boards, one card apart, with different answers."""

    @property
    def is_by_answer(self) -> bool:
        """Whether it shares the boards out among the answers at one position."""
        return self in (Mode.SPREAD, Mode.VARIED)

    @classmethod
    def parse(cls, text: str) -> "Mode":
        word = "".join(filter(str.isalpha, text.lower()))
        for mode in cls:
            name = mode.value.replace("-", "")
            if word in (name, name.removesuffix("es")):
                return mode
        choices = "natural, spread, varied or near-misses"
        raise InputError(f"{quoted(text)} is not a mode: use {choices}.")
