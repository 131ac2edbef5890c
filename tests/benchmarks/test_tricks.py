"""The quick trick estimate beside the solver, on deals that it has not seen."""

import random
import time

import numpy as np

from trainer.bridge import Deal
from trainer.dealing.batches import to_batch
from trainer.judgement.quick_tricks import WEIGHTS, estimate
from trainer.judgement.solver import trick_table

DEALS = 500


def cpu_of(work):
    started = time.process_time()
    return work(), time.process_time() - started


def test_the_estimate(benchmark, capsys):
    rng = random.Random(2026)
    deals = [Deal.shuffled(rng) for _ in range(DEALS)]
    trick_table(deals[0]), estimate(to_batch(deals[:1]))  # each loads something the first time
    solved, solving = cpu_of(lambda: np.array([trick_table(deal).rows for deal in deals]))
    found, together = benchmark.pedantic(cpu_of, [lambda: estimate(to_batch(deals))])
    _, singly = cpu_of(lambda: [estimate(to_batch([deal])) for deal in deals])
    errors = found.mean - solved
    error, suits, notrump = (
        np.sqrt((e**2).mean()) for e in (errors, errors[..., :4], errors[..., 4])
    )
    with capsys.disabled():
        print(
            f"\nRoot mean square error {error:.3f} (target 0.58): suits {suits:.3f}, notrump "
            f"{notrump:.3f}; {(np.abs(errors) < 1).mean():.1%} within a trick. The solver takes "
            f"{solving / DEALS * 1000:.0f} ms of CPU a deal: {solving / together:,.0f} times the "
            f"estimate (target 1,000), or {solving / singly:,.0f} times for one deal at a time. "
            f"The weights are {WEIGHTS.stat().st_size / 1000:.0f} kB."
        )
    assert error <= 0.58
    assert solving / together >= 1000
    assert WEIGHTS.stat().st_size < 1_000_000
