"""A rating: the share of games that a player would win against `expert`.

Errors are first put into points a deal. With a score, that is the chance lost over what a point was
worth there, so that close and one-sided games rate alike. A player who loses so much at every deal
is as well off as one who starts that many holes behind, and the win table says how often they win.
"""

import csv
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import fsum, hypot, sqrt
from typing import NamedTuple

import numpy as np

from cribopt._analysis.winning.win_odds import win_map
from cribopt._coach.chances import REACH, worth_of_a_point
from cribopt._coach.decisions import PEG, TOSS
from cribopt._coach.grading import GradedDeal, logged_deal
from cribopt._logs.deal_log import LoggedDeal
from cribopt._logs.outcome import outcome_of
from cribopt._logs.own_play import whole_play
from cribopt._rules.variant import DOUBLES, FIVE_CARD, SIX_CARD, THREE_HANDED, Variant
from cribopt._support.results import Z95, Result
from cribopt._tables import store, wins

LANDMARK_FILE = "landmarks.csv"
EXPERT = "expert"
# The weakest player worth meeting, and one that is no match for anybody.
_NOVICE, _RANDOM = "novice", "random"
# As `stats games` finds.
DEALS_IN_A_GAME = {SIX_CARD: 9.1, FIVE_CARD: 6.9, THREE_HANDED: 10.4, DOUBLES: 5.9}
# The least share of games, as a fraction of par, for each name.
_NAMES = {
    "expert": 0.97,
    "tournament player": 0.92,
    "club player": 0.8,
    "casual player": 0.6,
    "learner": 0.3,
    "beginner": 0.0,
}
# Fewer deals than this give an interval too wide to put a name to.
FEWEST_RATED = 10
# Little hangs on the choice of an opponent, so one game is enough to go by.
_FEWEST_TO_SUGGEST = 5
# One more deal with an error of so many points keeps a few clean ones from claiming certainty.
_PRIOR_ERROR = 2.0
# The method's own error, in chances.
_OWN_ERROR = 0.012


@dataclass(frozen=True, slots=True)
class Landmark(Result):
    """A built-in player, rated in the same way."""

    player: str
    win_rate: float


@dataclass(frozen=True, slots=True)
class Rating(Result):
    """`win_rate` is against `expert`, with a 95% `interval`. `points` is what the errors come to in
    a deal. `covers` is `tosses`, `pegging` or `both`: anything else is taken to be perfect.
    `par` is what `expert` itself would win."""

    win_rate: float
    interval: tuple[float, float]
    name: str
    points: float
    deals: int
    covers: str
    par: float
    landmarks: tuple[Landmark, ...] = ()
    method: str = "modelled"


class Errors(NamedTuple):
    """The points that one kind of decision loses in a deal, and the variance of that figure."""

    points: float
    variance: float
    deals: int


@store.cached
def _from_behind(variant: Variant) -> tuple[float, ...]:
    """[holes behind the others at the start]: the chance, over who deals first."""
    target, rivals, holes = variant.target, variant.side_count - 1, np.arange(variant.target - 4)
    chances = []
    for seat in range(variant.side_count):
        mine, theirs = variant.for_last * (seat == 0), variant.for_last * (seat != 0)
        table = win_map(variant, seat, wins.LONGEST)
        # Each side keeps half of the gap, so that the game stays as long as it was.
        start = wins.LONGEST - target
        behind = np.minimum(holes // 2, start)
        chances.append(table[(start + mine - behind, *[start + theirs + holes - behind] * rivals)])
    means: list[float] = np.mean(chances, axis=0).tolist()
    return tuple(means)


def _win_rate(variant: Variant, points: float) -> float:
    chances, holes = _from_behind(variant), points * DEALS_IN_A_GAME[variant]
    return float(np.interp(holes, range(len(chances)), chances))


def _errors(variant: Variant, deals: Sequence[GradedDeal], kind: str) -> Errors:
    usual = (_from_behind(variant)[0] - _from_behind(variant)[2 * REACH]) / (2 * REACH)
    losses, worths = [], []
    for deal in deals:
        decisions = [each for each in deal.decisions if each.kind == kind]
        logged = logged_deal(deal)
        if logged.score:
            worths.append(worth_of_a_point(logged))
            losses.append(fsum(each.win_loss or 0 for each in decisions))
        else:
            worths.append(usual)
            losses.append(usual * fsum(each.loss for each in decisions))
    whole = max(fsum(worths), usual)
    mean = fsum(losses) / whole
    squares = fsum((loss - mean * worth) ** 2 for loss, worth in zip(losses, worths, strict=True))
    return Errors(mean, (squares + (_PRIOR_ERROR * usual) ** 2) / whole**2, len(deals))


def _is_pegged_out(deal: LoggedDeal) -> bool:
    """A play that stops early would count its missing cards as faultless."""
    if not (own := whole_play(deal)):
        return False
    return own.play.turn is None or bool(deal.score and outcome_of(deal, own).is_over)


def rated_table(deals: Sequence[GradedDeal]) -> Variant | None:
    """That of most deals. Errors at different tables do not add up."""
    tables = Counter(logged_deal(deal).variant for deal in _own(deals) if deal.decisions)
    return max(tables, key=tables.__getitem__, default=None)


def _own(deals: Sequence[GradedDeal]) -> list[GradedDeal]:
    return [deal for deal in deals if logged_deal(deal).role and not logged_deal(deal).is_drill]


def errors_in(deals: Sequence[GradedDeal], variant: Variant) -> dict[str, Errors]:
    """By the kind of decision, for each kind that has deals to rate."""
    own = [deal for deal in _own(deals) if logged_deal(deal).variant == variant]
    kinds = {
        TOSS: [deal for deal in own if deal.loss is not None],
        PEG: [deal for deal in own if _is_pegged_out(logged_deal(deal))],
    }
    size = max(map(len, kinds.values()))
    # A few deals of the other kind would only widen the interval.
    fewest = min(size / 2, FEWEST_RATED) if size >= FEWEST_RATED else 1
    return {k: _errors(variant, some, k) for k, some in kinds.items() if len(some) >= fewest}


@store.cached
def _built_in(variant: Variant) -> dict[str, dict[str, float]]:
    """[player][kind of decision]: the points lost in a deal."""
    rows = csv.DictReader(store.read(store.named(variant, LANDMARK_FILE)).decode().splitlines())
    return {row["player"]: {kind: float(row[kind]) for kind in (TOSS, PEG)} for row in rows}


def _beyond_expert(variant: Variant, points: Mapping[str, float]) -> float:
    """At a larger table `expert` errs too, since it does not play its cards out as `peg` does."""
    return fsum(lost - _built_in(variant)[EXPERT][kind] for kind, lost in points.items())


def rating_of(deals: Sequence[GradedDeal], variant: Variant | None) -> Rating | None:
    """From the deals at one table. It has no landmarks."""
    if variant is None or not (errors := errors_in(deals, variant)):
        return None
    points = {kind: each.points for kind, each in errors.items()}
    behind, par = _beyond_expert(variant, points), 1 / variant.side_count
    rate = _win_rate(variant, behind)
    reach = Z95 * sqrt(fsum(each.variance for each in errors.values()))
    low = rate - hypot(rate - _win_rate(variant, behind + reach), _OWN_ERROR)
    high = rate + hypot(_win_rate(variant, behind - reach) - rate, _OWN_ERROR)
    return Rating(
        rate,
        (max(low, 0.0), max(min(high, par), rate)),
        next(name for name, least in _NAMES.items() if rate >= least * par),
        fsum(points.values()),
        max(each.deals for each in errors.values()),
        "both" if len(errors) > 1 else "tosses" if TOSS in errors else "pegging",
        par,
    )


def landmarks_at(variant: Variant) -> tuple[Landmark, ...]:
    return tuple(
        Landmark(player, _win_rate(variant, _beyond_expert(variant, points)))
        for player, points in _built_in(variant).items()
        if player != EXPERT
    )


class Suggestion(NamedTuple):
    """An opponent, and how many deals the choice rests on."""

    player: str
    deals: int


def suggested_opponent(deals: Sequence[GradedDeal]) -> Suggestion:
    """The built-in player whose rating is nearest to that of the deals. With too few, `novice`."""
    variant = rated_table(deals)
    rating = rating_of(deals, variant)
    if variant is None or rating is None or rating.deals < _FEWEST_TO_SUGGEST:
        return Suggestion(_NOVICE, 0)
    marks = [Landmark(EXPERT, rating.par), *landmarks_at(variant)]
    rivals = [mark for mark in marks if mark.player != _RANDOM]
    nearest = min(rivals, key=lambda mark: abs(mark.win_rate - rating.win_rate))
    return Suggestion(nearest.player, rating.deals)
