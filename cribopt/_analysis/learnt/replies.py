"""A card is valued reply by reply: how likely each next move is, and what it then leaves me.

Most of the luck in a card's outcome is which reply comes. Learning those two things apart takes
less than half as many deals as learning their product. The network gives each reply a value of its
own, and adds one for each *kind* that it belongs to, such as those that score or can be answered.
"""

import numpy as np
from numpy.typing import NDArray

from cribopt._analysis.learnt.hands import HELD
from cribopt._analysis.learnt.plays import FITS, HAS_RANK, PIPS, Plays
from cribopt._rules.play import LIMIT, LOWEST_GO
from cribopt._tables.ranks import GO, MOST_KEPT, RANKS, Shorts, Singles

# The last reply is none: a go, or a turn that stays with me.
REPLIES, KINDS = RANKS + 1, 16
# What the network says of each reply: its log-likelihood, then my gain and my log-odds after it.
LIKELIHOOD, GAIN, CHANCE = HEADS = range(3)
OUTPUTS = len(HEADS) * (1 + REPLIES + KINDS)
# [1 + kind, reply, row]. The first plane has the unseen cards that could make each reply.
Replies = NDArray[np.int8]
SCORING, ANSWERED, DECLINED = 1, 4, KINDS  # Some of its planes.

# [row, place]: the hand's different ranks, lowest first, and then GO.
_RANKS_HELD = np.sort(np.where(HELD > 0, np.arange(RANKS), RANKS), axis=1)[:, :MOST_KEPT]
_RANKS_HELD[_RANKS_HELD == RANKS] = GO
_FROM_RANK = (np.arange(RANKS) >= np.arange(RANKS + 1)[:, None]).astype(np.int16)  # [floor, rank]
_IMPOSSIBLE = np.float32(1e-5)


def replies_to(after: Plays, seat: Shorts, unseen: Shorts) -> Replies:
    """What can follow the card that `seat` has just laid. `unseen` is [row, rank]."""
    hand, my_need = after.of(after.hand, seat), after.of(after.need, after.side_of(seat))
    unanswered = (after.turn == seat) | (my_need <= 0)
    floor = np.where(unanswered, RANKS, after.of(after.floor, after.turn))
    copies = unseen * _FROM_RANK.take(floor, axis=0) * FITS.take(after.count, axis=0)
    # The most that I could score after each reply, and the highest card that would still fit.
    back, highest = np.zeros_like(copies), np.zeros_like(copies)
    for ranks in _RANKS_HELD.take(hand, axis=0).T[:-1]:
        room = FITS.take(np.where(ranks == GO, LIMIT, after.count + PIPS.take(ranks)), axis=0)
        np.maximum(back, after.points_after_reply(ranks) * room, out=back)
        np.maximum(highest, room * PIPS[ranks][:, None], out=highest)

    # From here the axes are [rank, row].
    theirs, mine, pips = after.points_by_rank().T.copy(), back.T.copy(), highest.T.copy()
    space = np.where(pips, LIMIT - after.count - PIPS[:RANKS, None] - pips, LIMIT)
    their_need = after.of(after.need, after.side_of(after.turn))
    short, goes_on = my_need - after.of(after.show, seat), theirs < their_need
    mine *= goes_on
    replies = np.zeros((1 + KINDS, REPLIES, len(after)), np.int8)
    replies[0, -1] = unanswered | (after.count >= LOWEST_GO)
    planes = (
        copies.T,
        *(theirs >= points for points in (2, 3, 4)),  # From SCORING
        *(mine >= points for points in (2, 3, 4)),  # From ANSWERED
        (mine >= 2) & (theirs > 0),
        ~goes_on,
        goes_on & (theirs >= their_need - 1),
        mine >= my_need,
        (mine >= short) & (short > 0),
        pips == 0,
        space <= 2,  # My answer would leave them little room, and so be likely to win the go.
        space <= 5,
        HELD.take(hand, axis=0).T > 0,
        HAS_RANK.take(after.of(after.declined, after.turn), axis=0).T,  # DECLINED
    )
    for plane, values in zip(replies, planes, strict=True):
        plane[:RANKS] = values
    return replies


def by_reply(outputs: Singles, replies: Replies) -> Singles:
    """[head, reply, row], from the network's `outputs`[row]. The first head comes as chances."""
    parts = outputs.T.copy().reshape(len(HEADS), -1, len(outputs))
    common, own, of_kind = np.split(parts, [1, 1 + REPLIES], axis=1)
    values: Singles = np.einsum("hkn,krn->hrn", of_kind, replies[1:].astype(np.float32))
    values += common + own
    likely = values[LIKELIHOOD]
    np.exp(np.maximum(likely - likely.max(axis=0), -30), out=likely)
    likely *= replies[0] + _IMPOSSIBLE
    likely /= likely.sum(axis=0)
    return values


def by_output(slopes: Singles, replies: Replies) -> Singles:
    """[row, output]: the slopes of a loss at the outputs, from those at [head, reply, row]."""
    of_kind = np.einsum("hrn,krn->hkn", slopes, replies[1:].astype(np.float32))
    parts = np.concatenate([slopes.sum(axis=1, keepdims=True), slopes, of_kind], axis=1)
    return parts.reshape(OUTPUTS, -1).T
