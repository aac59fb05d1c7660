"""How ordinary players choose a card. Fast twins of the simple players in `_arena`."""

from cribopt._analysis.pegging.opposition import RANDOM
from cribopt._analysis.pegging.state import CARD, ceiling_of, count_of, points_at_once
from cribopt._rules.play import OPEN_TO_TENS
from cribopt._support.compiled import inline_kernel


@inline_kernel
def _merit(style: int, state: int, rank: int) -> int:
    if style == RANDOM:
        return 0
    count = count_of(state) + min(rank + 1, 10)
    is_safe, is_low_lead = count not in OPEN_TO_TENS, count_of(state) == 0 and count < 5
    return ((2 * points_at_once(state, rank) + is_safe) * 2 + is_low_lead) * 16 + rank


@inline_kernel
def liked_places(style: int, state: int, row: int, held: int) -> tuple[int, int]:
    """The cards of a hand that a style picks among evenly, and how many there are.

    The first has four bits for each place. A rank's cards are counted at its first place.
    """
    best, liked, count, first = -1, 0, 0, 0
    for place in range(held):
        rank = CARD[row, place]
        if rank >= ceiling_of(state):
            break
        if rank != CARD[row, first]:
            first = place
        merit = _merit(style, state, rank)
        if merit > best:
            best, liked, count = merit, 0, 0
        if merit == best:
            liked, count = liked + (1 << (4 * first)), count + 1
    return liked, count
