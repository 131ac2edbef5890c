"""Bid solved boards and group the IMPs lost by definition, to find the rule most worth mending.

Each line of BOARDS is JSON with deal, dealer, vul, par_ns, and dd: twenty hex digits, the tricks
for North, East, South and West, each in the order C, D, H, S, NT.
"""

import argparse
import json
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from trainer.bidding import Choice, Position, bid_board
from trainer.bridge import PASS, Deal, Seat, Vulnerability, imps
from trainer.language import System, load_system

KINDS = ("all", "worst", "last-resort", "no-fit")


@dataclass
class Result:
    number: int
    deal: Deal
    end: Position
    choices: list[Choice]
    tricks: str
    par: int

    @property
    def score(self) -> int:
        contract = self.end.auction.contract
        if contract is None:
            return 0
        tricks = int(self.tricks[contract.declarer * 5 + contract.strain], 16)
        return contract.north_south_score(tricks, self.end.vulnerability)

    @property
    def lost(self) -> int:
        return abs(imps(self.score - self.par))

    @property
    def ids(self) -> list[str]:
        return [each.option.definition.id if each.option else "-" for each in self.choices]

    @property
    def blamed(self) -> set[str]:
        """The last three decisions of the side that did worse than par."""
        side = int(self.score > self.par)
        return set(
            [i for i, s in zip(self.ids, self.end.steps, strict=True) if s.seat.side == side][-3:]
        )

    @property
    def faults(self) -> set[str]:
        found = {"last-resort"} if any(choice.fallback for choice in self.choices) else set()
        if contract := self.end.auction.contract:
            hands = (self.deal[contract.declarer], self.deal[contract.declarer.partner])
            if contract.strain < 4 and sum(hand.lengths[contract.strain] for hand in hands) <= 5:
                found.add("no-fit")
        return found

    def __str__(self) -> str:
        auction = self.end.auction
        lines = [
            f"#{self.number} dealer {auction.dealer} vul {self.end.vulnerability}: {auction} = "
            f"{self.score}, par {self.par}, lost {self.lost}, "
            f"tricks N {self.tricks[:5]} E {self.tricks[5:10]}",
            "   " + "  ".join(f"{s} {self.deal[s]} ({self.deal[s].hcp})" for s in Seat),
        ]
        for step, choice, identity in zip(self.end.steps, self.choices, self.ids, strict=True):
            if step.call is not PASS or choice.fallback or step.index >= len(auction) - 2:
                lines.append(
                    f"     {step.seat} {step.call} {identity}{' LAST RESORT' * choice.fallback}"
                )
        return "\n".join(lines)


def play(system: System, opponents: System, number: int, line: str) -> Result:
    board = json.loads(line)
    vulnerability, deal = Vulnerability.parse(board["vul"]), Deal.parse(board["deal"])
    start = Position.start(system, opponents, Seat.parse(board["dealer"]), vulnerability)
    return Result(number, deal, *bid_board(start, deal), board["dd"], board["par_ns"])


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
        help="print boards: all, worst, last-resort, no-fit, or those with this text in an id",
    )
    parser.add_argument("--most", type=int, default=12, help="boards to print of each kind")
    options = parser.parse_args()
    system = load_system(options.system)
    system.verify()
    lines = list(enumerate(options.boards.read_text("utf-8").splitlines()))
    started = time.process_time()
    counts, lost, uses = Counter[str](), Counter[str](), Counter[str]()
    for number, line in lines[options.skip : options.skip + options.n]:
        result = play(system, system, number, line)
        counts.update(result.faults)
        counts.update(boards=1, lost=result.lost, calls=len(result.choices))
        counts.update(resorts=sum(choice.fallback for choice in result.choices))
        uses.update(result.blamed)
        lost.update(dict.fromkeys(result.blamed, result.lost))
        kinds = {"all", *result.faults, *["worst"] * (result.lost >= 11)}
        for wanted in options.show:
            by_id = wanted not in KINDS and any(wanted in each for each in result.ids)
            if wanted in kinds or by_id:
                counts[f"shown {wanted}"] += 1
                if counts[f"shown {wanted}"] <= options.most:
                    print(result)
    boards = counts["boards"]
    mean = counts["lost"] / boards
    print(
        f"{boards} boards: {mean:.3f} IMPs from par; last resort "
        f"{counts['resorts'] / counts['calls']:.2%} of calls; five trumps or fewer "
        f"{counts['no-fit'] / boards:.2%}; "
        f"{(time.process_time() - started) / boards * 1000:.1f} ms a board"
    )
    for identity in sorted(lost, key=lambda i: mean * uses[i] - lost[i])[: options.groups]:
        print(f"{lost[identity]:6} IMPs on {uses[identity]:4} boards  {identity}")


if __name__ == "__main__":
    main()
