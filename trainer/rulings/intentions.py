"""What an offender may have meant: the auction that they thought they were in."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from trainer.bidding import Position, Step
from trainer.bridge import PASS, Auction, Call, IllegalCallError, Seat, parse_calls
from trainer.language.syntax.keywords import QUESTIONS
from trainer.language.vocabulary import cheapest
from trainer.rulings.plausibility import Evidence, Plausibility
from trainer.support.errors import InputError
from trainer.support.words import capitalised

_Story = tuple[list[Call], str]


@dataclass(frozen=True)
class Intention:
    step: Step
    """The call that was meant, in the auction that was imagined."""
    reading: str
    is_possible: bool = True
    """False if the real auction leaves the offender no hand for that call."""

    @property
    def auction(self) -> Auction:
        return self.step.before.auction.after(self.step.call)

    @property
    def words(self) -> str:
        """``Missed the 1♠ bid: 1♦ Pass 1♥``."""
        calls = " ".join(call.symbol for call in self.auction.calls)
        doubt = "" if self.is_possible else " (no hand fits this after the real auction)"
        return f"{capitalised(self.reading)}: {calls}{doubt}"


def check_insufficient(auction: Auction, bid: Call) -> None:
    """Raise `InputError` unless the bid would be insufficient in the auction."""
    if auction.is_over:
        raise InputError("The auction is over. A call after the final pass comes under Law 39.")
    if not bid.is_bid:
        raise InputError(f"{bid.symbol} is not a bid, so it cannot be insufficient.")
    if auction.last_bid is None:
        raise InputError(
            f"{bid} is sufficient: nobody has bid yet, so there is nothing to rule on."
        )
    if auction.allows(bid):
        raise InputError(
            f"{bid} is sufficient: it is higher than {auction.last_bid}, "
            "so there is nothing to rule on."
        )


def _imagined(position: Position, calls: list[Call], reading: str) -> Intention:
    """The last of the calls is the offender's, whatever dealer that takes."""
    dealer = position.turn.after(1 - len(calls))
    systems = position.system_of(Seat.NORTH), position.system_of(Seat.EAST)
    start = Position.start(*systems, dealer, position.vulnerability)
    return Intention(start.following(calls).steps[-1], reading)


def stated_intention(position: Position, text: str) -> Intention:
    """From an auction that ends with the call meant."""
    calls = list(parse_calls(text))
    if not calls:
        raise InputError(
            "The intended auction is empty: end it with the call meant, as in 1D P 1H."
        )
    try:
        return _imagined(position, calls, "as the offender says")
    except IllegalCallError as error:
        raise InputError(f"In the intended auction: {error}") from None


def _too_low(meant: Call, bid: Call) -> str:
    levels = meant.level - bid.level
    return f"answered {'a level' if levels == 1 else f'{levels} levels'} too low"


def _is_question(position: Position, calls: list[Call]) -> bool:
    """Whether the last of these calls would ask partner something, or transfer."""
    try:
        options = _imagined(position, calls, "").step.options
    except IllegalCallError:
        return False
    return any(option.tags & QUESTIONS for option in options)


def _misread(calls: list[Call], at: int, bid: Call) -> list[_Story]:
    """The bid at this place was taken for the highest in its strain that leaves ours legal."""
    last = calls[at]
    for level in range(last.level - 1, 0, -1):
        lower = Call.bid(level, last.strain) if last.strain is not None else last
        if lower.index < bid.index:
            imagined = [*calls[:at], lower, *calls[at + 1 :], bid]
            return [(imagined, f"took {last.symbol} for {lower.symbol}")]
    return []


def _stories(position: Position, bid: Call) -> Iterator[_Story]:
    """Auctions that might explain the bid, legal or not, with the likeliest first."""
    calls, (me, _, partner, _) = list(position.auction.calls), position.view.players
    at = max(index for index, call in enumerate(calls) if call.is_bid)
    last, by_partner = calls[at], position.auction.last_bidder is position.turn.partner
    higher = cheapest(position.view, bid.strain)
    too_low = [([*calls, higher], _too_low(higher, bid))] if higher else []
    misread = _misread(calls, at, bid)
    # As with Stayman over 2NT, both slips may come down to one convention at the wrong level.
    is_convention = bool(too_low and misread) and all(
        _is_question(position, imagined) for imagined, _ in (*too_low, *misread)
    )
    if by_partner and (me.actions or partner.tags & QUESTIONS or is_convention):
        yield from too_low
    if not me.actions and sum(call.is_bid for call in calls) == 1:
        yield [*[PASS] * (len(calls) % 4), bid], f"missed the {last.symbol} opening"
    if not by_partner:
        yield [*calls[:at], *[PASS] * (len(calls) - at), bid], f"missed the {last.symbol} bid"
    yield from misread
    yield from too_low
    quiet = [PASS if (len(calls) - index) % 2 else call for index, call in enumerate(calls)]
    yield [*quiet, bid], "missed the opponents' bidding"
    if not me.actions:
        yield [*[PASS] * (len(calls) % 4), bid], "missed the opening"


def readings(position: Position, bid: Call) -> list[Intention]:
    """The commonest kind of slip first, with no regard to the hand that each supposes."""
    check_insufficient(position.auction, bid)
    found: dict[tuple[Call, ...], Intention] = {}
    for calls, reading in _stories(position, bid):
        try:
            found.setdefault(tuple(calls), _imagined(position, calls, reading))
        except IllegalCallError:
            continue
    return list(found.values()) or [_imagined(position, [bid], "missed the whole auction")]


def likely_intentions(position: Position, bid: Call) -> list[Intention]:
    """The likeliest first.

    After the plausible readings come those in which the system gives the bid no meaning, those
    that the other hands make remote, and last those that no deal fits.
    """
    evidence = Evidence(position)
    weighed = [(evidence.weigh(each.step), each) for each in readings(position, bid)]
    return [
        replace(each, is_possible=weight is not Plausibility.IMPOSSIBLE)
        for weight, each in sorted(weighed, key=lambda pair: pair[0])
    ]
