"""Questions for the "you are the Director" drill, made from slips that a robot's hand invites."""

import random
from dataclasses import dataclass

from trainer.bidding import Position, bid_board, choose
from trainer.bridge import BIDS, DOUBLE, REDOUBLE, Board, Call, Deal, Hand
from trainer.language import System
from trainer.rulings.intentions import Intention, likely_intentions, readings
from trainer.rulings.rulings import Laws, Replacement, Ruling, Status, rule
from trainer.support.errors import InputError
from trainer.support.progress import Progress, unwatched

_BOARDS_TRIED = 100
_NEARBY_BIDS = 8


@dataclass(frozen=True)
class Question:
    ruling: Ruling
    replacement: Replacement

    @property
    def text(self) -> str:
        ruling = self.ruling
        offender, call, meant = (
            ruling.position.turn,
            self.replacement.call,
            ruling.intention.step.call,
        )
        aside = "" if meant is ruling.insufficient else f", meaning {meant.symbol}"
        wish = f"bid {call.symbol}" if call.is_bid else call.verb
        return (
            f"{offender.word} bids {ruling.insufficient.symbol}, which {offender.after(1).word} "
            f"does not accept. You find that {offender.word} {ruling.intention.reading}{aside}, "
            f"and now wants to {wish}. What is your ruling?"
        )

    def is_right(self, answer: Status) -> bool:
        """Where the Law leaves it to the Director, no ruling on it is wrong."""
        if self.replacement.status is not Status.JUDGEMENT:
            return answer is self.replacement.status
        is_a_double = self.replacement.call in (DOUBLE, REDOUBLE)
        return answer is not (Status.BARRED if is_a_double else Status.CANCELLED)


def _slip(
    position: Position, hand: Hand, levels: int, laws: Laws, rng: random.Random
) -> Ruling | None:
    """A ruling on a bid that this hand might make: so many levels too low, or else misreading."""
    bids: list[Call] = list(BIDS[max(0, position.view.floor - _NEARBY_BIDS) : position.view.floor])

    def is_invited(intention: Intention, bid: Call) -> bool:
        step = intention.step
        return (
            step.call.level - bid.level == levels
            and bool(step.options)
            and choose(step.before, hand).call is step.call
        )

    for bid in rng.sample(bids, len(bids)):
        if any(is_invited(each, bid) for each in readings(position, bid)):  # weighing is slow
            intention = likely_intentions(position, bid)[0]
            if intention.is_possible and is_invited(intention, bid):
                return rule(position, bid, intention, laws)
    return None


def new_question(
    system: System, laws: Laws, rng: random.Random, progress: Progress = unwatched
) -> Question:
    """Each of the rulings that a position offers is equally likely to be the answer."""
    levels = rng.choice((0, 0, 1))  # or answers a level too low would crowd out the misreadings
    for tried in range(_BOARDS_TRIED):
        progress(tried, _BOARDS_TRIED)
        if tried == _BOARDS_TRIED // 2:
            levels = 1 - levels
        board = Board.numbered(rng.randint(1, 16), Deal.shuffled(rng))
        start = Position.start(system, None, board.dealer, board.vulnerability)
        steps = [step for step in bid_board(start, board.deal)[0].steps if step.call.is_bid]
        if len(steps) < 2:
            continue
        step = rng.choice(steps[1:])
        if ruling := _slip(step.before, board.deal[step.seat], levels, laws, rng):
            highest = step.before.view.floor + _NEARBY_BIDS
            plausible = [
                each
                for call, each in ruling.replacements.items()
                if (not call.is_bid or call.index < highest)
                and each.comparison.is_possible
                and each.comparison.replacement.exact
            ]
            if plausible:
                status = rng.choice(list(dict.fromkeys(each.status for each in plausible)))
                return Question(ruling, rng.choice([e for e in plausible if e.status is status]))
    raise InputError(f"{system.title} has too few agreements to make a question from.")
