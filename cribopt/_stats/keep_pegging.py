"""One seat's pegging with every keep: from the solution, or as it was learnt."""

from functools import partial
from math import comb
from typing import NamedTuple

import numpy as np

from cribopt._analysis.pegging.rolled_turn import RolledTurn
from cribopt._analysis.pegging.situation import Situation
from cribopt._analysis.pegging.tree import strategy
from cribopt._analysis.pegging.values import best_values, followed, for_points
from cribopt._rules.play import Play
from cribopt._rules.variant import Variant
from cribopt._stats.sampling import Workers, batches
from cribopt._tables import store
from cribopt._tables.keeps import side_pegging, usual_side_pegging
from cribopt._tables.opponents import skilled
from cribopt._tables.ranks import COPIES, RANKS, Floats, cards_at, counts, hands

_KEEPS_A_TASK = 91


class Seat(NamedTuple):
    """Arrays by keep, but for the spread."""

    rates: Floats
    own: Floats
    opponent: Floats
    spread: Floats  # [points]: the chance of pegging that many
    leads: Floats  # [keep, rank]: the net pegging after each lead, and −∞ for no such lead


def _their_keeps(variant: Variant, seat: int, keep: int) -> Floats:
    """[their keep, 1], given mine and the tosses that go with it, which are out of play too."""
    mine, theirs, kept = skilled(variant, seat), skilled(variant, 1 - seat), counts(variant.kept)
    rows = (mine.keep == keep) & (mine.share > 0)
    left = COPIES - kept[keep] - counts(variant.tossed)[mine.toss[rows]]
    # The sets of cards that have the ranks of each such deal.
    deals = np.array([comb(COPIES, n) for n in range(COPIES + 1)])[left.astype(np.intp)].prod(
        axis=1
    )
    # No strong player has some keeps, and those are taken to come with a random toss.
    decks = left if rows.any() else COPIES - kept[keep][None]
    often = mine.share[rows] * deals if rows.any() else np.ones(1)
    chances = np.bincount(theirs.keep, theirs.row_weights(decks.T.copy()) @ often, len(kept))
    normalised: Floats = chances[:, None] / chances.sum()
    return normalised


def _solved_keeps(variant: Variant, seat: int, keeps: range) -> tuple[Floats, Floats]:
    """The chance of [keep, my points, theirs], and the value of each [keep, lead]."""
    pegged, leads = [], np.full((len(keeps), RANKS), -np.inf)
    for keep, values in zip(keeps, leads, strict=True):
        pay = for_points(_their_keeps(variant, seat, keep))
        pegged.append(followed(strategy(variant), seat, keep, pay)[0])
        if seat == 0:
            by_place = best_values(variant, pay, seat, keep).values[: variant.kept, 0]
            np.maximum.at(values, hands(variant.kept)[keep], by_place)
    return np.array(pegged), leads


def _learnt_leads(variant: Variant, keeps: range) -> Floats:
    leads = np.full((len(keeps), RANKS), -np.inf)
    for keep, values in zip(keeps, leads, strict=True):
        start = Situation(Play.start(variant), cards_at(variant.kept, keep), 0)
        values[hands(variant.kept)[keep]] = RolledTurn(start, rolls_out=False).net_points
    return leads


@store.cached  # The tips want pone's values too.
def seat_values(variant: Variant, seat: int, workers: Workers) -> Seat:
    rates, label = skilled(variant, seat).keep_rates, f"Pegging from seat {seat}"
    tasks = batches(len(rates), _KEEPS_A_TASK)
    if not store.is_solved(variant):
        own, *others = side_pegging(variant, np.arange(len(rates)))[seat].T
        leads = [] if seat else workers.map(partial(_learnt_leads, variant), tasks, label)
        spread = usual_side_pegging(variant)[variant.sides[seat]]
        return Seat(rates, own, np.mean(others, axis=0), spread, np.reshape(leads, (-1, RANKS)))
    parts = workers.map(partial(_solved_keeps, variant, seat), tasks, label)
    pegged, by_lead = (np.concatenate(part) for part in zip(*parts, strict=True))
    points = np.arange(pegged.shape[1])
    mine, theirs = pegged.sum(axis=2), pegged.sum(axis=1)
    return Seat(rates, mine @ points, theirs @ points, rates @ mine, by_lead)
