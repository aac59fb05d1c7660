"""What points lost on every deal come to in games."""

import numpy as np

from cribopt._analysis.winning.races import Race, before_deal
from cribopt._rules.position import DEALER
from cribopt._rules.variant import Variant
from cribopt._sweep.crib_table import crib_table
from cribopt._tables import show, store
from cribopt._tables.keeps import usual_side_pegging
from cribopt._tables.opponents import skilled
from cribopt._tables.ranks import COPIES, RANKS, Floats, counts

# The win table is read at steps of so many holes, which smooths its sampling.
_STEP = 3


@store.cached
def deals_a_game(variant: Variant, target: int) -> float:
    """About the target over a side's mean points a deal. Flushes and nobs are left out."""
    starters = COPIES - counts(variant.kept)
    keeps = (show.points(variant.kept) * starters).sum(axis=1) / starters.sum(axis=1)
    hands = sum(skilled(variant, seat).keep_rates @ keeps for seat in range(variant.players))
    tosses = crib_table(role=DEALER, **variant.options).rows
    crib = sum(toss.share * (toss.value or 0) for toss in tosses)
    pegging = usual_side_pegging(variant)
    points = hands + crib + (pegging @ np.arange(pegging.shape[1])).sum() + variant.heels / RANKS
    return float(target * variant.side_count / points)


@store.cached
def _by_start(variant: Variant, target: int) -> tuple[Floats, Floats]:
    """The holes that the other sides are given at the start, and the games that each loses me."""
    sides, starts = variant.side_count, range(0, target, _STEP)
    races = [Race((target, *[target - start] * (sides - 1))) for start in starts]
    chances = np.mean(
        [[before_deal(variant, seat, race)[0] for seat in range(sides)] for race in races], axis=1
    )
    return np.array(starts, np.float64), chances[0] - chances


def games_lost(variant: Variant, target: int, points_a_deal: float) -> float:
    """An estimate of their share: a game's lost points are given away as a start."""
    start = points_a_deal * deals_a_game(variant, target)
    return float(np.interp(start, *_by_start(variant, target)))
