"""Measures of batches and a chi-square test, written without the code under test."""

import numpy as np

N, E, S, W = range(4)
CLUBS, DIAMONDS, HEARTS, SPADES = range(4)


def hcp(batch, seat):
    return sum(points * (batch[seat] >> 8 + points & 1).sum(axis=0) for points in (1, 2, 3, 4))


def length(batch, seat, suit):
    return np.bitwise_count(batch[seat, suit])


def is_sound(batch):
    """Every hand has thirteen cards and every card is dealt once."""
    return (np.bitwise_count(batch).sum(axis=1) == 13).all() and (batch.sum(axis=0) == 8191).all()


def alike(ours, theirs):
    """Whether two samples of whole numbers pass a chi-square test at about the 0.01% level."""
    size = int(max(ours.max(), theirs.max())) + 1
    table = np.array([np.bincount(each.astype(int), minlength=size) for each in (ours, theirs)])
    common = table.sum(axis=0) * min(len(ours), len(theirs)) / table.sum() >= 5
    table = np.column_stack([table[:, common], table[:, ~common].sum(axis=1)])
    table = table[:, table.any(axis=0)]
    freedom = table.shape[1] - 1
    if not freedom:
        return True
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    spread = 2 / (9 * freedom)  # Wilson and Hilferty's approximation to the critical value
    return ((table - expected) ** 2 / expected).sum() < freedom * (
        1 - spread + 3.72 * spread**0.5
    ) ** 3


def differences(ours, theirs):
    """The measures in which two batches of deals differ by more than chance."""
    measures = {"N-S points": lambda batch: hcp(batch, N) + hcp(batch, S)}
    for seat in range(4):
        measures[f"points of {seat}"] = lambda batch, seat=seat: hcp(batch, seat)
        measures[f"low clubs of {seat}"] = lambda batch, seat=seat: batch[seat, CLUBS] & 7
        measures[f"top spades of {seat}"] = lambda batch, seat=seat: batch[seat, SPADES] >> 9
        for suit in range(4):
            measures[f"suit {suit} of {seat}"] = lambda b, at=(seat, suit): length(b, *at)
    return [name for name, measure in measures.items() if not alike(measure(ours), measure(theirs))]
