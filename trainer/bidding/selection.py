"""Selection: the robot's call for a hand, and the hands for a robot's call."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest
from operator import attrgetter

from trainer.bidding.options import Option, beats, passed_over, tie_breaks
from trainer.bidding.position import Position
from trainer.bridge import PASS, Call, Deal, Hand, Strain
from trainer.hands.classes import Profile, profile
from trainer.hands.conditions import ALWAYS, NEVER, Condition, all_of, any_of, negation
from trainer.hands.quantities import Quantity
from trainer.language.vocabulary import cheapest


@dataclass(frozen=True)
class Choice:
    call: Call
    option: Option | None
    """The meaning that the hand fits. None if not even the system's last resorts fit."""
    fallback: bool
    """Whether no definition fitted."""
    _position: Position
    _hand: Profile

    @property
    def accepted(self) -> dict[Call, Option]:
        """The other calls that are also right, each with the meaning that the hand fits."""
        options = self._position.options
        found: dict[Call, Option] = {}
        rank = None if self.fallback or self.option is None else self.option.rank
        for option in options:
            is_offered = option.is_optional and not option.by_judgement
            level = option.rank == rank if option.playable else is_offered
            if level and option.call is not self.call and option.meaning.holds(self._hand):
                denials = (denied for _, denied in passed_over(option, options))
                if not any(denied.holds(self._hand) for denied in denials):
                    found.setdefault(option.call, option)
        return found

    @property
    def also(self) -> tuple[Call, ...]:
        return tuple(self.accepted)


def _ranks(options: Sequence[Option]) -> Iterator[list[Option]]:
    for _, peers in groupby((each for each in options if each.playable), attrgetter("rank")):
        yield list(peers)


def _best(options: Sequence[Option], position: Position, hand: Profile) -> Option | None:
    first = next((o for o in options if o.playable and o.meaning.holds(hand)), None)
    if first is None:
        return None
    peers = [option for option in options if option.rank == first.rank and option.playable]
    fitting = [index for index, option in enumerate(peers) if option.meaning.holds(hand)]
    if len(fitting) == 1:
        return first
    columns = list(zip_longest(*tie_breaks(peers, position.system.prefer), fillvalue=0))

    def merit(index: int) -> list[float]:
        keys = (column[index] for column in columns)
        return [key.value(hand) if isinstance(key, Quantity) else key for key in keys]

    return peers[max(fitting, key=merit)]


def choose(position: Position, hand: Hand) -> Choice:
    """The system's call. It sees this hand and the auction, and nothing else."""
    position.auction.after(PASS)  # raises if the auction is over
    held = profile(hand)
    if option := _best(position.options, position, held):
        return Choice(option.call, option, False, position, held)
    option = _best(position.last_resorts, position, held)
    return Choice(option.call if option else _backstop(position), option, True, position, held)


def _backstop(position: Position) -> Call:
    """A legal call that honours a force, for a system with no last resort that fits."""
    view = position.view
    strains = (view.trump, view.players[2].register("first"), Strain.NOTRUMP)
    bids = (cheapest(view, strain) for strain in strains)
    return next(filter(None, bids), PASS) if position.forced else PASS


def bid_board(position: Position, deal: Deal) -> tuple[Position, list[Choice]]:
    """Four robots bid from a position to the end: the last position, and each choice."""
    choices = []
    while not position.auction.is_over:
        choices.append(choose(position, deal[position.turn]))
        position = position.after(choices[-1].call)
    return position, choices


def fits_nothing(options: Sequence[Option]) -> Condition:
    """The hands for which none of the options is a call."""
    return all_of(negation(option.meaning) for option in options if option.playable)


def _winning(options: Sequence[Option], position: Position) -> Iterator[tuple[Option, Condition]]:
    higher: list[Condition] = []
    for peers in _ranks(options):
        keys = tie_breaks(peers, position.system.prefer) if len(peers) > 1 else [[]]
        for index, option in enumerate(peers):
            rivals = (
                all_of(
                    (other.meaning, beats(keys[at], keys[index], ALWAYS if at < index else NEVER))
                )
                for at, other in enumerate(peers)
                if at != index
            )
            yield option, all_of((option.meaning, *higher, *map(negation, rivals)))
        higher += [negation(option.meaning) for option in peers]


def chosen_options(position: Position) -> dict[Option, Condition]:
    """For each playable option, exactly the hands with which the robot takes it."""
    return dict(_winning(position.options, position))


def chosen(position: Position, call: Call) -> Condition:
    """Exactly the hands with which the robot makes this call, as a last resort included."""
    ways = [hands for option, hands in _winning(position.options, position) if option.call is call]
    resorts = position.last_resorts
    desperate = [hands for option, hands in _winning(resorts, position) if option.call is call]
    if call is _backstop(position):
        desperate.append(fits_nothing(resorts))
    return any_of((*ways, all_of((fits_nothing(position.options), any_of(desperate)))))
