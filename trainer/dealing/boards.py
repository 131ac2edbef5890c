"""Boards for a drill: for an auction or for definitions, in any `Mode`.

Every function takes a `seed` that repeats its result and a `progress` that can stop it, and raises
`ImpossibleError` or `NothingFoundError` (both `InputError`s) with the reason.
"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import dropwhile

import numpy as np

from trainer.bidding import Position, choose
from trainer.bridge import PASS, Auction, Board, Call, Deal, Seat, Vulnerability
from trainer.bridge.shorthand import jotted
from trainer.dealing.auctions import (
    auction_odds,
    order_for_auction,
)
from trainer.dealing.colours import recoloured
from trainer.dealing.modes import Mode
from trainer.dealing.near_misses import Contrast, near_miss
from trainer.dealing.odds import Odds
from trainer.dealing.orders import ImpossibleError, NothingFoundError, Order
from trainer.dealing.questions import DefinitionQuestions, Question
from trainer.dealing.search import Search, Seed, generator
from trainer.dealing.variety import evenly, spread, varied
from trainer.language import Definition, System
from trainer.support.errors import InputError
from trainer.support.lazy import cached_property
from trainer.support.progress import Progress, unwatched

__all__ = ["Dealt", "DealtBoard", "Mode", "boards_for_auction", "boards_for_definitions"]

_BOARDS_WITHOUT_A_NEAR_MISS = 60
_BOARDS_TO_FIND_THE_USUAL_POSITION = 12


@dataclass(frozen=True)
class DealtBoard:
    board: Board
    auction: Auction
    """The calls before the question."""
    contrast: Contrast | None = None
    """For a near miss, what would change the call."""

    @property
    def index(self) -> int:
        """The place in the auction of the call that is asked for."""
        return len(self.auction)


@dataclass(frozen=True)
class Dealt:
    boards: list[DealtBoard]
    note: str = ""
    """What a teacher should know of how they were chosen, such as the routes searched."""
    find_odds: Callable[[], Odds | None] = field(default=lambda: None, compare=False)

    @cached_property
    def odds(self) -> Odds | None:
        """How often a board dealt at random qualifies. It may take longer than the dealing."""
        return self.find_odds()


_Questions = Callable[[int, Progress], list[Question]]


def _board(deal: Deal, position: Position, contrast: Contrast | None = None) -> DealtBoard:
    auction = position.auction
    return DealtBoard(Board(deal, auction.dealer, position.vulnerability), auction, contrast)


def boards_for_auction(
    position: Position,
    count: int,
    mode: Mode = Mode.NATURAL,
    seat: Seat | None = None,
    where: Order | None = None,
    *,
    seed: Seed = None,
    progress: Progress = unwatched,
) -> Dealt:
    """Boards on which the robots start with the position's auction.

    The question is the next call. If `seat` is not on turn it is that seat's last call, or its
    first if it has made none. In the modes that vary the answer, calls after it are left out.
    """
    rng, where = generator(seed), where or Order()
    own = [step.before for step in position.steps if step.seat is seat]
    on_turn = seat in (None, position.turn) and not position.auction.is_over
    question = position if on_turn or not own else own[-1]
    if mode is not Mode.NATURAL:
        if question.auction.is_over:
            raise InputError("The auction is over, so there is no answer to vary: shorten it.")
        while mode.is_by_answer and seat not in (None, question.turn):
            question = question.after(PASS)
        position = question
    search = Search(order_for_auction(position) & where, rng)

    def questions(number: int, report: Progress) -> list[Question]:
        return [(deal, _turn_of(seat, question, deal)) for deal in search.deals(number, report)]

    note = ""
    if mode is Mode.SPREAD:
        deals, too_rare = spread(position, search, count, where, rng, progress)
        boards = [_board(deal, position) for deal in deals]
        note = _not_found([call.symbol for call in too_rare])
    elif mode is Mode.VARIED:
        boards = [_board(deal, position) for deal in varied(position, search, count, rng, progress)]
    else:
        boards = _in_mode(questions, mode, count, where, rng, progress)
    return Dealt(boards, note, partial(auction_odds, position, where, search=search))


def _not_found(answers: Collection[str]) -> str:
    return f"No deal was found for: {'; '.join(answers)}." if answers else ""


def _turn_of(seat: Seat | None, position: Position, deal: Deal) -> Position:
    while seat not in (None, position.turn) and not position.auction.is_over:
        position = position.after(choose(position, deal[position.turn]).call)
    return position


def _in_mode(
    questions: _Questions,
    mode: Mode,
    count: int,
    where: Order,
    rng: np.random.Generator,
    progress: Progress,
) -> list[DealtBoard]:
    if mode is not Mode.NEAR_MISSES:
        return [_board(*question) for question in questions(count, progress)]
    boards: list[DealtBoard] = []
    failures = 0
    while len(boards) < count:
        wanted = (count - len(boards)) * 2 // 3 + 2
        for deal, position in questions(wanted, lambda *_: progress(len(boards), count)):
            progress(min(len(boards), count), count)
            if len(boards) >= count:
                break
            if found := near_miss(position, deal, where, rng):
                pair = [
                    _board(it, position, n)
                    for it, n in zip((deal, found.deal), found.contrasts, strict=True)
                ]
                boards.extend(pair[index] for index in rng.permutation(2))
            failures = 0 if found else failures + 1
            if failures >= _BOARDS_WITHOUT_A_NEAR_MISS:
                raise NothingFoundError(
                    f"There are no near misses here: on {failures} boards in a row, "
                    "no exchange of one card changed the call."
                )
    return boards[:count]


def boards_for_definitions(
    north_south: System,
    east_west: System | None,
    definitions: Sequence[Definition],
    count: int,
    seat: Seat = Seat.SOUTH,
    dealer: Seat | None = None,
    vulnerability: Vulnerability | None = None,
    mode: Mode = Mode.NATURAL,
    where: Order | None = None,
    *,
    opening: Auction | None = None,
    seed: Seed = None,
    progress: Progress = unwatched,
) -> Dealt:
    """Boards on which the seat uses one of the definitions. The question is its first use.

    With no dealer, every dealer counts alike. With no vulnerability, the boards are dealt for one,
    and each is then given any at which the definition still comes up. `opening` is an auction
    that the robots must start with, and settles the dealer.

    In the modes that go by the answer, several definitions come equally often, and one gives the
    answers at the position where it is commonest.
    """
    rng, where = generator(seed), where or Order()
    dealers = [opening.dealer] if opening is not None else [dealer] if dealer is not None else Seat

    def starts(vulnerable: Vulnerability) -> list[Position]:
        empty = [Position.start(north_south, east_west, each, vulnerable) for each in dealers]
        return [start.following(opening.calls if opening else ()) for start in empty]

    def source(group: Sequence[Definition]) -> DefinitionQuestions:
        return DefinitionQuestions(starts, vulnerability, group, seat, where, rng)

    names = dict.fromkeys(definition.name for definition in definitions)
    if mode.is_by_answer and len(names) > 1:
        groups = {name: [it for it in definitions if it.name == name] for name in names}
        return _spread_definitions(
            {n: source(it) for n, it in groups.items()}, count, rng, progress
        )
    questions = source(definitions)
    if mode.is_by_answer:
        found = questions(_BOARDS_TO_FIND_THE_USUAL_POSITION, lambda *_: progress(0, count))
        position = _usual([position for _, position in found])
        dealt = boards_for_auction(position, count, mode, seat, where, seed=rng, progress=progress)
        when = f"after {jotted(position.auction)}" if position.steps else "as dealer"
        which = "Every answer" if mode is Mode.SPREAD else "The answers"
        dealt = replace(dealt, note=f"{which} {when}. {dealt.note}".strip())
        return dealt if vulnerability else _in_all_colours(dealt, (north_south, east_west))
    boards = _in_mode(questions, mode, count, where, rng, progress)
    return Dealt(boards, questions.note, lambda: questions.odds)


def _in_all_colours(dealt: Dealt, sides: tuple[System, System | None]) -> Dealt:
    boards = [
        replace(it, board=recoloured(it.board, it.index, sides, Vulnerability.of_board(number)))
        for number, it in enumerate(dealt.boards, 1)
    ]
    return replace(dealt, boards=boards)


def _usual(positions: Sequence[Position]) -> Position:
    """The commonest auction, after as few passes as it came with: a passed hand has less to say."""

    def bidding(position: Position) -> tuple[Call, ...]:
        return tuple(dropwhile(lambda call: call is PASS, position.auction.calls))

    commonest = Counter(map(bidding, positions)).most_common(1)[0][0]
    alike = (position for position in positions if bidding(position) == commonest)
    return min(alike, key=lambda position: len(position.auction))


def _spread_definitions(
    sources: Mapping[str, _Questions], count: int, rng: np.random.Generator, progress: Progress
) -> Dealt:
    failures: dict[str, InputError] = {}
    done = 0

    def deal(name: str, number: int) -> list[DealtBoard]:
        nonlocal done
        try:
            questions = sources[name](number, lambda *_: progress(done, count))
        except (ImpossibleError, NothingFoundError) as error:
            failures[name] = error
            return []
        done += number
        return [_board(*question) for question in questions]

    boards = evenly([partial(deal, name) for name in sources], count, rng)
    if len(boards) < count:
        raise next(iter(failures.values()))
    return Dealt(boards, _not_found(failures))
