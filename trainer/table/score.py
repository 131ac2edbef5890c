"""The running score: what the student's calls cost in the long run, so that luck earns nothing."""

from trainer.bidding.table import Attempt
from trainer.coach.costs import Scoring, is_clear
from trainer.coach.marks import Mark
from trainer.drills.answers import Tally
from trainer.drills.exercises import Marking
from trainer.support.progress import Progress, unwatched
from trainer.table.boards import BoardInPlay

EXPLANATION = (
    "Each first attempt is set against the system's call, over many deals that fit the auction.\n"
    "How the cards happen to lie on this board makes no difference."
)


class Score:
    def __init__(self) -> None:
        self.tally = Tally()
        self._lost = dict.fromkeys(Scoring, 0.0)
        self._unpriced: list[tuple[BoardInPlay, Attempt[Marking]]] = []

    @classmethod
    def of(cls, play: BoardInPlay) -> "Score":
        score = cls()
        for attempt in play.table.first_attempts:
            score.count(play, attempt)
        return score

    def count(self, play: BoardInPlay, attempt: Attempt[Marking]) -> None:
        """Not in an exam, nor for two people who take turns, where a score would tell tales."""
        if play.table.exam or play.partner == "person":
            return
        self.tally += Tally(int(not attempt.is_wrong), 1)
        if attempt.marking.mark in (Mark.CLOSE, Mark.WRONG):
            self._unpriced.append((play, attempt))

    @property
    def is_complete(self) -> bool:
        """Whether every cost is known."""
        self._add_known_costs()
        return not self._unpriced

    def price(self, progress: Progress = unwatched) -> None:
        """Work out the costs that are missing, as when a board was left in a hurry."""
        for play, attempt in self._unpriced:
            if play.cost_of(attempt) is None:
                play.price(attempt, progress)

    def lost(self, scoring: Scoring) -> float:
        """In IMPs or in tops. Only a call that beats the book can make it less.

        A close call costs nothing unless the student is told that it does worse.
        """
        self._add_known_costs()
        return self._lost[scoring]

    def words(self, scoring: Scoring) -> tuple[str, str]:
        """The calls that were right, and what the others cost. Empty before the first."""
        if not self.tally.asked:
            return "", ""
        unit, places = ("IMPs", 1) if scoring is Scoring.IMPS else ("tops", 2)
        lost = round(self.lost(scoring), places)
        cost = f"{abs(lost):.{places}f} {unit} {'gained' if lost < 0 else 'lost'}"
        return f"{self.tally.right} of {self.tally.asked} right", cost + "…" * bool(self._unpriced)

    def _add_known_costs(self) -> None:
        unpriced = []
        for play, attempt in self._unpriced:
            if (cost := play.cost_of(attempt)) is None:
                unpriced.append((play, attempt))
                continue
            may_gain = attempt.marking.grade.beats_the_book
            for scoring, loss in (Scoring.IMPS, cost.imps), (Scoring.MATCHPOINTS, cost.matchpoints):
                if may_gain or attempt.is_wrong or is_clear(cost, scoring):
                    self._lost[scoring] += loss if may_gain else max(loss, 0)
        self._unpriced = unpriced  # a new list, since a task may be reading the old one


def board_line(play: BoardInPlay, scoring: Scoring) -> str:
    """``Board 3: 4♠ by North, 2 of 3 right, 1.2 IMPs lost``, for a list of boards."""
    table = play.table
    auction, ending = table.position.auction, "" if table.is_finished else "not finished"
    if auction.is_over:
        ending = auction.contract.words if auction.contract else "passed out"
    facts = ", ".join(filter(None, (ending, *Score.of(play).words(scoring))))
    return f"{play.label}: {facts}" if facts else play.label
