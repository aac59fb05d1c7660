"""Each side's chance of winning, from the holes that the sides need."""

from typing import NamedTuple

import numpy as np

from cribopt._engine.arrays import Array, library_of, look_up
from cribopt._engine.deal import Deals, after_show
from cribopt._rules.variant import Variant

# A deal without a score is played far beyond the board, where every side starts with FOR_POINTS
# holes to go and each net point adds A_POINT to its chance. No deal gets back from there.
FOR_POINTS, BEYOND_THE_BOARD, A_POINT = 250, 150, 0.004
# A point's worth is read over a swing of so many holes each way.
_SWING = 3
# In the last holes one card can turn a lopsided game, so a point is taken to be worth at least a
# share of the result's standard deviation. These are holes to go, and the shares there.
_SUDDEN = np.interp(np.arange(36), (10, 35), (0.14, 0.02)).astype(np.float32)
_LEAST_WORTH = 0.0015


class Board(NamedTuple):
    """`table` is [side, each side's holes to go…] before a deal. Side 0 is the one that leads."""

    table: Array

    def before_deal(self, need: Array) -> Array:
        """[side, ...], for `need`[side, ...]. A side that is out counts as needing 1."""
        xp, sides, holes = library_of(need), len(need), self.table.shape[1]
        cell = 0
        for each in xp.minimum(xp.maximum(need, 1), holes - 1):
            cell = cell * holes + each
        chances = xp.take(self.table.reshape(sides, -1), cell, axis=1, mode="clip")
        ahead = (need.sum(axis=0) - sides * need).astype(np.float32) / (sides - 1)
        return xp.where(need.max(axis=0) >= BEYOND_THE_BOARD, 1 / sides + A_POINT * ahead, chances)

    def after_deal(self, need: Array) -> Array:
        """The same once a deal has ended, with at most one side out. The deal passes to the left,
        so each side moves down one."""
        xp, is_out = library_of(need), need <= 0
        later = self.before_deal(xp.concatenate([need[1:], need[:1]]))
        return xp.where(is_out.any(axis=0), is_out, xp.concatenate([later[-1:], later[:-1]]))

    def outcome(self, variant: Variant, deals: Deals) -> Array:
        """[side, deal]: the chances once the play is over."""
        return self.after_deal(after_show(variant, deals.need, deals.show, deals.crib))

    def after_steps(self, need: Array, points: Array) -> Array:
        """[side, deal]: the chances from `need`[side], once `points`[step, side, deal] have been
        scored in their order and have ended the deal."""
        left = need[:, None].repeat(points.shape[-1], axis=1)
        for step in points:
            left = left - step * (left.min(axis=0) > 0)
        return np.asarray(self.after_deal(left), np.float64)

    def point_worth(self, need: Array) -> Array:
        """[side, deal]: about what one net point adds to its chance. The networks work in this
        unit, which lets one set of weights serve at every score."""
        xp, sides = library_of(need), len(need)
        swing = _SWING * (1 - 2 * np.eye(sides, dtype=np.int32))[:, :, None]
        ahead, behind = (self.before_deal(need[:, None] + each) for each in (swing, -swing))
        slope = xp.stack([ahead[side, side] - behind[side, side] for side in range(sides)])
        chance = self.before_deal(need)
        spread = xp.sqrt(xp.maximum(chance * (1 - chance), 0))
        sudden = look_up(_SUDDEN, need.min(axis=0)) * spread
        worth = xp.maximum(slope / (4 * _SWING), sudden) + _LEAST_WORTH
        return xp.where(need.max(axis=0) >= BEYOND_THE_BOARD, A_POINT, worth)
