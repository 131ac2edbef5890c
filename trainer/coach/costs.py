"""A call's cost in words first, and then in figures."""

from enum import StrEnum

from trainer.coach.marks import Mark
from trainer.judgement.simulation import Cost, Swing
from trainer.support.errors import InputError, quoted

_SWINGS = {
    Swing.MISSES_SLAM: "misses a slam",
    Swing.MISSES_GAME: "misses a game",
    Swing.IS_DOUBLED: "is doubled and goes down",
    Swing.TOO_HIGH: "gets too high",
    Swing.WORSE_CONTRACT: "ends in a worse contract",
    Swing.DOUBLES_A_MAKE: "doubles a contract that makes",
    Swing.SELLS_OUT: "lets them play when you could do better",
    Swing.MISSES_PENALTY: "lets them off when they would go down",
    Swing.HELPS_THEM: "makes it easier for the opponents",
}
_FREQUENCIES = (
    (0.88, "nearly always"),
    (0.6, "most of the time"),
    (0.42, "about half the time"),
    (0.29, "about one time in three"),
    (0.22, "about one time in four"),
    (0.14, "about one time in six"),
    (0, "now and then"),
)


class Scoring(StrEnum):
    IMPS = "imps"
    MATCHPOINTS = "matchpoints"

    @classmethod
    def parse(cls, text: str) -> "Scoring":
        word = text.strip().lower()
        word = {"imp": "imps", "teams": "imps", "mp": "matchpoints", "pairs": "matchpoints"}.get(
            word, word
        )
        if word not in tuple(cls):
            raise InputError(f"{quoted(text)} is not a form of scoring: use imps or matchpoints.")
        return cls(word)


_LITTLE = {Scoring.IMPS: 0.5, Scoring.MATCHPOINTS: 0.05}


def is_clear(cost: Cost, scoring: Scoring) -> bool:
    """Whether the difference is large enough to speak of, and is not just chance."""
    loss, error = _loss(cost, scoring)
    return abs(loss) >= max(_LITTLE[scoring], 2 * error)


def verdict(cost: Cost, scoring: Scoring = Scoring.IMPS) -> str:
    """How the call fares beside the other, as the rest of a sentence that begins "It"."""
    loss, _ = _loss(cost, scoring)
    if abs(loss) < _LITTLE[scoring]:
        return "does about the same"
    if not is_clear(cost, scoring):
        return "is not clearly better or worse"
    swing = ""
    if cost.swing is not None and (loss > 0) == (cost.imps > 0):
        often = next(words for share, words in _FREQUENCIES if cost.how_often >= share)
        swing = f"{_SWINGS[cost.swing]} {often}"
    if loss < 0:
        return "does better" + (swing and f": the other call {swing}")
    if loss < 2 * _LITTLE[scoring]:
        return "does a little worse"
    return swing or "does worse"


def figures(cost: Cost, scoring: Scoring = Scoring.IMPS) -> str:
    loss, error = _loss(cost, scoring)
    verb = "loses" if loss >= 0 else "gains"
    if scoring is Scoring.IMPS:
        size = f"{abs(loss):.1f} ± {error:.1f} IMPs a board"
    else:
        size = f"{abs(loss) * 100:.0f} ± {error:.0%} of a top"
    return f"Over {cost.layouts} likely deals it {verb} {size}."


def cost_words(cost: Cost, scoring: Scoring, mark: Mark, said: str = "") -> str:
    """Just the figures, if the words are in what has been `said`."""
    if f"it {verdict(cost, scoring)}." in said.lower():
        return figures(cost, scoring)
    if mark is Mark.WRONG and _loss(cost, scoring)[0] < _LITTLE[scoring]:
        words = "With this hand it costs little or nothing, but partner must be able to trust you."
        return f"{words} {figures(cost, scoring)}"
    return f"In the long run it {verdict(cost, scoring)}. {figures(cost, scoring)}"


def _loss(cost: Cost, scoring: Scoring) -> tuple[float, float]:
    if scoring is Scoring.IMPS:
        return cost.imps, cost.error
    return cost.matchpoints, cost.matchpoints_error
