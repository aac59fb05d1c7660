"""What the networks are told: only what one seat may see, with the others listed from its left.

Features are whole numbers of 1 / UNIT, which keeps them small and quick to assemble. A change
here needs the networks to be trained again.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cribopt._analysis.learnt.board import LEVEL_FROM, Board
from cribopt._analysis.learnt.hands import HELD, SIZE, Numbers, prospects
from cribopt._analysis.learnt.plays import FITS, HAS_RANK, IS_RANK, PIPS, Plays
from cribopt._analysis.learnt.replies import ANSWERED, DECLINED, SCORING, Replies, replies_to
from cribopt._rules.play import LIMIT
from cribopt._rules.variant import CRIB_SIZE, Variant
from cribopt._tables import store
from cribopt._tables.ranks import COPIES, MOST_KEPT, RANKS, Flags, Shorts, Singles
from cribopt._tables.show import SCORES

UNIT = 256

# What a skilled player's hand shows on average, by the cards dealt and kept; and any crib.
_USUAL_HANDS, _USUAL_CRIB = {(6, 4): 8, (5, 4): 7, (5, 3): 5}, 5
# The slope of a chance is read over this many holes each way.
_NUDGE = 2
_SURE = 1e-3
# A show is compared with the holes needed, less each of these.
_MARGINS = np.arange(-2, 6)


def _steps(*edges: int) -> Shorts:
    """[number, edge]: whether the number has reached each edge."""
    return (np.arange(edges[-1] + 1)[:, None] >= edges).astype(np.int16) * np.int16(UNIT // 2)


def _one_hot(size: int) -> Shorts:
    return np.eye(size, dtype=np.int16) * np.int16(UNIT)


_NEED = _steps(*range(1, 19), 20, 22, 24, 27, 30, 34, 40, 50, 70)
# The level stretch looks like the start of a game, but for its first step, which every need has.
_NEED = _NEED.take(np.arange(LEVEL_FROM + 1), axis=0, mode="clip")
_NEED[-1, 0] = 0
_SHORT = _steps(*range(1, 13), 14, 16, 19, 23)
_SCORED = _steps(1, 2, 3, 4, 6)
_LEFT = _steps(*range(1, MOST_KEPT + 1))
_COUNT, _RANK = _one_hot(LIMIT), IS_RANK * np.int16(UNIT)
_HAND = np.hstack([HELD > 0, HELD > 1]).astype(np.int16) * np.int16(UNIT)
_CARDS, _DECLINED = HELD * np.int16(UNIT), HAS_RANK * np.int16(UNIT)
# [row]: the pips of the lowest card, of the two lowest and so on.
_SUMS = np.cumsum(
    (np.cumsum(HELD, axis=1)[:, :, None] <= np.arange(MOST_KEPT)).sum(axis=1).choose(PIPS), axis=1
).astype(np.int16)


def _look_up(table: Shorts, numbers: Numbers) -> Shorts:
    return table.take(numbers, axis=0, mode="clip")


def _columns(*amounts: NDArray[np.generic]) -> Shorts:
    """Features from arrays of [deal] or [feature, deal], each about 1 in size."""
    return (np.vstack(amounts, dtype=np.float32) * UNIT).T.astype(np.int16)


@store.cached
def _reach(size: int) -> tuple[Shorts, Singles]:
    """The chances of showing at least so many, as [row and starter, points, margin]; and the mean
    show. The first is a view of overlapping windows, so it takes no more room than its source."""
    chances = prospects(size).reshape(-1, SCORES + 1)
    wanted = np.arange(-_MARGINS[-1], SCORES + len(_MARGINS)).clip(0, SCORES)
    padded = (chances * UNIT).astype(np.int16).take(wanted, axis=1)
    windows = np.lib.stride_tricks.sliding_window_view(padded, len(_MARGINS), axis=1)
    return windows, chances[:, 1:].sum(axis=1)


def _show_of(size: int, part: Shorts, starter: Numbers, need: Numbers) -> tuple[Shorts, Singles]:
    """How likely some cards are to come near `need` once filled to a size, and their mean show."""
    windows, means = _reach(size)
    at = part.astype(np.intp) * RANKS + starter
    return windows[at, np.minimum(np.maximum(need, 0), windows.shape[1] - 1)], means.take(at)


def log_odds(chances: Singles) -> Singles:
    odds: Singles = np.log((chances + _SURE) / (1 + _SURE - chances))
    return odds


class Sight(NamedTuple):
    """What a seat knows of the show to come. `needs` is [side, deal], and the rest [deal]."""

    seat: Numbers
    needs: Shorts
    toss: Shorts
    starter: Numbers
    show: Numbers


def _from_my_side(variant: Variant, seat: Numbers, by_side: NDArray[np.int16]) -> Shorts:
    """[side, deal], turned so that the seat's own side comes first."""
    order = (np.take(variant.sides, seat) + np.arange(len(by_side))[:, None]) % len(by_side)
    return np.take_along_axis(by_side, order, axis=0)


def score_features(variant: Variant, seat: Numbers, needs: Shorts) -> Shorts:
    blocks = [_look_up(_NEED, need) for need in _from_my_side(variant, seat, needs)]
    return np.concatenate([_one_hot(variant.players).take(seat, axis=0), *blocks], axis=1)


def _standing(variant: Variant, board: Board, sight: Sight) -> tuple[list[Shorts], Singles]:
    """The seat's place on the board, and a first guess at its log-odds of winning."""
    seat, needs, toss, starter, show = sight
    side, dealing = np.take(variant.sides, seat), variant.sides[-1]
    usual = _USUAL_HANDS[variant.dealt, variant.kept]
    mine = side == np.arange(variant.side_count)[:, None]
    short = (needs * mine).sum(axis=0) - show
    to_crib = np.where(side == dealing, short, needs[dealing] - usual)
    crib_reach, crib = _show_of(CRIB_SIZE, toss, starter, to_crib)

    # The win table, moved on by how far my cards are above the usual, is a smooth first guess.
    moved = needs - mine * (show - usual)
    moved[dealing] -= np.rint(crib).astype(np.int16) - _USUAL_CRIB
    at = side * len(side) + np.arange(len(side))

    def odds(shift: NDArray[np.bool_] | int, holes: int) -> Singles:
        return log_odds(board.before_deal(moved + shift * holes).take(at))

    guess = odds(0, 0)
    slopes = [odds(each, -_NUDGE) - odds(each, _NUDGE) for each in (mine, ~mine)]
    blocks = [
        score_features(variant, seat, needs),
        _look_up(_SHORT, short),
        crib_reach,
        _columns(guess / 2, np.tanh(slopes), (crib - _USUAL_CRIB) / 2, crib - np.rint(crib)),
    ]
    return blocks, guess


def toss_features(
    variant: Variant, board: Board, keep: Numbers, sight: Sight
) -> tuple[Shorts, Singles]:
    """A keep once the starter is cut, and the first guess that the network corrects."""
    blocks, guess = _standing(variant, board, sight)
    blocks += [
        _HAND.take(keep, axis=0),
        _CARDS.take(sight.toss, axis=0),
        _RANK.take(sight.starter, axis=0),
        _SUMS.take(keep, axis=0) * np.int16(UNIT // 16),
    ]
    return np.concatenate(blocks, axis=1), guess


def card_features(
    board: Board, after: Plays, seat: Shorts, scored: Shorts
) -> tuple[Shorts, Singles, Replies]:
    """The play just after `seat` has laid a card for `scored` points, the first guess, and what
    can follow."""
    variant, hand, toss = after.variant, after.of(after.hand, seat), after.of(after.toss, seat)
    sight = Sight(seat, after.need, toss, after.starter, after.of(after.show, seat))
    blocks, guess = _standing(variant, board, sight)
    unseen = COPIES - HELD.take(after.laid, axis=0).sum(axis=0, dtype=np.int16)
    unseen -= HELD.take(hand, axis=0) + HELD.take(toss, axis=0) + _look_up(IS_RANK, after.starter)
    np.maximum(unseen, 0, out=unseen)
    blocks += [
        _look_up(_SCORED, scored),
        _COUNT.take(after.count, axis=0),
        _RANK.take(after.top, axis=0),
        _HAND.take(hand, axis=0),
        _LEFT.take(SIZE.take(hand), axis=0),
        _CARDS.take(after.of(after.laid, seat), axis=0),
        _DECLINED.take(after.of(after.declined, seat), axis=0),
        (COPIES - unseen) * np.int16(UNIT // 2),
    ]
    for step in range(1, variant.players):
        blocks += _other_seat(after, (seat + step) % variant.players)
    replies = replies_to(after, seat, unseen)
    blocks += _prospects_of_count(after, hand, after.turn == seat, replies)
    return np.concatenate(blocks, axis=1), guess, replies


def _other_seat(after: Plays, seat: Numbers) -> list[Shorts]:
    laid = after.of(after.laid, seat)
    need = after.of(after.need, after.side_of(seat))
    reach, mean = _show_of(after.variant.kept, laid, after.starter, need)
    return [
        _CARDS.take(laid, axis=0),
        _RANK.take(after.of(after.latest, seat), axis=0),
        _DECLINED.take(after.of(after.declined, seat), axis=0),
        _LEFT.take(SIZE.take(laid), axis=0),
        reach,
        _columns(
            after.turn == seat,
            after.of(after.passed, seat),
            after.of(after.floor, seat) / 5,
            (mean - _USUAL_CRIB) / 4,
        ),
    ]


def _prospects_of_count(after: Plays, hand: Shorts, again: Flags, replies: Replies) -> list[Shorts]:
    """How many likely cards make each kind of reply, and what I could score if it is my turn."""
    copies = replies[0, :RANKS] * (1 - replies[DECLINED, :RANKS])
    totals = (replies[1:DECLINED, :RANKS] * copies).sum(axis=1, dtype=np.int8)
    scoring, answered = (replies[kind, :RANKS] * copies for kind in (SCORING, ANSWERED))
    playable = FITS.take(after.count, axis=0) & (HELD.take(hand, axis=0) > 0)
    own = ((after.points_by_rank() + 1) * playable).T.copy().max(axis=0) * again
    return [
        np.vstack([scoring, answered]).T * np.int16(UNIT // 4),
        _columns(totals / 12, copies.sum(axis=0) / 32, own > 0, own / 3),
    ]
