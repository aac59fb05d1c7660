"""How often kept hands make each score, over the starters that their deals leave."""

import numpy as np

from cribopt._rules.cards import DECK
from cribopt._sweep.tosses import Bytes
from cribopt._tables import show, store
from cribopt._tables.ranks import (
    COPIES,
    JACK_INDEX,
    RANKS,
    Floats,
    Ints,
    counts,
    joined,
    kinds,
    tally,
)

# A keep's own cards are counted as starters and then taken off, and may seem to score more.
_ROOM = 64


def _points(size: int, keep: Ints, flush: Bytes, jacks: Bytes, starter: Bytes) -> Bytes:
    """`flush` and `jacks` have a bit for the suit of a flush, and for that of each jack."""
    rank = starter // COPIES
    suit = np.uint8(1) << (starter - rank * COPIES)
    points: Bytes = _rank_points(size).take(keep * RANKS + rank)
    nobs = (jacks & suit > 0) & (rank != JACK_INDEX)
    total: Bytes = points + (flush > 0) * np.uint8(size) + (flush == suit) + nobs
    return total


@store.cached
def _rank_points(size: int) -> Bytes:
    return show.points(size).astype(np.uint8)


@store.cached
def _with_any_starter(size: int) -> Floats:
    """[is a flush × keep, score]: the cards of the whole deck that would make each score."""
    jacks = (2 ** counts(size)[:, JACK_INDEX, None] - 1).astype(np.uint8)
    flush, starters = np.array([[[0]], [[1]]], np.uint8), np.arange(len(DECK), dtype=np.uint8)
    points = _points(size, np.arange(kinds(size))[:, None], flush, jacks, starters)
    cells = np.arange(2 * kinds(size))[:, None] * _ROOM + points.reshape(-1, len(DECK))
    return tally(cells, np.ones(cells.shape), len(cells) * _ROOM).reshape(-1, _ROOM)


def score_counts(keeps: Bytes, tosses: Bytes, weight: Ints) -> Floats:
    """[score]: the weighted ways to make it. Cards are [place, deal] indexes into `DECK`."""
    size, ranks, shares = len(keeps), keeps // COPIES, weight.astype(np.float64)
    suits = np.uint8(1) << (keeps - ranks * COPIES)
    flush = np.bitwise_and.reduce(suits)
    jacks = np.bitwise_or.reduce(suits * (ranks == JACK_INDEX))
    keep = np.zeros(len(weight), np.intp)
    for held, rank in enumerate(ranks):
        keep = joined(held, 1).take(keep * RANKS + rank)
    table = _with_any_starter(size)
    ways: Floats = np.bincount(keep + kinds(size) * (flush > 0), shares, len(table)) @ table
    for dealt in _points(size, keep, flush, jacks, np.vstack([keeps, tosses])):
        ways -= np.bincount(dealt, shares, _ROOM)
    return ways[: show.SCORES]
