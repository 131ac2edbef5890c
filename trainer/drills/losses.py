"""What a mistake on record costs: a student's own, or one in a class's homework."""

from trainer.bidding import Position
from trainer.bridge import Auction, Call, Hand, Seat, Vulnerability
from trainer.drills.answers import Answer
from trainer.drills.exercises import Systems
from trainer.drills.roll import Asked
from trainer.judgement import simulation
from trainer.support.errors import InputError
from trainer.support.progress import Progress


def position_of(question: Answer | Asked, systems: Systems) -> Position:
    """The first system is that of the side to call. Raises `InputError`."""
    auction = Auction.parse(question.auction, Seat.parse(question.dealer))
    north_south, east_west = systems[::-1] if auction.turn.side else systems
    vulnerability = Vulnerability.parse(question.vulnerability)
    start = Position.start(north_south, east_west, auction.dealer, vulnerability)
    return start.following(auction.calls)


def imps_lost(
    question: Answer | Asked, given: str, systems: Systems, progress: Progress
) -> float | None:
    """None for a question that makes no sense, or whose auction no deal fits."""
    try:
        position, hand = position_of(question, systems), Hand.parse(question.hand)
        calls = Call.parse(given), Call.parse(question.expected)
        for call in calls:
            position.auction.after(call)
        return simulation.cost(position, hand, *calls, progress=progress).imps
    except InputError:
        return None
