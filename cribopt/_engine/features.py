"""What the networks are told: only what one seat may see, with the others listed from its left.

Features are about 1 in size. A change here needs the networks to be trained again.
"""

from typing import NamedTuple

import numpy as np

from cribopt._engine.arrays import Array, library_of, look_up, pick
from cribopt._engine.board import BEYOND_THE_BOARD, Board
from cribopt._engine.deal import (
    Deals,
    can_play,
    options,
    pile_after,
    points_by_rank,
    points_for,
    side_of,
)
from cribopt._engine.first_guess import Splits, Usual, chance_of, log_odds
from cribopt._engine.hands import (
    DIFFERENT,
    HELD,
    PIPS,
    RANK_OF,
    SIZE,
    rank_points,
    with_rank,
    without_rank,
)
from cribopt._rules.cards import DECK
from cribopt._rules.play import LIMIT
from cribopt._rules.variant import CRIB_SIZE, Variant
from cribopt._tables import store
from cribopt._tables.piles import piles
from cribopt._tables.ranks import COPIES, FIRST_ROW, MOST_KEPT, RANKS, SIZES
from cribopt._tables.show import SCORES

# A show is compared with the holes needed, less each of these for the pegging to come.
_MARGINS = np.arange(-1, 7)
# The slope of a chance is read over this many holes each way.
_NUDGE = 3


def _floats(*blocks: Array) -> Array:
    return np.concatenate(blocks, axis=-1, dtype=np.float32)


def _steps(*edges: int) -> Array:
    """[number, edge]: whether the number has reached each edge."""
    return _floats(np.arange(edges[-1] + 1)[:, None] >= edges) / 2


def _one_hot(size: int) -> Array:
    """[number, size]. The number `size` has none."""
    return np.eye(size + 1, size, dtype=np.float32)


_NEED = _steps(*range(2, 19), 20, 22, 24, 27, 30, 34, 40, 50, 70, BEYOND_THE_BOARD)
_SHORT = _steps(*range(1, 13), 14, 16, 19, 23)
_RANK, _COUNT = _one_hot(RANKS), _one_hot(LIMIT)
_CARDS = _floats(HELD)
_LEFT = _one_hot(MOST_KEPT + 1)[SIZE]
_HAND, _LAID = _floats(HELD > 0, HELD > 1, _LEFT), _floats(HELD, _LEFT)
# [row, place]: the hand's ranks in order. Their pips are added up from the lowest.
_IN_ORDER = (HELD.cumsum(axis=1)[:, :, None] <= np.arange(MOST_KEPT)).sum(axis=1)
_KEEP = _floats(HELD > 0, HELD > 1, HELD > 2, PIPS[_IN_ORDER].cumsum(axis=1) / 16)
_RANK_BITS = _floats((np.arange(1 << RANKS)[:, None] >> np.arange(RANKS)) & 1)
_ABOVE = _floats(PIPS[:RANKS] > np.arange(PIPS.max() + 1)[:, None])  # [floor, rank]
_SHOW_STEPS = _floats(np.arange(-SCORES, SCORES + 1)[:, None] <= _MARGINS)  # [holes short + 30]


def _reply_kinds() -> Array:
    """[code, kind]. A code has their points and my answer's, each up to 7, and then five flags."""
    theirs, mine, out, nearly, i_go_out, i_count_out, stuck = np.indices((8, 8, 2, 2, 2, 2, 2))
    goes_on = 1 - out
    mine = mine * goes_on
    kinds = [np.ones_like(out), theirs >= 2, theirs >= 3, theirs / 4, out, nearly * goes_on]
    kinds += [mine >= 2, mine >= 3, mine / 4]
    kinds += [(mine >= 2) & (theirs > 0), (mine > theirs) & (theirs > 0)]
    kinds += [i_go_out * goes_on, i_count_out * goes_on, stuck, stuck * nearly]
    kinds += [i_go_out * nearly * goes_on]
    return np.stack(kinds, axis=-1, dtype=np.float32).reshape(-1, len(kinds))


_KINDS = _reply_kinds()


@store.cached
def _pile_features() -> Array:
    return _RANK[piles().top].reshape(len(piles().top), -1)


@store.cached
def _prospects(size: int) -> Array:
    """[row and starter rank, points]: the chance that ranks alone show at least so many, once
    random cards have filled the row to a size. It serves for part of a keep, and of a crib."""
    table = _floats(
        rank_points(size)[: FIRST_ROW[size] + SIZES[size], :, None] >= np.arange(SCORES + 1)
    )
    for smaller in reversed(range(size)):
        rows = FIRST_ROW[smaller] + np.arange(SIZES[smaller])
        shares = (COPIES - _CARDS[rows, None]) / (len(DECK) - smaller)
        larger = table.reshape(len(table), -1)[with_rank(rows[:, None], np.arange(RANKS))]
        table[rows] = (shares @ larger).reshape(len(rows), RANKS, -1)
    return table.reshape(-1, SCORES + 1)


@store.cached
def _mean_shows(size: int) -> Array:
    return _prospects(size)[:, 1:] @ np.ones(SCORES, np.float32)


def _show_to_come(size: int, row: Array, starter: Array, need: Array) -> tuple[Array, Array]:
    """How likely some cards are to come near `need` once filled to a size, and their mean show."""
    at = row * RANKS + starter
    wanted = look_up((np.arange(2 * SCORES)[:, None] - _MARGINS).clip(0, SCORES), need)
    reach = look_up(_prospects(size).ravel(), at[:, None] * (SCORES + 1) + wanted)
    return reach, look_up(_mean_shows(size), at)


def _columns(*amounts: Array) -> Array:
    return library_of(amounts[0]).stack([each.astype(np.float32) for each in amounts], axis=-1)


def _from_side(need: Array, side: Array) -> list[Array]:
    return [pick(need, (side + step) % len(need)) for step in range(len(need))]


def score_features(variant: Variant, seat: Array, need: Array) -> Array:
    """[case, feature], for `seat`[case] and `need`[side, case]."""
    needs = [look_up(_NEED, each) for each in _from_side(need, side_of(variant, seat))]
    return library_of(need).concatenate([look_up(_one_hot(variant.players), seat), *needs], axis=1)


class CardFeatures(NamedTuple):
    position: Array  # [deal, feature]
    rank: Array  # [deal, place]: the seat's `options`
    card: Array  # [deal, place, feature]
    # A reply is a rank from the next seat, or NONE.
    reply: Array  # [deal, place, reply, kind]: what it would score, and leave me to score
    fits: Array  # [deal, place, reply]
    copies: Array  # [deal, reply]: the unseen cards that the seat could hold


def card_features(
    variant: Variant, board: Board, usual: Usual, deals: Deals, places: int
) -> CardFeatures:
    """For the seat to move, who holds no more cards than there are `places`."""
    xp, seat, starter = library_of(deals.turn), deals.turn, deals.starter
    side, dealing = side_of(variant, seat), variant.sides[-1]
    hand, toss, show = (pick(field, seat) for field in (deals.hand, deals.toss, deals.show))
    needs = _from_side(deals.need, side)
    short = needs[0] - show
    usual_show = round(float(usual.show.mean(axis=(0, 1)) @ np.arange(SCORES)))
    usual_crib = round(float(usual.crib.mean(axis=0) @ np.arange(SCORES)))

    for_crib = xp.where(side == dealing, short, deals.need[dealing] - usual_show)
    crib_reach, crib = _show_to_come(CRIB_SIZE, toss, starter, for_crib)
    seen = look_up(_RANK, starter) + look_up(_CARDS, toss) + look_up(_CARDS, hand)
    seen = seen + look_up(_CARDS, deals.laid).sum(axis=0)
    blocks = [
        look_up(_HAND, hand),
        look_up(_CARDS, pick(deals.laid, seat)),
        look_up(_RANK, pick(deals.latest, seat)),
        look_up(_RANK_BITS, pick(deals.declined, seat)),
        look_up(_RANK, starter),
        seen / 2,
        look_up(_COUNT, deals.count),
        look_up(_pile_features(), deals.pile),
        look_up(_SHORT, short),
        crib_reach,
    ]

    # Where the sides would stand if every hand and the crib showed what is now expected of them.
    sides = np.arange(variant.side_count)[:, None]
    expected = (sides == side) * show + (sides == dealing) * crib
    others = []
    for step in range(1, variant.players):
        other = (seat + step) % variant.players
        laid, need = pick(deals.laid, other), needs[step % variant.side_count]
        reach, mean = _show_to_come(variant.kept, laid, starter, need)
        # Kept cards show more than random ones would, by less as more of them are seen.
        hidden = 1 - look_up(SIZE, laid) / variant.kept
        mean = mean + hidden * (usual_show - float(_mean_shows(variant.kept)[:RANKS].mean()))
        expected = expected + (sides == side_of(variant, other)) * mean
        floor = pick(deals.floor, other)
        others += [
            look_up(_LAID, laid),
            look_up(_RANK, pick(deals.first, other)),
            look_up(_RANK, pick(deals.latest, other)),
            look_up(_RANK_BITS, pick(deals.declined, other)),
            reach,
            _columns((mean - usual_show) / 4, floor / 5, floor + deals.count >= LIMIT),
        ]
    standing = _standing(board, deals.need - xp.round(expected).astype(np.int32), side)
    blocks += [standing, _columns(show / 10, (crib - usual_crib) / 3, toss == 0)]
    blocks += [*others, score_features(variant, seat, deals.need)]

    following = (seat + 1) % variant.players
    holds_any = look_up(SIZE, pick(deals.laid, following)) < variant.kept
    copies = xp.maximum(COPIES - seen, 0) * look_up(_ABOVE, pick(deals.floor, following))
    copies = xp.concatenate([copies * holds_any[:, None], xp.ones_like(copies[:, :1])], axis=1)
    rank = options(variant, deals)[:, :places]
    card, reply, fits = _after_each_card(deals, rank, hand, needs[0], short, needs[1])
    return CardFeatures(xp.concatenate(blocks, axis=1), rank, card, reply, fits, copies)


def _standing(board: Board, need: Array, side: Array) -> Array:
    """My log-odds once the deal ends near `need`, and how they move with each side's points."""
    xp = library_of(need)
    mine = np.arange(len(need))[:, None] == side
    nudges = xp.stack([mine, mine, ~mine, ~mine], axis=1) * np.array(
        [[-_NUDGE], [_NUDGE]] * 2, np.int32
    )
    near = need[:, None] + nudges
    # Of two sides that go out, the one that counts first wins.
    is_out = near <= 0
    near = xp.where(is_out & (is_out.cumsum(axis=0) > 1), 1, near)
    chances = pick(board.after_deal(near), side)
    mean = chances.mean(axis=0)
    spread = mean * (1 - mean) + 0.02
    own, theirs = (chances[0] - chances[1]) / spread, (chances[3] - chances[2]) / spread
    return _columns(
        log_odds(mean) / 3, xp.tanh(own / 2), xp.tanh(theirs / 2), xp.tanh(own - theirs)
    )


def _after_each_card(
    deals: Deals, rank: Array, hand: Array, my_need: Array, short: Array, their_need: Array
) -> tuple[Array, Array, Array]:
    """The fields `card`, `reply` and `fits` of `CardFeatures`."""
    xp = library_of(rank)
    points = points_for(deals.pile[:, None], deals.count[:, None], rank)
    count, pile = deals.count[:, None] + look_up(PIPS, rank), pile_after(deals.pile[:, None], rank)
    left = without_rank(hand[:, None], rank)
    my_need, short = my_need[:, None] - points, short[:, None] - points
    flags = _columns(
        *(points / 3, points > 0, my_need <= 1, my_need <= 2, short <= 0, short <= 1, short <= 2),
        *(can_play(left, count), count / LIMIT),
    )
    kept_one = look_up(_CARDS.ravel(), left * RANKS + rank)[..., None]
    card = xp.concatenate([look_up(_RANK, rank), look_up(_COUNT, count - 1), flags, kept_one], 2)

    # From here the axes are [deal, place, reply].
    theirs = points_by_rank(pile, count)
    count, pile = count[..., None] + PIPS, look_up(piles().after, pile)
    mine = xp.zeros_like(theirs)
    for answers in DIFFERENT.T[: rank.shape[1] - 1]:
        mine = xp.maximum(mine, points_for(pile, count, look_up(answers, left)[..., None]))
    their_need, my_need, short = their_need[:, None, None], my_need[..., None], short[..., None]
    code = xp.minimum(theirs, 7) * 8 + xp.minimum(mine, 7)
    for flag in (
        theirs >= their_need,
        theirs >= their_need - 1,
        mine >= my_need,
        (mine >= short) & (short > 0),
        ~can_play(left[..., None], count),
    ):
        code = code * 2 + flag
    return card, look_up(_KINDS, code), count <= LIMIT


class TossFeatures(NamedTuple):
    split: Array  # [hand, split, feature]
    guess: Array  # [hand, split]: the first guess behind the best, in points at that score


def toss_features(
    variant: Variant, seat: int, need: Array, worth: Array, splits: Splits
) -> TossFeatures:
    """For one score, at which a point is `worth` so much."""
    xp = library_of(splits.keep)

    def mean(by_starter: Array) -> Array:
        return (by_starter * splits.cut[:, None]).sum(axis=-1)

    chance = mean(chance_of(splits.odds))
    guess = (chance - chance.max(axis=1, keepdims=True)) / worth
    short, shows = need[variant.sides[seat]] - splits.show, mean(splits.show.astype(np.float32))
    usual = xp.round(shows).astype(np.int32)
    slopes = look_up(splits.slopes.mean(axis=1).T, usual) * 5
    score = score_features(variant, xp.full(1, seat), need[:, None])
    blocks = [
        look_up(_KEEP, splits.keep),
        look_up(_CARDS, splits.toss),
        _columns(*(mean(short <= margin) for margin in _MARGINS.tolist())),
        _columns(shows / 10, mean(splits.crib) / 3, splits.peg / 2, splits.is_flush),
        _columns(xp.tanh(guess / 4), log_odds(xp.clip(chance, 0, 1)) / 3),
        slopes,
        xp.broadcast_to(score, (*guess.shape, score.shape[1])),
    ]
    return TossFeatures(xp.concatenate(blocks, axis=-1), guess)


def cut_features(need: Array, starter: Array, show: Array, odds: Array, crib: Array) -> Array:
    """[..., feature]: what a starter does for a split, for a seat with `need` holes to go."""
    xp = library_of(show)
    ranks = xp.broadcast_to(look_up(_RANK, look_up(RANK_OF, starter)), (*show.shape, RANKS))
    amounts = _columns(xp.ones_like(odds), odds / 3, xp.tanh(odds), show / 10, crib / 3)
    return xp.concatenate([ranks, look_up(_SHOW_STEPS, need - show + SCORES), amounts], axis=-1)
