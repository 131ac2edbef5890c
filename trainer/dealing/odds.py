"""The chance of something, and whether it was counted or estimated."""

from dataclasses import dataclass
from decimal import Decimal


@dataclass(frozen=True)
class Odds:
    probability: float
    exact: bool

    def __str__(self) -> str:
        """``1 in 20.4``, ``about 1 in 3,100,000``, ``63.2%``."""
        if not self.probability:
            return "never" if self.exact else "too rare to estimate"
        digits = 3 if self.exact else 2
        if self.probability > 0.5:
            text = f"{self.probability * 100:.{digits if self.probability < 0.99 else 4}g}%"
        elif (deals := 1 / self.probability) >= 1000 and self.exact:
            text = f"1 in {float(f'{deals:.9g}'):,.0f}"
        else:
            rounded = Decimal(f"{deals:.{digits}g}")
            text = f"1 in {rounded:,f}"
        return text if self.exact else f"about {text}"
