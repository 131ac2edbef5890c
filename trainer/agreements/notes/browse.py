"""Walking through a system: the calls at one point, how often each is made, and with what."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from trainer.agreements.notes.rows import in_bidding_order
from trainer.agreements.survey import seats
from trainer.agreements.survey.scope import Scope
from trainer.bidding import Option, Position
from trainer.bridge import Hand
from trainer.bridge.strains import SYMBOLS_AS_LETTERS
from trainer.dealing.auctions import narrowed, order_for_auction
from trainer.dealing.batches import Batch
from trainer.dealing.orders import ImpossibleError
from trainer.dealing.robots import answers
from trainer.dealing.search import Search
from trainer.hands.classes import Ints
from trainer.language import Definition, System
from trainer.support.progress import Progress, unwatched

_DEALS = 6_000
_ENOUGH_DEALS = 200
_EFFORT = 1_000_000
_MOST_MATCHES = 300


@dataclass(frozen=True)
class Survey:
    """What the robots do at one position."""

    frequency: float | None
    """The share of boards that begin so; None if the robots do not bid this way."""
    shares: dict[Option, float]
    """Of the hands that the player on turn may hold. An option that none took is left out."""
    no_call: float
    _position: Position
    _hands: Batch
    _places: dict[Option, Ints]

    def sample_hands(self, option: Option, count: int, page: int = 0) -> list[Hand]:
        """Hands for which the option is right; each `page` has others. There may be none."""
        places = self._places.get(option, np.zeros(0, np.intp))[page * count :][:count]
        if len(places) == count:
            return [Hand(tuple(each)) for each in self._hands[:, places].T.tolist()]
        position = self._position
        hands = narrowed(seats.hands_at(position), seats.shown_by(option, position))
        return seats.examples(position, hands, count, page) if hands else []


def calls_at(position: Position) -> list[Option]:
    """Every meaning of every call, but for those that the player's earlier calls rule out."""
    options = position.options
    return in_bidding_order(each for each in options if seats.may_hold(position, each.meaning))


def survey(position: Position, progress: Progress = unwatched) -> Survey:
    """From a few thousand deals on which the robots bid so, or else from this seat's hands."""
    hands, frequency = np.empty((4, 0), np.uint16), None
    with suppress(ImpossibleError):
        search = Search(order_for_auction(position), seed=0)
        hands = search.sample(_DEALS, _EFFORT, progress)[position.turn]
        frequency = float(search.estimate.probability) if hands.size else None
    if hands.shape[1] < _ENOUGH_DEALS and (possible := seats.hands_at(position)):
        hands = seats.sample_of(possible, _DEALS)
    places: dict[Option, Ints] = defaultdict(lambda: np.zeros(0, np.intp))
    for answer in answers(position, hands) if hands.size else ():
        if answer.option and not answer.fallback:
            places[answer.option] = answer.places
    shares = {option: len(found) / hands.shape[1] for option, found in places.items()}
    no_call = max(1 - sum(shares.values()), 0.0) if hands.size else 0.0
    return Survey(frequency, shares, round(no_call, 9), position, hands, dict(places))


def search(system: System, text: str) -> list[Definition]:
    """The definitions that have every word in their name, calls, notes or id: best names first."""
    wanted = _plain(text).split()

    def has_all(words: str) -> bool:
        return all(word in words for word in wanted)

    def everything(each: Definition) -> str:
        notes = " ".join(note.plain for note in each.notes)
        return _plain(f"{each.calls.text} {each.name} {each.id} {notes}")

    found = [each for each in system.definitions if wanted and has_all(everything(each))]
    found.sort(
        key=lambda each: (not has_all(_plain(each.name)), each.id.count("/"), len(each.name))
    )
    return found[:_MOST_MATCHES]


def _plain(text: str) -> str:
    plain = text.translate(SYMBOLS_AS_LETTERS).casefold()
    for level in "1234567":
        plain = plain.replace(f"{level}nt", f"{level}n")
    return plain


def auction_for(
    system: System, definition: Definition, progress: Progress = unwatched
) -> Position | None:
    """The plainest position found in which the definition has a call."""
    scope = Scope()
    for position in scope.auctions_for(
        system, [definition], 1, scope.effort(progress, scope.budget)
    ):
        if any(definition in option.definitions for option in calls_at(position)):
            return position
    return None
