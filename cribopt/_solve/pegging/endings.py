"""The leaves of the solver's tree: what the last card of each seat scores."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.variant import Variant
from cribopt._solve.pegging.compiled import kernel
from cribopt._solve.pegging.state import (
    MOVES,
    advance,
    ceiling_of,
    essence,
    floor_of,
    forced_move,
    is_forced,
    is_over,
    turn_of,
)
from cribopt._solve.pegging.tree import node_states
from cribopt._tables.ranks import GO, RANKS


@kernel
def _forced_after(states: NDArray[np.int64]) -> NDArray[np.int64]:
    forced = np.zeros((len(states), MOVES), np.int64)
    for node in range(len(states)):
        state = states[node]
        if not is_forced(state):
            for rank in range(floor_of(state), ceiling_of(state)):
                after = advance(state, rank)[0]
                if is_forced(after):
                    forced[node, rank - GO] = essence(after)
    return forced


@kernel
def _payoffs(states: NDArray[np.int64]) -> NDArray[np.int8]:
    net = np.zeros((len(states), RANKS, RANKS), np.int8)
    for ending in range(len(states)):
        for pone in range(RANKS):
            for dealer in range(RANKS):
                state, lead = states[ending], 0
                while not is_over(state):
                    move = forced_move(state, dealer if turn_of(state) else pone)
                    state, scorer, points = advance(state, move)
                    lead += -points if scorer else points
                net[ending, dealer, pone] = lead
    return net


@cache
def endings(variant: Variant) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    """The ending after each [node, move − GO], and its net [seat, ending, other's card, own]."""
    forced = _forced_after(node_states(variant))
    states = np.unique(forced[forced > 0])
    net, alike = np.unique(_payoffs(states), axis=0, return_inverse=True)
    ending = np.zeros(forced.shape, np.int32)
    ending[forced > 0] = alike.ravel()[np.searchsorted(states, forced[forced > 0])]
    return ending, np.array([net, -net.transpose(0, 2, 1)], np.float32, order="C")
