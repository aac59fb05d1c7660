"""What the play is worth to each seat, keep by keep and lead by lead."""

import numpy as np

from cribopt._rules.cards import RANK_LETTERS
from cribopt._rules.position import DEALER, LISTED_ROLES, PONE
from cribopt._rules.variant import Variant
from cribopt._stats.findings import (
    Finding,
    Statistics,
    StatisticsTable,
    by_columns,
    by_rows,
    finding,
)
from cribopt._stats.keep_pegging import Seat, seat_values
from cribopt._tables.ranks import Floats, hands, label
from cribopt._tables.store import is_solved

# The stored strategy is rounded, so cards this near in worth cannot be told apart.
CLOSE = 0.01


def pegging_statistics(variant: Variant) -> Statistics:
    every = [seat_values(variant, seat) for seat in range(variant.players)]
    seats = {DEALER: every[-1], PONE: every[0]}
    dealer, pone = (float(seats[role].rates @ seats[role].own) for role in (DEALER, PONE))
    others = float(seats[DEALER].rates @ seats[DEALER].opponent) if variant.side_count > 2 else pone
    most = max(np.flatnonzero(seat.spread)[-1] for seat in seats.values()) + 1
    side = "'s side" * variant.has_partners
    findings: tuple[Finding, ...] = (
        finding("dealer_pegging", f"The dealer{side} pegs", dealer),
        finding("pone_pegging", f"Pone{side} pegs", pone),
        finding("pegging_edge", "Dealer's edge in pegging", dealer - others),
        finding("pone_blanked", f"Pone{side} pegs nothing", seats[PONE].spread[0], "share"),
    )
    if variant.side_count > 2:
        middle = finding("middle_pegging", "Seat 1 pegs", float(every[1].rates @ every[1].own))
        findings = (*findings[:2], middle, *findings[2:])
    tables = (
        _lead_table(seats[PONE].leads, seats[PONE].rates),
        by_columns(
            "pegging_scores",
            points=range(most),
            **{r: seats[r].spread[:most] for r in LISTED_ROLES},
        ),
        by_rows(
            "pegging_keeps",
            (row for role in LISTED_ROLES for row in _keep_rows(variant, role, seats[role])),
        ),
    )
    method = (
        "Every keep against every keep that a skilled opponent has, without sampling. Both play "
        "the solution for points, blind to the score."
        if is_solved(variant)
        else "Learnt by self-play for points, and sampled for every keep. Pone is seat 0, who "
        "leads, and a keep's points are its side's."
    )
    return Statistics("pegging", f"{method} His heels is not included.", findings, tables)


def _keep_rows(variant: Variant, role: str, seat: Seat) -> list[dict[str, object]]:
    net = seat.own - seat.opponent
    return [
        {
            "role": role,
            "keep": label(hands(variant.kept)[keep]),
            "kept": seat.rates[keep],
            "own": seat.own[keep],
            "opponent": seat.opponent[keep],
            "net": net[keep],
            "lead": RANK_LETTERS[seat.leads[keep].argmax()] if role == PONE else None,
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
