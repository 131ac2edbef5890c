"""Questions and whole boards that keep to what has been taught. The student sits South."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice, zip_longest
from typing import TypeVar

import numpy as np

from trainer.bidding import Choice, Position, choose
from trainer.bridge import PASS, Auction, Board, Call, Deal, Hand, Seat, Vulnerability
from trainer.course.markup import HandDraft
from trainer.course.taught import Care, Taught
from trainer.dealing.auctions import Demand, demands_of, order_for_auction, order_of
from trainer.dealing.batches import to_deals
from trainer.dealing.layouts import complete_deals
from trainer.dealing.orders import ImpossibleError, NothingFoundError
from trainer.dealing.robots import answers
from trainer.dealing.search import Search
from trainer.drills.exercises import Systems
from trainer.drills.sets import Kind, Problem
from trainer.support.progress import Progress, unwatched

STUDENT = Seat.SOUTH
_AUCTIONS_AT_A_TIME = 3
_POOL, _EFFORT = 400, 30_000
_RARE_DEALS, _RARE_SEARCHES = 6, 2
_KEPT_OF_A_KIND = 60
_TRIES_FOR_A_BOARD = 30
_SLAM_ZONE = Call.parse("4N")
_OLD_IN = 3
"""One question in so many has an answer from an earlier lesson, so that the new is no reflex."""

Item = TypeVar("Item")
_Found = tuple[Position, Deal]
_Kinds = dict[str, list[_Found]]
"""By the id of the answer's definition."""


def in_turn(groups: Sequence[Sequence[Item]]) -> Iterator[Item]:
    """The first of each, then the second of each, and so on."""
    return (item for rank in zip_longest(*groups) for item in rank if item is not None)


def is_freak(hand: Hand) -> bool:
    """A void, an eight-card suit, or eleven cards in two suits."""
    shortest, _, second, longest = sorted(hand.lengths)
    return shortest == 0 or longest >= 8 or longest + second >= 11


def _is_for_slam(found: list[_Found]) -> bool:
    """Such a hand is too far from a lesson's point to serve as a contrast."""
    calls = (choose(position, deal[STUDENT]).call for position, deal in found[:1])
    return any(call.is_bid and call.index >= _SLAM_ZONE.index for call in calls)


@dataclass
class Dealer:
    systems: Systems
    new: Taught
    """What the boards are about."""
    known: Taught
    """All that has been taught, with the new."""
    care: Care
    rng: random.Random
    progress: Progress = unwatched
    refused: Counter[str] = field(default_factory=Counter)
    """The untaught calls for which deals were thrown away."""
    _pools: dict[Position, _Kinds] = field(default_factory=dict)

    def questions(self, auctions: Sequence[Auction], count: int) -> list[Problem]:
        """Each new answer comes as often as any other. There may be fewer than were asked for."""
        problems: list[Problem] = []
        spares: list[Iterator[Problem]] = []
        for kinds in self._kinds(auctions):
            new = [found for key, found in kinds.items() if key in self.new]
            old = [it for key, it in kinds.items() if key not in self.new and not _is_for_slam(it)]
            if new:
                spares.append(self._fair(old, Kind.CALL))
                problems += islice(spares[-1], (count - len(problems)) // _OLD_IN)
                problems += islice(self._fair(new, Kind.CALL), count - len(problems))
            if len(problems) == count:
                break
        if count // 2 < len(problems):  # the new calls are rare, so old ones make up the number
            problems += islice(chain(*spares), count - len(problems))
        self.rng.shuffle(problems)
        return problems

    def boards(self, auctions: Sequence[Auction], count: int) -> list[Problem]:
        """Whole boards with a new call in them. After a finished auction, that is its last bid."""
        problems: list[Problem] = []
        for kinds in self._kinds(auctions):
            new = [found for key, found in kinds.items() if key in self.new]
            wanted = count - len(problems)
            problems += islice(self._fair(new, Kind.BID, wanted * _TRIES_FOR_A_BOARD), wanted)
            if len(problems) == count:
                break
        return problems

    def any_boards(self, count: int, tries: int) -> list[Problem]:
        """From a shuffled pack, with a bid for the student to make."""
        problems: list[Problem] = []
        for number in range(1, tries + 1):
            self.progress(len(problems), count)
            board = Board.numbered(number, Deal.shuffled(self.rng))
            start = Position.start(*self.systems, board.dealer, board.vulnerability)
            end = self._bid_on(start, board.deal, contested=True)
            if end and any(step.seat is STUDENT and step.call.is_bid for step in end.steps):
                problems.append(Problem(board, STUDENT, end.auction.calls))
                if len(problems) == count:
                    break
        return problems

    def around(self, worked: HandDraft) -> Problem:
        """A question on a given hand, for an auction that the robots seldom or never have."""
        auction = worked.auction
        start = Position.start(*self.systems, auction.dealer, worked.vulnerability)
        position, seed = start.following(auction.calls), self.rng.getrandbits(32)
        hands = {STUDENT: worked.hand}
        try:
            [deal] = complete_deals(position, hands, seed=seed, progress=self._report)
        except (ImpossibleError, NothingFoundError):  # the other hands cannot fit their calls
            [deal] = complete_deals(start, hands, seed=seed)
        board, key = Board(deal, auction.dealer, worked.vulnerability), len(auction)
        calls = (*auction.calls, worked.call)
        return Problem(board, STUDENT, calls, Kind.CALL, key, fixed=frozenset(range(key)))

    def _report(self, *_: int) -> None:
        self.progress(0, 0)

    def _kinds(self, auctions: Sequence[Auction]) -> Iterator[_Kinds]:
        """A few auctions at a time, since each needs a search of its own."""
        waiting = self.rng.sample(list(auctions), len(auctions))
        waiting.sort(key=lambda auction: self._position(auction) not in self._pools)
        for first in range(0, len(waiting), _AUCTIONS_AT_A_TIME):
            kinds: _Kinds = defaultdict(list)
            for auction in waiting[first : first + _AUCTIONS_AT_A_TIME]:
                position = self._position(auction)
                if position not in self._pools:
                    self._pools[position] = self._pool(position)
                for key, found in self._pools[position].items():
                    kinds[key] += found
            yield {key: self._shuffled(found) for key, found in kinds.items()}

    def _shuffled(self, found: list[_Found]) -> list[_Found]:
        """A beginner gets a freak hand only if there is no other."""
        mixed = self.rng.sample(found, len(found))
        if self.care is Care.EVERY_CALL:
            mixed.sort(key=lambda each: is_freak(each[1][STUDENT]))
        return mixed

    def _position(self, auction: Auction) -> Position:
        dealer = auction.dealer
        if auction.is_over and auction.last_bidder is not None:
            dealer = dealer.after(STUDENT - auction.last_bidder)
        return Position.start(*self.systems, dealer).following(auction.calls)

    def _pool(self, position: Position) -> _Kinds:
        """Deals that reach the position, and on which the answer has been taught."""
        question = position
        if position.auction.is_over:
            own = [step for step in position.steps if step.seat is STUDENT]
            question = ([step for step in own if step.call.is_bid] or own)[-1].before
        kinds: _Kinds = defaultdict(list)
        calls: set[Call] = set()
        with suppress(ImpossibleError, NothingFoundError):
            search = Search(order_for_auction(position), self.rng.getrandbits(32))
            deals = search.sample(_POOL, _EFFORT, self._report)
            for answer in answers(question, deals[STUDENT]) if deals.size else ():
                if answer.option and not answer.fallback:
                    key = answer.option.definition.id
                    if key in self.known:
                        places = np.sort(answer.places)[:_KEPT_OF_A_KIND]
                        kinds[key] += ((question, it) for it in to_deals(deals.take(places, 2)))
                        calls.add(answer.call)
                    else:
                        self.refused[f"{answer.call.text} {key}"] += len(answer.places)
            if question is position:
                self._add_rare(position, kinds, calls)
        return kinds

    def _add_rare(self, position: Position, kinds: _Kinds, calls: set[Call]) -> None:
        """A new call that is too rare to have come up gets a search of its own."""
        missing = {
            option.definition.id: option
            for option in position.options
            if option.playable and option.definition.id in self.new and option.call not in calls
        }
        rare = [option for key, option in missing.items() if key not in kinds]
        for option in self.rng.sample(rare, min(len(rare), _RARE_SEARCHES)):
            wanted = frozenset({option.definition})
            demands = [*demands_of(position), Demand(position, option.call, wanted)]
            with suppress(ImpossibleError, NothingFoundError):
                search = Search(order_of([demands]), self.rng.getrandbits(32))
                deals = to_deals(search.sample(_RARE_DEALS, _EFFORT, self._report))
                kinds[option.definition.id] += ((position, deal) for deal in deals)

    def _fair(
        self, groups: list[list[_Found]], kind: Kind, tries: int | None = None
    ) -> Iterator[Problem]:
        self.rng.shuffle(groups)
        for position, deal in islice(in_turn(groups), tries):
            self._report()
            problem = self._problem(position, deal, kind, Vulnerability.NONE)
            if problem is not None:
                other = self._problem(position, deal, kind, self.rng.choice(list(Vulnerability)))
                yield other if other and other.definition == problem.definition else problem

    def _problem(
        self, question: Position, deal: Deal, kind: Kind, vulnerability: Vulnerability
    ) -> Problem | None:
        auction = question.auction
        position = Position.start(*self.systems, auction.dealer, vulnerability)
        for call in auction.calls:
            choice = choose(position, deal[position.turn])
            # The auction that leads up to a question is its writer's choice, but for a beginner.
            is_guarded = self.care is Care.EVERY_CALL or (
                kind is Kind.BID and position.turn is STUDENT
            )
            if choice.call is not call or (is_guarded and not self._allows(position, choice)):
                return None
            position = position.after(call)
        choice = choose(position, deal[STUDENT])
        end: Position | None = position.after(choice.call)
        if choice.option is None or end is None:
            return None
        if kind is Kind.BID:
            theirs = (step.call for step in position.steps if step.seat.side != STUDENT.side)
            end = self._bid_on(end, deal, contested=any(call is not PASS for call in theirs))
        board = Board(deal, auction.dealer, vulnerability)
        problem = Problem(board, STUDENT, (), kind, len(auction), choice.option.definition.id)
        return replace(problem, calls=end.auction.calls) if end else None

    def _bid_on(self, position: Position, deal: Deal, *, contested: bool) -> Position | None:
        """The end of the auction, unless it comes to a call that is not allowed."""
        while not position.auction.is_over:
            choice = choose(position, deal[position.turn])
            intrudes = position.turn.side != STUDENT.side and choice.call is not PASS
            if (intrudes and not contested) or not self._allows(position, choice):
                return None
            position = position.after(choice.call)
        return position

    def _allows(self, position: Position, choice: Choice) -> bool:
        if self.known.allows(choice, self.care, by_student=position.turn is STUDENT):
            return True
        if choice.option is not None:
            self.refused[f"{choice.call.text} {choice.option.definition.id}"] += 1
        return False
