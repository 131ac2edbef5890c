"""Making problems: from definitions, an auction, a dealer script or a board typed in."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from trainer.bidding import Position
from trainer.bridge import PASS, Auction, Board, Call, Seat, Vulnerability
from trainer.coach.why_not import contrast_note
from trainer.dealing import search
from trainer.dealing.boards import DealtBoard, Mode, boards_for_auction, boards_for_definitions
from trainer.dealing.colours import recoloured
from trainer.dealing.orders import ImpossibleError
from trainer.drills.editing import asking, settled
from trainer.drills.exercises import Exercise, Systems
from trainer.drills.recorded import problem_of
from trainer.drills.sets import Kind, Problem
from trainer.formats.hands import read_hands
from trainer.formats.records import Record
from trainer.support.errors import InputError, naming
from trainer.support.progress import Progress, unwatched

if TYPE_CHECKING:  # its parser is slow to import, and most screens never need it
    from trainer.formats.dealer import Script

BOARD_LIMIT = 1000


@dataclass(frozen=True)
class Recipe:
    """The choices that apply wherever the boards come from."""

    systems: Systems
    count: int = 12
    seat: Seat = Seat.SOUTH
    vulnerability: Vulnerability | None = None
    """None for a mixture."""
    mode: Mode = Mode.SPREAD
    kind: Kind = Kind.BID
    asks: tuple[str, ...] = ()
    to_the_end: bool = False
    """For `Kind.READ`, whether to show all of partner's bids and not stop at the key call."""
    seed: int | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.count <= BOARD_LIMIT:
            raise InputError(f"Ask for between 1 and {BOARD_LIMIT} boards at a time.")

    @property
    def caller(self) -> Seat:
        """Who makes the call that the boards are about."""
        return self.seat.partner if self.kind is Kind.READ else self.seat

    @property
    def sides(self) -> Systems:
        """North-South's system and East-West's."""
        ours, theirs = self.systems
        return (theirs, ours) if self.seat.side else (ours, theirs)


def from_definitions(
    recipe: Recipe, identities: Sequence[str], progress: Progress = unwatched
) -> list[Problem]:
    """Boards on which the key call uses one of these definitions. Raises `InputError`."""
    if not identities:
        raise InputError("Tick at least one agreement.")
    dealt = boards_for_definitions(
        *recipe.sides,
        [recipe.systems[0].definition(identity) for identity in identities],
        recipe.count,
        seat=recipe.caller,
        vulnerability=recipe.vulnerability,
        mode=recipe.mode,
        seed=recipe.seed,
        progress=progress,
    )
    return _problems(recipe, dealt.boards)


def from_auction(
    recipe: Recipe,
    calls: Sequence[Call],
    *,
    last_call: bool = False,
    progress: Progress = unwatched,
) -> list[Problem]:
    """Boards that start with these calls. The key call is the next one, or else the last bid.

    The dealer is whoever puts the student in the chosen seat. Raises `InputError`.
    """
    key = key_of(calls, last_call=last_call)
    return along(recipe, calls[: key + 1], key, progress)


def key_of(calls: Sequence[Call], *, last_call: bool) -> int:
    """The index of the next call, or else of the last bid. Raises `InputError`."""
    active = [index for index, call in enumerate(calls) if call is not PASS]
    key = max(active, default=len(calls) - 1) if last_call and calls else len(calls)
    if key == len(calls) and Auction.of(calls).is_over:
        raise InputError("That auction is over, so there is no next call to ask for.")
    return key


def along(recipe: Recipe, calls: Sequence[Call], key: int, progress: Progress) -> list[Problem]:
    """Boards that start with these calls, with a question about the one at that index."""
    refusal = None
    for vulnerability in [recipe.vulnerability] if recipe.vulnerability else Vulnerability:
        start = Position.start(*recipe.sides, recipe.caller.after(-key), vulnerability)
        try:
            dealt = boards_for_auction(
                start.following(calls),
                recipe.count,
                mode=recipe.mode,
                seat=recipe.caller,
                seed=recipe.seed,
                progress=progress,
            )
        except ImpossibleError as error:
            refusal = refusal or error
            continue
        rng = random.Random(recipe.seed)
        together = 2 if recipe.mode is Mode.NEAR_MISSES else 1
        colours = [recipe.vulnerability or rng.choice(list(Vulnerability)) for _ in dealt.boards]
        boards = [
            replace(
                each, board=recoloured(each.board, each.index, recipe.sides, colours[n // together])
            )
            for n, each in enumerate(dealt.boards)
        ]
        return _problems(recipe, boards)
    assert refusal is not None
    raise refusal


def _problems(recipe: Recipe, boards: Sequence[DealtBoard]) -> list[Problem]:
    problems = []
    for place, dealt in enumerate(boards):
        # A near miss's note gives both answers of its pair, so it waits for the second.
        note = contrast_note(dealt) if place % 2 else ""
        problem = Problem(dealt.board, recipe.seat, dealt.auction.calls, asks=recipe.asks)
        problem = settled(replace(problem, commentary=note), recipe.systems)
        problems.append(_with_question(recipe, problem, dealt.index))
    return problems


def _with_question(recipe: Recipe, problem: Problem, key: int | None) -> Problem:
    """With no key given, the question is about the caller's last bid, or else their last pass."""
    steps = Exercise(problem, *recipe.systems).model.steps
    own = [step for step in steps if step.seat is recipe.caller]
    if key is None and recipe.kind is Kind.BID:
        return problem
    if key is None or (recipe.to_the_end and recipe.kind is Kind.READ):
        key = ([step for step in own if step.call is not PASS] or own)[-1].index
    before = steps[key].before
    option = Exercise(problem, *recipe.systems).choice(before).option
    is_its_own = option is not None and option.call is problem.calls[key]
    definition = option.definition.id if option and is_its_own else ""
    return replace(asking(problem, recipe.kind, key), definition=definition)


def from_script(recipe: Recipe, script: "Script", progress: Progress = unwatched) -> list[Problem]:
    """The script's own dealer and vulnerability come first. Raises `InputError`."""
    problems = []
    for number, deal in enumerate(
        search.deals(script.order, recipe.count, seed=recipe.seed, progress=progress), 1
    ):
        board = Board(
            deal,
            Seat.dealer_of_board(number) if script.dealer is None else script.dealer,
            script.vulnerability or recipe.vulnerability or Vulnerability.of_board(number),
        )
        problem = settled(Problem(board, recipe.seat, asks=recipe.asks), recipe.systems)
        problems.append(_with_question(recipe, problem, None))
    return problems


def typed_in(recipe: Recipe, hands: Mapping[Seat, str], dealer: Seat, auction: str) -> Problem:
    """A board from one to four hands. Calls that are given are the answer. Raises `InputError`."""
    texts = [hands.get(seat, "").strip() for seat in Seat]
    for seat in Seat:
        with naming(seat.word):
            if texts[seat]:
                read_hands([texts[seat]])
    if not any(texts):
        raise InputError("Type at least one hand, like AK2.Q432.K2.QJ32 or xx KQxx Axxx xxx.")
    record = Record(
        read_hands(texts),
        Auction.parse(auction, dealer),
        recipe.vulnerability or Vulnerability.NONE,
        student=recipe.seat,
    )
    problem = settled(problem_of(record, recipe.systems), recipe.systems)
    typed = len(record.auction)
    is_next = recipe.kind is Kind.CALL and record.auction.turn is recipe.seat
    return _with_question(
        recipe, problem, typed if is_next and typed < len(problem.calls) else None
    )


def redealt(
    problem: Problem, systems: Systems, progress: Progress = unwatched, seed: int | None = None
) -> Problem:
    """Other cards with the same auction, up to and including the key call if there is one.

    Remarks up to that call are kept. Raises `InputError` if the robots never bid that way.
    """
    problem = settled(problem, systems)
    own = [i for i in range(len(problem.calls)) if problem.board.dealer.after(i) is problem.seat]
    bids = [index for index in own if problem.calls[index] is not PASS]
    key = (bids or own)[0] if problem.key is None else problem.key
    kind = Kind.BID if problem.key is None else problem.kind
    recipe = Recipe(
        systems, 1, problem.seat, problem.board.vulnerability, Mode.NATURAL, kind, problem.asks
    )
    [fresh] = along(replace(recipe, seed=seed), problem.calls[: key + 1], key, progress)
    # A note on the key call is most likely about the cards that have just gone.
    return replace(fresh, remarks={i: each for i, each in problem.remarks.items() if i < key})
