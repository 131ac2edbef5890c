"""Train the quick trick estimate on deals from `solve_deals.py`, and write its weights.

    python scripts/train_tricks.py SOLVED CHECK [--out FILE] [--epochs N] [--seed N]

It learns from SOLVED, and reports its error on CHECK, from which it learns nothing. It needs
PyTorch (`pip install torch`), which the trainer itself does not.
"""

import argparse
import math
from pathlib import Path

import numpy as np
import torch

from trainer.bridge import Deal
from trainer.dealing.batches import to_batch
from trainer.judgement.network import LAYERS, features, forward
from trainer.judgement.quick_tricks import WEIGHTS

DEALS_A_STEP = 64
LEARNING_RATE = 4e-3
WEIGHT_DECAY = 0.15
WEIGHT_OF_THE_SPREAD = 0.1

Weights = dict[str, torch.Tensor]


def read_solved(path: Path) -> tuple[torch.Tensor, torch.Tensor]:
    """Each deal's features, and its tricks."""
    rows = [line.split("\t") for line in path.read_text("ascii").splitlines()]
    deals = to_batch(Deal.parse(deal) for deal, _ in rows)
    tricks = [[int(digit, 16) for digit in digits] for _, digits in rows]
    return torch.from_numpy(features(deals)), torch.tensor(tricks).float().reshape(-1, 4, 5)


def untrained() -> Weights:
    weights = {}
    for name, (inputs, outputs) in LAYERS.items():
        weights[name] = torch.randn(inputs + 1, outputs) * 0.5 / math.sqrt(inputs)
        weights[name].requires_grad_()
    return weights


def loss_of(weights: Weights, suits: torch.Tensor, tricks: torch.Tensor) -> torch.Tensor:
    """The mean is fitted by least squares, and the spread to the errors that are left."""
    mean, log_spread = forward(weights, suits, torch)
    squares = (mean - tricks) ** 2
    surprise = log_spread + squares.detach() / 2 * torch.exp(-2 * log_spread)
    return squares.mean() + WEIGHT_OF_THE_SPREAD * surprise.mean()


def report(weights: Weights, suits: torch.Tensor, tricks: torch.Tensor) -> str:
    with torch.no_grad():
        squares = (forward(weights, suits, torch)[0] - tricks) ** 2
    parts = {"all": squares, "suits": squares[..., :4], "notrump": squares[..., 4]}
    return ", ".join(f"{name} {part.mean().sqrt():.3f}" for name, part in parts.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("solved", type=Path)
    parser.add_argument("check", type=Path)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    parser.add_argument("--epochs", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)  # so that a seed repeats a run
    (suits, tricks), check = read_solved(options.solved), read_solved(options.check)
    weights = untrained()
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=WEIGHT_DECAY)
    steps = options.epochs * math.ceil(len(suits) / DEALS_A_STEP)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, steps, pct_start=0.05)
    for epoch in range(1, options.epochs + 1):
        for chosen in torch.randperm(len(suits)).split(DEALS_A_STEP):
            optimiser.zero_grad()
            loss_of(weights, suits[chosen], tricks[chosen]).backward()
            torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
            optimiser.step()
            schedule.step()
        if epoch % 10 == 0 or epoch == options.epochs:
            print(f"Epoch {epoch}, root mean square error: {report(weights, *check)}", flush=True)
    print(f"On deals that it learnt from: {report(weights, suits[:2000], tricks[:2000])}")
    np.savez(options.out, **{name: each.detach().half().numpy() for name, each in weights.items()})


if __name__ == "__main__":
    main()
