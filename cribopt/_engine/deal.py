"""Many deals at once, at any table: the one array form of `_rules`.

Seat 0 leads and the last seat deals. A move is a rank. Gos need no move, since a card brings with
it every go that follows.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cribopt._engine.arrays import Array, library_of, look_up, pick
from cribopt._engine.hands import (
    DIFFERENT,
    NONE,
    PIPS,
    RANK_OF,
    row_of,
    shown,
    with_rank,
    without_rank,
)
from cribopt._rules.play import LIMIT
from cribopt._rules.variant import Variant
from cribopt._tables import store
from cribopt._tables.piles import piles
from cribopt._tables.ranks import JACK_INDEX, RANKS, splits

# The pips of each hand's lowest card. An empty hand has one that never fits.
_LOWEST = np.where(DIFFERENT[:, 0] == NONE, LIMIT + 1, PIPS[DIFFERENT[:, 0]]).astype(np.int32)
# [count]: the points for making it. The last place is for any count past the limit.
_FOR_COUNT = np.array([2 * (count in (15, LIMIT)) for count in range(LIMIT + 2)], np.int32)
_BITS = 1 << np.arange(RANKS, dtype=np.int32)
# [count]: a bit for each rank that fits on it, and for each that makes a count worth points.
_TOTALS = np.arange(LIMIT + 2)[:, None] + PIPS
_FITS = (_TOTALS[:, :RANKS] <= LIMIT) @ _BITS
_MAKES_COUNT = (_FOR_COUNT.take(_TOTALS[:, :RANKS], mode="clip") > 0) @ _BITS
# A double pair royal, with a fifteen or thirty-one.
_MOST_AT_ONCE = 14


class Deals(NamedTuple):
    """The last axis of every field runs over deals. Once a play is over, every hand is empty."""

    # [seat, deal]
    hand: Array  # The row of the cards still held,
    laid: Array  # of those laid,
    toss: Array  # and of the toss.
    show: Array  # What the keep will show, suits included.
    floor: Array  # Its gos have shown that it holds no card of so few pips.
    first: Array  # The first rank that it laid, or NONE,
    latest: Array  # and the last.
    declined: Array  # A bit for each rank that would once have scored more than what it laid.
    # [side, deal]
    need: Array  # Holes to go. A side that has gone out needs 0 or less.
    # [deal]
    starter: Array  # Its rank.
    crib: Array  # What it will show.
    count: Array
    pile: Array  # A state of `piles`.
    turn: Array

    @property
    def size(self) -> int:
        return len(self.turn)

    @property
    def is_over(self) -> Array:
        return self.hand.sum(axis=0) == 0

    def take(self, deals: Array) -> "Deals":
        return Deals(*[field.take(deals, axis=-1, mode="clip") for field in self])


def joined(each: Sequence[Deals]) -> Deals:
    xp = library_of(each[0].turn)
    return Deals(*[xp.concatenate(fields, axis=-1) for fields in zip(*each, strict=True)])


def side_of(variant: Variant, seat: Array) -> Array:
    return seat % variant.side_count


def heels_of(variant: Variant, starter_rank: Array) -> Array:
    return (starter_rank == JACK_INDEX) * np.int32(variant.heels)


def before_the_lead(
    variant: Variant, hand: Array, toss: Array, show: Array, starter: Array, need: Array
) -> Deals:
    """Deals with no crib yet. `need` is that once his heels have been pegged."""
    xp = library_of(starter)
    by_seat, by_deal = xp.zeros_like(hand), xp.zeros_like(starter)
    return Deals(
        hand=hand * (need.min(axis=0) > 0),
        laid=by_seat,
        toss=toss,
        show=show,
        floor=by_seat,
        first=by_seat + NONE,
        latest=by_seat + NONE,
        declined=by_seat,
        need=need,
        starter=starter,
        crib=by_deal,
        count=by_deal,
        pile=by_deal,
        turn=by_deal,
    )


def after_tosses(variant: Variant, hands: Array, split: Array, rest: Array, need: Array) -> Deals:
    """The deals at the lead, from the holes to go before the cut.

    `hands` is [seat, deal, card] and `split` is [seat, deal]. `rest` is [deal, card]: any cards
    that go from the pack to the crib, and then the starter.
    """
    xp, starter = library_of(hands), rest[:, -1]
    keeps = xp.take_along_axis(hands, look_up(splits(variant).keeps, split), axis=2)
    tosses = xp.take_along_axis(hands, look_up(splits(variant).tosses, split), axis=2)
    rank = look_up(RANK_OF, starter)
    is_dealing = np.arange(variant.side_count)[:, None] == variant.sides[-1]
    need = need - is_dealing * heels_of(variant, rank)
    shows = shown(keeps, starter, crib=False)
    deals = before_the_lead(variant, row_of(keeps), row_of(tosses), shows, rank, need)
    crib = xp.concatenate([*tosses, rest[:, :-1]], axis=1)
    return deals._replace(crib=shown(crib, starter, crib=True))


def points_for(pile: Array, count: Array, rank: Array) -> Array:
    """What a card would score at once, without any go. It is 0 for one that does not fit."""
    total = count + look_up(PIPS, rank)
    on_pile = look_up(piles().points.ravel(), pile * (RANKS + 1) + rank)
    return (on_pile + look_up(_FOR_COUNT, total)) * ((total <= LIMIT) & (rank != NONE))


def points_by_rank(pile: Array, count: Array) -> Array:
    """[..., rank or NONE]: `points_for` every card at once, which is quicker."""
    scores, for_count = (_TOTALS <= LIMIT) & (PIPS > 0), _FOR_COUNT.take(_TOTALS, mode="clip")
    return (look_up(piles().points, pile) + look_up(for_count, count)) * look_up(scores, count)


@store.cached
def _scoring_over() -> Array:
    """[pile, points + 2]: a bit for each rank whose pairs and runs would make more."""
    by_points = np.zeros((len(piles().points), _MOST_AT_ONCE + 3), np.int32)
    for rank, bit in enumerate(_BITS):
        by_points[np.arange(len(by_points)), piles().points[:, rank] + 1] |= bit
    return by_points[:, ::-1].cumsum(axis=1, dtype=np.int32)[:, ::-1].copy()


def better_ranks(pile: Array, count: Array, points: Array) -> Array:
    """A bit for each rank that would score more than so many `points` at once."""
    over = _scoring_over()
    cell = pile * over.shape[1] + points
    with_the_count = look_up(over.ravel(), cell) & look_up(_MAKES_COUNT, count)
    return look_up(over.ravel(), cell + 2) & look_up(_FITS, count) | with_the_count


def pile_after(pile: Array, rank: Array) -> Array:
    return look_up(piles().after.ravel(), pile * (RANKS + 1) + rank)


def can_play(hand: Array, count: Array) -> Array:
    return look_up(_LOWEST, hand) + count <= LIMIT


def options(variant: Variant, deals: Deals) -> Array:
    """[deal, place]: the different ranks that the seat to move can lay, and then NONE."""
    ranks = look_up(DIFFERENT[:, : variant.kept], pick(deals.hand, deals.turn))
    fits = deals.count[:, None] + look_up(PIPS, ranks) <= LIMIT
    return library_of(ranks).where(fits, ranks, NONE)


def lay(variant: Variant, deals: Deals, rank: Array) -> Deals:
    """The seat to move lays one of its `options`. A finished play takes NONE, and pegs nothing."""
    xp, players = library_of(deals.turn), variant.players
    seats, lays = np.arange(players, dtype=np.int32)[:, None], rank != NONE
    moves = (seats == deals.turn) & lays
    hand = xp.where(moves, without_rank(pick(deals.hand, deals.turn), rank), deals.hand)
    count = deals.count + look_up(PIPS, rank)
    points = points_for(deals.pile, deals.count, rank)

    # The turn goes to the nearest seat round to the left that can play, which may be the mover.
    away = look_up(
        np.arange(-players, players, dtype=np.int32) % players, seats - deals.turn - 1 + players
    )
    nearest = xp.where(can_play(hand, count), away, players).min(axis=0)
    ends = nearest == players
    says_go = (away < nearest) & (hand > 0)
    next_to_lead = xp.where(hand > 0, away, players).min(axis=0)

    scores = seats[: variant.side_count] == side_of(variant, deals.turn)
    need = deals.need - scores * (points + (lays & ends & (count < LIMIT)))
    goes_on = (need.min(axis=0) > 0) & ~(ends & variant.one_count)
    return deals._replace(
        hand=hand * goes_on,
        laid=xp.where(moves, with_rank(pick(deals.laid, deals.turn), rank), deals.laid),
        floor=xp.maximum(deals.floor, says_go * (LIMIT - count)),
        first=xp.where(moves & (deals.first == NONE), rank, deals.first),
        latest=xp.where(moves, rank, deals.latest),
        declined=deals.declined | moves * better_ranks(deals.pile, deals.count, points),
        need=need,
        count=count * ~ends,
        pile=pile_after(deals.pile, rank) * ~ends,
        turn=(deals.turn + 1 + xp.where(ends, next_to_lead, nearest)) % players,
    )


def after_show(variant: Variant, need: Array, show: Array, crib: Array) -> Array:
    """[side, ...]: the holes to go once the hands and the crib have been counted in their order.
    Nothing is counted after a side has gone out."""
    xp, needs = library_of(need), list(need)
    is_open = need.min(axis=0) > 0
    for side, points in zip((*variant.sides, variant.sides[-1]), (*show, crib), strict=True):
        needs[side] = needs[side] - points * is_open
        is_open = is_open & (needs[side] > 0)
    return xp.stack(xp.broadcast_arrays(*needs))
