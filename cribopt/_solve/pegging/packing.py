"""Rounding the solver's average strategy to the bytes that are shipped, and back."""

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.variant import Variant
from cribopt._solve.pegging.cfr import blank
from cribopt._solve.pegging.compiled import inline_kernel, kernel
from cribopt._solve.pegging.state import cards_left, ceiling_of, floor_of, turn_of
from cribopt._solve.pegging.tree import Tree, choice_at, node_states, steps_for, tree
from cribopt._tables.ranks import MOST_KEPT, SIZES, Singles
from cribopt._tables.solution import STEPS

# [cards held, of four]: the finest share stored. Early choices are few, and matter most.
_GRAINS = np.array([0, 0, 6, 16, 60])
# Choices that a seat's own play reaches less often than this, next to a typical keep, are pure.
_RARE = 0.003


@inline_kernel
def _round(
    mixes: Singles, totals: NDArray[np.uint8], at: int, held: int, grain: int, rare: float
) -> None:
    """Round the running totals of one choice to whole grains."""
    whole, likeliest = 0.0, 0
    for place in range(held):
        whole += mixes[2 * at + place]
        if mixes[2 * at + place] > mixes[2 * at + likeliest]:
            likeliest = place
    running = 0.0
    for place in range(held - 1):
        running += mixes[2 * at + place]
        if whole > rare:
            totals[at + place] = round(running / whole * grain) * (STEPS // grain)
        else:
            totals[at + place] = STEPS * (place >= likeliest)


@kernel
def _convert(
    shape: Tree,
    states: NDArray[np.int64],
    mixes: Singles,
    totals: NDArray[np.uint8],
    grains: NDArray[np.int64],
    rare: float,
    packing: bool,
) -> None:
    for node in range(len(states)):
        state = states[node]
        if shape.offsets[node + 1] == shape.offsets[node]:
            continue
        held, offset = cards_left(state, turn_of(state)), shape.offsets[node]
        for hand in range(SIZES[held]):
            choice = choice_at(held, hand, floor_of(state), ceiling_of(state))
            if choice >= 0 and packing:
                _round(mixes, totals, offset + choice, held, grains[held], rare)
            elif choice >= 0:
                for place in range(held):
                    steps = steps_for(totals, offset, choice, held, place)
                    mixes[2 * (offset + choice) + place] = steps


def pack(variant: Variant, average: Singles) -> NDArray[np.uint8]:
    shape = tree(variant)
    totals = np.zeros(shape.offsets[-1], np.uint8)
    at_the_lead = average[: 2 * shape.offsets[1]]
    grains = _GRAINS[MOST_KEPT - variant.kept :]
    typical = float(at_the_lead.sum(dtype=np.float64)) / SIZES[variant.kept]
    _convert(shape, node_states(variant), average, totals, grains, _RARE * typical, True)
    return totals


def unpack(variant: Variant, totals: NDArray[np.uint8]) -> Singles:
    mixes = blank(variant)
    _convert(tree(variant), node_states(variant), mixes, totals, _GRAINS, 0.0, False)
    return mixes
