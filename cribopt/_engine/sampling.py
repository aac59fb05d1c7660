"""Drawing from weighted lists with little luck, and the error that is left."""

import numpy as np

from cribopt._tables.ranks import Floats, Ints


def evenly_drawn(weights: Floats, count: int, random: np.random.Generator) -> Ints:
    """Places in a list, at even steps through its weight: systematic sampling."""
    totals = weights.cumsum()
    steps = (np.arange(count) + random.random()) / count * totals[-1]
    places: Ints = np.minimum(np.searchsorted(totals, steps, side="right"), len(totals) - 1)
    return places


def variance_of_mean(values: Floats) -> Floats:
    """For evenly drawn values along the last axis. Neighbours in the list are alike, so the spread
    is read from the differences between them."""
    count = values.shape[-1]
    variance: Floats = (np.diff(values) ** 2).sum(axis=-1) / (2 * max(count - 1, 1) * count)
    return variance
