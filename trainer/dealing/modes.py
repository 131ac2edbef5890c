"""The ways of choosing boards for a drill."""

from enum import Enum

from trainer.support.errors import InputError, quoted


class Mode(Enum):
    NATURAL = "natural"
    """Every board that qualifies is equally likely."""
    SPREAD = "spread"
    """Each possible answer comes equally often."""
    NEAR_MISSES = "near-misses"
    """Pairs of boards, one card apart, with different answers."""

    @classmethod
    def parse(cls, text: str) -> "Mode":
        word = "".join(filter(str.isalpha, text.lower()))
        for mode in cls:
            if word in (
                mode.value.replace("-", ""),
                mode.value.replace("-", "").removesuffix("es"),
            ):
                return mode
        raise InputError(f"{quoted(text)} is not a mode: use natural, spread or near-misses.")
