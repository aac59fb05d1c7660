"""A player's chance of winning between deals."""

from dataclasses import replace
from statistics import fmean

from cribopt._analysis.winning.races import Race, before_deal
from cribopt._logs.deal_log import LoggedDeal, Scores
from cribopt._rules.position import dealer_from, opening_scores

# A point's worth is read over so many holes each way.
REACH = 2


def _chance(deal: LoggedDeal, seat: int, score: Scores) -> float:
    if max(score) >= deal.target:
        return float(score[0] >= deal.target)
    return before_deal(deal.variant, seat, Race(tuple(deal.target - each for each in score)))[0]


def chance_before(deal: LoggedDeal) -> float:
    """At the row's score, or at the start of a game if it has none."""
    variant = deal.variant
    return fmean(
        _chance(deal, seat, deal.score or opening_scores(variant, dealer_from(variant, seat)))
        for seat in deal.seats
    )


def chance_after(deal: LoggedDeal, score: Scores) -> float:
    """At a score that the deal leaves, once the pack has passed to the left."""
    return fmean(_chance(deal, (seat - 1) % deal.variant.players, score) for seat in deal.seats)


def worth_of_a_point(deal: LoggedDeal) -> float:
    assert deal.score
    mine, *others = deal.score
    low, high = max(mine - REACH, 0), min(mine + REACH, deal.target - 1)
    behind, ahead = (chance_before(replace(deal, score=(own, *others))) for own in (low, high))
    return (ahead - behind) / (high - low)
