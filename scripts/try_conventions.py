"""Let robots bid with conventions from the library, and report what goes wrong.

    python -m scripts.try_conventions boards SYSTEM CONVENTION
    python -m scripts.try_conventions cards SYSTEM

`boards` deals for one convention's examples, or for --auction, and prints the auctions.
`cards` ticks conventions at random and bids random boards.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator

from scripts.played import Played
from trainer.agreements.library import entries, position_of
from trainer.bidding import Position
from trainer.bridge import Auction, Board, Deal, imps
from trainer.dealing.boards import boards_for_auction
from trainer.language import System, load_system
from trainer.support.collector import collect_less_often
from trainer.support.errors import suggestion


def dealt_for(positions: list[Position], count: int, seed: int) -> Iterator[Board]:
    for position in {str(each.auction): each for each in positions}.values():
        dealt = boards_for_auction(position, max(1, count // len(positions)), seed=seed)
        yield from (each.board for each in dealt.boards)


def random_card(system: System, seed: int) -> list[str]:
    """Ten or more conventions that are off in this system, and go together, as ``on`` lines."""
    rng, lines = random.Random(seed), list[str]()
    names = [each.switch.name for each in entries(system) if each.available and not each.on]
    rng.shuffle(names)
    wanted = rng.randint(10, 20)
    for name in names:
        ticked = system.with_choices(*lines, f"on {name}").switches
        if len(lines) < wanted and all(ticked[line.split()[1]].on for line in lines):
            lines.append(f"on {name}")
    return lines


def try_boards(system: System, options: argparse.Namespace) -> None:
    known = {each.switch.name: each for each in entries(system)}
    if (entry := known.get(options.convention)) is None:
        hint = suggestion(options.convention or "", known)
        raise SystemExit(f"Name a convention from systems/conventions. {hint}".strip())
    if not entry.available:
        raise SystemExit(f"Not on offer: {entry.why_not}.")
    on, off = entry.switched(True), entry.switched(False)
    positions = [Position.start(on).following(Auction.parse(a).calls) for a in options.auction] or [
        position_of(on, each.example).after(each.example.call)
        for each in entry.examples()
        if each.otherwise is not each.example.call
    ]
    counts, gained = Counter[str](), 0
    for number, board in enumerate(dealt_for(positions, options.n, options.seed)):
        played = Played.of(board, on)
        faults = played.faults(exact=number % 10 == 0)
        counts.update(["boards", *faults])
        side = positions[0].steps[-1].seat.side
        sides = (on, off) if side else (off, on)
        gain = imps(played.score - Played.of(board, *sides).score) * (-1 if side else 1)
        gained += gain
        if faults or gain <= -10 or number % max(1, options.n // max(options.show, 1)) == 0:
            print(f"{', '.join(faults).upper()} [{gain:+} IMPs] {played}")
    print(f"{dict(counts)}; {gained / counts['boards']:+.2f} IMPs a board against having it off")


def try_cards(system: System, options: argparse.Namespace) -> None:
    total = Counter[str]()
    for seed in range(options.seed, options.seed + options.cards):
        lines = random_card(system, seed)
        ours, rng, counts = system.with_choices(*lines), random.Random(seed), Counter[str]()
        print(f"Card {seed}: {' '.join(line.split()[1] for line in lines)}")
        for number in range(1, options.n + 1):
            played = Played.of(Board.numbered(number, Deal.shuffled(rng)), ours)
            faults = played.faults(exact=number <= options.exact)
            counts.update(faults, boards=1, calls=len(played.choices))
            if faults and options.show:
                where = f"dealer {played.end.auction.dealer}, vul {played.end.vulnerability}"
                print(f"{', '.join(faults).upper()} [{where}] {played}")
        print(f"   {dict(counts)}", flush=True)
        total += counts
    print(f"{dict(total)}; last resort {total['last resort'] / total['calls']:.3%} of calls")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=("boards", "cards"))
    parser.add_argument("system")
    parser.add_argument("convention", nargs="?")
    parser.add_argument("--auction", action="append", default=[], help="deal for these calls")
    parser.add_argument("--also", action="append", default=[], help="a line such as 'on walsh'")
    parser.add_argument("-n", type=int, default=200, help="boards, for each card")
    parser.add_argument("--show", type=int, default=10, help="sound auctions to print as well")
    parser.add_argument("--cards", type=int, default=20)
    parser.add_argument("--exact", type=int, default=20, help="boards whose disclosures to check")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    collect_less_often()
    system = load_system(options.system).with_choices(*options.also)
    (try_boards if options.job == "boards" else try_cards)(system, options)


if __name__ == "__main__":
    main()
