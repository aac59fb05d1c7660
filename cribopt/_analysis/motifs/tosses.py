"""The motif that puts one toss ahead of another: that of the part in which it gains most."""

from collections.abc import Callable

import numpy as np

from cribopt._analysis.discard.evidence import crib_worth
from cribopt._analysis.discard.ranking import TossValue, at_score, source_of
from cribopt._analysis.motifs.motif import Motif, points_suffice
from cribopt._rules.cards import Cards, card_of, in_order
from cribopt._rules.position import DEALER
from cribopt._rules.show import Combination, combinations, flush, runs

# Fewer points than this separate nothing.
_LEAST = 0.05
_CUTS_NAMED = 3


def toss_motif(better: TossValue, worse: TossValue) -> Motif | None:
    """By the parts of the chance where the score matters, and otherwise by those of the points."""
    if better.win is None:
        return motif_in_points(better, worse)
    if points_suffice(better, worse) and not at_score(better).odds.stakes.is_near_the_end:
        return motif_in_points(better, worse)
    return _motif_in_chances(better, worse)


def motif_in_points(better: TossValue, worse: TossValue) -> Motif | None:
    gains: dict[Callable[[TossValue, TossValue], Motif], float] = {
        _of_the_hand: better.hand - worse.hand,
        _of_the_crib: crib_worth(better) - crib_worth(worse),
        _of_the_pegging: (better.peg or 0) - (worse.peg or 0),
    }
    largest = max(gains, key=gains.__getitem__)
    return largest(better, worse) if gains[largest] >= _LEAST else None


def _motif_in_chances(better: TossValue, worse: TossValue) -> Motif | None:
    # These load the networks, which tosses without a score do without.
    from cribopt._analysis.discard.reasons import Comparison
    from cribopt._analysis.pegging.evidence import CRIB, HAND

    comparison = Comparison(better, worse)
    part = max(comparison.parts, key=comparison.parts.__getitem__)
    if comparison.parts[part] <= 0:
        return None
    if part != HAND:
        motif = (_of_the_crib if part == CRIB else _of_the_pegging)(better, worse)
    elif points_suffice(better, worse) and better.hand - worse.hand >= _LEAST:
        motif = _of_the_hand(better, worse)
    elif comparison.race.is_in_my_reach:
        motif = Motif("points-now")
    else:
        return None
    return motif._replace(by_score=True)


def _of_the_crib(better: TossValue, worse: TossValue) -> Motif:
    return Motif("starved-crib" if source_of(better)[0].role == DEALER else "generous-toss")


def _of_the_pegging(better: TossValue, worse: TossValue) -> Motif:
    return Motif("poor-peggers")


def _of_the_hand(better: TossValue, worse: TossValue) -> Motif:
    """A run or a flush that is broken, or else the larger of what is sure and what a cut adds."""
    gap = better.hand - worse.hand
    shapes = {"run": _runs, "flush": _flush}
    for kind, shape in shapes.items():
        kept = shape(better.keep)
        if _points(kept) > _points(shape(worse.keep)) and _gain(better, worse, kind) >= gap / 2:
            cards = [card for card in better.keep if any(card in each.cards for each in kept)]
            return Motif(f"broken-{kind}", in_order(cards))
    first, second = (_points(list(combinations(row.keep))) for row in (better, worse))
    if first - second >= gap / 2:
        return Motif("weak-hand", figures=(first, second))
    added = better.hand - first, worse.hand - second
    return Motif("few-cuts", _best_cuts(better, worse), figures=added)


def _runs(keep: Cards) -> list[Combination]:
    return list(runs(keep))


def _flush(keep: Cards) -> list[Combination]:
    return list(flush(keep, None, crib=False))


def _points(items: list[Combination]) -> int:
    return sum(item.points for item in items)


def _gain(better: TossValue, worse: TossValue, kind: str) -> float:
    """In the hand's mean points from one kind of combination."""
    (values, first), (_, second) = source_of(better), source_of(worse)
    means = values.hand_spread.sources[kind]
    return float(means[first] - means[second])


def _best_cuts(better: TossValue, worse: TossValue) -> Cards:
    """The ranks of starter that do most to put the better hand ahead."""
    (values, first), (_, second) = source_of(better), source_of(worse)
    spread = values.hand_spread.by_starter
    gains = (spread[first] - spread[second]) @ np.arange(spread.shape[-1])
    best = np.argsort(-gains.round(9), kind="stable")[:_CUTS_NAMED].tolist()
    return tuple(card_of(rank + 1) for rank in sorted(best) if gains[rank] >= gains.max() / 2)
