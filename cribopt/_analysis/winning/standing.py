"""A score as club players read it: by the holes to deal from, and by who counts out first if
every side has average cards from here on."""

from dataclasses import dataclass
from math import ceil

import numpy as np

from cribopt._analysis.winning.holes import holes_to_deal_from
from cribopt._analysis.winning.trades import trade_at
from cribopt._engine.networks import shipped
from cribopt._rules.position import Position, dealer_from
from cribopt._rules.variant import Variant
from cribopt._support.results import Result
from cribopt._tables import store
from cribopt._tables.ranks import RANKS, Floats

PEGGING, HAND, CRIB = "pegging", "hand", "crib"
# Average scores have fractions, and are read to the nearest hole.
_HALF_A_HOLE = 0.5


@dataclass(frozen=True)
class SideStanding(Result):
    """One side, on average cards.

    It next deals from `deals_from`, which is `ahead` of the nearest `hole` to deal from, or behind
    it if that is negative. At the start of a game, a later deal counts if it is nearer to that
    hole. All three are `None` if the game ends first, and the last two if the board is too short
    to have such a hole. `spare` is how many holes the side that is first out could lose and still
    be first. For any other it is negative: the holes that it is short at the end.
    """

    deals_from: int | None
    hole: int | None
    ahead: int | None
    spare: int


@dataclass(frozen=True)
class Standing(Result):
    """The `sides` go from yours round to the left, and `first_out` is the place of the one that
    wins on average cards. It does so `out_by` its "pegging", "hand" or "crib", in deal `out_in`,
    where the coming deal is 1. `holes` is every hole to deal from. `own_trade` is what your own two
    holes of the `trade` add to your chance.
    """

    holes: tuple[int, ...]
    sides: tuple[SideStanding, ...]
    first_out: int
    out_by: str
    out_in: int
    own_trade: float


def standing_at(position: Position) -> Standing:
    """The seats that I may be in must all be of one side."""
    variant, target = position.variant, position.target
    parts, scores = _average_parts(variant), _average_scores(position)
    out_at = [_step_of(target - _HALF_A_HOLE, each) for each in scores]
    first, second, *_ = np.argsort(out_at).tolist()
    deals_before, part = divmod(int(out_at[first]), len(parts))

    holes, sides = holes_to_deal_from(variant, target), []
    for side, own in enumerate(scores):
        # The first out could lose what it makes until the second is out.
        at_the_end = np.interp(out_at[second if side == first else first], range(len(own)), own)
        spare = round(at_the_end) - target
        wait = (side - dealer_from(variant, position.seats[0])) % variant.side_count
        starts = own[:: len(parts)][wait : deals_before + 1 : variant.side_count]
        sides.append(_side([round(each) for each in starts], holes, spare))
    return Standing(
        holes=tuple(holes),
        sides=tuple(sides),
        first_out=first,
        out_by=parts[part][0],
        out_in=deals_before + 1,
        own_trade=float(trade_at(position).own),
    )


def _side(starts: list[int], holes: list[int], spare: int) -> SideStanding:
    """`starts` has the scores that it deals from, until the game ends."""
    if not starts or not holes:
        return SideStanding(starts[0] if starts else None, hole=None, ahead=None, spare=spare)
    hole = min(holes, key=lambda each: abs(each - starts[0]))
    start = min(starts, key=lambda each: abs(each - hole))
    return SideStanding(start, hole=hole, ahead=start - hole, spare=spare)


def _step_of(score: float, scores: Floats) -> float:
    """When a side reaches a score. The fraction tells two sides apart that both peg out."""
    step = int(np.searchsorted(scores, score)) - 1
    return float(step + (score - scores[step]) / (scores[step + 1] - scores[step]))


def average_deal(variant: Variant) -> Floats:
    """[side, from the one that leads]: the points of a whole deal."""
    points: Floats = np.sum([points for _, points in _average_parts(variant)], axis=0)
    return points


@store.cached
def _average_parts(variant: Variant) -> list[tuple[str, Floats]]:
    """The points of [side, from the one that leads] in each part of a deal, in order."""

    def mean(chances: Floats) -> Floats:
        points: Floats = chances @ np.arange(chances.shape[-1])
        return points

    usual, only = shipped(variant).usual, np.eye(variant.side_count)
    pegging = mean(usual.pegging) + only[-1] * variant.heels / RANKS
    hands = zip(variant.sides, mean(usual.show).mean(axis=1), strict=True)
    return [
        (PEGGING, pegging),
        *((HAND, only[side] * points) for side, points in hands),
        (CRIB, only[-1] * mean(usual.crib).mean()),
    ]


def _average_scores(position: Position) -> Floats:
    """[side from mine, step]: the scores before each part of each deal, until all are out."""
    variant, seat = position.variant, position.seats[0]
    deal = np.array([points for _, points in _average_parts(variant)])
    # The deal passes to the left, so I move one seat nearer to the lead each time.
    a_round = [np.roll(deal, later - seat, axis=1) for later in range(variant.side_count)]
    rounds = ceil(position.target / deal.sum())
    scores: Floats = np.vstack([position.scores, *a_round * rounds]).cumsum(axis=0).T
    return scores
