"""The quick trick estimate: what double dummy would say, to about half a trick."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.dealing.batches import Batch
from trainer.judgement.network import features, forward
from trainer.support.locations import RESOURCES

WEIGHTS = RESOURCES / "quick-tricks.npz"
_DEALS_AT_ONCE = 32
"""More no longer fit the processor's cache."""


class Estimate(NamedTuple):
    """Each array is deals x declarers x strains."""

    mean: NDArray[np.float32]
    spread: NDArray[np.float32]
    """The standard deviation of the true number of tricks about the mean."""


@cache
def _weights() -> dict[str, NDArray[np.float32]]:
    with np.load(WEIGHTS) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def estimate(deals: Batch) -> Estimate:
    """For one deal or more."""
    starts = range(0, deals.shape[2], _DEALS_AT_ONCE)
    pieces = [forward(_weights(), features(deals[:, :, n : n + _DEALS_AT_ONCE])) for n in starts]
    mean, log_spread = np.concatenate(pieces, axis=1)
    return Estimate(mean.clip(0, 13), np.exp(log_spread))
