"""The rest of the play after each of my options, for every way that the hidden cards may lie.

All the ways advance together, a card at a time. A *line* is one of them, played to the end. Lines
that look the same to me so far share a *node*, and must get the same card from me.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cribopt._engine.arrays import drawn, pick
from cribopt._engine.belief import Hidden
from cribopt._engine.deal import Deals, lay, options
from cribopt._engine.hands import NONE
from cribopt._engine.networks import Networks
from cribopt._engine.policy import card_chances
from cribopt._tables.ranks import Floats, Ints, tally

# In a full search, a card that another seat lays less often than this is not followed.
_RARE_CARD = 0.04
_NO_STYLE = -1


class Step(NamedTuple):
    """One card of each line."""

    seat: Ints
    faced: Ints  # The count before it.
    rank: Ints  # NONE once the line has ended.
    node: Ints  # Where I chose it among others in a full search, and otherwise −1.


@dataclass(frozen=True)
class Lines:
    """Arrays run over lines. The weights of those that follow one way of mine to play add to 1 for
    each option."""

    ends: Deals
    option: Ints
    hidden: Ints  # The way that the cards lay.
    weight: Floats
    steps: list[Step]  # Those after the option.

    def followed(self, payoff: Floats) -> Floats:
        """The weights when I play on for the most payoff, with 0 for the lines that I avoid."""
        weight = self.weight.copy()
        for step in reversed(self.steps):
            if len(rows := np.flatnonzero((step.node >= 0) & (weight > 0))):
                node, rank = step.node[rows], step.rank[rows]
                cells, size = node * NONE + rank, (node.max() + 1) * NONE
                totals = tally(cells, weight[rows] * payoff[rows], size)
                totals[np.bincount(cells, minlength=size) == 0] = -np.inf
                weight[rows] *= totals.reshape(-1, NONE).argmax(axis=1)[node] == rank
        return weight


def lines_after(
    networks: Networks,
    hidden: Hidden,
    me: int,
    ranks: list[int] | None,
    random: np.random.Generator | None,
) -> Lines:
    """With `random`, every later card is drawn from a policy, with the same luck for each option.
    Without it, the search is full: it tries all my cards, and follows the others' by their chances.
    Without any `ranks` to lay first, it goes on from the play as it stands.
    """
    variant, count = networks.variant, hidden.deals.size
    options_tried = len(ranks) if ranks else 1
    option, way = np.divmod(np.arange(options_tried * count), count)
    deals, weight = hidden.deals.take(way), hidden.weight[way]
    if ranks:
        deals = lay(variant, deals, np.array(ranks, np.int32)[option])
    node, parents, steps = hidden.cut[way] * options_tried + option, [], []
    while deals.hand.any():
        rank, style = options(variant, deals), pick(hidden.style[:, way], deals.turn)
        is_mine = (deals.turn == me) & (rank[:, 1] != NONE) & (random is None)
        chances = card_chances(networks, deals, rank, np.where(is_mine, _NO_STYLE, style))
        if random:
            row, place = np.arange(deals.size), drawn(chances, random.random(count)[way])
        else:
            chances[is_mine] = rank[is_mine] != NONE
            row, place = np.divmod(np.flatnonzero(chances >= _RARE_CARD), variant.kept)
            share = chances[row, place]
            weight = weight[row] * share / np.where(is_mine, 1, tally(row, share, deals.size))[row]
            # Whose turn it is, and whether the count is new, tell me of the gos.
            seen = (node * variant.players + deals.turn) * 2 + (deals.count == 0)
            node = np.unique(seen, return_inverse=True)[1][row]
            deals, way, option = deals.take(row), way[row], option[row]
        laid = rank[row, place]
        parents.append(row)
        steps.append(Step(deals.turn, deals.count, laid, np.where(is_mine[row], node, -1)))
        deals, node = lay(variant, deals, laid), node * (NONE + 1) + laid

    rows = np.arange(deals.size)
    for at in reversed(range(len(steps))):
        steps[at], rows = Step(*[field[rows] for field in steps[at]]), parents[at][rows]
    return Lines(deals, option, way, weight, steps)
