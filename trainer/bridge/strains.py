"""The four suits and notrump."""

from enum import IntEnum

from trainer.support.errors import InputError, quoted

SYMBOLS_AS_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")


class Strain(IntEnum):
    """A denomination, in bidding order. Anything held for each suit is indexed by this."""

    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3
    NOTRUMP = 4

    @classmethod
    def parse(cls, text: str) -> "Strain":
        """From a letter, a symbol, ``NT`` or a name, in any case."""
        word = text.strip().translate(SYMBOLS_AS_LETTERS).lower()
        for strain in cls:
            if word in (strain.letter.lower(), strain.word, strain.word.removesuffix("s")):
                return strain
        if word == "nt":
            return cls.NOTRUMP
        raise InputError(f"{quoted(text)} is not a suit or notrump: use S, H, D, C or NT.")

    @property
    def letter(self) -> str:
        return "CDHSN"[self]

    @property
    def symbol(self) -> str:
        return ("♣", "♦", "♥", "♠", "NT")[self]

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def game_level(self) -> int:
        return (5, 5, 4, 4, 3)[self]

    def __str__(self) -> str:
        return self.letter


MINORS = (Strain.CLUBS, Strain.DIAMONDS)
MAJORS = (Strain.HEARTS, Strain.SPADES)
SUITS = MINORS + MAJORS
SUITS_DOWN = SUITS[::-1]
"""Spades first: the order in which hands and shapes are written."""
