"""The stored strategy and the exact search, over many deals at once.

An *option* is one of the different ranks that fit, lowest first, as the engine has them.
"""

from typing import NamedTuple

import numpy as np

from cribopt._engine.hands import HELD, NONE
from cribopt._solve.pegging.compiled import kernel
from cribopt._solve.pegging.search import Opponents, Work, search
from cribopt._solve.pegging.state import (
    CARD,
    MOST_MOVES,
    REST,
    advance,
    cards_left,
    ceiling_of,
    floor_of,
    is_dead,
    is_forced,
    turn_of,
)
from cribopt._solve.pegging.styles import SOLVED
from cribopt._solve.pegging.tree import Strategy, choice_at, is_option, steps_for
from cribopt._tables.ranks import FIRST_ROW, GO, MOST_KEPT, RANKS, Floats, Ints, Singles
from cribopt._tables.solution import STEPS


class Plays(NamedTuple):
    """Each goes as far as anyone has a choice."""

    moves: Ints  # [deal, move], gos included
    made: Ints  # [turn, deal]: the moves before that card
    rank: Ints  # [turn, deal], or NONE
    policy: Singles  # [turn, deal, option]


@kernel
def played(plan: Strategy, keeps: Ints, luck: Floats, slips: Floats) -> Plays:
    """Play `keeps`[seat, deal] by the strategy, but lay any card where `slips`[turn, deal]."""
    turns, deals = luck.shape
    moves, made = np.zeros((deals, MOST_MOVES), np.intp), np.zeros((turns, deals), np.intp)
    rank, policy = np.full((turns, deals), NONE), np.zeros((turns, deals, MOST_KEPT), np.float32)
    for deal in range(deals):
        hands, node, state, turn, count = keeps[:, deal].copy(), 0, plan.start, 0, 0
        while not is_forced(state) and not is_dead(state):
            seat, ceiling, move = turn_of(state), ceiling_of(state), GO
            held = cards_left(state, seat)
            row = FIRST_ROW[held] + hands[seat]
            if CARD[row, 0] < ceiling:
                choice = choice_at(held, hands[seat], floor_of(state), ceiling)
                places = [0][:0]
                for place in range(held):
                    if is_option(row, place, ceiling):
                        places.append(place)
                    steps = steps_for(plan.totals, plan.offsets[node], choice, held, place)
                    policy[turn, deal, len(places) - 1] += steps / STEPS
                totals = policy[turn, deal, : len(places) - 1].cumsum()
                option = np.searchsorted(totals, luck[turn, deal])
                place = places[int(luck[turn, deal] * len(places)) if slips[turn, deal] else option]
                move, hands[seat] = CARD[row, place], REST[row, place]
                rank[turn, deal], made[turn, deal] = move, count
                turn += 1
            moves[deal, count], state = move, advance(state, move)[0]
            node = 0 if is_forced(state) else plan.children[node] + move
            count += 1
    return Plays(moves, made, rank, policy)


class Turns(NamedTuple):
    """The first axis runs over turns. Each is searched in several lanes."""

    seat: Ints
    hand: Ints
    moves: Ints  # [turn, move],
    made: Ints  # of which so many count.
    their_cards: Ints  # [turn, rank]: those that the other seat has laid
    ways: Singles  # [turn, rank, copies, lane]: the ways for it to be dealt so many
    worth: Singles  # [turn, mine or theirs, lane]


@kernel
def searched(
    plan: Strategy, w: Work, favour: Singles, kept: int, turns: Turns
) -> tuple[Floats, Floats]:
    """[turn, lane, option]: the exact values; and [turn, lane, rank]: the chance that the other
    seat holds one. `favour`[seat, keep] is how likely a seat is to keep one such set of cards."""
    count, lanes = len(turns.seat), turns.worth.shape[-1]
    values, holds = np.zeros((count, lanes, MOST_KEPT)), np.zeros((count, lanes, RANKS))
    weight, every = np.zeros((favour.shape[1], lanes), np.float32), HELD[FIRST_ROW[kept] :]
    for at in range(count):
        seat, laid = turns.seat[at], turns.their_cards[at]
        for keep in range(len(weight)):
            fits = True
            for rank in range(RANKS):
                fits &= every[keep, rank] >= laid[rank]
            for lane in range(lanes):
                weight[keep, lane] = favour[1 - seat, keep] * fits
                for rank in range(RANKS * fits):
                    weight[keep, lane] *= turns.ways[at, rank, every[keep, rank], lane]
        against, moves = (
            Opponents(weight, SOLVED, turns.worth[at]),
            turns.moves[at, : turns.made[at]],
        )
        totals, reach, _, _ = search(plan, against, w, seat, moves, turns.hand[at], False)
        options, keeps = np.flatnonzero(totals[:, 0] > -np.inf), np.flatnonzero(reach)
        for lane in range(lanes):
            mass = 1e-30
            for fitting in keeps:
                mass += reach[fitting] * weight[fitting, lane]
                for rank in range(RANKS):
                    is_held = every[fitting, rank] > laid[rank]
                    holds[at, lane, rank] += reach[fitting] * weight[fitting, lane] * is_held
            values[at, lane, : len(options)] = totals[options, lane] / mass
            holds[at, lane] /= mass
    return values, holds
