"""The three tips about tossing, over every deal."""

import numpy as np

from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.winning.goals import SAME_POINTS
from cribopt._rules.cards import DECK
from cribopt._rules.position import DEALER, PONE, ROLES, SEATS
from cribopt._rules.variant import Variant
from cribopt._stats.advice import Evidence, Mask, compare
from cribopt._stats.sampling import Sums, Workers
from cribopt._sweep.classes import Chunk
from cribopt._tables.ranks import splits

_RANKS = np.array([card.rank for card in DECK], np.int8)
_VALUES = np.array([card.value for card in DECK], np.int8)
# A decision's case is the points that following the tip takes from the hand, to the nearest one.
_TAKEN = ("1 point", "2 points", "3 points", "4 points")
_ONWARD = ("it applies", *(f"it takes {points} or more from the hand" for points in _TAKEN))
_CASES = (
    *(f"it takes {points} from the hand" for points in ("nothing", *_TAKEN[:-1])),
    _ONWARD[-1],
)


def _rules(chunk: Chunk) -> dict[str, tuple[tuple[str, ...], Mask]]:
    """For each tip, the seats that it speaks to, and the [class, split] that follow it."""
    split = splits(chunk.variant)
    tossed, kept = _VALUES[chunk.cards][:, split.tosses], _RANKS[chunk.cards][:, split.keeps]
    first, second = tossed[..., 0], tossed[..., -1]  # A lone card is both, and no double is 15.
    five = (first == 5) | (second == 5)
    span = kept[..., -1] - kept[..., 0]
    return {
        "feed_your_crib": ((DEALER,), five | (first + second == 15)),
        "keep_close": (ROLES, span == span.min(axis=1, keepdims=True)),
        "give_no_five": ((PONE,), ~five),
    }


def _tally(chunk: Chunk) -> Sums:
    sums: Sums = {"deals": chunk.weight.sum()}
    for name, (roles, follows) in _rules(chunk).items():
        seats = []
        for role in roles:
            judged = compare(chunk.total[SEATS[role]], follows, SAME_POINTS)
            taken = chunk.hand[judged.at, judged.breaking] - chunk.hand[judged.at, judged.following]
            # Means are often an exact half apart, so settle those before noise can.
            case = np.clip(np.floor(taken + 0.5 + SAME_POINTS), 0, len(_CASES) - 1).astype(np.intp)
            seats.append(judged.by_case(case, len(_CASES), chunk.weight[judged.at]))
        sums[name] = np.mean(seats, axis=0)
    return sums


def toss_evidence(variant: Variant, workers: Workers) -> dict[str, Evidence]:
    sums = workers.sum_over_deck(Model(variant), _tally)
    deals = sums.pop("deals")
    return {name: Evidence(_CASES, total / deals, onward=_ONWARD) for name, total in sums.items()}
