"""Short ways to ask a system questions in tests."""

from trainer.bidding import Position, choose, disclose
from trainer.bridge import Auction, Hand, Seat, Vulnerability
from trainer.language import load_system


def position(system, auction="", vul="none", opponents=None):
    """The position after an auction that North deals. A system is a System or its name."""
    ours, theirs = (load_system(s) if isinstance(s, str) else s for s in (system, opponents))
    start = Position.start(ours, theirs, Seat.NORTH, Vulnerability.parse(vul))
    return start.following(Auction.parse(auction).calls)


def uncontested(calls):
    """Our side's calls with the opponents' passes between, and after, them."""
    return " ".join(f"{call} P" for call in calls.split())


def bid(system, auction, hand, vul="none"):
    return choose(position(system, auction, vul), Hand.parse(hand)).call.text


def shown(system, auction, vul="none"):
    """The exact bounds disclosed by the player who made the last call."""
    at = position(system, auction, vul)
    return {key: each.bounds for key, each in disclose(at, at.steps[-1].seat).ranges.items()}
