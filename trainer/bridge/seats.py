"""Seats and vulnerability."""

from enum import Enum, IntEnum

from trainer.support.errors import InputError, quoted


class Seat(IntEnum):
    """A place at the table, clockwise from North."""

    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3

    @classmethod
    def parse(cls, text: str) -> "Seat":
        """From a letter or a name, in any case."""
        if (seat := _SEATS_BY_NAME.get(text.strip().upper())) is not None:
            return seat
        raise InputError(f"{quoted(text)} is not a seat: use N, E, S or W.")

    @classmethod
    def dealer_of_board(cls, number: int) -> "Seat":
        return cls((number - 1) % 4)

    def after(self, turns: int) -> "Seat":
        """The seat so many places clockwise."""
        return _SEATS[(self + turns) % 4]

    @property
    def partner(self) -> "Seat":
        return self.after(2)

    @property
    def side(self) -> int:
        """0 for North-South, 1 for East-West."""
        return self % 2

    @property
    def letter(self) -> str:
        return "NESW"[self]

    @property
    def word(self) -> str:
        return self.name.title()

    def __str__(self) -> str:
        return self.letter


_SEATS = tuple(Seat)
_SEATS_BY_NAME = {name: seat for seat in Seat for name in (seat.letter, seat.name)}


class Vulnerability(Enum):
    NONE = "none"
    NS = "ns"
    EW = "ew"
    BOTH = "both"

    @classmethod
    def parse(cls, text: str) -> "Vulnerability":
        """From ``none ns ew both``, or as players write it: ``Love``, ``N-S``, ``All``."""
        word = "".join(filter(str.isalnum, text.lower()))
        if word in _SPELLINGS or text.strip() == "-":
            return _SPELLINGS.get(word, cls.NONE)
        raise InputError(f"{quoted(text)} is not a vulnerability: use none, ns, ew or both.")

    @classmethod
    def of_board(cls, number: int) -> "Vulnerability":
        """By the sixteen-board cycle of Law 2."""
        return tuple(cls)[(number - 1 + (number - 1) // 4) % 4]

    def covers(self, seat: Seat) -> bool:
        return self is Vulnerability.BOTH or self is (
            Vulnerability.EW if seat % 2 else Vulnerability.NS
        )

    def turned(self, turns: int) -> "Vulnerability":
        """Once everybody has moved so many seats."""
        swapped = {Vulnerability.NS: Vulnerability.EW, Vulnerability.EW: Vulnerability.NS}
        return swapped.get(self, self) if turns % 2 else self

    @property
    def words(self) -> str:
        return {"none": "Nobody", "ns": "N-S", "ew": "E-W", "both": "Both"}[
            self.value
        ] + " vulnerable"

    def __str__(self) -> str:
        return self.value


_SPELLINGS = {
    word: vulnerability
    for vulnerability, words in {
        Vulnerability.NONE: "none love loveall nil neither nobody o 0",
        Vulnerability.NS: "ns northsouth",
        Vulnerability.EW: "ew eastwest",
        Vulnerability.BOTH: "both all gameall b",
    }.items()
    for word in words.split()
}
