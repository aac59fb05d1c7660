"""The two tips about the play: leads over every keep, and the count of 21 in sampled deals."""

from functools import partial

import numpy as np

from cribopt._engine.deal import lay, options, points_for
from cribopt._engine.evaluate import for_points
from cribopt._engine.hands import NONE, PIPS
from cribopt._engine.networks import shipped
from cribopt._engine.policy import SKILLED, drawn_cards
from cribopt._engine.rollout import dealt_at
from cribopt._rules.variant import Variant
from cribopt._stats.advice import SUMS, Evidence, compare
from cribopt._stats.keep_pegging import seat_values
from cribopt._stats.pegging import CLOSE
from cribopt._stats.sampling import Workers, sampled_mean
from cribopt._tables.ranks import RANKS, Floats, Ints, counts

DEALS = 10_000
_DEALS_A_TASK = 1000
_FORBIDDEN_COUNT = 21
# No card makes fifteen on an ace, two, three or four.
_LOW_RANKS = 4
_LEAD_CASES = (
    "you hold a low pair",
    "you hold a high pair and no low one",
    "you hold one low card and no pair",
    "you hold several low cards and no pair",
)
_COUNT_CASES = ("the card that makes 21 scores nothing", "the card that makes 21 scores")


def lead_evidence(variant: Variant) -> Evidence:
    pone = seat_values(variant, 0)
    is_low = np.tile(np.arange(RANKS) < _LOW_RANKS, (len(pone.leads), 1))
    judged = compare(pone.leads, is_low, CLOSE)
    low, high = np.split(counts(variant.kept)[judged.at], [_LOW_RANKS], axis=1)
    case = np.select(
        [low.max(axis=1) > 1, high.max(axis=1) > 1, low.sum(axis=1) == 1], [0, 1, 2], 3
    )
    rates = pone.rates[judged.at]
    return Evidence(_LEAD_CASES, judged.by_case(case, len(_LEAD_CASES), rates))


def _count_tally(variant: Variant, seed: int, task: int) -> tuple[Floats, Ints]:
    """[deal, case, SUMS] by the value network, and how many choices each deal had in all."""
    networks, random = shipped(variant), np.random.default_rng([seed, task])
    deals = dealt_at(networks, for_points(variant), _DEALS_A_TASK, random)
    sums = np.zeros((deals.size, len(_COUNT_CASES), len(SUMS)))
    choices, styles = np.zeros(deals.size, np.intp), np.full(deals.hand.shape, SKILLED)
    while deals.hand.any():
        ranks = options(variant, deals)
        if len(rows := np.flatnonzero(ranks[:, 1] != NONE)):
            choosing, ranks = deals.take(rows), ranks[rows]
            values = np.where(ranks == NONE, -np.inf, networks.card_values(choosing))
            judged = compare(
                values, choosing.count[:, None] + PIPS[ranks] != _FORBIDDEN_COUNT, CLOSE
            )
            points = points_for(choosing.pile[:, None], choosing.count[:, None], ranks)
            sums[rows[judged.at], (points[judged.at, judged.breaking] > 0) * 1] += judged.sums.T
            choices[rows] += 1
        deals = lay(variant, deals, drawn_cards(networks, deals, styles, random.random(deals.size)))
    return sums, choices


def count_evidence(variant: Variant, seed: int, workers: Workers) -> Evidence:
    tasks = range(DEALS // _DEALS_A_TASK)
    parts = workers.map(partial(_count_tally, variant, seed), tasks, "Playing deals")
    sums, choices = (np.concatenate(part) for part in zip(*parts, strict=True))
    by_deal = dict(zip(SUMS, sums.sum(axis=1).T, strict=True))
    _, interval = sampled_mean(by_deal["worth"], by_deal["decisions"])
    return Evidence(_COUNT_CASES, sums.sum(axis=0) / choices.sum(), interval)
