"""The solved pegging for points as a yardstick: a player who follows it, and the exact search."""

import numpy as np

from cribopt._arena.solved import Points
from cribopt._engine.situation import situation_in
from cribopt._rules.cards import in_order
from cribopt._solve.pegging.state import advance, ceiling_of, floor_of, is_forced
from cribopt._solve.pegging.tree import choice_at, steps_for, strategy
from cribopt._solve.pegging.values import best_values, opponents
from cribopt._tables.opponents import at_random, skilled
from cribopt._tables.ranks import GO, left_after, place_of

ODD_KEEPS = 0.002


def moves_of(play):
    return np.array([move.card.rank - 1 if move.card else GO for move in play.history], np.intp)


def stored_weights(at):
    """How often the stored strategy lays each card of the hand."""
    plan, held = strategy(at.variant), len(at.hand)
    node, state = 0, plan.start
    for move in moves_of(at.play).tolist():
        state = advance(state, move)[0]
        node = 0 if is_forced(state) else plan.children[node] + move
    choice = choice_at(held, place_of(at.hand), floor_of(state), ceiling_of(state))
    offset = int(plan.offsets[node])
    return [steps_for(plan.totals, offset, choice, held, place) for place in range(held)]


class Solution(Points):
    def choose(self, views):
        return [v.rng.choices(in_order(v.hand), stored_weights(situation_in(v)))[0] for v in views]


def exact_values(at):
    """Each option's net points against the solution, with my best play after it."""
    left, models = (
        left_after(at.keep + at.toss),
        (skilled(at.variant, 1 - at.seat), at_random(at.variant)),
    )
    usual, odd = (model.keep_chances(left)[:, [at.starter.rank - 1]] for model in models)
    against = opponents(usual + ODD_KEEPS * odd)
    values = best_values(
        strategy(at.variant), against, at.seat, place_of(at.hand), moves_of(at.play)
    )
    ranks = [card.rank - 1 for card in at.hand]
    return values[[ranks.index(rank) for rank in at.ranks], 0]
