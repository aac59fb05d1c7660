"""Every keep with every starter: what a hand is worth before anyone chooses."""

from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from cribopt._rules.cards import DECK, RANK_LETTERS, some_cards
from cribopt._rules.variant import CRIB_SIZE
from cribopt._stats import cuts
from cribopt._stats.findings import Statistics, StatisticsTable, by_columns, finding
from cribopt._tables.ranks import COPIES, RANKS, Ints
from cribopt._tables.show import SCORES


@dataclass(frozen=True, slots=True)
class ScoreCounts:
    """`counts[score]` is how many of all hands with a starter score that, from 0 to 29."""

    mean: float
    counts: tuple[int, ...] = field(repr=False)


@dataclass(frozen=True, slots=True)
class HandStatistics(Statistics):
    """The topic `hands`, which also has the two distributions and the scores, short of the
    best, that no hand makes."""

    hand: ScoreCounts
    crib: ScoreCounts
    impossible: tuple[int, ...]


def _every_show(size: int, *, crib: bool) -> tuple[Ints, cuts.Mask, cuts.Points]:
    """Every set of so many cards, the starters that each leaves, and [kind, set, starter] points.
    There are none where the starter is one of the set's own cards."""
    cards = np.array(list(combinations(range(len(DECK)), size)))
    possible = cuts.unseen(cards)
    return cards, possible, cuts.points_by_kind(cards, crib=crib) * possible


def hand_statistics(kept: int) -> HandStatistics:
    keeps, possible, as_hand = _every_show(kept, crib=False)
    _, with_crib, as_crib = _every_show(CRIB_SIZE, crib=True)
    hand_points, crib_points = (kinds.sum(axis=0, dtype=np.uint8) for kinds in (as_hand, as_crib))
    hand, crib = _counted(hand_points[possible]), _counted(crib_points[with_crib])
    total, (*_, second, best) = sum(hand.counts), np.flatnonzero(hand.counts).tolist()
    impossible = tuple(score for score in range(best) if not hand.counts[score])
    flush = as_hand[cuts.KINDS.index("flush")].sum() / total

    findings = (
        finding("hand_mean", "Mean of a random hand", hand.mean, places=4),
        finding("crib_mean", "Mean of a random crib", crib.mean, places=4),
        finding("flushless_mean", "Mean without flushes", hand.mean - flush, places=4),
        finding("zero_hands", "Hands that score 0", hand.counts[0], "count"),
        finding("zero_cribs", "Cribs that score 0", crib.counts[0], "count"),
        *(
            finding(f"ways_to_{score}", f"Ways to score {score}", hand.counts[score], "count")
            for score in (second, best)
        ),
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
            crib=as_crib.sum(axis=(1, 2)) / sum(crib.counts),
            share_of_hands=[np.count_nonzero(kind) / total for kind in as_hand],
        ),
        _by_rank(keeps, hand_points, possible),
    )
    method = f"Exact over all {total:,} ways to hold {some_cards(kept)} and cut another"
    method += "." if kept == CRIB_SIZE else f", and all {sum(crib.counts):,} for a crib."
    return HandStatistics("hands", method, findings, tables, hand, crib, impossible)


def _counted(points: cuts.Points) -> ScoreCounts:
    counts = np.bincount(points, minlength=SCORES)
    return ScoreCounts(float(counts @ np.arange(SCORES) / counts.sum()), tuple(counts.tolist()))


def _by_rank(keeps: Ints, points: cuts.Points, possible: cuts.Mask) -> StatisticsTable:
    """The mean hand when a rank is among those held, and when it is the starter."""
    keep_means = points.sum(axis=1) / possible.sum(axis=1)
    starter_means = points.sum(axis=0) / possible.sum(axis=0)
    ranks = keeps // COPIES
    return by_columns(
        "hand_ranks",
        rank=RANK_LETTERS,
        held=[keep_means[(ranks == rank).any(axis=1)].mean() for rank in range(RANKS)],
        starter=starter_means.reshape(RANKS, COPIES).mean(axis=1),
    )
