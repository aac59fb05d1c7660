"""A rollout of the leading tosses, whose results take the place of what was stated of them."""

from functools import partial

import numpy as np

from cribopt._analysis.discard.rollouts import rolled_out
from cribopt._analysis.discard.seat_values import SeatValues
from cribopt._analysis.discard.toss_odds import TossOdds
from cribopt._analysis.outcomes import Rollout
from cribopt._analysis.winning.goals import POINTS, tiers
from cribopt._rules.cards import Cards

_LEADERS = 4


def _order(values: SeatValues, odds: TossOdds | None) -> list[list[int]]:
    return tiers(values.total.tolist(), odds.aims if odds else None)


def roll_leaders(
    cards: Cards, values: SeatValues, odds: TossOdds | None, own: list[int], rollout: Rollout
) -> dict[int, float]:
    """Play out the best few tosses, and the player's `own`. It puts their sampled chances in
    `odds`, or without a score their sampled pegging in `values`, and returns each one's error.

    Tosses of equal value share one set of play-outs.
    """
    tiers_ = _order(values, odds)
    groups = [tier for at, tier in enumerate(tiers_) if at < _LEADERS or set(own) & set(tier)]
    groups = [
        [split for split in tier if values.holding.keeps[split] == keep]
        for tier in groups
        for keep in dict.fromkeys(values.holding.keeps[tier])
    ]
    firsts, races = [group[0] for group in groups], odds.races if odds else []
    outcomes = rollout.run(partial(rolled_out, cards, values.model, values.seats, races, firsts))
    group_of = {split: at for at, group in enumerate(groups) for split in group}

    def spread(stated: np.ndarray, sampled: np.ndarray) -> dict[int, float]:
        """The tosses that were not played out keep their gap to the mean of those that were."""
        moved = stated + (sampled - stated[firsts]).mean()
        moved[list(group_of)] = sampled[list(group_of.values())]
        return dict(enumerate(moved.tolist()))

    if odds:
        rolled = {r: spread(odds.chances(r), outcomes.mean(outcomes.races[r])) for r in races}
        odds.rolled = {
            r: {s: min(max(c, 0.0), 1.0) for s, c in each.items()} for r, each in rolled.items()
        }
    else:
        assert values.peg is not None
        peg = np.array(list(spread(values.peg, outcomes.mean(outcomes.points)).values()))
        values.total, values.peg = values.total + peg - values.peg, peg
    best = next(group_of[s] for tier in _order(values, odds) for s in tier if s in group_of)
    errors = outcomes.errors(odds and odds.stakes, odds.plays_for if odds else POINTS, best)
    return {split: float(errors[at]) for split, at in group_of.items()}
