"""The 38 calls."""

from dataclasses import dataclass

from trainer.bridge.strains import SYMBOLS_AS_LETTERS, Strain
from trainer.support.errors import InputError, quoted


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Call:
    """One of `CALLS`. Each exists once, so get one from `parse` or `bid`."""

    index: int
    """0 for 1C up to 34 for 7NT, then pass, double and redouble."""
    level: int
    """0 unless this is a bid."""
    strain: Strain | None
    text: str

    @staticmethod
    def bid(level: int, strain: Strain) -> "Call":
        if not 1 <= level <= 7:
            raise InputError(f"There is no bid at level {level}: levels run from 1 to 7.")
        return CALLS[(level - 1) * 5 + strain]

    @staticmethod
    def parse(text: str) -> "Call":
        """From ``1N``, ``1nt``, ``2♥``, ``pass``, ``dbl``, ``rdbl`` and the like."""
        call = _SPELLINGS.get(text) or _SPELLINGS.get(
            text.strip().translate(SYMBOLS_AS_LETTERS).upper()
        )
        if call is None:
            raise InputError(f"{quoted(text)} is not a call: use P, X, XX or a bid from 1C to 7N.")
        return call

    @property
    def is_bid(self) -> bool:
        return self.level > 0

    @property
    def suit(self) -> Strain | None:
        """The strain of a suit bid; None for notrump and the other calls."""
        return None if self.strain is Strain.NOTRUMP else self.strain

    @property
    def is_game(self) -> bool:
        """Whether this is a bid of game or more."""
        return self.strain is not None and self.level >= self.strain.game_level

    @property
    def symbol(self) -> str:
        """As shown to players: ``2♥``, ``3NT``, ``Pass``, ``X``."""
        if self.strain is None:
            return "Pass" if self is PASS else self.text
        return f"{self.level}{self.strain.symbol}"

    @property
    def verb(self) -> str:
        """``bid``, ``pass``, ``double`` or ``redouble``."""
        return {"P": "pass", "X": "double", "XX": "redouble"}.get(self.text, "bid")

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Call {self.text}>"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return Call.parse, (self.text,)


BIDS = tuple(
    Call((level - 1) * 5 + strain, level, strain, f"{level}{strain.letter}")
    for level in range(1, 8)
    for strain in Strain
)
PASS = Call(35, 0, None, "P")
DOUBLE = Call(36, 0, None, "X")
REDOUBLE = Call(37, 0, None, "XX")
CALLS = (*BIDS, PASS, DOUBLE, REDOUBLE)

_SPELLINGS = {
    **{call.text: call for call in CALLS},
    **{f"{bid.text}T": bid for bid in BIDS if bid.strain is Strain.NOTRUMP},
    **dict.fromkeys(("PASS", "PAS", "NB"), PASS),
    **dict.fromkeys(("D", "DB", "DBL", "DBLE", "DOUBLE"), DOUBLE),
    **dict.fromkeys(("R", "RD", "RDBL", "RDBLE", "REDBL", "REDOUBLE"), REDOUBLE),
}
