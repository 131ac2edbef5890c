"""Find the definitions whose calls lose most against their alternatives, by the quick estimate.

    python scripts/hunt.py bid SYSTEM FILE -n 20000     try other calls on seeded boards
    python scripts/hunt.py list FILE                    where another call does better
    python scripts/hunt.py show FILE ID ALTERNATIVE     the hands behind one line of that list

An alternative is chosen from the caller's hand alone, and the robots bid on after it. FILE gets a
line for each, and a run goes on where FILE ends. Keep FILE outside the project.
"""

import argparse
import json
import random
import statistics
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from tqdm import tqdm

from trainer.bidding import Choice, Position, Step, bid_board
from trainer.bridge import DOUBLE, PASS, Board, Call, Deal, Hand, Strain
from trainer.dealing.batches import to_batch
from trainer.hands.quantities import HCP
from trainer.judgement.alternatives import best_suit, known_trumps, natural_calls
from trainer.judgement.outcomes import Robots, imps_ahead, outcomes
from trainer.judgement.quick_tricks import estimate
from trainer.language import System, load_system
from trainer.support.collector import collect_less_often

TRIALS_A_BOARD = 5
FEWEST = 8
LOW_LEVELS = 2
SLAM_ZONE, GAME_ZONE = 24, 16
"""With fewer known points than these, the call is not worth the time that it takes to try."""


@dataclass(frozen=True)
class Trial:
    board: int
    deal: str
    dealer: str
    vul: str
    auction: str
    hand: str
    id: str
    call: str
    alternative: str
    other: str
    gain: float
    """IMPs, for the other call."""
    hcp: int
    our_hcp: int
    """With partner's least."""
    trumps: int
    """The longest known fit."""
    level: int
    """Of the last bid."""


def our_hcp(position: Position, hand: Hand) -> int:
    return hand.hcp + int(position.promised(position.turn.partner).bounds(HCP)[0])


def alternatives(position: Position, hand: Hand) -> Iterator[tuple[str, Call]]:
    calls, points = natural_calls(position, hand), our_hcp(position, hand)
    last, suit = position.auction.last_bid, best_suit(position, hand)
    has_acted = any(each.actions for each in position.view.players[::2])
    if PASS in calls:
        yield "pass", PASS
    if DOUBLE in calls and last and (has_acted or last.level > LOW_LEVELS) and hand.hcp >= 7:
        yield "double", DOUBLE
    for strain, word in ((suit, "suit"), (Strain.NOTRUMP, "notrump")):
        bids = [call for call in calls if call.strain is strain]
        if bids and strain is suit and not bids[0].is_game and (has_acted or hand.hcp >= 6):
            yield "cheapest suit", bids[0]
        game = next((call for call in bids if call.is_game and call.level < 6), None)
        if (
            game
            and has_acted
            and points
            >= GAME_ZONE
            + 4 * (strain is not suit)
            - 8 * (strain is suit and known_trumps(position, hand, suit) > 8)
        ):
            yield f"{word} game", game
        slam = next((call for call in bids if call.level >= 6), None)
        if slam and points >= SLAM_ZONE + 4 * (strain is not suit):
            yield f"{word} slam", slam


def trials(system: System, seed: int, number: int) -> Iterator[Trial]:
    rng = random.Random(f"{seed}/{number}")
    board = Board.numbered(number, Deal.shuffled(rng))
    start = Position.start(system, system, board.dealer, board.vulnerability)
    end, choices = bid_board(start, board.deal)
    found: list[tuple[Step, Choice, str, Call]] = [
        (step, choice, word, call)
        for step, choice in zip(end.steps, choices, strict=True)
        if step.before.auction.last_bid
        for word, call in alternatives(step.before, board.deal[step.seat])
        if call is not step.call and (call is not PASS or step.index > 3)
    ]
    deals, robots = to_batch([board.deal]), Robots()
    tricks = estimate(deals)
    for step, choice, word, call in rng.sample(found, min(len(found), TRIALS_A_BOARD)):
        position, hand = step.before, board.deal[step.seat]
        contracts = (robots.contracts(position.trying(call), deals), [end.auction.contract])
        other, book = (outcomes(each, tricks, step.seat, board.vulnerability) for each in contracts)
        last = position.auction.last_bid
        yield Trial(
            number,
            str(board.deal),
            board.dealer.letter,
            str(board.vulnerability),
            str(position.auction),
            str(hand),
            choice.option.definition.id if choice.option else "last-resort",
            step.call.text,
            word,
            call.text,
            round(float(imps_ahead(other, book)[0]), 2),
            hand.hcp,
            our_hcp(position, hand),
            known_trumps(position, hand, best_suit(position, hand)),
            last.level if last else 0,
        )


def read(file: Path) -> list[Trial]:
    lines = file.read_text("utf-8").splitlines() if file.exists() else []
    return [Trial(**json.loads(line)) for line in lines if line.endswith("}")]


def bid(options: argparse.Namespace) -> None:
    collect_less_often()
    system = load_system(options.system)
    done = max((trial.board for trial in read(options.file)), default=0)
    with options.file.open("a", encoding="utf-8") as file:
        for number in tqdm(range(done + 1, options.n + 1), disable=None):
            for trial in trials(system, options.seed, number):
                print(json.dumps(asdict(trial)), file=file)


def parts(group: list[Trial]) -> Iterator[tuple[str, np.ndarray]]:
    """All of the trials, and those on each side of every threshold that a rule could state."""
    gains = np.array([trial.gain for trial in group])
    yield "always", gains
    for measure in ("hcp", "our_hcp", "trumps", "level"):
        values = np.array([getattr(trial, measure) for trial in group])
        for value in np.unique(values)[1:]:
            yield f"{measure} >= {value}", gains[values >= value]
            yield f"{measure} < {value}", gains[values < value]


def sure_gain(gains: np.ndarray) -> float:
    """The total, less two standard errors: among so many groups, some gain by luck."""
    return float(gains.sum() - 2 * gains.std() * len(gains) ** 0.5) if len(gains) >= FEWEST else 0


def list_groups(options: argparse.Namespace) -> None:
    groups, found = defaultdict(list), read(options.file)
    for trial in found:
        groups[trial.id, trial.alternative].append(trial)
    best = {key: max(parts(it), key=lambda part: sure_gain(part[1])) for key, it in groups.items()}
    print(f"{len(found):,} trials on {max(trial.board for trial in found):,} boards")
    for key in sorted(best, key=lambda key: -sure_gain(best[key][1]))[: options.most]:
        where, gains = best[key]
        print(f"{gains.sum():+6.0f} IMPs in {len(gains):4}  {key[0]}: '{key[1]}', {where}")


def show(options: argparse.Namespace) -> None:
    wanted = (options.id, options.alternative)
    group = [trial for trial in read(options.file) if (trial.id, trial.alternative) == wanted]
    print(f"{len(group)} trials, {statistics.fmean(trial.gain for trial in group):+.2f} IMPs each")
    for it in sorted(group, key=lambda trial: -trial.gain)[: options.most]:
        print(
            f"{it.gain:+5.1f} {it.vul:4} {it.dealer}: {it.auction} ? {it.hand} {it.call}/{it.other}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    commands = parser.add_subparsers(required=True)
    bidding, listing, showing = (commands.add_parser(name) for name in ("bid", "list", "show"))
    bidding.add_argument("system")
    for command, run in ((bidding, bid), (listing, list_groups), (showing, show)):
        command.add_argument("file", type=Path)
        command.set_defaults(run=run)
    bidding.add_argument("-n", type=int, default=20_000, help="boards")
    bidding.add_argument("--seed", type=int, default=1)
    showing.add_argument("id")
    showing.add_argument("alternative")
    for command in (listing, showing):
        command.add_argument("--most", type=int, default=40, help="lines to print")
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
