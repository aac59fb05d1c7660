"""Cards that the solution labels, at a table that has one: for points, and far from the finish.

Self-play's values are mostly luck, and these have none. The policy learns the stored strategy. The
value learns the exact search against it, which also sees my toss, the starter and the score.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from cribopt._engine.arrays import Array, drawn, pick
from cribopt._engine.board import BEYOND_THE_BOARD, FOR_POINTS
from cribopt._engine.deal import Deals, after_show, before_the_lead, joined, lay, options
from cribopt._engine.hands import HELD, NONE, SIZE, rank_points, with_rank
from cribopt._engine.networks import Networks
from cribopt._rules.variant import Variant
from cribopt._solve.pegging.many_deals import Plays, Turns, played, searched
from cribopt._solve.pegging.search import work
from cribopt._solve.pegging.tree import strategy
from cribopt._solve.training.playing import FOR_A_POINT, SLIPS, TOSSES_HIDDEN, far_from_the_finish
from cribopt._tables.opponents import skilled
from cribopt._tables.ranks import COPIES, FIRST_ROW, FULL_DECK, Floats, Ints, ways
from cribopt._tables.wins import LONGEST

_SEED, _DEALS = 5, 8192
# By the cards that are left: the share of such turns that are searched, and in how many lanes, each
# with its own toss, starter and score. An early turn is slow to search, and a lane is nearly free.
_SEARCHES = {8: (1 / 40, 16), 7: (1 / 8, 8), 6: (1 / 3, 3)}
_SHARE_FOR_POINTS = 0.35
# These shares of my keeps, and of those that I expect of the other seat, are any cards at all.
_MY_ODD_KEEPS, _THEIR_ODD_KEEPS = 0.1, 0.002
# Suits are no more than points in my show: about how often it has nobs, and a flush.
_NOBS, _FLUSH = 0.08, 0.04
# What a point is worth is read over so many shows of theirs, and a swing of so many holes.
_SHOWS, _SWING = 12, 2
_CHOOSE = np.array([[comb(n, k) for k in range(COPIES + 1)] for n in range(COPIES + 1)], np.float32)


class SolvedExamples(NamedTuple):
    """The last axis of every array runs over examples."""

    deals: Deals
    value: Array  # [place, example], in points at that score
    policy: Array  # [place, example]
    holds: Array  # [rank, example]: the chance that the other seat holds one


def _keep_rates(variant: Variant, odd: float) -> Floats:
    """[seat, keep]."""
    anyhow = ways(variant.kept, FULL_DECK[:, None])[:, 0]
    usual = np.array([skilled(variant, seat).keep_rates for seat in (0, 1)])
    rates: Floats = (1 - odd) * usual + odd * anyhow / anyhow.sum()
    return rates


def _keeps(variant: Variant, random: np.random.Generator) -> Ints:
    """[seat, deal]: the rows of two keeps that come from one pack."""
    rates = _keep_rates(variant, _MY_ODD_KEEPS)
    rows = FIRST_ROW[variant.kept] + np.array([random.choice(len(p), _DEALS, p=p) for p in rates])
    first, second = HELD[rows]
    fit = (_CHOOSE[COPIES - first, second] / _CHOOSE[COPIES, second]).prod(axis=1)
    keeps: Ints = rows[:, random.random(_DEALS) < fit]
    return keeps


def _with_any_cards(
    variant: Variant, deals: Deals, keeps: Ints, random: np.random.Generator
) -> Deals:
    """Give each deal a starter, and the seat to move a toss and a show."""
    free, every = COPIES - HELD[keeps].sum(axis=0), np.arange(deals.size)

    def any_rank() -> Ints:
        rank: Ints = drawn(free, random.random(deals.size))
        free[every, rank] -= 1
        return rank

    starter, toss, keep = any_rank(), np.zeros_like(deals.turn), pick(keeps, deals.turn)
    for _ in range(variant.tossed):
        toss = with_rank(toss, any_rank())
    is_told, has_nobs, has_flush = (
        random.random((3, deals.size)) < np.c_[[1 - TOSSES_HIDDEN, _NOBS, _FLUSH]]
    )
    suits = has_nobs + variant.kept * (has_flush & (HELD[keep].max(axis=1) == 1))
    is_mine = np.arange(2)[:, None] == deals.turn
    show = rank_points(variant.kept)[keep, starter] + suits
    return deals._replace(starter=starter, toss=is_mine * toss * is_told, show=is_mine * show)


def _at_any_score(
    variant: Variant, deals: Deals, for_points: bool, random: np.random.Generator
) -> Deals:
    least = far_from_the_finish(variant)
    near = random.uniform(least - 4, variant.target + 4, deals.size)
    need = near + random.normal(0, variant.target / 10, deals.need.shape)
    need = np.minimum(least + np.abs(need - least).astype(np.int32), LONGEST)
    has_score = random.random(deals.size) >= (1 if for_points else _SHARE_FOR_POINTS)
    return deals._replace(need=deals.need - has_score * (FOR_POINTS - need))


def _worths(networks: Networks, deals: Deals, random: np.random.Generator) -> Floats:
    """[mine or theirs, deal]: what a point that is pegged counts for, in points at that score."""
    usual, board, is_mine = networks.usual, networks.board, np.arange(2)[:, None] == deals.turn
    luck = (np.arange(_SHOWS)[:, None] + random.random(deals.size)) / _SHOWS
    theirs = drawn(usual.show[1 - deals.turn, deals.starter], luck)
    crib = drawn(usual.crib[deals.starter], random.permutation(luck))
    # About half a hole is still to be pegged for each card in hand.
    need = deals.need - SIZE[deals.hand] // 2
    show = np.where(is_mine[:, None], deals.show[:, None], theirs)

    def chance(gained: Ints) -> Array:
        left = after_show(networks.variant, (need - gained)[:, None], show, crib)
        return pick(board.after_deal(left), deals.turn).mean(axis=0)

    mine, their = _SWING * is_mine, _SWING * ~is_mine
    slopes = np.array([chance(mine) - chance(-mine), chance(-their) - chance(their)]) / (2 * _SWING)
    in_points = (slopes + FOR_A_POINT) / pick(board.point_worth(deals.need), deals.turn)
    return np.where(deals.need[0] < BEYOND_THE_BOARD, in_points, 1)


def _labelled(
    networks: Networks, lanes: Deals, keeps: Ints, plays: Plays, random: np.random.Generator
) -> SolvedExamples:
    """For one turn of some `plays`. Each has as many `lanes`, side by side."""
    variant, count = networks.variant, len(plays.moves)
    seen = HELD[pick(keeps, lanes.turn)] + HELD[lanes.toss].sum(axis=0)
    seen[np.arange(lanes.size), lanes.starter] += 1
    deals = lanes.take(np.arange(0, lanes.size, lanes.size // count))
    hand = pick(deals.hand, deals.turn)
    turns = Turns(
        seat=deals.turn.astype(np.intp),
        hand=hand - FIRST_ROW[SIZE[hand]],
        moves=plays.moves,
        made=plays.made,
        their_cards=HELD[pick(deals.laid, 1 - deals.turn)].astype(np.intp),
        ways=np.moveaxis(_CHOOSE[COPIES - seen.reshape(count, -1, seen.shape[1])], 1, -1).copy(),
        worth=_worths(networks, lanes, random)
        .reshape(2, count, -1)
        .swapaxes(0, 1)
        .astype(np.float32, "C"),
    )
    favour = _keep_rates(variant, _THEIR_ODD_KEEPS) / ways(variant.kept, FULL_DECK[:, None]).T
    found = searched(strategy(variant), work(), favour.astype(np.float32), variant.kept, turns)
    value, holds = (each.reshape(lanes.size, -1).T for each in found)
    policy = plays.policy.repeat(lanes.size // count, axis=0).T
    labels = value[: variant.kept], policy[: variant.kept], holds
    return SolvedExamples(
        Deals(*[field.astype(np.int32) for field in lanes]),
        *(each.astype(np.float16) for each in labels),
    )


def solved_examples(networks: Networks, for_points: bool, batch: int) -> SolvedExamples:
    variant, random = networks.variant, np.random.default_rng([_SEED, batch])
    keeps, parts = _keeps(variant, random), []
    luck, slips = random.random((2, 2 * variant.kept, keeps.shape[1]))
    plays = played(strategy(variant), keeps - FIRST_ROW[variant.kept], luck, slips < SLIPS)
    nothing = np.zeros_like(keeps)
    deals = before_the_lead(variant, keeps, nothing, nothing, nothing[0], nothing + FOR_POINTS)
    for turn, rank in enumerate(plays.rank):
        share, lanes = _SEARCHES.get(len(luck) - turn, (1, 1))
        has_choice = (options(variant, deals)[:, 1] != NONE) & (rank != NONE)
        if len(rows := np.flatnonzero(has_choice & (random.random(deals.size) < share))):
            copies = rows.repeat(lanes)
            each = _with_any_cards(variant, deals.take(copies), keeps[:, copies], random)
            each = _at_any_score(variant, each, for_points, random)
            some = Plays(plays.moves[rows], *(field[turn, rows] for field in plays[1:]))
            parts.append(_labelled(networks, each, keeps[:, copies], some, random))
        deals = lay(variant, deals, rank)
    return together(parts)


def together(parts: list[SolvedExamples]) -> SolvedExamples:
    deals, *labels = zip(*parts, strict=True)
    return SolvedExamples(joined(deals), *(np.concatenate(each, axis=-1) for each in labels))
