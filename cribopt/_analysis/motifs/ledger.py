"""Every point that the search finds after each of two cards: who pegs it, when, and for what."""

import numpy as np
from numpy.typing import NDArray

from cribopt._analysis.pegging.turn import Turn
from cribopt._engine.deal import Deals, lay, points_for
from cribopt._engine.hands import NONE, PIPS
from cribopt._rules.cards import Card, Cards, card_of
from cribopt._rules.play import LIMIT
from cribopt._rules.variant import Variant
from cribopt._tables.ranks import Ints

Mask = NDArray[np.bool_]
FIFTEEN, PAIR, RUN, THIRTY_ONE, GO = range(5)
# The ranks that are named for some scores make up this share of them, and are no more than so many.
_NAMED_SHARE, _MOST_NAMED = 0.8, 4


def _scores(variant: Variant, before: Deals, after: Deals, rank: Ints, previous: Ints) -> Ints:
    """[kind, line]: the holes that a card pegs. None lies past the finish."""
    count = before.count + PIPS[rank]
    at_once, is_laid = points_for(before.pile, before.count, rank), rank != NONE
    fifteen, thirty_one = 2 * (is_laid & (count == 15)), 2 * (is_laid & (count == LIMIT))
    on_pile = at_once - fifteen - thirty_one
    go = (before.need - after.need).sum(axis=0) - at_once
    scores = [fifteen, on_pile * (rank == previous), on_pile * (rank != previous), thirty_one, go]
    need = before.need[before.turn % variant.side_count, np.arange(before.size)].clip(0)
    holes: Ints = np.diff(np.minimum(np.cumsum(scores, axis=0), need), axis=0, prepend=0)
    return holes


def _previous(by_card: Ints, first: int) -> Ints:
    """[card, line]: each card gets the value of the one before."""
    return np.vstack([np.full_like(by_card[:1], first), by_card[:-1]])


class Ledger:
    """Arrays run over scores, and a `Mask` picks some. All of them together make up the gap between
    the two cards' net points, when I play on for what they were ranked by."""

    def __init__(self, turn: Turn, better: Card, worse: Card) -> None:
        self.better, self.worse = better.rank, worse.rank
        at, lines = turn.situation, turn.search.lines
        weights, laid = turn.payoffs.weights(turn.plays_for), np.take(at.ranks, lines.option)
        rows = np.flatnonzero((weights > 0) & np.isin(laid + 1, (better.rank, worse.rank)))
        ranks = np.array([laid[rows], *(step.rank[rows] for step in lines.steps)])  # [card, line]
        previous = _previous(ranks, at.play.pile[-1].rank - 1 if at.play.pile else NONE)
        states, scores = [turn.search.hidden.deals.take(lines.hidden[rows])], []
        for rank, before in zip(ranks, previous, strict=True):
            states.append(lay(at.variant, states[-1], rank))
            scores.append(_scores(at.variant, states[-2], states[-1], rank, before))
        seats = np.array([state.turn for state in states[:-1]])
        is_lead = np.array([state.count == 0 for state in states[:-1]])
        is_mine, holes = seats == at.seat, np.array(scores)

        card, self.kind, self._line = np.nonzero(holes)
        where = card, self._line
        self.holes = holes[card, self.kind, self._line]
        self.rank, self.previous = ranks[where] + 1, previous[where] + 1
        self.is_now: Mask = card == 0
        self.is_first_round: Mask = card < at.variant.players
        self.is_mine: Mask = is_mine[where]
        self.is_ours: Mask = np.take(at.variant.sides, seats[where]) == turn.search.side
        self.follows_mine: Mask = (_previous(is_mine, False) & ~is_lead)[where]
        self.is_last: Mask = card == sum(at.play.left) - 1
        self.in_this_count: Mask = (is_lead.cumsum(axis=0) == is_lead[0])[where]
        self.is_my_next: Mask = self.is_mine & (is_mine.cumsum(axis=0)[where] == 2)
        self.after_better: Mask = ranks[0, self._line] + 1 == better.rank

        self._weight = weights[rows]
        net = np.where(self.is_ours, 1, -1 / (at.variant.side_count - 1)) * self.holes
        self._gain = np.where(self.after_better, net, -net) * self._weight[self._line]

    @property
    def gap(self) -> float:
        return float(self._gain.sum())

    def are(self, *kinds: int) -> Mask:
        return np.isin(self.kind, kinds)

    def gain(self, scores: Mask) -> float:
        """How much of the gap comes from some scores."""
        return float(self._gain[scores].sum())

    def chances(self, scores: Mask) -> tuple[float, float]:
        """That any of them is made: after the better card, and after the worse."""
        first, second = (
            float(self._weight[np.unique(self._line[scores & after])].sum())
            for after in (self.after_better, ~self.after_better)
        )
        return first, second

    def main_ranks(self, scores: Mask, ranks: Ints) -> Cards:
        """Those of some `ranks`[score] that account for most of what the scores gain."""
        gains = np.bincount(ranks[scores], self._gain[scores], 1).clip(0)
        order = np.argsort(-gains, kind="stable")
        needed = np.searchsorted(gains[order].cumsum(), _NAMED_SHARE * gains.sum()) + 1
        named = sorted(order[: min(needed, _MOST_NAMED)].tolist())
        return tuple(card_of(rank) for rank in named if gains[rank] and rank <= NONE)
