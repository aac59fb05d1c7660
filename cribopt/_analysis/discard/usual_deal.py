"""The chance of winning a race from one deal, if the pegging goes as it usually does.

Hands and crib enter as whole distributions, tied together through the starter's rank, and are
counted in the true order. Whatever is still undecided after the crib is valued by the win table.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from cribopt._analysis.winning.races import Race
from cribopt._tables import wins
from cribopt._tables.keeps import SPREAD
from cribopt._tables.ranks import JACK_INDEX, RANKS, Floats
from cribopt._tables.show import HEELS_POINTS

_HEELS = HEELS_POINTS * (np.arange(RANKS) == JACK_INDEX)


class Shows(NamedTuple):
    """Each is [case, starter rank, score], given the starter. One case can stand for all."""

    mine: Floats
    theirs: Floats
    crib: Floats


def _shifted(chances: Floats, shifts: int) -> Floats:
    """[..., shift, score]: the chances with each number of points added."""
    padded = np.zeros((*chances.shape[:-1], chances.shape[-1] + 2 * (shifts - 1)), chances.dtype)
    padded[..., shifts - 1 : shifts - 1 + chances.shape[-1]] = chances
    windows = sliding_window_view(padded, chances.shape[-1] + shifts - 1, axis=-1)
    return np.ascontiguousarray(windows[..., ::-1, :])


def _possible(chances: Floats) -> Floats:
    """Without the scores above the highest that any case can make."""
    return chances[..., : np.flatnonzero(chances.any(axis=(0, 1)))[-1] + 1]


def by_pegging(shows: Shows, seat: int, race: Race) -> Floats:
    """[case, starter rank, my pegging, theirs]: my chance."""
    pone_need, dealer_need = race.by_seat(seat)
    mine, theirs, crib = map(_possible, shows)
    pone, dealer = (theirs, mine) if seat else (mine, theirs)
    both = (crib[:, :, None] @ _shifted(dealer, crib.shape[-1]))[:, :, 0]
    both = _shifted(both, HEELS_POINTS + 1)[:, np.arange(RANKS), _HEELS]

    points = pone.shape[-1] + SPREAD - 1, both.shape[-1] + SPREAD - 1
    after = wins.after_deal((pone_need, dealer_need), points).T
    # [the dealer's shows, pone's points × the dealer's pegging]
    windows = sliding_window_view(after, SPREAD, axis=0).reshape(both.shape[-1], -1)
    shown = (both.reshape(-1, both.shape[-1]) @ windows).reshape(len(both), RANKS, -1, SPREAD)
    chances: Floats = _shifted(pone, SPREAD) @ shown  # [case, starter, pone's pegging, dealer's]

    # Pegging out comes before any show. If both peg enough, either is taken to be first.
    dealer_out = np.arange(SPREAD) >= (dealer_need - _HEELS)[:, None, None]
    is_close = (np.arange(SPREAD)[:, None] >= pone_need) & (dealer_need > _HEELS)[:, None, None]
    np.copyto(chances, 1 - is_close / 2, where=dealer_out)
    return chances.swapaxes(2, 3) if seat else 1 - chances


def by_starter(shows: Shows, pegged: Floats, seat: int, race: Race) -> Floats:
    """[case, starter rank]: my chance, with `pegged`[case, my points, theirs]."""
    chances: Floats = np.einsum("...sab,...ab->...s", by_pegging(shows, seat, race), pegged)
    return chances
