"""Contracts, duplicate scores (Law 77) and IMPs (Law 78)."""

from bisect import bisect_right
from dataclasses import dataclass

from trainer.bridge.seats import Seat, Vulnerability
from trainer.bridge.strains import MINORS, Strain

_IMP_STEPS = (
    *(20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600),
    *(750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000),
)


def imps(difference: int) -> int:
    """The IMPs for a difference in score, with its sign."""
    count = bisect_right(_IMP_STEPS, abs(difference))
    return count if difference >= 0 else -count


@dataclass(frozen=True, slots=True)
class Contract:
    level: int
    strain: Strain
    doubled: int
    """0, 1 for doubled or 2 for redoubled."""
    declarer: Seat

    def score(self, tricks: int, vulnerability: Vulnerability) -> int:
        """The declaring side's score for taking so many tricks."""
        vulnerable = vulnerability.covers(self.declarer)
        over = tricks - self.level - 6
        return self._made(over, vulnerable) if over >= 0 else -self._penalty(-over, vulnerable)

    def north_south_score(self, tricks: int, vulnerability: Vulnerability) -> int:
        score = self.score(tricks, vulnerability)
        return -score if self.declarer.side else score

    def _made(self, overtricks: int, vulnerable: bool) -> int:
        each = 20 if self.strain in MINORS else 30
        score = (self.level * each + 10 * (self.strain is Strain.NOTRUMP)) << self.doubled
        score += (500 if vulnerable else 300) if score >= 100 else 50
        score += {6: (500, 750), 7: (1000, 1500)}.get(self.level, (0, 0))[vulnerable]
        if self.doubled:
            return score + self.doubled * (50 + overtricks * (200 if vulnerable else 100))
        return score + overtricks * each

    def _penalty(self, undertricks: int, vulnerable: bool) -> int:
        if not self.doubled:
            return undertricks * (100 if vulnerable else 50)
        if vulnerable:
            return (300 * undertricks - 100) * self.doubled
        return (200 * undertricks - 100 + 100 * max(0, undertricks - 3)) * self.doubled

    @property
    def words(self) -> str:
        """As shown to players: ``4♠ doubled by South``."""
        doubled = ("", " doubled", " redoubled")[self.doubled]
        return f"{self.level}{self.strain.symbol}{doubled} by {self.declarer.word}"

    def __str__(self) -> str:
        return f"{self.level}{self.strain}{'X' * self.doubled} {self.declarer}"
