"""Selection: the robot's call for a hand, and the hands for a robot's call."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from trainer.bidding.options import Option, passed_over, tie_breaks
from trainer.bidding.position import Position
from trainer.bridge import PASS, Call, Deal, Hand, Strain
from trainer.hands.classes import Profile, profile
from trainer.hands.conditions import NEVER, Condition, all_of, any_of, negation
from trainer.hands.picking import EveryHand, Hands, OneHand, Some, wins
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
    def is_by_judgement(self) -> bool:
        """Whether it rests on a guide or a last resort, and on no agreement."""
        return self.fallback or self.option is None or self.option.by_judgement

    @property
    def also(self) -> tuple[Call, ...]:
        return tuple(self.accepted)


def select(
    options: Sequence[Option], position: Position, hands: Hands[Some]
) -> Iterator[tuple[Option, Some]]:
    """Each option that a robot takes with some of the hands, and with which.

    A hand takes the best rank that it fits; within that, the best tie-breaks; then the first.
    """
    left = hands.every
    for _, group in groupby((each for each in options if each.playable), attrgetter("rank")):
        peers = list(group)
        fits = {}
        for at, each in enumerate(peers):
            if hands.may_be_any(hands.both(fit := hands.meeting(each.meaning), left)):
                fits[at] = fit
        if not fits:
            continue
        keys = tie_breaks(peers, position.system.prefer) if len(fits) > 1 else []
        for at, fit in fits.items():
            taken = hands.both(fit, left)
            for rival in fits:
                if rival != at:
                    beaten = wins(hands, keys[rival], keys[at], on_a_tie=rival < at)
                    taken = hands.both(taken, hands.others(hands.both(fits[rival], beaten)))
            if hands.may_be_any(taken):
                yield peers[at], taken
        for fit in fits.values():
            left = hands.both(left, hands.others(fit))
        if not hands.may_be_any(left):
            return


def _best(options: Sequence[Option], position: Position, hand: Profile) -> Option | None:
    return next((option for option, _ in select(options, position, OneHand(hand))), None)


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


def _winning(options: Sequence[Option], position: Position) -> dict[Option, Condition]:
    return dict(select(options, position, EveryHand()))


def chosen_options(position: Position) -> dict[Option, Condition]:
    """For each playable option, exactly the hands with which the robot takes it."""
    never = dict.fromkeys((each for each in position.options if each.playable), NEVER)
    return {**never, **_winning(position.options, position)}


def chosen(position: Position, call: Call) -> Condition:
    """Exactly the hands with which the robot makes this call, as a last resort included."""
    ways = [hands for option, hands in chosen_options(position).items() if option.call is call]
    resorts = position.last_resorts
    desperate = [hands for each, hands in _winning(resorts, position).items() if each.call is call]
    if call is _backstop(position):
        desperate.append(fits_nothing(resorts))
    return any_of((*ways, all_of((fits_nothing(position.options), any_of(desperate)))))
