"""What suited keeps score with each card of the deck as starter."""

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.cards import DECK
from cribopt._tables import show
from cribopt._tables.ranks import COPIES, JACK_INDEX, Ints, index_of

Points = NDArray[np.uint8]
Mask = NDArray[np.bool_]

KINDS = (*show.KINDS, "flush", "nobs")
_STARTER_SUITS = np.arange(len(DECK)) % COPIES


def points_by_kind(keeps: Ints, *, crib: bool = False) -> Points:
    """[kind, keep, starter], for keeps and starters that are places in `DECK`."""
    kept, (ranks, suits) = keeps.shape[1], np.divmod(keeps, COPIES)
    points = np.zeros((len(KINDS), len(keeps), len(DECK)), np.uint8)
    points[: len(show.KINDS)] = show.points_by_kind(kept).repeat(COPIES, axis=2)[:, index_of(ranks)]

    flushes = np.flatnonzero((suits == suits[:, :1]).all(axis=1))
    matching = suits[flushes, :1] == _STARTER_SUITS
    points[KINDS.index("flush"), flushes] = np.where(matching, kept + 1, 0 if crib else kept)

    holder, place = np.nonzero(ranks == JACK_INDEX)
    by_suit = points[KINDS.index("nobs")].reshape(len(keeps), -1, COPIES)
    by_suit[holder, :, suits[holder, place]] = 1
    return points


def unseen(cards: Ints) -> Mask:
    """[hand, starter]: the cards that each hand leaves in the deck."""
    left = np.ones((len(cards), len(DECK)), bool)
    np.put_along_axis(left, cards, False, axis=1)
    return left
