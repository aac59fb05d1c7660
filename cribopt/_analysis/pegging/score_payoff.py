"""What the points of this deal are worth in a race, in the true order of counting.

The play comes first, then pone's hand, the dealer's hand and the crib. Whatever is still undecided
after that is valued by the win table. Points are counted from the present score.
"""

import numpy as np

from cribopt._analysis.pegging.search import Payoff
from cribopt._analysis.pegging.shows import TheirShow
from cribopt._analysis.pegging.state import PEGS
from cribopt._analysis.pegging.values import style_of
from cribopt._analysis.winning.races import Race
from cribopt._rules.variant import Variant
from cribopt._support.compiled import inline_kernel, kernel
from cribopt._tables import wins
from cribopt._tables.ranks import MOST_KEPT, Floats, Ints, Singles
from cribopt._tables.show import SCORES

# Room for the points of a seat's pegging and one show, and for a crib on top of those.
_ONE_SHOW = PEGS + SCORES + MOST_KEPT + 1
_TWO_SHOWS = _ONE_SHOW + 2 * SCORES


def race_payoff(
    variant: Variant,
    race: Race,
    seat: int,
    holders: tuple[Floats, tuple[int, ...]],
    starters: Ints,
    shows: tuple[Floats, Floats, TheirShow],
) -> Payoff:
    """The leaves of a pegging search, with a lane for each of some starter ranks.

    `holders` is their weight [holder, lane] and their styles. `shows` has my hand and the crib as
    [lane, score], and then their hand.
    """
    (weight, styles), (hand, crib, theirs) = holders, shows
    dealer = wins.after_deal(variant, race.by_side(seat), (_ONE_SHOW, _TWO_SHOWS))
    by_points = _by_points(dealer, seat == 1, hand, crib)
    later = _with_suits(
        by_points if seat else 1 - by_points, variant.kept, theirs.flush, theirs.nobs
    )
    now = np.zeros((PEGS, PEGS), np.float32)
    now[race.mine :] = 1
    shifts = np.tile(theirs.shifts(starters, later.shape[3]), (len(styles), 1))
    singles = np.ascontiguousarray(weight, np.float32)
    each = style_of(styles, len(weight))
    return Payoff(singles, now, later.reshape(PEGS, -1), shifts, race.mine, race.theirs, each)


@inline_kernel
def _add_scaled(total: Floats, values: Floats, scale: float) -> None:
    """Add to as much of `total` as both cover."""
    if scale:
        for at in range(min(len(total), len(values))):
            total[at] += scale * values[at]


@kernel
def _by_points(after_deal: Floats, dealing: bool, hand: Floats, crib: Floats) -> Floats:
    """[my pegging, lane, their pegging and hand]: the dealer's chance, if nobody pegs out."""
    chances = np.zeros((PEGS, len(hand), _ONE_SHOW))
    for lane in range(len(hand)):
        # What the dealer will add, besides the pegging and any hand that is hidden from me.
        extra = np.zeros(2 * SCORES)
        for score in range(SCORES if dealing else 1):
            _add_scaled(extra[score:], crib[lane], hand[lane, score] if dealing else 1)
        # [pone's points, the dealer's without that]
        settled = np.zeros((_ONE_SHOW, PEGS if dealing else _ONE_SHOW))
        for pone in range(_ONE_SHOW):
            for score in range(len(extra)):
                _add_scaled(settled[pone], after_deal[pone, score:], extra[score])
        if dealing:
            chances[:, lane] = settled.T
        else:
            for pone in range(PEGS):
                for score in range(SCORES):
                    _add_scaled(chances[pone, lane], settled[pone + score], hand[lane, score])
    return chances


@kernel
def _with_suits(later: Floats, kept: int, flush: float, nobs: Floats) -> Singles:
    """Fold in their flush and nobs: [my pegging, lane, group of keeps, their points]."""
    width = later.shape[2] - kept - 1
    grouped = np.empty((PEGS, later.shape[1], len(nobs), width), np.float32)
    for mine in range(PEGS):
        for lane in range(later.shape[1]):
            row = later[mine, lane]
            for group in range(len(nobs)):
                for at in range(width):
                    plain = row[at] + flush * (row[at + kept] - row[at])
                    one_more = row[at + 1] + flush * (row[at + 1 + kept] - row[at + 1])
                    grouped[mine, lane, group, at] = plain + nobs[group] * (one_more - plain)
    return grouped
