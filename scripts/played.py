"""A board that four robots have bid, with its score and its faults, for the scripts beside it."""

from dataclasses import dataclass

from trainer.bidding import Choice, Position, bid_board, disclose
from trainer.bridge import PASS, Board, Deal, Seat, Strain
from trainer.dealing.batches import to_batch
from trainer.judgement.quick_tricks import estimate
from trainer.language import System

FEWEST_TRUMPS = 6
MOST_UNDERTRICKS = 4.5


@dataclass
class Played:
    deal: Deal
    end: Position
    choices: list[Choice]
    solved: str = ""
    """Twenty hex digits: the tricks for North, East, South and West, each in C, D, H, S and NT."""

    @classmethod
    def of(
        cls, board: Board, ours: System, theirs: System | None = None, solved: str = ""
    ) -> "Played":
        start = Position.start(ours, theirs, board.dealer, board.vulnerability)
        return cls(board.deal, *bid_board(start, board.deal), solved)

    @property
    def tricks(self) -> float:
        """Declarer's; on a board that has not been solved, by the quick estimate."""
        if (contract := self.end.auction.contract) is None:
            return 0
        if self.solved:
            return int(self.solved[contract.declarer * 5 + contract.strain], 16)
        return float(estimate(to_batch([self.deal])).mean[0, contract.declarer, contract.strain])

    @property
    def score(self) -> int:
        contract = self.end.auction.contract
        if contract is None:
            return 0
        return contract.north_south_score(round(self.tricks), self.end.vulnerability)

    @property
    def ids(self) -> list[str]:
        return [each.option.definition.id if each.option else "-" for each in self.choices]

    def slams(self) -> list[str]:
        """On a solved board: whether one was there, was bid, and made."""
        sides = {index // 5 % 2 for index, each in enumerate(self.solved) if int(each, 16) >= 12}
        found = ["slam on"] * len(sides)
        if (contract := self.end.auction.contract) and contract.level >= 6:
            found += ["slam bid", *["slam found"] * (contract.declarer % 2 in sides)]
            found += ["slam made"] * (self.tricks >= contract.level + 6)
        return found

    def faults(self, *, exact: bool) -> list[str]:
        """Only with `exact`, which is slow, is each hand set against what it disclosed."""
        resorts = {index for index, choice in enumerate(self.choices) if choice.fallback}
        found = ["last resort"] * len(resorts)
        for step, choice in zip(self.end.steps, self.choices, strict=True):
            is_penalty = choice.option is not None and "penalty" in choice.option.tags
            found += ["force passed"] * (
                step.call is PASS and step.before.forced and not is_penalty
            )
        for seat in Seat if exact else ():
            found += ["untrue"] * (self.deal[seat] not in disclose(self.end, seat, resorts).hands)
        if contract := self.end.auction.contract:
            hands = self.deal[contract.declarer], self.deal[contract.declarer.partner]
            if contract.strain is not Strain.NOTRUMP:
                trumps = sum(hand.lengths[contract.strain] for hand in hands)
                found += ["no fit"] * (trumps < FEWEST_TRUMPS)
            found += ["far too high"] * (contract.level + 6 - self.tricks > MOST_UNDERTRICKS)
        return found

    def __str__(self) -> str:
        calls = [
            f"{step.seat}:{step.call} {identity}" + " LAST RESORT" * choice.fallback
            for step, choice, identity in zip(self.end.steps, self.choices, self.ids, strict=True)
            if step.call is not PASS or choice.fallback
        ]
        return (
            "  ".join(f"{seat} {self.deal[seat]} ({self.deal[seat].hcp})" for seat in Seat)
            + f"\n   {self.end.auction} = {self.end.auction.contract}, {self.tricks:.1f} tricks"
            + f"\n   {' | '.join(calls)}"
        )
