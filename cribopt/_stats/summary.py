"""The headline figures, from the topics that need neither numba nor a simulation."""

import numpy as np

from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.position import DEALER, SEATS
from cribopt._stats.discards import discard_statistics
from cribopt._stats.findings import Statistics, finding
from cribopt._stats.games import opening_findings
from cribopt._stats.hands import hand_statistics
from cribopt._stats.sampling import Workers
from cribopt._tables.keeps import net_pegging
from cribopt._tables.opponents import skilled
from cribopt._tables.ranks import COPIES, RANKS
from cribopt._tables.wins import LONGEST


def _pegging_edge() -> float:
    """The dealer's net pegging when both seats follow the solution, from the stored values."""
    policy = skilled(DEALER)
    deals = policy.row_weights(np.full((RANKS, 1), float(COPIES)))[:, 0]
    net = net_pegging("skilled", policy.keep, policy.toss)[SEATS[DEALER]]
    return float(np.average(net, weights=deals))


def summary(model: Model, workers: Workers) -> Statistics:
    opening = opening_findings(LONGEST)
    hands = hand_statistics()
    played = discard_statistics(model, hands, workers, larger_tables=False)
    findings = (
        *(hands[name] for name in ("hand_mean", "crib_mean", "ways_to_29")),
        *(played[name] for name in ("odds_of_29", "played_hand", "played_crib", "crib_blind_cost")),
        finding("pegging_edge", "Dealer's edge in pegging", _pegging_edge()),
        *opening,
    )
    method = (
        "Hands and tosses are exact over every deal, against a skilled opponent. Games come from "
        "the win table, a model of two strong players."
    )
    return Statistics("summary", method, findings, hands.tables + played.tables)
