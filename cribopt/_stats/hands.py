"""Every four cards with every starter: what a hand is worth before anyone chooses."""

from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from cribopt._rules.cards import DECK, RANK_LETTERS
from cribopt._stats import cuts
from cribopt._stats.findings import Statistics, StatisticsTable, by_columns, finding
from cribopt._tables.ranks import COPIES, KEPT, RANKS, Ints
from cribopt._tables.show import SCORES


@dataclass(frozen=True, slots=True)
class ScoreCounts:
    """`counts[score]` is how many of all hands with a starter score that, from 0 to 29."""

    mean: float
    counts: tuple[int, ...] = field(repr=False)


@dataclass(frozen=True, slots=True)
class HandStatistics(Statistics):
    """The topic `hands`, which also has the two distributions and the scores that none makes."""

    hand: ScoreCounts
    crib: ScoreCounts
    impossible: tuple[int, ...]


def hand_statistics() -> HandStatistics:
    keeps = np.array(list(combinations(range(len(DECK)), KEPT)))
    possible = cuts.unseen(keeps)
    # [kind, keep, starter], with nothing where the starter is one of the keep's own cards.
    as_hand, as_crib = (cuts.points_by_kind(keeps, crib=crib) * possible for crib in (False, True))
    hand_points, crib_points = (kinds.sum(axis=0, dtype=np.uint8) for kinds in (as_hand, as_crib))
    hand, crib = (_counted(points[possible]) for points in (hand_points, crib_points))
    total = sum(hand.counts)
    impossible = tuple(score for score, count in enumerate(hand.counts) if not count)
    flush = as_hand[cuts.KINDS.index("flush")].sum() / total

    findings = (
        finding("hand_mean", "Mean of a random hand", hand.mean, places=4),
        finding("crib_mean", "Mean of a random crib", crib.mean, places=4),
        finding("flushless_mean", "Mean without flushes", hand.mean - flush, places=4),
        finding("zero_hands", "Hands that score 0", hand.counts[0], "count"),
        finding("zero_cribs", "Cribs that score 0", crib.counts[0], "count"),
        finding("ways_to_28", "Ways to score 28", hand.counts[28], "count"),
        finding("ways_to_29", "Ways to score 29", hand.counts[29], "count"),
    )
    tables = (
        by_columns(
            "hand_scores",
            score=range(SCORES),
            hands=hand.counts,
            cribs=crib.counts,
            share=np.array(hand.counts) / total,
            at_least=np.cumsum(hand.counts[::-1])[::-1] / total,
        ),
        by_columns(
            "hand_sources",
            kind=cuts.KINDS,
            hand=as_hand.sum(axis=(1, 2)) / total,
            crib=as_crib.sum(axis=(1, 2)) / total,
            share_of_hands=[np.count_nonzero(kind) / total for kind in as_hand],
        ),
        _by_rank(keeps, hand_points, possible),
    )
    method = f"Exact over all {total:,} ways to hold four cards and cut a fifth."
    return HandStatistics("hands", method, findings, tables, hand, crib, impossible)


def _counted(points: cuts.Points) -> ScoreCounts:
    counts = np.bincount(points, minlength=SCORES)
    return ScoreCounts(float(counts @ np.arange(SCORES) / counts.sum()), tuple(counts.tolist()))


def _by_rank(keeps: Ints, points: cuts.Points, possible: cuts.Mask) -> StatisticsTable:
    """The mean hand when a rank is among the four cards, and when it is the starter."""
    keep_means = points.sum(axis=1) / possible.sum(axis=1)
    starter_means = points.sum(axis=0) / possible.sum(axis=0)
    ranks = keeps // COPIES
    return by_columns(
        "hand_ranks",
        rank=RANK_LETTERS,
        held=[keep_means[(ranks == rank).any(axis=1)].mean() for rank in range(RANKS)],
        starter=starter_means.reshape(RANKS, COPIES).mean(axis=1),
    )
