"""Many deals in the middle of the play, as arrays. A fast twin of `_rules.play`, for any table.

Seat 0 leads and the last seat deals. A move is a rank index, or GO.
"""

from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from cribopt._analysis.learnt.hands import HELD, SIZE, WITH, WITHOUT
from cribopt._rules.play import LIMIT
from cribopt._rules.variant import Variant
from cribopt._tables.ranks import GO, RANKS, Flags, Ints, Shorts

LONGEST_RUN = 7
# [move]: what it adds to the count.
PIPS = np.array([*np.minimum(np.arange(1, RANKS + 1), 10), 0], np.int16)
# [count, rank], with room for counts that a look ahead takes past the limit.
_REACHED = np.arange(LIMIT + 21)[:, None] + PIPS[:RANKS]
FITS = _REACHED <= LIMIT
_COUNT_POINTS = 2 * np.isin(_REACHED, (15, LIMIT)).astype(np.int16)

# A tail is the last few cards of a count, with a bit for each rank. One with a repeated rank, or
# longer than the count, has every bit set, and so stays that way whatever is added.
_BROKEN = (1 << RANKS) - 1
_BITS = np.array([*(1 << np.arange(RANKS)), 0], np.int16)  # [move]
_RUN = np.zeros(_BROKEN + 1, np.int16)  # [tail]: its points
for _length in range(3, LONGEST_RUN + 1):
    _RUN[((1 << _length) - 1) << np.arange(RANKS + 1 - _length)] = _length
_TAILS = np.arange(_BROKEN + 1)[:, None]
_RUN_WITH = np.where(_TAILS & _BITS[:RANKS], 0, _RUN[_TAILS | _BITS[:RANKS]]).astype(np.int16)
HAS_RANK = (_TAILS & _BITS[:RANKS] > 0).astype(np.int16)  # [bits, rank]
IS_RANK = np.eye(RANKS + 1, RANKS, dtype=np.int16)  # [move, rank]


def _extended(tails: Shorts, moves: Ints | Shorts) -> Shorts:
    bits = _BITS.take(moves)
    return np.where(tails & bits, np.int16(_BROKEN), tails | bits)


class Plays:
    """The last axis of every field runs over deals. The fields share one array, `cells`, so that
    picking deals out is a single copy."""

    # [seat, deal]
    hand: Shorts  # The row of the cards still held,
    laid: Shorts  # of those laid,
    toss: Shorts  # and of the toss.
    show: Shorts  # What the keep will show, suits included.
    passed: Shorts  # Whether the seat has said go in this count.
    floor: Shorts  # The lowest rank that its gos leave possible.
    latest: Shorts  # The last rank that it laid, or GO.
    declined: Shorts  # A bit for each rank that would once have scored more than what it laid.
    need: Shorts  # [side, deal]: holes to go, which may fall below 0.
    tails: Shorts  # [length − 1, deal]
    # [deal]
    starter: Shorts
    crib: Shorts
    luck: Shorts  # Seeds the draws among mixed choices, so that copies of a deal draw alike.
    count: Shorts
    top: Shorts  # The last rank of this count,
    alike: Shorts  # and how many of it lie in a row.
    last: Shorts  # The seat that laid it.
    turn: Shorts

    _BY_SEAT = ("hand", "laid", "toss", "show", "passed", "floor", "latest", "declined")
    _BY_DEAL = ("starter", "crib", "luck", "count", "top", "alike", "last", "turn")

    def __init__(self, variant: Variant, cells: Shorts) -> None:
        self.variant, self.cells = variant, cells
        blocks = list(pairwise(accumulate(self._heights(variant), initial=0)))
        for name, (low, high) in zip((*self._BY_SEAT, "need", "tails"), blocks, strict=True):
            setattr(self, name, cells[low:high])
        for name, row in zip(self._BY_DEAL, cells[blocks[-1][1] :], strict=True):
            setattr(self, name, row)

    @classmethod
    def _heights(cls, variant: Variant) -> list[int]:
        return [variant.players] * len(cls._BY_SEAT) + [variant.side_count, LONGEST_RUN]

    @classmethod
    def start(cls, variant: Variant, deals: int) -> "Plays":
        """Deals before the lead, whose cards and scores are still to be filled in."""
        height = sum(cls._heights(variant)) + len(cls._BY_DEAL)
        plays = cls(variant, np.zeros((height, deals), np.int16))
        plays.tails[:], plays.top[:], plays.latest[:] = _BROKEN, GO, GO
        return plays

    def __len__(self) -> int:
        return int(self.cells.shape[1])

    def take(self, deals: Ints) -> "Plays":
        return Plays(self.variant, self.cells.take(deals, axis=1))

    def of(self, field: Shorts, seats: Ints | Shorts) -> Shorts:
        """A field's value for one seat, or side, of each deal."""
        return field.take(np.multiply(seats, len(self), dtype=np.intp) + np.arange(len(self)))

    def side_of(self, seats: Ints | Shorts) -> Ints:
        return np.take(self.variant.sides, seats)

    @property
    def is_over(self) -> Flags:
        """Whether no more cards will be laid, or a side has pegged out."""
        over: Flags = ~self.hand.any(axis=0) | (self.need.min(axis=0) <= 0)
        return over

    def sights(self) -> NDArray[np.void]:
        """[deal]: all that the seat to move can see, as one value."""
        seen = Plays(self.variant, self.cells.copy())
        is_mover = self.turn == np.arange(self.variant.players)[:, None]
        for field in (seen.hand, seen.toss, seen.show):
            field *= is_mover
        seen.crib[:] = seen.luck[:] = 0
        return seen.cells.T.copy().view(f"V{seen.cells[:, 0].nbytes}")[:, 0]

    def legal(self) -> Flags:
        """[deal, rank]: what the seat to move can lay."""
        held = HELD.take(self.of(self.hand, self.turn), axis=0)
        legal: Flags = (held > 0) & FITS.take(self.count, axis=0)
        return legal

    def points_by_rank(self) -> Shorts:
        """[deal, rank]: what a card that fits would score at once, without any go."""
        pairs = IS_RANK.take(self.top, axis=0) * (self.alike * (self.alike + 1))[:, None]
        points: Shorts = _runs(self.tails[1:-1]) + pairs + _COUNT_POINTS.take(self.count, axis=0)
        return points

    def points_after_reply(self, ranks: Ints | Shorts) -> Shorts:
        """[deal, rank of the next card]: what one of `ranks`[deal] would score after that."""
        alike = np.where(self.top == ranks, self.alike, np.int16(0)) + np.int16(1)
        pairs = IS_RANK.take(ranks, axis=0) * (alike * (alike + 1))[:, None]
        counted = _COUNT_POINTS.take(self.count + PIPS.take(ranks), axis=0)
        points: Shorts = _runs(_extended(self.tails[:-2], ranks)) + pairs + counted
        return points

    def move(self, moves: Ints | Shorts) -> None:
        """The seat whose turn it is makes a legal move, in each deal."""
        lays, players = moves != GO, self.variant.players
        mover = self.turn == np.arange(players)[:, None]
        np.copyto(self.hand, WITHOUT[self.of(self.hand, self.turn), moves], where=mover)
        np.copyto(self.laid, WITH[self.of(self.laid, self.turn), moves], where=mover)
        np.copyto(self.latest, moves, where=mover & lays)
        offered = (self.points_by_rank() * FITS.take(self.count, axis=0)).T.copy()
        is_better = offered > self.of(offered, moves * lays)
        self.declined |= (mover & lays) * (is_better * _BITS[:RANKS, None]).sum(0, np.int16)
        stuck = mover & ~lays
        self.passed |= stuck
        np.maximum(self.floor, stuck * (LIMIT - self.count), out=self.floor)

        self.count += PIPS.take(moves)
        np.copyto(self.tails[1:], _extended(self.tails[:-1], moves), where=lays)
        np.copyto(self.tails[0], _BITS.take(moves), where=lays)
        np.copyto(self.alike, self.alike * (self.top == moves) + 1, where=lays)
        np.copyto(self.top, moves, where=lays)
        np.copyto(self.last, self.turn, where=lays)
        full = self.count == LIMIT
        points = _RUN.take(self.tails[2:]).max(axis=0) + self.alike * (self.alike - 1)
        points = lays * (points + 2 * (full | (self.count == 15)))

        holding = SIZE.take(self.hand) > 0
        able = holding & (self.passed == 0)
        ended = full | ~able.any(axis=0)
        sides = np.arange(self.variant.side_count)[:, None]
        self.need -= (self.side_of(self.last) == sides) * (points + (ended & ~full))

        # The turn goes round from the mover, or in a new count from whoever laid the last card.
        after = np.where(ended, self.last, self.turn)
        steps = (np.arange(players)[:, None] - after - 1) % players
        nearest = np.where(np.where(ended, holding, able), steps, players).min(axis=0)
        self.turn[:] = (after + 1 + nearest) % players
        for field, fresh in ((self.count, 0), (self.passed, 0), (self.tails, _BROKEN)):
            np.copyto(field, fresh, where=ended)
        np.copyto(self.top, GO, where=ended)
        if self.variant.one_count:
            np.copyto(self.hand, 0, where=ended)
            np.copyto(self.turn, self.last, where=ended)


def _runs(tails: Shorts) -> Shorts:
    """[deal, rank]: the longest run that the rank makes with one of `tails`[length, deal]."""
    longest: Shorts = _RUN_WITH.take(tails, axis=0).max(axis=0)
    return longest
