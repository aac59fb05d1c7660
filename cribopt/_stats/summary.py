"""The headline figures, from the topics that need no simulation."""

import numpy as np

from cribopt._analysis.discard.seat_values import Model, is_exact
from cribopt._rules.variant import Variant
from cribopt._stats.discards import discard_statistics
from cribopt._stats.findings import Statistics, finding
from cribopt._stats.games import opening_findings
from cribopt._stats.hands import hand_statistics
from cribopt._stats.sampling import Workers
from cribopt._tables.keeps import net_pegging
from cribopt._tables.opponents import skilled
from cribopt._tables.ranks import COPIES, RANKS


def _pegging_edge(variant: Variant) -> float:
    """The dealer's net pegging with the score ignored, from the stored values."""
    policy = skilled(variant, variant.players - 1)
    deals = policy.row_weights(np.full((RANKS, 1), float(COPIES)))[:, 0]
    net = net_pegging(variant, "skilled", policy.keep, policy.toss)[-1]
    return float(np.average(net, weights=deals))


def summary(model: Model, workers: Workers) -> Statistics:
    variant = model.variant
    opening, hands = opening_findings(variant, variant.target), hand_statistics(variant.kept)
    played = discard_statistics(model, hands, workers, larger_tables=False)
    findings = (
        *(hands["hand_mean"], hands["crib_mean"], hands.findings[-1]),
        *(one for one in played.findings if one.name == "odds_of_29"),
        *(played[name] for name in ("played_hand", "played_crib", "crib_blind_cost")),
        finding("pegging_edge", "Dealer's edge in pegging", _pegging_edge(variant)),
        *opening,
    )
    tosses = "" if is_exact(variant.players, model.opponent) else ", but for a model of the crib"
    method = (
        f"Hands and tosses are exact over every deal, against {model.facing}{tosses}. Games come "
        "from the win table, a model of strong players."
    )
    return Statistics("summary", method, findings, hands.tables + played.tables)
