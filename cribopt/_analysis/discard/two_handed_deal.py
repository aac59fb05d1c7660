"""The chance of winning a race from one deal between two, if the pegging goes as it usually does.

Hands and crib enter as whole distributions, tied together through the starter's rank, and are
counted in the true order. Whatever is still undecided after the crib is valued by the win table.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from cribopt._analysis.discard.deal import Deal
from cribopt._analysis.learnt.plays import Plays
from cribopt._analysis.learnt.rollout import evenly_drawn
from cribopt._analysis.pegging.learnt_search import learnt_keeps
from cribopt._analysis.pegging.shows import TheirShow
from cribopt._analysis.winning.races import Race
from cribopt._rules.variant import Variant
from cribopt._tables import keeps, show, wins
from cribopt._tables.keeps import SPREAD
from cribopt._tables.ranks import FIRST_ROW, RANKS, Floats, Ints


class Shows(NamedTuple):
    """Each is [case, starter rank, score], given the starter. One case can stand for all."""

    mine: Floats
    theirs: Floats
    crib: Floats


class TwoHandedDeal(Deal):
    def their_keeps(self, race: Race) -> Floats:
        """[is a flush, their keep, starter rank]."""
        model, left, seat = self.values.model, self.values.holding.left, 1 - self.seat
        flush = wins.flush_rate(self.variant)
        usual = np.multiply.outer([1 - flush, flush], model.tosser(seat).keep_chances(left))
        if not (share := self.learnt_share(race)) or model.opponent != "skilled":
            return usual
        learnt = learnt_keeps(self.variant, seat, race.by_side(self.seat), left)
        return usual + share * (learnt - usual)

    def _shows(self, race: Race, hand: Floats, crib: Floats) -> Shows:
        kept = self.their_keeps(race)
        theirs = TheirShow(self.variant.kept, kept[1].sum()).by_starter(kept.sum(axis=0))
        return Shows(hand, theirs[None], crib)

    def pegging(self, splits: Ints | None) -> Floats:
        """[split, my points, theirs], when both seats ignore the score; or for the usual keep."""
        if splits is None or not self.values.model.pegging:
            return keeps.average_spread(self.variant, self.seat)[None]
        return keeps.pegging_spreads(self.variant, self.seat, self.values.holding.keeps[splits])

    def by_pegging(self, race: Race, hand: Floats, crib: Floats) -> Floats:
        """[case, starter rank, my pegging, theirs]: my chance."""
        return _by_pegging(self.variant, self._shows(race, hand, crib), self.seat, race)

    def by_starter(self, race: Race, hand: Floats, crib: Floats, splits: Ints | None) -> Floats:
        chances = self.by_pegging(race, hand, crib)
        by_starter: Floats = np.einsum("...sab,...ab->...s", chances, self.pegging(splits))
        return by_starter

    def others(self, race: Race, count: int, random: np.random.Generator) -> Plays:
        # With the starter as the first axis, each rank gets just its share of the draws.
        kept, size = self.their_keeps(race).transpose(2, 1, 0), self.variant.kept
        cut = self.values.holding.cut
        kept = kept * (cut / np.maximum(kept.sum(axis=(1, 2)), 1e-300))[:, None, None]
        starter, keep, is_flush = np.unravel_index(evenly_drawn(kept, count), kept.shape)
        nobs = TheirShow(size, 0).nobs_chances(np.arange(RANKS))[keep, starter]
        plays = Plays.start(self.variant, count)
        plays.hand[1 - self.seat], plays.starter[:] = FIRST_ROW[size] + keep, starter
        bonus = size * is_flush + (nobs > random.random(count))
        plays.show[1 - self.seat] = show.points(size)[keep, starter] + bonus
        return plays


def _shifted(chances: Floats, shifts: int) -> Floats:
    """[..., shift, score]: the chances with each number of points added."""
    padded = np.zeros((*chances.shape[:-1], chances.shape[-1] + 2 * (shifts - 1)), chances.dtype)
    padded[..., shifts - 1 : shifts - 1 + chances.shape[-1]] = chances
    windows = sliding_window_view(padded, chances.shape[-1] + shifts - 1, axis=-1)
    return np.ascontiguousarray(windows[..., ::-1, :])


def _possible(chances: Floats) -> Floats:
    """Without the scores above the highest that any case can make."""
    return chances[..., : np.flatnonzero(chances.any(axis=(0, 1)))[-1] + 1]


def _by_pegging(variant: Variant, shows: Shows, seat: int, race: Race) -> Floats:
    pone_need, dealer_need = race.by_side(seat)
    heels = show.heels_of(variant, np.arange(RANKS))
    mine, theirs, crib = map(_possible, shows)
    pone, dealer = (theirs, mine) if seat else (mine, theirs)
    both = (crib[:, :, None] @ _shifted(dealer, crib.shape[-1]))[:, :, 0]
    both = _shifted(both, variant.heels + 1)[:, np.arange(RANKS), heels]

    points = pone.shape[-1] + SPREAD - 1, both.shape[-1] + SPREAD - 1
    after = wins.after_deal(variant, (pone_need, dealer_need), points).T
    # [the dealer's shows, pone's points × the dealer's pegging]
    windows = sliding_window_view(after, SPREAD, axis=0).reshape(both.shape[-1], -1)
    shown = (both.reshape(-1, both.shape[-1]) @ windows).reshape(len(both), RANKS, -1, SPREAD)
    chances: Floats = _shifted(pone, SPREAD) @ shown  # [case, starter, pone's pegging, dealer's]

    # Pegging out comes before any show. If both peg enough, either is taken to be first.
    dealer_out = np.arange(SPREAD) >= (dealer_need - heels)[:, None, None]
    is_close = (np.arange(SPREAD)[:, None] >= pone_need) & (dealer_need > heels)[:, None, None]
    np.copyto(chances, 1 - is_close / 2, where=dealer_out)
    return chances.swapaxes(2, 3) if seat else 1 - chances
