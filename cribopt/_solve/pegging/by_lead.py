"""The strategy, taken off its tree and laid out as `_tables.solution` reads it."""

import numpy as np
from numpy.typing import NDArray

from cribopt._engine.hands import DIFFERENT, HELD, NONE, PIPS, SIZE, WITH
from cribopt._engine.policy import by_the_tips
from cribopt._rules.play import LIMIT
from cribopt._rules.variant import Variant
from cribopt._solve.pegging.compiled import hot_kernel, kernel
from cribopt._solve.pegging.state import (
    CARD,
    cards_left,
    ceiling_of,
    count_of,
    floor_of,
    is_forced,
    turn_of,
)
from cribopt._solve.pegging.tree import Strategy, choice_at, node_states, steps_for, strategy
from cribopt._tables import solution
from cribopt._tables.piles import piles
from cribopt._tables.ranks import COPIES, FIRST_ROW, GO, SIZES, Ints

States = NDArray[np.int64]
# What is noted of each seat's cards at a node: three fields of `Deals`, and where it last laid one.
_LAID, _FIRST, _LATEST, _LAID_AT = range(4)


@kernel
def _histories(plan: Strategy, states: States, after: NDArray[np.int32]) -> tuple[Ints, Ints]:
    """[node, field, seat]; and each node's pile, given the pile `after` each card."""
    cards, pile = np.zeros((len(states), 4, 2), np.intp), np.zeros(len(states), np.intp)
    cards[0, _FIRST], cards[0, _LATEST] = NONE, NONE
    for node, state in enumerate(states):
        if is_forced(state):
            continue
        seat = turn_of(state)
        pile[node] *= count_of(state) > 0
        cards[plan.children[node] + GO], pile[plan.children[node] + GO] = cards[node], pile[node]
        if cards_left(state, seat) > 2 or cards_left(state, 1 - seat) > 1:
            laid = cards[node, _LAID, seat]
            for rank in range(ceiling_of(state)):
                child, first = plan.children[node] + rank, cards[node, _FIRST, seat]
                cards[child], pile[child] = cards[node], after[pile[node], rank]
                mine = cards[child, :, seat]
                mine[_LAID], mine[_FIRST] = WITH[laid, rank], first if laid else rank
                mine[_LATEST], mine[_LAID_AT] = rank, node
    return cards, pile


@hot_kernel
def _steps(plan: Strategy, state: int, node: int, row: int, rank: int) -> int:
    """How often the hand in a row lays a rank, or any that is lower."""
    held, total = SIZE[row], 0
    choice = choice_at(held, row - FIRST_ROW[held], floor_of(state), ceiling_of(state))
    for place in range(held):
        if CARD[row, place] <= rank:
            total += steps_for(plan.totals, plan.offsets[node], choice, held, place)
    return total


@hot_kernel
def _is_reached(plan: Strategy, states: States, cards: Ints, node: int, row: int) -> bool:
    """Whether the seat to move ever lays what it has, and is left with this hand."""
    seat = turn_of(states[node])
    while cards[node, _LAID, seat]:
        rank, node = cards[node, _LATEST, seat], cards[node, _LAID_AT, seat]
        row, state = WITH[row, rank], states[node]
        if _steps(plan, state, node, row, rank) == _steps(plan, state, node, row, rank - 1):
            return False
    return True


@kernel
def _choices(plan: Strategy, states: States, cards: Ints, nodes: Ints) -> Ints:
    """[choice]: its node, hand, turn and count, and then its running totals."""
    choices = []
    for node in nodes:
        state = states[node]
        held = cards_left(state, turn_of(state))
        for row in range(FIRST_ROW[held], FIRST_ROW[held] + SIZES[held]):
            ranks = DIFFERENT[row]
            has_choice = ranks[0] >= floor_of(state) and ranks[1] < ceiling_of(state)
            if has_choice and _is_reached(plan, states, cards, node, row):
                choice = [node, row, turn_of(state), count_of(state)]
                choice.extend([_steps(plan, state, node, row, rank) for rank in ranks[:-1]])
                choices.append(choice)
    return np.array(choices)


def by_lead(variant: Variant) -> dict[str, NDArray[np.integer]]:
    plan, states = strategy(variant), node_states(variant)
    groups: dict[str, NDArray[np.integer]] = {}
    cards, pile = _histories(plan, states, piles().after)
    is_stored = (np.diff(plan.offsets) > 0) & (SIZE[cards[:, _LAID]] < variant.kept).all(axis=1)
    for lead in range(NONE + 1):
        nodes = np.flatnonzero(is_stored & (cards[:, _FIRST, 0] == lead))
        choices = _choices(plan, states, cards, nodes)
        (node, hand, turn, count), totals = choices[:, :4].T, choices[:, 4:][:, : variant.kept - 1]
        ranks = np.where(count[:, None] + PIPS[DIFFERENT[hand]] <= LIMIT, DIFFERENT[hand], NONE)
        tips = by_the_tips(pile[node], count, ranks).cumsum(axis=1)[:, : variant.kept - 1]
        is_possible = (HELD[hand] + HELD[cards[node, _LAID]].sum(axis=1) <= COPIES).all(axis=1)
        is_needed = is_possible & (totals != tips * solution.STEPS).any(axis=1)
        keys = solution.keys_of(hand, turn, count, *cards[node, :_LAID_AT].transpose(1, 2, 0))
        groups |= solution.packed(lead, keys[is_needed], totals[is_needed].astype(np.uint8))
    return groups
