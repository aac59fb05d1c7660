"""The tree of public histories, and the strategy that is stored along it.

A choice among n cards is stored as n − 1 running totals, out of STEPS, over the hand's places in
rank order. The tree itself is rebuilt on loading, which is quicker than reading it.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.variant import Variant
from cribopt._solve.pegging.compiled import hot_kernel, kernel
from cribopt._solve.pegging.state import (
    CARD,
    advance,
    cards_left,
    ceiling_of,
    floor_of,
    is_forced,
    start_of,
    turn_of,
)
from cribopt._solve.pegging.strategy import decoded
from cribopt._tables import store
from cribopt._tables.ranks import FIRST_ROW, GO, RANKS, SIZES
from cribopt._tables.solution import STEPS

_ROOM = 4_000_000  # The tree of six-card has 3.8 million nodes.


class Tree(NamedTuple):
    """Node 0 is the lead. A move leads from a node to `children[node] + move`."""

    children: NDArray[np.int32]
    offsets: NDArray[np.int32]  # Where each node's choices start, and at the end their number.
    start: int  # The state at the lead.


class Strategy(NamedTuple):
    children: NDArray[np.int32]
    offsets: NDArray[np.int32]
    start: int
    totals: NDArray[np.uint8]


@kernel
def _grow(start: int) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.int64]]:
    children, offsets = np.empty(_ROOM, np.int32), np.empty(_ROOM, np.int32)
    states = np.empty(_ROOM, np.int64)
    states[0], offsets[0] = start, 0
    node, nodes = 0, 1
    while node < nodes:
        state = states[node]
        children[node], choices = 0, 0
        if not is_forced(state):
            held = cards_left(state, turn_of(state))
            floor, ceiling = floor_of(state), ceiling_of(state)
            fitting = max(ceiling - floor, 0)
            choices = fitting * (fitting - 1) // 2 if held == 2 else SIZES[held] * (held - 1)
            children[node] = nodes - GO
            states[nodes] = advance(state, GO)[0] if ceiling < RANKS else 0
            nodes += 1
            if held > 2 or cards_left(state, 1 - turn_of(state)) > 1:
                for rank in range(ceiling):
                    states[nodes] = advance(state, rank)[0] if rank >= floor else 0
                    nodes += 1
        offsets[node + 1] = offsets[node] + choices
        node += 1
    return children[:nodes], offsets[: nodes + 1], states[:nodes]


@cache
def tree(variant: Variant) -> Tree:
    return Tree(*_grow(start_of(variant))[:2], start_of(variant))


def node_states(variant: Variant) -> NDArray[np.int64]:
    """[node]: its state, which is 0 where no legal move leads."""
    return _grow(start_of(variant))[2]


@store.cached
def strategy(variant: Variant) -> Strategy:
    return Strategy(*tree(variant), decoded(variant))


@hot_kernel
def choice_at(held: int, hand: int, floor: int, ceiling: int) -> int:
    """Where a hand's choice is stored, from its node's offset. −1 if it has none to make."""
    row = FIRST_ROW[held] + hand
    low, high = CARD[row, 0], CARD[row, held - 1]
    if low == high or low >= ceiling or low < floor:
        return -1
    if held > 2:
        return hand * (held - 1)
    return int((high - floor) * (high - floor - 1) // 2 + low - floor) if high < ceiling else -1


@hot_kernel
def is_option(row: int, place: int, ceiling: int) -> bool:
    """Whether this card fits, and is the first of its rank in the hand."""
    rank = CARD[row, place]
    return bool(rank < ceiling and (place == 0 or rank != CARD[row, place - 1]))


@hot_kernel
def steps_for(totals: NDArray[np.uint8], offset: int, choice: int, held: int, place: int) -> int:
    """The stored chance, out of STEPS, of laying the card at this place."""
    if choice < 0:
        return STEPS if place == 0 else 0
    below = int(totals[offset + choice + place - 1]) if place else 0
    return (int(totals[offset + choice + place]) if place < held - 1 else STEPS) - below
