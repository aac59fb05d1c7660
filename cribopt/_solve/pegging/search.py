"""Walk the rest of the play for points with one known hand, against the stored strategy or `tips`.

The opponent is a list of *particles*: a keep, the cards left of it, and the chance that it would
have been played this way. The stored strategy is mostly pure, so the list thins out fast.
A search has several *lanes*, such as one for each toss, and chooses separately in each.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cribopt._solve.pegging.compiled import hot_kernel, inline_kernel, kernel, unsigned, whole
from cribopt._solve.pegging.state import (
    CARD,
    DEPTH,
    MOVES,
    PEGS,
    REST,
    advance,
    cards_left,
    ceiling_of,
    floor_of,
    forced_move,
    is_forced,
    is_over,
    turn_of,
)
from cribopt._solve.pegging.styles import SOLVED, place_by_the_tips
from cribopt._solve.pegging.tree import Strategy, choice_at, is_option, steps_for
from cribopt._tables.ranks import FIRST_ROW, GO, MOST_KEPT, SIZES, Floats, Ints, Singles
from cribopt._tables.solution import STEPS

# A card that the strategy would not have laid is believed with this chance.
_SURPRISE = 0.02
# One for each toss of two cards.
_MOST_LANES = SIZES[2]


class Opponents(NamedTuple):
    weight: Singles  # [keep, lane]: the chance of both
    style: int
    worth: Singles  # [mine or theirs, lane]: what a point counts for


class Work(NamedTuple):
    """Scratch space. Particles have a row for each depth and move, and values for each place."""

    keep: NDArray[np.int16]
    hand: NDArray[np.int16]
    reach: Singles
    size: Ints
    value: Floats
    stack: Ints
    chance: Floats  # Beside the stack: how often the strategy brings my own hand to a position.


@cache
def work() -> Work:
    """Kernels hold the interpreter's lock from start to end, so threads can share this."""
    rows = DEPTH * MOVES
    return Work(
        keep=np.zeros((rows, SIZES[-1]), np.int16),
        hand=np.zeros((rows, SIZES[-1]), np.int16),
        reach=np.zeros((rows, SIZES[-1]), np.float32),
        size=np.zeros(rows, np.intp),
        value=np.zeros((DEPTH * MOST_KEPT, _MOST_LANES)),
        stack=np.zeros((rows, len(_Spot._fields)), np.intp),
        chance=np.zeros(rows),
    )


class _Spot(NamedTuple):
    """A position that waits on the stack. Its value is to be added to row `out`."""

    depth: int
    node: int
    state: int
    hand: int
    particles: int
    a: int
    b: int
    out: int
    tried: int  # A bit for each of my options, once they have been searched.


@inline_kernel
def _sort_particles(
    plan: Strategy,
    style: int,
    w: Work,
    node: int,
    state: int,
    source: int,
    rows: int,
    surprise: float,
) -> None:
    """Send each particle to row `rows + move`, for each move that it may make."""
    held, floor, ceiling = cards_left(state, turn_of(state)), floor_of(state), ceiling_of(state)
    offset = plan.offsets[node]
    for move in range(GO, ceiling):
        w.size[rows + move] = 0
    for particle in range(w.size[source]):
        keep, hand, reach = (
            w.keep[source, particle],
            w.hand[source, particle],
            w.reach[source, particle],
        )
        row = FIRST_ROW[held] + hand
        if CARD[row, 0] >= ceiling:
            _add_particle(w, rows + GO, keep, hand, reach)
            continue
        choice = choice_at(held, hand, floor, ceiling)
        liked = 0 if style == SOLVED else place_by_the_tips(state, row, held)
        for place in range(held):
            if style == SOLVED:
                chance = steps_for(plan.totals, offset, choice, held, place) * (1 / STEPS)
            else:
                chance = 1.0 if place == liked else 0.0
            if surprise and chance < surprise and is_option(row, place, ceiling):
                chance = surprise
            if chance:
                _add_particle(w, rows + CARD[row, place], keep, REST[row, place], reach * chance)


@inline_kernel
def _add_particle(w: Work, row: int, keep: int, hand: int, reach: float) -> None:
    at = unsigned(row), unsigned(w.size[row])
    w.keep[at], w.hand[at], w.reach[at] = keep, hand, reach
    w.size[row] += 1


@inline_kernel
def _settle(against: Opponents, w: Work, out: int, keep: int, reach: float, a: int, b: int) -> None:
    """Add one ending to a row of values. Unsigned indexes spare numba its checks for negatives."""
    for lane in range(against.weight.shape[1]):
        net = against.worth[0, lane] * a - against.worth[1, lane] * b
        w.value[unsigned(out), lane] += reach * against.weight[unsigned(keep), lane] * net


@inline_kernel
def _step(me: int, state: int, move: int, a: int, b: int) -> tuple[int, int, int]:
    state, scorer, points = advance(state, move)
    # Only keeps that one deck cannot deal together reach the limit, but they must stay in bounds.
    a = min(a + points * (scorer == me), PEGS - 1)
    b = min(b + points * (scorer != me), PEGS - 1)
    return state, a, b


@inline_kernel
def _push(w: Work, top: int, spot: _Spot, chance: float) -> int:
    row = w.stack[unsigned(top)]
    row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7], row[8] = spot
    w.chance[top] = chance
    return top + 1


@inline_kernel
def _peek(w: Work, top: int) -> _Spot:
    row = w.stack[unsigned(top)]
    return _Spot(row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7], row[8])


@inline_kernel
def _after(
    plan: Strategy, me: int, at: _Spot, move: int, hand: int, particles: int, out: int
) -> _Spot:
    state, a, b = _step(me, at.state, move, at.a, at.b)
    node = plan.children[unsigned(at.node)] + move
    return _Spot(at.depth + 1, node, state, hand, particles, a, b, out, whole(0))


@inline_kernel
def _finish(
    against: Opponents, w: Work, me: int, at: _Spot, chance: float, pegged: Floats, net: Floats
) -> None:
    """No choices are left: play out the last cards against each particle."""
    particles = unsigned(at.particles)
    for particle in range(w.size[particles]):
        keep, theirs = w.keep[particles, particle], w.hand[particles, particle]
        state, a, b = at.state, at.a, at.b
        while not is_over(state):
            move = forced_move(state, at.hand if turn_of(state) == me else theirs)
            state, a, b = _step(me, state, move, a, b)
        reach = w.reach[particles, particle]
        if chance:
            pegged[a, b] += chance * reach * against.weight[keep, 0]
            net[keep] += chance * reach * (a - b)
        _settle(against, w, at.out, keep, reach * (chance or 1), a, b)


@inline_kernel
def _choose(w: Work, at: _Spot, lanes: int, following: bool) -> None:
    """Take my best option, or add up those that the strategy has already weighed."""
    for lane in range(lanes):
        best = 0.0 if following else -np.inf
        for place in range(MOST_KEPT):
            if (at.tried >> place) & 1:
                value = w.value[unsigned(at.depth * MOST_KEPT + place), lane]
                best = best + value if following else max(best, value)
        w.value[unsigned(at.out), lane] += best


@hot_kernel
def _walk(
    plan: Strategy,
    against: Opponents,
    w: Work,
    me: int,
    start: _Spot,
    following: bool,
    pegged: Floats,
    net: Floats,
) -> None:
    """Value a position with my best choices, or else follow the strategy and tally the endings.

    It keeps its own stack, because a call that passes these arrays costs more than a position.
    """
    lanes = against.weight.shape[1]
    top = _push(w, whole(0), start, 1.0 if following else 0.0)
    while top:
        top -= 1
        at, chance = _peek(w, top), w.chance[top]
        held, ceiling = cards_left(at.state, me), ceiling_of(at.state)
        row = FIRST_ROW[held] + at.hand
        if at.tried:
            _choose(w, at, lanes, following)
        elif is_forced(at.state):
            _finish(against, w, me, at, chance, pegged, net)
        elif turn_of(at.state) != me:
            rows = at.depth * MOVES - GO
            _sort_particles(plan, against.style, w, at.node, at.state, at.particles, rows, 0.0)
            for move in range(GO, ceiling):
                if w.size[unsigned(rows + move)]:
                    after = _after(plan, me, at, move, at.hand, rows + move, at.out)
                    top = _push(w, top, after, chance)
        elif CARD[row, 0] >= ceiling:
            after = _after(plan, me, at, whole(GO), at.hand, at.particles, at.out)
            top = _push(w, top, after, chance)
        else:
            # This position stays on the stack, to choose once its options have been searched.
            chooser, top = top, top + 1
            choice = choice_at(held, at.hand, floor_of(at.state), ceiling)
            for place in range(held):
                share = 1.0
                if following:
                    share = (
                        steps_for(plan.totals, plan.offsets[at.node], choice, held, place) / STEPS
                    )
                if share and is_option(row, place, ceiling):
                    out = at.depth * MOST_KEPT + place
                    for lane in range(lanes):
                        w.value[unsigned(out), lane] = 0
                    w.stack[chooser, -1] |= 1 << place
                    move, rest = whole(CARD[row, place]), whole(REST[row, place])
                    after = _after(plan, me, at, move, rest, at.particles, out)
                    top = _push(w, top, after, chance * share)


@hot_kernel
def _replay(plan: Strategy, against: Opponents, w: Work, me: int, moves: Ints, hand: int) -> _Spot:
    """The position after some moves, with the particles that explain them."""
    zero = whole(0)
    node, state, particles = zero, whole(plan.start), zero
    w.size[particles] = 0
    for keep in range(len(against.weight)):
        for lane in range(against.weight.shape[1]):
            if against.weight[keep, lane] > 0:
                _add_particle(w, particles, keep, keep, 1.0)
                break
    for made in range(len(moves)):
        move = moves[made]
        if turn_of(state) != me:
            rows = (made + 1) * MOVES - GO
            _sort_particles(plan, against.style, w, node, state, particles, rows, _SURPRISE)
            particles = rows + move
        state = advance(state, move)[0]
        # Forced states have no node. The root stands in, since nothing is looked up.
        node = 0 if is_forced(state) else plan.children[node] + move
    return _Spot(len(moves) + 1, node, state, hand, particles, zero, zero, zero, zero)


@kernel
def search(
    plan: Strategy, against: Opponents, w: Work, me: int, moves: Ints, hand: int, following: bool
) -> tuple[Floats, Floats, Floats, Floats]:
    """Walk on from `moves`, and return four arrays.

    `values[place, lane]` has each of my options, and −∞ elsewhere. If I have none, place 0 has the
    position. `reach[keep]` is how well each explains the moves. When following the strategy,
    each option is scaled by its chance, and `pegged[a, b]` and my `net[keep]` are filled.
    """
    start = _replay(plan, against, w, me, moves, hand)
    lanes = against.weight.shape[1]
    values, reach = np.full((MOST_KEPT, lanes), -np.inf), np.zeros(len(against.weight))
    pegged, net = np.zeros((PEGS, PEGS)), np.zeros(len(against.weight))
    for particle in range(w.size[start.particles]):
        reach[w.keep[start.particles, particle]] = w.reach[start.particles, particle]
    for lane in range(lanes):
        w.value[0, lane] = 0
    _walk(plan, against, w, me, start, following, pegged, net)

    tried = w.stack[0, -1] if w.stack[0, 0] == start.depth else 0
    for lane in range(lanes):
        if not tried:
            values[0, lane] = w.value[0, lane]
        for place in range(MOST_KEPT):
            if (tried >> place) & 1:
                values[place, lane] = w.value[start.depth * MOST_KEPT + place, lane]
    return values, reach, pegged, net
