"""The small network behind the quick trick estimate.

One encoder reads each suit as each declarer sees it, so the four suits and the four seats share all
that is learnt. The suits are summed, each in its part (trumps, a side suit, or a suit at notrump),
and each is then read again in the light of that sum: a singleton is worth more beside long trumps.

`forward` uses only what numpy and PyTorch have in common, so `scripts/train_tricks.py` trains the
very function that is run here.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trainer.dealing.batches import HOLDINGS, Batch

_RANKS_SEEN = 8
"""From the seven up. Lower cards count only towards the length."""
_LENGTHS_SEEN = 8
_PER_HOLDING = _RANKS_SEEN + _LENGTHS_SEEN
_ENCODED, _SUMMED, _LAST = 128, 64, 64

LAYERS = {
    "holdings": (4 * _PER_HOLDING, _ENCODED),
    "suit": (_ENCODED, _ENCODED),
    "parts": (_ENCODED, 3 * _SUMMED),
    "whole": (_SUMMED, _SUMMED),
    "whole-at-notrump": (_SUMMED, _SUMMED),
    "again": (_SUMMED, _LAST),
    "first-look": (_SUMMED, _LAST),
    "last": (_LAST, _LAST),
    "tricks": (_LAST, 2),
}
"""Each layer's inputs and outputs. Its weights have one more row, which is the bias."""

_FEATURES = np.hstack(
    [
        HOLDINGS[:, None] >> np.arange(13 - _RANKS_SEEN, 13) & 1,
        np.bitwise_count(HOLDINGS)[:, None] > np.arange(_LENGTHS_SEEN),
    ]
).astype(np.uint8)
_FROM_DECLARER = (np.arange(4)[:, None] + np.arange(4)) % 4


def features(deals: Batch) -> NDArray[np.float32]:
    """Deals x declarers x suits x the four holdings, clockwise from declarer's."""
    holdings = deals[_FROM_DECLARER].transpose(3, 0, 2, 1)
    return _FEATURES[holdings].reshape(-1, 4, 4, 4 * _PER_HOLDING).astype(np.float32)


def forward(weights: Mapping[str, Any], suits: Any, arrays: Any = np) -> tuple[Any, Any]:
    """The mean of the tricks and the logarithm of their spread: deals x declarers x strains."""

    def layer(name: str, inputs: Any) -> Any:
        flat = inputs.reshape(-1, inputs.shape[-1]) @ weights[name][:-1] + weights[name][-1]
        return flat.reshape(*inputs.shape[:-1], -1)

    def positive(values: Any) -> Any:
        return arrays.maximum(values, zero)

    zero = arrays.zeros(1, dtype=arrays.float32)
    encoded = positive(layer("holdings", suits.reshape(-1, 4, suits.shape[-1])))
    parts = layer("parts", encoded + positive(layer("suit", encoded)))
    trumps, side, plain = (parts[..., n * _SUMMED : (n + 1) * _SUMMED] for n in range(3))
    in_suit = positive(side.sum(1)[:, None] - side + trumps)
    in_notrump = positive(plain.sum(1)[:, None])
    light = layer("whole", in_suit)
    sides_again = positive(side[:, None] + light[:, :, None]).sum(2) - positive(side + light)
    plain_again = positive(plain + layer("whole-at-notrump", in_notrump)).sum(1)[:, None]
    again = arrays.concatenate([sides_again + positive(trumps + light), plain_again], 1)
    first_look = arrays.concatenate([in_suit, in_notrump], 1)
    hidden = positive(layer("again", again) + layer("first-look", first_look))
    tricks = layer("tricks", hidden + positive(layer("last", hidden))).reshape(-1, 4, 5, 2)
    return 6.5 + 3 * tricks[..., 0], tricks[..., 1]
