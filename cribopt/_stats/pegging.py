"""What the solved play is worth to each seat, keep by keep and lead by lead."""

from functools import partial
from typing import NamedTuple

import numpy as np

from cribopt._analysis.pegging.tree import strategy
from cribopt._analysis.pegging.values import best_values, followed, for_points
from cribopt._rules.cards import RANK_LETTERS
from cribopt._rules.position import DEALER, PONE, ROLES, other_role
from cribopt._stats.results import Statistics, StatisticsTable, by_columns, by_rows, finding
from cribopt._stats.work import Workers, batches
from cribopt._tables.ranks import COPIES, KEEPS, KEPT, RANKS, Floats, counts, hands, label
from cribopt._tables.tossing import skilled

# The stored strategy is rounded, so cards this near in worth cannot be told apart.
CLOSE = 0.01
_KEEPS_A_TASK = 91


class _Seat(NamedTuple):
    """Arrays by keep. `spread` is [keep, points]: the chance of pegging that many."""

    rates: Floats
    own: Floats
    opponent: Floats
    spread: Floats


def their_keeps(role: str, left: Floats) -> Floats:
    """[keep, 1]: what a skilled opponent holds, when I sit in `role` and these cards are unseen."""
    chances: Floats = skilled(other_role(role)).keep_chances(left).sum(axis=1, keepdims=True)
    return chances


def _pegged(role: str, keeps: range) -> Floats:
    """[keep, my points, theirs]."""
    payoffs = (for_points(their_keeps(role, COPIES - counts(KEPT)[keep])) for keep in keeps)
    pairs = zip(keeps, payoffs, strict=True)
    return np.array([followed(strategy(), role, keep, pay)[0] for keep, pay in pairs])


def _seat(role: str, workers: Workers) -> _Seat:
    tasks = batches(KEEPS, _KEEPS_A_TASK)
    pegged = np.concatenate(workers.map(partial(_pegged, role), tasks, f"Pegging as {role}"))
    points = np.arange(pegged.shape[1])
    mine, theirs = pegged.sum(axis=2), pegged.sum(axis=1)
    return _Seat(skilled(role).keep_rates, mine @ points, theirs @ points, mine)


def _leads(keeps: range) -> Floats:
    values = np.full((len(keeps), RANKS), -np.inf)
    for row, keep in zip(values, keeps, strict=True):
        pay = for_points(their_keeps(PONE, COPIES - counts(KEPT)[keep]))
        np.maximum.at(row, hands(KEPT)[keep], best_values(pay, PONE, keep)[0][:, 0])
    return values


def lead_values(workers: Workers) -> Floats:
    """[keep, rank]: pone's net pegging after each lead, and −∞ for a rank that is not held."""
    return np.concatenate(workers.map(_leads, batches(KEEPS, _KEEPS_A_TASK), "Leads"))


def pegging_statistics(workers: Workers) -> Statistics:
    seats = {role: _seat(role, workers) for role in ROLES}
    dealer, pone = (float(seats[role].rates @ seats[role].own) for role in (DEALER, PONE))
    leads = lead_values(workers)
    spreads = {role: seat.rates @ seat.spread for role, seat in seats.items()}
    most = max(np.flatnonzero(spread)[-1] for spread in spreads.values()) + 1
    findings = (
        finding("dealer_pegging", "The dealer pegs", dealer),
        finding("pone_pegging", "Pone pegs", pone),
        finding("pegging_edge", "Dealer's edge in pegging", dealer - pone),
        finding("pone_blanked", "Pone pegs nothing", spreads[PONE][0], "share"),
    )
    tables = (
        _lead_table(leads, seats[PONE].rates),
        by_columns("pegging_scores", points=range(most), **{r: spreads[r][:most] for r in ROLES}),
        by_rows("pegging_keeps", (row for role in ROLES for row in _keep_rows(role, seats, leads))),
    )
    method = (
        "Every keep against every keep that a skilled opponent has, without sampling. Both play "
        "the solution for points, blind to the score. His heels is not included."
    )
    return Statistics("pegging", method, findings, tables)


def _keep_rows(role: str, seats: dict[str, _Seat], leads: Floats) -> list[dict[str, object]]:
    seat = seats[role]
    net = seat.own - seat.opponent
    return [
        {
            "role": role,
            "keep": label(hands(KEPT)[keep]),
            "kept": seat.rates[keep],
            "own": seat.own[keep],
            "opponent": seat.opponent[keep],
            "net": net[keep],
            "lead": RANK_LETTERS[leads[keep].argmax()] if role == PONE else None,
        }
        for keep in np.argsort(-net, kind="stable")
    ]


def _lead_table(values: Floats, rates: Floats) -> StatisticsTable:
    held = np.isfinite(values)
    weights = held * rates[:, None]
    behind = np.where(held, values.max(axis=1, keepdims=True) - values, 0)
    return by_columns(
        "leads",
        lead=RANK_LETTERS,
        held=weights.sum(axis=0),
        best=np.average(behind <= CLOSE, axis=0, weights=weights),
        behind=np.average(behind, axis=0, weights=weights),
        value=np.average(np.where(held, values, 0), axis=0, weights=weights),
    )
