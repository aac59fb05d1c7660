"""A first guess at each toss's chance of winning, which the networks then correct.

It sums my hand over every starter against the win table, with everything else in the deal taken as
usual and independent given the starter. What the toss does for the crib and the pegging enters as
a mean, times a slope.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cribopt._engine.arrays import Array, library_of, logistic, look_up
from cribopt._engine.board import Board
from cribopt._engine.deal import heels_of
from cribopt._engine.hands import (
    RANK_OF,
    SUPPOSED,
    has_suit_of,
    is_nobs,
    row_of,
    shown,
    suits_of,
)
from cribopt._rules.cards import DECK
from cribopt._rules.variant import CRIB_SIZE, Variant
from cribopt._tables import keeps, show
from cribopt._tables.opponents import at_random, crib_filler
from cribopt._tables.ranks import (
    COPIES,
    FIRST_ROW,
    FULL_DECK,
    JACK_INDEX,
    RANKS,
    Floats,
    counts,
    kinds,
    splits,
    tally,
)
from cribopt._tables.show import SCORES

STARTERS = np.arange(len(DECK), dtype=np.int32)
# Log-odds are of a chance drawn in from 0 and 1 by this much, which keeps them finite.
_SURE = 1e-3
# Totals so high that they come less often than this are counted as the highest that is left.
_RARE = 2e-4
# In the last holes a point is a step and no slope, so slopes of the log-odds are capped.
_STEEPEST = 0.4


def log_odds(chance: Array) -> Array:
    return library_of(chance).log((chance + _SURE) / (1 + _SURE - chance))


def chance_of(odds: Array) -> Array:
    """The inverse of `log_odds`. It can pass 0 or 1 by a little."""
    return logistic(odds) * (1 + 2 * _SURE) - _SURE


class Usual(NamedTuple):
    """How deals go between strong players, as the chance of each number of points."""

    show: Floats  # [seat, starter rank, points]
    crib: Floats  # [starter rank, points]
    pegging: Floats  # [side, points], without his heels


def _mean(chances: Floats) -> Floats:
    mean: Floats = chances @ np.arange(chances.shape[-1])
    return mean


def _plus(chances: Floats, points: Array) -> Floats:
    """[..., starter rank, points]: some chances with `points`, or `points`[starter rank], added."""
    moved = np.arange(chances.shape[-1] + np.max(points)) - np.reshape(points, (-1, 1))
    is_from = moved[:, None] == np.arange(chances.shape[-1])[:, None]
    added: Floats = (chances[..., None, :] @ is_from)[..., 0, :]
    return added


def _terms(first: Floats, second: Floats) -> Floats:
    """[first's points, starter rank, total]. Their sum is the chances of the total."""
    terms = np.zeros((first.shape[1], RANKS, first.shape[1] + second.shape[1] - 1))
    for points, term in enumerate(terms):
        term[:, points : points + second.shape[1]] = first[:, points, None] * second
    return terms


def _stacked(each: list[Floats]) -> Floats:
    stacked = np.zeros((len(each), *np.max([one.shape for one in each], axis=0)))
    for room, one in zip(stacked, each, strict=True):
        room[tuple(map(slice, one.shape))] = one
    return stacked


class Splits(NamedTuple):
    """Every way to split some hands at one score."""

    keep: Array  # [hand, split]: its row
    toss: Array
    is_flush: Array
    peg: Array  # Its net pegging, above the usual.
    cut: Array  # [hand, starter]: the chance of each card
    show: Array  # [hand, split, starter]
    crib: Array  # Its mean, above the usual with that starter.
    odds: Array  # The first guess, as log-odds.
    slopes: Array  # [3, starter rank, show]: see `FirstGuess.by_show`


@dataclass(frozen=True, eq=False)
class FirstGuess:
    """For one seat, against others who toss as `opponent` says. Without `pegging`, every keep pegs
    as the usual one does."""

    variant: Variant
    usual: Usual
    seat: int
    opponent: str = "skilled"
    pegging: bool = True

    @cached_property
    def _shows(self) -> Floats:
        """[seat, starter rank, points], for the other seats."""
        if self.opponent != "random":
            return self.usual.show
        kept, starters = self.variant.kept, np.arange(RANKS)
        chances = at_random(self.variant).keep_chances(FULL_DECK)
        nobs = chances * counts(kept)[:, JACK_INDEX, None] * (starters != JACK_INDEX) / COPIES
        cells = starters * SCORES + show.points(kept).astype(np.intp)
        table = tally(cells, chances - nobs, RANKS * SCORES) + tally(
            cells + 1, nobs, RANKS * SCORES
        )
        return np.broadcast_to(RANKS * table.reshape(RANKS, SCORES), self.usual.show.shape)

    @cached_property
    def _totals(self) -> list[Array]:
        return self._totals_after(self.variant.players)

    @cached_property
    def _first_totals(self) -> list[Array]:
        return self._totals_after(self.variant.side_count)

    def _totals_after(self, seats: int) -> list[Array]:
        """For each side, [holes to go, case, starter rank, points]: the chance of its total once so
        many seats have counted, but for my hand, and of not pegging out on the way. The cases are
        those of `by_show`."""
        variant, usual, mine = self.variant, self.usual, self.variant.sides[self.seat]
        tables = []
        for side in range(variant.side_count):
            pegged, counted = np.tile(usual.pegging[side], (RANKS, 1)), np.ones((RANKS, 1))
            for seat in range(side, seats, variant.side_count):
                if seat != self.seat:
                    counted = _terms(counted, self._shows[seat]).sum(axis=0)
            is_dealing = side == variant.sides[-1]
            if is_dealing:
                pegged = _plus(pegged, heels_of(variant, np.arange(RANKS)))
            if has_crib := is_dealing and seats == variant.players:
                counted = _terms(counted, usual.crib).sum(axis=0)
            cases = [(0, 0), (0, has_crib), (side == mine, 0), (side != mine, 0)]
            terms = _stacked([_terms(_plus(pegged, a), _plus(counted, b)) for a, b in cases])
            table = np.concatenate([terms[:, :1] * 0, terms.cumsum(axis=1)], axis=1)
            top = np.searchsorted(table[0, -1].mean(axis=0).cumsum(), 1 - _RARE) + 1
            table[..., top] = table[..., top:].sum(axis=-1)
            tables.append(table[..., : top + 1].astype(np.float32).swapaxes(0, 1))
        return tables

    @cached_property
    def _cribs(self) -> tuple[Array, Array]:
        """The mean crib above the usual, as [toss, starter rank]; and [toss, rank], what holding
        one card of a rank adds to that. My own jack and a flush are left out."""
        variant = self.variant
        filler = crib_filler(variant, self.opponent, self.seat, self.pegging)
        decks = FULL_DECK[:, None], FULL_DECK[:, None] - np.eye(RANKS)
        chances = np.concatenate([filler.crib_chances(left) for left in decks])
        chances /= chances.sum(axis=1, keepdims=True)  # [deck, rest of the crib, starter rank]
        jacks = counts(CRIB_SIZE - variant.tossed)[:, JACK_INDEX, None]
        nobs = jacks * (np.arange(RANKS) != JACK_INDEX) / COPIES
        points = show.crib_points(variant.tossed).reshape(-1, *chances.shape[1:]) + nobs
        means = (points.transpose(2, 0, 1) @ chances.T).T  # [deck, toss, starter rank]
        held = (means[1:] - means[0]).mean(axis=2).T
        return (means[0] - _mean(self.usual.crib)).astype(np.float32), held.astype(np.float32)

    @cached_property
    def _pegs(self) -> Array:
        """[keep, toss]: net pegging above the usual."""
        variant = self.variant
        shape = kinds(variant.kept), kinds(variant.tossed)
        if not self.pegging:
            return np.zeros(shape, np.float32)
        net = keeps.net_pegging(variant, self.opponent, *np.indices(shape, sparse=True))[self.seat]
        usual = keeps.net_of(np.roll(_mean(self.usual.pegging), -self.seat))
        return np.broadcast_to(net - usual, shape).astype(np.float32)

    def by_show(self, board: Board, need: Array) -> Array:
        """[case, starter rank, my show]: my chance from `need`[side]. After the usual deal come
        three cases with a point more: in the crib, pegged by my side, and by each other side."""
        xp, variant, mine = library_of(need), self.variant, self.variant.sides[self.seat]
        totals = [look_up(table, each) for table, each in zip(self._totals, need, strict=True)]
        sizes = [each.shape[-1] + (SCORES - 1) * (at == mine) for at, each in enumerate(totals)]
        left, is_open = [], xp.ones((1,) * len(sizes), bool)
        for each, points in zip(need, np.indices(sizes, np.int32, sparse=True), strict=True):
            left.append(each - points * is_open)
            is_open = is_open & (left[-1] > 0)
        chances = board.after_deal(xp.stack(xp.broadcast_arrays(*left)))[mine]

        first, *others = (each for at, each in enumerate(totals) if at != mine)
        chances = xp.tensordot(first, xp.moveaxis(chances, mine, -1), 1)
        for other in others:
            chances = (other[:, :, None] @ chances)[:, :, 0]
        with_show = np.arange(SCORES)[:, None] + np.arange(totals[mine].shape[-1])
        counted = (chances[:, :, with_show] @ totals[mine][..., None])[..., 0]
        if variant.has_partners:
            counted += self._counted_between(need) * (1 if mine else -1)

        # Where two sides peg enough to go out, either is taken to be first.
        pegs_out = [1 - each.sum(axis=-1, keepdims=True) for each in totals]
        is_first = pegs_out.pop(mine)
        for other in pegs_out:
            is_first = is_first * (1 - other / 2)
        by_heels = heels_of(variant, np.arange(RANKS))[:, None] >= need[variant.sides[-1]]
        return xp.where(by_heels, mine == variant.sides[-1], xp.clip(counted + is_first, 0, 1))

    def _counted_between(self, need: Array) -> Array:
        """[case, starter rank, my show]: the chance that seat 1 counts out between the two hands of
        pone's side, when that side would have got there with both."""

        def reaches(tables: list[Array], side: int, with_mine: bool) -> Array:
            totals = look_up(tables[side], need[side])
            points = np.arange(totals.shape[-1])[:, None] + np.arange(SCORES) * with_mine
            return totals @ (points >= need[side]).astype(np.float32)

        first, second = (reaches(self._first_totals, side, self.seat == side) for side in (0, 1))
        return (reaches(self._totals, 0, self.seat in (0, 2)) - first) * second

    def splits(self, board: Board, need: Array, hands: Array) -> Splits:
        """For `hands`[hand, card]."""
        xp, variant, split = library_of(hands), self.variant, splits(self.variant)
        kept, tossed = hands[:, split.keeps], hands[:, split.tosses]
        keep, toss = row_of(kept), row_of(tossed)
        starters, ranks = xp.asarray(STARTERS), RANK_OF[STARTERS]
        shows = shown(kept[:, :, None], starters, crib=False)

        # A card without a suit takes its share from each card of its rank that is still free.
        held = (look_up(RANK_OF, hands)[..., None] == np.arange(RANKS)).sum(axis=1)
        is_free = (hands[..., None] != STARTERS).all(axis=1)
        free = is_free.reshape(-1, RANKS, COPIES).sum(axis=2)
        cut = is_free * ((COPIES - held) / xp.maximum(free, 1))[:, ranks]
        cut = (cut / (SUPPOSED - variant.dealt)).astype(np.float32)

        toss_at, keep_at = toss - FIRST_ROW[variant.tossed], keep - FIRST_ROW[variant.kept]
        by_starter, by_holding = (look_up(table, toss_at) for table in self._cribs)
        flush, jacks = (bits[..., None] for bits in suits_of(tossed))
        rest = np.arange(CRIB_SIZE - variant.tossed)
        # The rest of the crib must come from what is left of the suit, when my hand has its share.
        fills = np.prod((RANKS - 2 - variant.tossed - rest) / (SUPPOSED - variant.dealt - 1 - rest))
        crib = by_starter[..., ranks] + by_holding @ held[..., None].astype(np.float32)
        crib += is_nobs(jacks, starters)
        crib += has_suit_of(flush, starters) * np.float32((CRIB_SIZE + 1) * fills)
        peg = look_up(self._pegs.ravel(), keep_at * self._pegs.shape[1] + toss_at)

        odds = log_odds(self.by_show(board, need))
        slopes = xp.clip(odds[1:] - odds[0], -_STEEPEST, _STEEPEST)
        cell = ranks * SCORES + shows
        guess, in_crib, pegged = (
            look_up(each.ravel(), cell) for each in (odds[0], slopes[0], slopes[1] - slopes[2])
        )
        guess = guess + in_crib * crib + pegged * peg[..., None] / 2
        return Splits(keep, toss, suits_of(kept)[0] > 0, peg, cut, shows, crib, guess, slopes)
