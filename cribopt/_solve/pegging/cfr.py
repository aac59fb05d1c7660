"""Counterfactual regret minimisation over the whole play, in vector form.

One seat, the *hero*, is trained or measured at a time. The walk carries down the other's *reach*
for every hand that it may still hold, and brings back the hero's value for every hand. Card
removal is exact: a prior is a chance per ordered draw, and each card laid multiplies in the
copies of its rank that are left.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.variant import Variant
from cribopt._solve.pegging.compiled import hot_kernel, inline_kernel, kernel, whole
from cribopt._solve.pegging.endings import endings
from cribopt._solve.pegging.state import (
    CARD,
    DEPTH,
    MOVES,
    REST,
    advance,
    cards_left,
    ceiling_of,
    floor_of,
    is_forced,
    turn_of,
)
from cribopt._solve.pegging.tree import choice_at, is_option, tree
from cribopt._tables.ranks import (
    FIRST_ROW,
    GO,
    MOST_KEPT,
    RANKS,
    SIZES,
    Floats,
    Singles,
    counts,
    draws,
)

# Now and then the other seat makes every move with this chance, so that replies to blunders are
# learnt too. Other passes skip what it never reaches, and are several times as fast.
_TREMBLE, _TREMBLE_EVERY = 1e-3, 8
# In training, a whisker of a point for laying high cards early. Exact ties then settle one way,
# instead of leaving noise that would not compress.
_WHISKER = 5e-5


class _Walk(NamedTuple):
    children: NDArray[np.int32]
    offsets: NDArray[np.int32]
    start: int
    ending: NDArray[np.int32]
    net: Singles
    regret: Singles  # A choice stored at i has its cards from 2 × i on.
    average: Singles
    copies: Singles
    reach: Singles  # [depth × move, hand]
    value: Singles  # [depth × move, hand]
    mix: Singles  # [place]
    hero: int
    weight: float  # Of this pass in the average. At 0, the hero makes a best response instead.
    discount: float
    tremble: float


@inline_kernel
def _ending(w: _Walk, ending: int, state: int, reach: int, out: int, lead: float) -> None:
    mine, theirs = SIZES[cards_left(state, w.hero)], SIZES[cards_left(state, 1 - w.hero)]
    for x in range(RANKS):
        w.value[out, x] = 0
    ahead = np.float32(lead)
    for y in range(theirs):
        chance = w.reach[reach, y]
        if chance:
            weight = chance * w.copies[y] if theirs > 1 else chance
            for x in range(RANKS):
                w.value[out, x] += weight * (ahead + w.net[ending, y, x])
            if mine > 1 and theirs > 1:  # We cannot both hold the same card.
                w.value[out, y] -= chance * (ahead + w.net[ending, y, y])
    if mine > 1:
        for x in range(RANKS):
            w.value[out, x] *= w.copies[x]


@inline_kernel
def _is_reached(w: _Walk, reach: int, state: int) -> bool:
    for hand in range(SIZES[cards_left(state, 1 - w.hero)]):  # noqa: SIM110 - numba
        if w.reach[reach, hand]:
            return True
    return False


@inline_kernel
def _match_regrets(w: _Walk, at: int, row: int, held: int, ceiling: int) -> None:
    """Fill `w.mix` in proportion to positive regret, or evenly if there is none."""
    total = np.float32(0)
    for place in range(held):
        w.mix[place] = max(w.regret[at + place], np.float32(0))
        total += w.mix[place]
    if total == 0:
        for place in range(held):
            w.mix[place] = is_option(row, place, ceiling)
            total += w.mix[place]
    for place in range(held):
        w.mix[place] /= total


@inline_kernel
def _spread_reach(w: _Walk, node: int, state: int, reach: int, rows: int) -> None:
    """The other seat moves: fill the reach of row `rows + move`, and add to its average."""
    held, floor, ceiling = cards_left(state, turn_of(state)), floor_of(state), ceiling_of(state)
    for rank in range(floor, ceiling):
        for rest in range(SIZES[held - 1]):
            w.reach[rows + rank, rest] = 0
    for hand in range(SIZES[held]):
        row, chance = FIRST_ROW[held] + hand, w.reach[reach, hand]
        w.reach[rows + GO, hand] = chance if CARD[row, 0] >= ceiling else 0
        if chance == 0 or CARD[row, 0] >= ceiling:
            continue
        choice = choice_at(held, hand, floor, ceiling)
        if choice < 0:
            w.reach[rows + CARD[row, 0], REST[row, 0]] = chance
            continue
        at = 2 * (w.offsets[node] + choice)
        _match_regrets(w, at, row, held, ceiling)
        for place in range(held):
            if is_option(row, place, ceiling):
                w.reach[rows + CARD[row, place], REST[row, place]] = chance * (
                    w.mix[place] + w.tremble
                )
                if w.weight:
                    w.average[at + place] += w.weight * chance * w.mix[place]


@inline_kernel
def _gather_values(w: _Walk, node: int, state: int, rows: int, out: int) -> None:
    """The hero moves: value each hand from the rows of its moves, and update its regrets."""
    held, floor, ceiling = cards_left(state, w.hero), floor_of(state), ceiling_of(state)
    for hand in range(SIZES[held]):
        row = FIRST_ROW[held] + hand
        if CARD[row, 0] < floor:
            w.value[out, hand] = 0
            continue
        if CARD[row, 0] >= ceiling:
            w.value[out, hand] = w.value[rows + GO, hand]
            continue
        value = w.value[rows + CARD[row, 0], REST[row, 0]]
        choice = choice_at(held, hand, floor, ceiling)
        if choice >= 0 and not w.weight:
            for place in range(1, held):
                if is_option(row, place, ceiling):
                    value = max(value, w.value[rows + CARD[row, place], REST[row, place]])
        elif choice >= 0:
            at = 2 * (w.offsets[node] + choice)
            _match_regrets(w, at, row, held, ceiling)
            value *= w.mix[0]
            for place in range(1, held):
                if is_option(row, place, ceiling):
                    value += w.mix[place] * w.value[rows + CARD[row, place], REST[row, place]]
            for place in range(held):
                if is_option(row, place, ceiling):
                    gain = w.value[rows + CARD[row, place], REST[row, place]] - value
                    old = w.regret[at + place]
                    w.regret[at + place] = old * (w.discount if old > 0 else 0.5) + gain
        w.value[out, hand] = value


@hot_kernel
def _walk(w: _Walk, depth: int, node: int, state: int, reach: int, out: int, lead: float) -> None:
    """Leave in row `out` the hero's value for each hand, with `lead` points already netted."""
    rows, size = depth * MOVES - GO, SIZES[cards_left(state, w.hero)]
    mine, floor, ceiling = turn_of(state) == w.hero, floor_of(state), ceiling_of(state)
    if not mine:
        _spread_reach(w, node, state, reach, rows)
        for hand in range(size):
            w.value[out, hand] = 0
    for move in range(GO if ceiling < RANKS else 0, ceiling):
        if GO < move < floor:
            continue
        after, scorer, points = advance(state, move)
        ahead = lead + (points if scorer == w.hero else -points)
        if mine and w.weight and move != GO:
            ahead += _WHISKER * move * cards_left(state, w.hero)
        below = reach if mine else rows + move
        if not mine and not _is_reached(w, below, after):
            continue
        copies = np.float32(1) if move == GO else w.copies[move]
        if copies:
            if move != GO:
                w.copies[move] -= 1
            if is_forced(after):
                _ending(w, w.ending[node, move - GO], after, below, rows + move, ahead)
            else:
                _walk(w, depth + 1, w.children[node] + move, after, below, rows + move, ahead)
            if move != GO:
                w.copies[move] += 1
        for hand in range(SIZES[cards_left(after, w.hero)]):
            w.value[rows + move, hand] *= copies
            if not mine:
                w.value[out, hand] += w.value[rows + move, hand]
    if mine:
        _gather_values(w, node, state, rows, out)


@kernel
def _walk_from_lead(w: _Walk) -> None:
    zero = whole(0)
    _walk(w, zero + 1, zero, w.start, zero, zero, 0.0)


def blank(variant: Variant) -> Singles:
    """Room for a number on every card of every choice."""
    return np.zeros(2 * int(tree(variant).offsets[-1]), np.float32)


def _per_draw(kept: int, rates: Floats, deck: Floats) -> Floats:
    ordered = draws(kept, deck[:, None])[:, 0]
    prior: Floats = np.divide(rates, ordered, out=np.zeros_like(ordered), where=ordered > 0)
    return prior


def _pass(
    variant: Variant,
    hero: int,
    rates: Floats,
    deck: Floats,
    tables: tuple[Singles, Singles],
    step: int,
) -> Floats:
    """One walk for the hero: a training pass, or a best response at step 0."""
    ending, net = endings(variant)
    reach, value = np.zeros((2, DEPTH * MOVES, SIZES[variant.kept]), np.float32)
    reach[0] = _per_draw(variant.kept, rates[1 - hero], deck)
    # Discounted CFR with the exponents 1.5, 0 and 3.
    weight, discount = float(step) ** 3, step**1.5 / (step**1.5 + 1)
    tremble = _TREMBLE if step % _TREMBLE_EVERY == 1 else 0.0
    scratch = (deck.astype(np.float32), reach, value, np.zeros(MOST_KEPT, np.float32))
    walk = _Walk(
        *tree(variant), ending, net[hero], *tables, *scratch, hero, weight, discount, tremble
    )
    _walk_from_lead(walk)
    return np.array(value[0], np.float64)


def train(
    variant: Variant, regret: Singles, average: Singles, rates: Floats, step: int, deck: Floats
) -> None:
    """Iteration `step`, counted from 1, with `rates[seat, keep]` as the chance of each keep."""
    for hero in (0, 1):
        _pass(variant, hero, rates, deck, (regret, average), step)


def best_responses(
    variant: Variant, mixes: Singles, rates: Floats, deck: Floats
) -> tuple[float, float]:
    """What pone, then the dealer, can net at best against a strategy laid out like `blank`."""
    kept = variant.kept
    priors = [_per_draw(kept, seat, deck) for seat in rates]
    left = np.maximum(deck - counts(kept), 0).T
    mass = priors[1] @ draws(kept, left) @ (priors[0] * draws(kept, deck[:, None])[:, 0])
    pone, dealer = (
        float(priors[hero] @ _pass(variant, hero, rates, deck, (mixes, mixes), 0) / mass)
        for hero in (0, 1)
    )
    return pone, dealer
