"""A rollout of the leading tosses, whose results take the place of what was stated of them."""

from functools import partial

from cribopt._analysis.discard.rollouts import rolled_out
from cribopt._analysis.discard.seat_values import SeatValues
from cribopt._analysis.discard.toss_odds import TossOdds
from cribopt._analysis.outcomes import Rollout
from cribopt._analysis.winning.goals import POINTS, tiers
from cribopt._rules.cards import Cards

# So many tosses are played out, or all of them where that leaves only one.
_LEADERS = 4


def _order(values: SeatValues, odds: TossOdds | None) -> list[list[int]]:
    return tiers(values.total.tolist(), odds.aims if odds else None)


def _leaders(values: SeatValues, odds: TossOdds | None, own: list[int]) -> list[list[int]]:
    """Groups of splits of the same ranks and value, which can share their play-outs. Tosses that
    differ only by suit take one place among the leaders."""
    keeps, order = values.holding.keeps, _order(values, odds)
    ranked = list(dict.fromkeys(keeps[split] for tier in order for split in tier))
    wanted = {*ranked[: _LEADERS + (len(ranked) == _LEADERS + 1)], *keeps[own]}
    return [
        [split for split in tier if keeps[split] == keep]
        for tier in order
        if wanted & set(keeps[tier])
        for keep in dict.fromkeys(keeps[tier])
    ]


def roll_leaders(
    cards: Cards, values: SeatValues, odds: TossOdds | None, own: list[int], rollout: Rollout
) -> dict[int, float]:
    """Play out the best few tosses, and the player's `own`. It puts their sampled chances in
    `odds`, or without a score their sampled pegging in `values`. It returns the error of each one's
    gap to the best, and for the best that of its own mean."""
    groups = _leaders(values, odds, own)
    firsts, races = [group[0] for group in groups], odds.races if odds else []
    outcomes = rollout.run(partial(rolled_out, cards, values.model, values.seats, races, firsts))
    group_of = {split: at for at, group in enumerate(groups) for split in group}
    rolled, places = list(group_of), list(group_of.values())
    if odds:
        chances = (
            rollout.doubted(outcomes.by_part(race).T[places], odds.by_starter(race)[rolled])
            for race in races
        )
        odds.rolled = {
            race: dict(zip(rolled, each, strict=True))
            for race, each in zip(races, chances, strict=True)
        }
    else:
        assert values.peg is not None
        values.total[rolled] += outcomes.points[places] - values.peg[rolled]
        values.peg[rolled] = outcomes.points[places]
    best = next(group_of[s] for tier in _order(values, odds) for s in tier if s in group_of)
    errors = outcomes.errors(odds.plays_for if odds else POINTS, best)
    return dict(zip(rolled, errors[places].tolist(), strict=True))
