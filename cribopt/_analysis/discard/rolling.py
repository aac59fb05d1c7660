"""A rollout of the leading tosses, whose results take the place of what was stated of them."""

from functools import partial

from cribopt._analysis.discard.rollouts import rolled_out
from cribopt._analysis.discard.seat_values import SeatValues
from cribopt._analysis.discard.toss_odds import TossOdds
from cribopt._analysis.outcomes import Rollout
from cribopt._analysis.winning.goals import POINTS, tiers
from cribopt._rules.cards import Cards
from cribopt._tables.ranks import Floats

_LEADERS = 4


def _order(values: SeatValues, odds: TossOdds | None) -> list[list[int]]:
    return tiers(values.total.tolist(), odds.aims if odds else None)


def roll_leaders(
    cards: Cards, values: SeatValues, odds: TossOdds | None, own: list[int], rollout: Rollout
) -> dict[int, float]:
    """Play out the best few tosses, and the player's `own`. It puts their sampled chances in
    `odds`, or without a score their sampled pegging in `values`, and returns each one's error.

    Tosses of the same ranks and value share one set of play-outs.
    """
    keeps, groups = values.holding.keeps, list[list[int]]()
    for tier in _order(values, odds):
        # Tosses that differ only by suit take one place among the leaders.
        if len({keeps[group[0]] for group in groups}) < _LEADERS or set(own) & set(tier):
            groups += [[s for s in tier if keeps[s] == keep] for keep in dict.fromkeys(keeps[tier])]
    firsts, races = [group[0] for group in groups], odds.races if odds else []
    outcomes = rollout.run(partial(rolled_out, cards, values.model, values.seats, races, firsts))
    group_of = {split: at for at, group in enumerate(groups) for split in group}

    def by_split(means: Floats) -> dict[int, float]:
        return {split: float(means[at]) for split, at in group_of.items()}

    if odds:
        odds.rolled = {race: by_split(outcomes.chances(race)) for race in races}
    else:
        assert values.peg is not None
        for split, peg in by_split(outcomes.points).items():
            values.total[split] += peg - values.peg[split]
            values.peg[split] = peg
    best = next(group_of[s] for tier in _order(values, odds) for s in tier if s in group_of)
    errors = outcomes.errors(odds.plays_for if odds else POINTS, best)
    return {split: float(errors[at]) for split, at in group_of.items()}
