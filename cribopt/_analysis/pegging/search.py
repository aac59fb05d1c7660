"""Walk the rest of the play with one known hand, against the stored strategy.

The opponent is a list of *guesses*: a keep, the cards left of it, and the chance that the
strategy would have played it this way. The strategy is mostly pure, so the list thins out fast.
A search has several *lanes*, such as one for each starter, and chooses separately in each.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cribopt._analysis.pegging.state import (
    CARD,
    FIRST_ROW,
    GO,
    MOVES,
    PEGS,
    REST,
    START,
    advance,
    cards_left,
    ceiling_of,
    floor_of,
    forced_move,
    is_forced,
    is_over,
    turn_of,
)
from cribopt._analysis.pegging.tree import STEPS, Strategy, choice_at, is_option, steps_for
from cribopt._support.compiled import hot_kernel, inline_kernel, kernel, whole
from cribopt._tables.ranks import KEEPS, TOSSES, Floats, Ints

Singles = NDArray[np.float32]
Shifts = NDArray[np.int32]

# People make plays that the solution never would. Each is believed with at least this chance.
SURPRISE = 0.02
# Eight cards, and the gos between them.
_DEPTH = 18
_NEVER = -1


class Payoff(NamedTuple):
    """What an ending is worth to me, by what I pegged (a) and they pegged (b), in each lane.

    It is `now[a, b, lane]`, and unless someone pegged out also `later[a, b × lanes + shift]`,
    where `shift[keep, lane]` moves on by what the opponent's keep will show.
    """

    weight: Singles  # [keep, lane]: the chance of both
    now: Singles
    later: Singles
    shift: Shifts
    my_need: int
    their_need: int
    heels_lane: int  # Where the dealer needs two fewer, or −1.


class Work(NamedTuple):
    """Scratch space. Guesses and values have a row for each depth and move."""

    keep: NDArray[np.int16]
    hand: NDArray[np.int16]
    reach: Singles
    size: Ints
    value: Floats
    pegged: Floats  # [a, b]: filled by `follow`
    net: Floats  # [their keep]: filled by `follow`


@cache
def work() -> Work:
    """Kernels hold the interpreter's lock from start to end, so threads can share this."""
    rows = _DEPTH * MOVES
    return Work(
        keep=np.zeros((rows, KEEPS), np.int16),
        hand=np.zeros((rows, KEEPS), np.int16),
        reach=np.zeros((rows, KEEPS), np.float32),
        size=np.zeros(rows, np.intp),
        value=np.zeros((_DEPTH, TOSSES)),
        pegged=np.zeros((PEGS, PEGS)),
        net=np.zeros(KEEPS),
    )


@inline_kernel
def _sort_guesses(
    plan: Strategy, w: Work, node: int, state: int, source: int, rows: int, surprise: float
) -> None:
    """Send each guess to row `rows + move`, for each move that it may make."""
    held, floor, ceiling = cards_left(state, turn_of(state)), floor_of(state), ceiling_of(state)
    offset = plan.offsets[node]
    for move in range(GO, ceiling):
        w.size[rows + move] = 0
    for guess in range(w.size[source]):
        keep, hand, reach = w.keep[source, guess], w.hand[source, guess], w.reach[source, guess]
        row = FIRST_ROW[held] + hand
        if CARD[row, 0] >= ceiling:
            _add_guess(w, rows + GO, keep, hand, reach)
            continue
        choice = choice_at(held, hand, floor, ceiling)
        for place in range(held):
            chance = steps_for(plan.totals, offset, choice, held, place) * (1 / STEPS)
            if surprise and chance < surprise and is_option(row, place, ceiling):
                chance = surprise
            if chance:
                _add_guess(w, rows + CARD[row, place], keep, REST[row, place], reach * chance)


@inline_kernel
def _add_guess(w: Work, row: int, keep: int, hand: int, reach: float) -> None:
    at = w.size[row]
    w.keep[row, at], w.hand[row, at], w.reach[row, at] = keep, hand, reach
    w.size[row] = at + 1


@inline_kernel
def _settle(
    pay: Payoff, w: Work, depth: int, keep: int, reach: float, a: int, b: int, heels_at: int
) -> None:
    """Add one ending to the value at this depth."""
    lanes = pay.weight.shape[1]
    before = w.value[depth, max(pay.heels_lane, 0)]
    if a >= pay.my_need or b >= pay.their_need:
        for lane in range(lanes):
            w.value[depth, lane] += reach * pay.weight[keep, lane] * pay.now[a, b, lane]
    else:
        for lane in range(lanes):
            later = pay.later[a, np.uint64(b * lanes + pay.shift[keep, lane])]
            w.value[depth, lane] += reach * pay.weight[keep, lane] * (pay.now[a, b, lane] + later)
    if heels_at != _NEVER:
        lane = pay.heels_lane
        ended = pay.now[heels_at // PEGS, heels_at % PEGS, lane]
        w.value[depth, lane] = before + reach * pay.weight[keep, lane] * ended


@inline_kernel
def _step(
    pay: Payoff, me: int, state: int, move: int, a: int, b: int, heels_at: int
) -> tuple[int, int, int, int]:
    """Make a move. `heels_at` remembers the points at which the heels lane's game ended."""
    state, scorer, points = advance(state, move)
    # Only keeps that one deck cannot deal together reach the limit, but they must stay in bounds.
    a = min(a + points * (scorer == me), PEGS - 1)
    b = min(b + points * (scorer != me), PEGS - 1)
    dealer_short = pay.my_need - a if me else pay.their_need - b
    if dealer_short <= 2 and heels_at == _NEVER and pay.heels_lane >= 0:
        heels_at = a * PEGS + b
    return state, a, b, heels_at


@hot_kernel
def _walk(
    plan: Strategy,
    pay: Payoff,
    w: Work,
    me: int,
    follow: float,
    depth: int,
    node: int,
    state: int,
    hand: int,
    guesses: int,
    a: int,
    b: int,
    heels_at: int,
) -> None:
    """Leave this position's value in `w.value[depth]`, with my best choices from here on.

    Or, where `follow` is the chance that the strategy brought my hand here, let it go on
    choosing for me, and tally the endings.
    """
    lanes = pay.weight.shape[1]
    for lane in range(lanes):
        w.value[depth, lane] = 0.0
    if is_forced(state) or a >= pay.my_need or b >= pay.their_need:
        for guess in range(w.size[guesses]):
            keep, theirs = w.keep[guesses, guess], w.hand[guesses, guess]
            end, x, y, heels = state, a, b, heels_at
            while x < pay.my_need and y < pay.their_need and not is_over(end):
                move = forced_move(end, hand if turn_of(end) == me else theirs)
                end, x, y, heels = _step(pay, me, end, move, x, y, heels)
            reach = w.reach[guesses, guess]
            if follow:
                w.pegged[x, y] += follow * reach * pay.weight[keep, 0]
                w.net[keep] += follow * reach * (x - y)
            else:
                _settle(pay, w, depth, keep, reach, x, y, heels)
        return

    mine, ceiling = turn_of(state) == me, ceiling_of(state)
    held = cards_left(state, me)
    row, rows = FIRST_ROW[held] + hand, depth * MOVES - GO
    if not mine:
        _sort_guesses(plan, w, node, state, guesses, rows, 0.0)
    first = True
    for option in range(held if mine else ceiling - GO):
        move, rest, others, chance = option + GO, hand, rows + option + GO, follow
        if not mine:
            if w.size[others] == 0:
                continue
        elif is_option(row, option, ceiling):
            move, rest, others = CARD[row, option], REST[row, option], guesses
            if follow:
                choice = choice_at(held, hand, floor_of(state), ceiling)
                chance *= steps_for(plan.totals, plan.offsets[node], choice, held, option) / STEPS
                if chance == 0:
                    continue
        elif option == 0:  # Even my lowest card does not fit.
            others = guesses
        else:
            continue
        after, x, y, heels = _step(pay, me, state, move, a, b, heels_at)
        child = plan.children[node] + move
        _walk(plan, pay, w, me, chance, depth + 1, child, after, rest, others, x, y, heels)
        for lane in range(lanes):
            so_far, value = w.value[depth, lane], w.value[depth + 1, lane]
            w.value[depth, lane] = max(so_far, value) if mine and not first else so_far + value
        first = False


@kernel
def _replay(plan: Strategy, w: Work, weight: Singles, me: int, moves: Ints) -> tuple[int, int, int]:
    """The node and state after some moves, and the row of guesses that explain them."""
    node, state, guesses = whole(0), whole(START), whole(0)
    w.size[guesses] = 0
    for keep in range(KEEPS):
        for lane in range(weight.shape[1]):
            if weight[keep, lane] > 0:
                _add_guess(w, guesses, keep, keep, 1.0)
                break
    for depth in range(len(moves)):
        move = moves[depth]
        if turn_of(state) != me:
            rows = (depth + 1) * MOVES - GO
            _sort_guesses(plan, w, node, state, guesses, rows, SURPRISE)
            guesses = rows + move
        state = advance(state, move)[0]
        # Forced states have no node. The root stands in, since nothing is looked up.
        node = 0 if is_forced(state) else plan.children[node] + move
    return node, state, guesses


@kernel
def search(
    plan: Strategy,
    pay: Payoff,
    w: Work,
    me: int,
    moves: Ints,
    hand: int,
    values: Floats,
    reach: Floats,
) -> None:
    """After `moves`, fill `values[place, lane]` for each of my options, and `reach[their keep]`.

    If it is the opponent's turn, or mine with no option, place 0 has the position's value.
    """
    node, state, guesses = _replay(plan, w, pay.weight, me, moves)
    for guess in range(w.size[guesses]):
        reach[w.keep[guesses, guess]] = w.reach[guesses, guess]
    depth, held, zero = len(moves) + 1, cards_left(state, me), whole(0)
    row, ceiling = FIRST_ROW[held] + hand, ceiling_of(state)
    at_once = pay.heels_lane >= 0 and (pay.my_need if me else pay.their_need) <= 2
    for place in range(held):
        child, after, rest, a, b, heels = node, state, hand, zero, zero, 0 if at_once else _NEVER
        if turn_of(state) == me and is_option(row, place, ceiling):
            child, rest = plan.children[node] + CARD[row, place], REST[row, place]
            after, a, b, heels = _step(pay, me, state, CARD[row, place], a, b, heels)
        elif place:
            continue
        _walk(plan, pay, w, me, 0.0, depth, child, after, rest, guesses, a, b, heels)
        for lane in range(values.shape[1]):
            values[place, lane] = w.value[depth, lane]


@kernel
def follow(
    plan: Strategy,
    pay: Payoff,
    w: Work,
    me: int,
    moves: Ints,
    pegged: Floats,
    net: Floats,
    keep: int,
) -> None:
    """Play a keep by the strategy: fill `pegged[a, b]` and the `net` against each keep."""
    node, state, guesses = _replay(plan, w, pay.weight, me, moves)
    mine = Work(w.keep, w.hand, w.reach, w.size, w.value, pegged, net)
    zero = whole(0)
    _walk(plan, pay, mine, me, 1.0, zero + 1, node, state, keep, guesses, zero, zero, zero + _NEVER)
