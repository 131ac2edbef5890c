"""Solve seeded deals double dummy, for `train_tricks.py` to learn from.

    python scripts/solve_deals.py FILE COUNT [--seed N] [--shapely SHARE]

FILE gets a line for each deal: the deal, a tab, and twenty hexadecimal digits, which are the tricks
of North, East, South and West, each from clubs to notrump. A run goes on where FILE ends, so it
can be stopped at any time. Keep FILE outside the project.
"""

import argparse
import random
from pathlib import Path

from tqdm import tqdm

from trainer.bridge import Deal
from trainer.judgement.solver import trick_table


def numbered_deal(seed: int, number: int, shapely: float) -> Deal:
    """Long suits are bid far more often than they are dealt, so a share of the deals have more."""
    rng = random.Random(f"{seed}/{number}")
    tries = 12 if rng.random() < shapely else 1
    return max((Deal.shuffled(rng) for _ in range(tries)), key=_wildness)


def _wildness(deal: Deal) -> int:
    return sum(length**2 for hand in deal.hands for length in hand.lengths)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("count", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--shapely", type=float, default=0.2, help="the share with long suits")
    options = parser.parse_args()
    done = len(options.file.read_text("ascii").splitlines()) if options.file.exists() else 0
    with options.file.open("a", encoding="ascii") as solved:
        for number in tqdm(range(done, options.count), initial=done, total=options.count):
            deal = numbered_deal(options.seed, number, options.shapely)
            digits = "".join(f"{taken:x}" for row in trick_table(deal).rows for taken in row)
            print(deal, digits, sep="\t", file=solved, flush=True)


if __name__ == "__main__":
    main()
