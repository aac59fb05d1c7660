"""The stored strategy at the table: one choice, or many whole deals."""

import numpy as np
from numpy.typing import NDArray

from cribopt._analysis.pegging.state import (
    CARD,
    MOST_MOVES,
    REST,
    advance,
    cards_left,
    ceiling_of,
    floor_of,
    is_dead,
    is_forced,
    is_over,
    turn_of,
)
from cribopt._analysis.pegging.tree import Strategy, choice_at, steps_for
from cribopt._support.compiled import hot_kernel, kernel
from cribopt._tables.ranks import FIRST_ROW, GO, Floats, Ints
from cribopt._tables.strategy import STEPS

NO_MOVE = -2


@hot_kernel
def _drawn_place(plan: Strategy, node: int, state: int, hand: int, luck: float) -> int:
    held = cards_left(state, turn_of(state))
    choice = choice_at(held, hand, floor_of(state), ceiling_of(state))
    steps, place = int(luck * STEPS), 0
    while choice >= 0 and place < held - 1:
        steps -= steps_for(plan.totals, plan.offsets[node], choice, held, place)
        if steps < 0:
            break
        place += 1
    return place


@kernel
def stored_choice(plan: Strategy, moves: Ints, hand: int, luck: float) -> int:
    """The place in my hand of the card to lay, for `luck` drawn evenly from 0 up to 1."""
    node, state = 0, plan.start
    for at in range(len(moves)):
        state = advance(state, moves[at])[0]
        node = 0 if is_forced(state) else plan.children[node] + moves[at]
    return _drawn_place(plan, node, state, hand, luck)


@kernel
def play_out(
    plan: Strategy, keeps: Ints, luck: Floats
) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """Play `keeps[deal, seat]` with `luck[deal, card]`: the `moves[deal, step]`, padded with
    NO_MOVE, and `points[deal, step, seat]`."""
    moves = np.full((len(keeps), MOST_MOVES), NO_MOVE, np.int8)
    points = np.zeros((len(keeps), MOST_MOVES, 2), np.int8)
    for deal in range(len(keeps)):
        hands = keeps[deal].copy()
        node, state, step = 0, plan.start, 0
        while not (is_over(state) or is_dead(state)):
            seat, move = turn_of(state), GO
            row = FIRST_ROW[cards_left(state, seat)] + hands[seat]
            if CARD[row, 0] < ceiling_of(state):
                laid = 2 * cards_left(plan.start, 0) - cards_left(state, 0) - cards_left(state, 1)
                place = _drawn_place(plan, node, state, hands[seat], luck[deal, laid])
                move, hands[seat] = CARD[row, place], REST[row, place]
            state, scorer, scored = advance(state, move)
            node = 0 if is_forced(state) else plan.children[node] + move
            moves[deal, step], points[deal, step, scorer] = move, scored
            step += 1
    return moves, points
