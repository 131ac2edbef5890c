"""Deals for a definition, each with the position at which it comes up."""

from collections.abc import Callable, Sequence

import numpy as np

from trainer.bidding import Position, choose
from trainer.bridge import Deal, Seat, Vulnerability
from trainer.dealing.auctions import is_of
from trainer.dealing.batches import to_deals
from trainer.dealing.definitions import DefinitionSearch
from trainer.dealing.odds import Odds
from trainer.dealing.orders import ImpossibleError, NothingFoundError, Order
from trainer.language import Definition
from trainer.support.progress import Progress

Question = tuple[Deal, Position]


class DefinitionQuestions:
    """Call it for so many questions.

    With no vulnerability it deals for one at which the definition comes up, and then gives each
    deal any other that serves too: that costs a quarter as much as searching all four.
    """

    def __init__(
        self,
        starts: Callable[[Vulnerability], list[Position]],
        vulnerability: Vulnerability | None,
        definitions: Sequence[Definition],
        seat: Seat,
        where: Order,
        rng: np.random.Generator,
    ) -> None:
        self._starts = starts
        self._definitions = definitions
        self._seat = seat
        self._rng = rng
        self._any_vulnerability = vulnerability is None
        choices = [vulnerability] if vulnerability else self._shuffled_vulnerabilities()
        self._searches = (
            (it, DefinitionSearch(starts(it), definitions, seat, where, rng)) for it in choices
        )
        self._current: tuple[Vulnerability, DefinitionSearch] | None = None
        self.odds: Odds | None = None
        self.note = ""

    def _shuffled_vulnerabilities(self) -> list[Vulnerability]:
        return [list(Vulnerability)[index] for index in self._rng.permutation(4)]

    def __call__(self, count: int, progress: Progress) -> list[Question]:
        self._current = self._current or next(self._searches)
        while True:
            vulnerability, search = self._current
            try:
                found = list(search.batches(count, progress))
            except (ImpossibleError, NothingFoundError):
                if (following := next(self._searches, None)) is None:
                    raise
                self._current = following
                continue
            self.odds, self.note = search.odds, search.note
            return [
                self._question(deal, number, vulnerability)
                for deals, numbers in found
                for deal, number in zip(to_deals(deals), numbers.tolist(), strict=True)
            ]

    def _question(self, deal: Deal, start: int, dealt_for: Vulnerability) -> Question:
        others = self._shuffled_vulnerabilities() if self._any_vulnerability else []
        positions = (self._first_use(self._starts(it)[start], deal) for it in (*others, dealt_for))
        return deal, next(filter(None, positions))

    def _first_use(self, opening: Position, deal: Deal) -> Position | None:
        position, found = opening.steps[0].before if opening.steps else opening, None
        calls = opening.auction.calls
        while not position.auction.is_over and not (found and len(position.auction) >= len(calls)):
            choice = choose(position, deal[position.turn])
            if calls[len(position.auction) :][:1] not in ((), (choice.call,)):
                return None
            if position.turn is self._seat and is_of(choice.option, self._definitions):
                found = found or position
            position = position.after(choice.call)
        return found
