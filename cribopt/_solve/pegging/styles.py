"""How the opponent of a search chooses a card: by the stored strategy, or by the folk tips."""

from cribopt._rules.play import OPEN_TO_TENS
from cribopt._solve.pegging.compiled import inline_kernel
from cribopt._solve.pegging.state import CARD, ceiling_of, count_of, points_at_once

SOLVED, TIPS = range(2)


@inline_kernel
def place_by_the_tips(state: int, row: int, held: int) -> int:
    """The place in a hand of the card that `tips` lays."""
    best, chosen = -1, 0
    for place in range(held):
        rank = CARD[row, place]
        count = count_of(state) + min(rank + 1, 10)
        is_safe, is_low_lead = count not in OPEN_TO_TENS, count_of(state) == 0 and count < 5
        merit = ((2 * points_at_once(state, rank) + is_safe) * 2 + is_low_lead) * 16 + rank
        if rank < ceiling_of(state) and merit > best:
            best, chosen = merit, place
    return chosen
