"""Bid solved boards and group the IMPs lost by definition, to find the rule most worth mending.

    python -m scripts.tune_system SYSTEM BOARDS

Each line of BOARDS is JSON with deal, dealer, vul, par_ns, and dd: twenty hex digits, the tricks
for North, East, South and West, each in the order C, D, H, S, NT.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path

from scripts.played import Played
from trainer.bridge import Board, Deal, Seat, Vulnerability, imps
from trainer.language import System, load_system

KINDS = ("all", "worst", "last resort", "no fit")


def blamed(played: Played, par: int) -> set[str]:
    """The last three decisions of the side that did worse than par."""
    side, steps = int(played.score > par), zip(played.ids, played.end.steps, strict=True)
    return set([identity for identity, step in steps if step.seat.side == side][-3:])


def play(system: System, line: str) -> tuple[Played, int]:
    """The board as the robots bid it, and par for North and South."""
    row = json.loads(line)
    board = Board(
        Deal.parse(row["deal"]), Seat.parse(row["dealer"]), Vulnerability.parse(row["vul"])
    )
    return Played.of(board, system, solved=row["dd"]), row["par_ns"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system")
    parser.add_argument("boards", type=Path)
    parser.add_argument("--skip", type=int, default=0, help="boards to skip")
    parser.add_argument("-n", type=int, default=1000, help="boards to bid")
    parser.add_argument("--groups", type=int, default=15, help="definitions to list")
    parser.add_argument(
        "--show",
        nargs="*",
        default=[],
        help="print boards: all, worst, 'last resort', 'no fit', or those with this text in an id",
    )
    parser.add_argument("--most", type=int, default=12, help="boards to print of each kind")
    options = parser.parse_args()
    system = load_system(options.system)
    system.verify()
    lines = list(enumerate(options.boards.read_text("utf-8").splitlines()))
    started = time.process_time()
    counts, lost, uses = Counter[str](), Counter[str](), Counter[str]()
    for number, line in lines[options.skip : options.skip + options.n]:
        result, par = play(system, line)
        loss, faults = abs(imps(result.score - par)), result.faults(exact=False)
        counts.update([*faults, *result.slams()], boards=1, lost=loss, calls=len(result.choices))
        uses.update(blamed(result, par))
        lost.update(dict.fromkeys(blamed(result, par), loss))
        kinds = {"all", *faults, *["worst"] * (loss >= 11)}
        for wanted in options.show:
            by_id = wanted not in KINDS and any(wanted in each for each in result.ids)
            if wanted in kinds or by_id:
                counts[f"shown {wanted}"] += 1
                if counts[f"shown {wanted}"] <= options.most:
                    where = f"dealer {result.end.auction.dealer}, vul {result.end.vulnerability}"
                    print(f"#{number} [{where}, par {par}, lost {loss}] {result}")
    boards = counts["boards"]
    mean = counts["lost"] / boards
    print(
        f"{boards} boards: {mean:.3f} IMPs from par; last resort "
        f"{counts['last resort'] / counts['calls']:.2%} of calls; five trumps or fewer "
        f"{counts['no fit'] / boards:.2%}; "
        f"bid {counts['slam found']} of {counts['slam on']} slams that make, and made "
        f"{counts['slam made']} of {counts['slam bid']} bid; "
        f"{(time.process_time() - started) / boards * 1000:.1f} ms a board"
    )
    for identity in sorted(lost, key=lambda i: mean * uses[i] - lost[i])[: options.groups]:
        print(f"{lost[identity]:6} IMPs on {uses[identity]:4} boards  {identity}")


if __name__ == "__main__":
    main()
