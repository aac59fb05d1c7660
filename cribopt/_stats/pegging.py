"""What the solved play is worth to each seat, keep by keep and lead by lead."""

from functools import partial
from math import comb
from typing import NamedTuple

import numpy as np

from cribopt._analysis.pegging.tree import strategy
from cribopt._analysis.pegging.values import best_values, followed, for_points
from cribopt._rules.cards import RANK_LETTERS
from cribopt._rules.position import DEALER, LISTED_ROLES, PONE, other_role
from cribopt._stats.findings import Statistics, StatisticsTable, by_columns, by_rows, finding
from cribopt._stats.sampling import Workers, batches
from cribopt._tables import store
from cribopt._tables.opponents import skilled
from cribopt._tables.ranks import COPIES, KEEPS, KEPT, RANKS, Floats, Ints, counts, hands, label

# The stored strategy is rounded, so cards this near in worth cannot be told apart.
CLOSE = 0.01
_KEEPS_A_TASK = 91


class Seat(NamedTuple):
    """Arrays by keep."""

    rates: Floats
    own: Floats
    opponent: Floats
    spread: Floats  # [keep, points]: the chance of pegging that many
    leads: Floats  # [keep, rank]: pone's net pegging after each lead, and −∞ for no such lead


def _their_keeps(role: str, keep: int) -> Floats:
    """[their keep, 1], given mine and the tosses that go with it, which are out of play too."""
    mine, theirs = skilled(role), skilled(other_role(role))
    left = COPIES - counts(KEPT)[keep]
    rows = (mine.keep == keep) & (mine.share > 0)
    tosses = mine.toss[rows]
    # No strong player has some keeps, and those are taken to come with a random toss.
    decks = left - counts(2)[tosses] if rows.any() else left[None]
    often = mine.share[rows] * _deals_of(keep, tosses) if rows.any() else np.ones(1)
    chances = np.bincount(theirs.keep, theirs.row_weights(decks.T.copy()) @ often, KEEPS)
    normalised: Floats = chances[:, None] / chances.sum()
    return normalised


def _deals_of(keep: int, tosses: Ints) -> Floats:
    """The sets of six cards that have the ranks of this keep and each toss."""
    held = (counts(KEPT)[keep] + counts(2)[tosses]).astype(np.intp)
    deals: Floats = np.array([comb(COPIES, copies) for copies in range(COPIES + 1)])[held].prod(
        axis=1
    )
    return deals


def _play_keeps(role: str, keeps: range) -> tuple[Floats, Floats]:
    """The chance of [keep, my points, theirs], and the value of each [keep, lead]."""
    pegged, leads = [], np.full((len(keeps), RANKS), -np.inf)
    for keep, values in zip(keeps, leads, strict=True):
        pay = for_points(_their_keeps(role, keep))
        pegged.append(followed(strategy(), role, keep, pay)[0])
        if role == PONE:
            np.maximum.at(values, hands(KEPT)[keep], best_values(pay, role, keep)[0][:, 0])
    return np.array(pegged), leads


@store.cached  # The tips want pone's values too.
def seat_values(role: str, workers: Workers) -> Seat:
    tasks = batches(KEEPS, _KEEPS_A_TASK)
    parts = workers.map(partial(_play_keeps, role), tasks, f"Pegging as {role}")
    pegged, leads = (np.concatenate(part) for part in zip(*parts, strict=True))
    points = np.arange(pegged.shape[1])
    mine, theirs = pegged.sum(axis=2), pegged.sum(axis=1)
    return Seat(skilled(role).keep_rates, mine @ points, theirs @ points, mine, leads)


def pegging_statistics(workers: Workers) -> Statistics:
    seats = {role: seat_values(role, workers) for role in LISTED_ROLES}
    dealer, pone = (float(seats[role].rates @ seats[role].own) for role in (DEALER, PONE))
    spreads = {role: seat.rates @ seat.spread for role, seat in seats.items()}
    most = max(np.flatnonzero(spread)[-1] for spread in spreads.values()) + 1
    findings = (
        finding("dealer_pegging", "The dealer pegs", dealer),
        finding("pone_pegging", "Pone pegs", pone),
        finding("pegging_edge", "Dealer's edge in pegging", dealer - pone),
        finding("pone_blanked", "Pone pegs nothing", spreads[PONE][0], "share"),
    )
    tables = (
        _lead_table(seats[PONE].leads, seats[PONE].rates),
        by_columns(
            "pegging_scores", points=range(most), **{r: spreads[r][:most] for r in LISTED_ROLES}
        ),
        by_rows(
            "pegging_keeps", (row for role in LISTED_ROLES for row in _keep_rows(role, seats[role]))
        ),
    )
    method = (
        "Every keep against every keep that a skilled opponent has, without sampling. Both play "
        "the solution for points, blind to the score. His heels is not included."
    )
    return Statistics("pegging", method, findings, tables)


def _keep_rows(role: str, seat: Seat) -> list[dict[str, object]]:
    net = seat.own - seat.opponent
    return [
        {
            "role": role,
            "keep": label(hands(KEPT)[keep]),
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
