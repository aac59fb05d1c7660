"""The solution's cards, laid out so that advice can read a few of them without the solver.

It has each choice that a seat's own play can lead to while the other holds a card, but for those
that `tips` would make too. They are grouped by the lead, and a group is unpacked when it is needed.
"""

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.variant import Variant
from cribopt._tables import store
from cribopt._tables.ranks import RANKS, SIZES, Ints, Singles

FILE = "solution.npz"
# A chance is stored as a whole number of these.
STEPS = 240

Keys = NDArray[np.int64]


def keys_of(hand: Ints, turn: Ints, count: Ints, laid: Ints, first: Ints, latest: Ints) -> Keys:
    """A number for each choice. `hand` is the row of the seat to move. The last three are [seat,
    choice], and give the order of a seat's cards until it lays its last."""
    rows, ranks = int(SIZES.sum()), RANKS + 1
    mine, theirs = (
        [np.choose(seat, x) for x in (laid, first, latest)] for seat in (turn, 1 - turn)
    )
    keys: Keys = turn.astype(np.int64) * 2 + (count == 0)
    for digit, base in zip(
        (*mine, hand, *theirs), (rows, ranks, ranks, rows, rows, ranks, ranks), strict=True
    ):
        keys = keys * base + digit
    return keys


def packed(lead: int, keys: Keys, totals: NDArray[np.uint8]) -> dict[str, NDArray[np.integer]]:
    """What is stored of a group. `totals` is [choice, place]: the running totals of the chances of
    the hand's different ranks, lowest first, without the last."""
    order = keys.argsort()
    return {
        f"keys-{lead}": np.diff(keys[order], prepend=0),
        f"totals-{lead}": np.ascontiguousarray(totals[order].T),
    }


@store.cached
def _group(variant: Variant, lead: int) -> tuple[Keys, NDArray[np.uint8]]:
    groups = store.archive(store.named(variant, FILE))
    return groups[f"keys-{lead}"].cumsum(), groups[f"totals-{lead}"]


def chances(variant: Variant, lead: int, keys: Keys) -> Singles:
    """[choice, place]: how often each different rank is laid. All are 0 if it is not stored."""
    stored, totals = _group(variant, lead)
    at = stored[:-1].searchsorted(keys)
    steps = np.diff(totals[:, at], axis=0, prepend=0, append=STEPS) * (stored[at] == keys)
    each: Singles = steps.T.astype(np.float32) / STEPS
    return each
