"""The public state of the play, packed into one integer. A fast twin of `_rules.play`.

Seat 0 is pone and seat 1 the dealer. A move is a rank index, or GO.
"""

import numpy as np

from cribopt._rules.variant import Variant
from cribopt._solve.pegging.compiled import hot_kernel, inline_kernel
from cribopt._tables.ranks import FIRST_ROW, GO, MOST_KEPT, RANKS, SIZES, hands, index_of

# Eight cards and the gos between them; and the levels of a walk's stack, with some to spare.
MOST_MOVES, DEPTH = 15, 18
MOVES = RANKS + 1
# One seat pegs at most 30 in a deal.
PEGS = 32

# Bit places. STUCK means that the waiting seat can lay nothing more in this count. A seat's
# FLOOR is the lowest rank that its gos leave possible. PILE has four bits a card, newest lowest.
# Where the play is ONE_COUNT, it is DEAD after that. The cards left are still laid, for no points,
# so that every hand is known at the end, as at any other table.
_TURN, _STUCK, _LEFT, _FLOOR, _ONE_COUNT, _DEAD, _PILE = 5, 6, 7, 13, 21, 22, 23
_COUNT_BITS = 31
_SEAT_BITS = (1 << _PILE) - (1 << _LEFT)
_FLOOR_BITS = (1 << _ONE_COUNT) - (1 << _FLOOR)

CARD = np.zeros((SIZES.sum(), MOST_KEPT), np.int8)  # [row, place]: the rank there
REST = np.zeros((SIZES.sum(), MOST_KEPT), np.int16)  # [row, place]: the hand left without it
for _size in range(1, MOST_KEPT + 1):
    _rows = slice(FIRST_ROW[_size], FIRST_ROW[_size] + SIZES[_size])
    CARD[_rows, :_size] = hands(_size)
    for _place in range(_size):
        REST[_rows, _place] = index_of(np.delete(hands(_size), _place, axis=1))


def start_of(variant: Variant) -> int:
    return (variant.kept << _LEFT) | (variant.kept << (_LEFT + 3)) | variant.one_count << _ONE_COUNT


@hot_kernel
def is_dead(state: int) -> bool:
    return (state >> _DEAD) & 1 == 1


@hot_kernel
def count_of(state: int) -> int:
    return state & _COUNT_BITS


@hot_kernel
def turn_of(state: int) -> int:
    return (state >> _TURN) & 1


@hot_kernel
def cards_left(state: int, seat: int) -> int:
    return (state >> (_LEFT + 3 * seat)) & 7


@hot_kernel
def floor_of(state: int) -> int:
    """The lowest rank that the seat to move can hold."""
    return (state >> (_FLOOR + 4 * turn_of(state))) & 15


@hot_kernel
def ceiling_of(state: int) -> int:
    """Ranks below this one fit on the count."""
    room = 31 - count_of(state)
    return RANKS if room >= 10 else room


@hot_kernel
def is_forced(state: int) -> bool:
    """With at most a card each, nobody has a choice left."""
    return cards_left(state, 0) < 2 and cards_left(state, 1) < 2


@hot_kernel
def forced_move(state: int, rank: int) -> int:
    return rank if rank < ceiling_of(state) else GO


@hot_kernel
def is_over(state: int) -> bool:
    return cards_left(state, 0) + cards_left(state, 1) == 0


@inline_kernel
def _pile_points(pile: int) -> int:
    top = pile & 15
    alike = pile ^ (top * 0x1111)
    pairs = 2 * ((alike & 0xFF) == 0) + 4 * ((alike & 0xFFF) == 0) + 6 * ((alike & 0xFFFF) == 0)
    # One bit for each rank seen. An empty place wraps round to a bit far from them all.
    seen, run = (1 << (top - 1)) | (1 << ((((pile >> 4) & 15) - 1) & 31)), 0
    for length in range(3, 8):
        seen |= 1 << ((((pile >> (4 * (length - 1))) & 15) - 1) & 31)
        run = length if seen == (seen & -seen) * ((1 << length) - 1) else run
    return pairs + run


@inline_kernel
def points_at_once(state: int, rank: int) -> int:
    """What a card that fits would score, without any go."""
    count = count_of(state) + min(rank + 1, 10)
    return _pile_points(((state >> _PILE) << 4) | (rank + 1)) + 2 * (count == 15 or count == 31)


@inline_kernel
def advance(state: int, move: int) -> tuple[int, int, int]:
    """The state after a move, the seat that scores, and its points.

    A search spends most of its time here, on cards that no processor can predict. So this is
    arithmetic where `_rules.play` has branches.
    """
    seat = turn_of(state)
    waiting = cards_left(state, 1 - seat) > 0
    stuck = ((state >> _STUCK) & 1) == 1
    can_answer = waiting & (not stuck)
    if move == GO:
        state += max(ceiling_of(state) - floor_of(state), 0) << (_FLOOR + 4 * seat)
        scorer = seat if waiting | stuck else 1 - seat
        ended, points = not can_answer, int(not can_answer)
        going_on = (state ^ (1 << _TURN)) | (1 << _STUCK)
    else:
        pile = ((state >> _PILE) << 4) | (move + 1)
        state = ((state & ((1 << _PILE) - 1)) | (pile << _PILE)) + min(move + 1, 10)
        state -= 1 << (_LEFT + 3 * seat)
        scorer, full = seat, count_of(state) == 31
        ended = full | ((not can_answer) & (cards_left(state, seat) == 0))
        points = _pile_points(pile) + 2 * (count_of(state) == 15) + ended + full
        going_on = state ^ (1 << _TURN) if can_answer else state | (1 << _STUCK)
    new_count = (state & _SEAT_BITS) | ((seat ^ waiting) << _TURN)
    new_count |= (state & (1 << _ONE_COUNT)) << (_DEAD - _ONE_COUNT)
    return new_count if ended else going_on, scorer, points * (not is_dead(state))


@hot_kernel
def essence(state: int) -> int:
    """A forced state without what can no longer score, so that like endings compare equal."""
    pile = state >> _PILE
    kept = seen = length = 0
    low, high = 15, 0
    while pile >> (4 * length):
        rank = (pile >> (4 * length)) & 15
        length += 1
        low, high = min(low, rank), max(high, rank)
        seen += 1 << (4 * rank)
        all_different = (seen & 0xEEEEEEEEEEEEEE0) == 0
        if low == high or (all_different and high - low < length + 2):
            kept = length
    return (state & ((1 << _PILE) - 1) & ~_FLOOR_BITS) | ((pile & ((1 << (4 * kept)) - 1)) << _PILE)
