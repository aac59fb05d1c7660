"""What the points of this deal are worth at a score, in the true order of counting.

His heels comes first, then the play, pone's hand, the dealer's hand and the crib. Whatever is
still undecided after that is valued by the win table. Points are counted from the present score.
"""

from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from cribopt._analysis.goals import Stakes
from cribopt._analysis.means import HAND_FLUSH
from cribopt._analysis.pegging.search import Payoff, Shifts, Singles
from cribopt._analysis.pegging.state import PEGS
from cribopt._analysis.spreads import SCORES
from cribopt._rules.position import DEALER, PONE
from cribopt._rules.show import HEELS_POINTS
from cribopt._tables import show, store, wins
from cribopt._tables.ranks import COPIES, JACK_INDEX, KEPT, Floats, Ints, counts, tally

# Room for the points of a seat's pegging and one show, and for a crib on top of those.
ONE_SHOW = PEGS + SCORES + HAND_FLUSH + 1
TWO_SHOWS = ONE_SHOW + 2 * SCORES + HEELS_POINTS
_MOST_JACKS = 2


@store.cached
def _next_deal(worth: wins.Worth) -> Floats:
    """[pone's holes to go, the dealer's] after the crib, with the deal about to pass.

    Pone counts first, so a win by pone is valued apart, and its row here is 0.
    """
    table: Floats = wins.by_need() @ np.array(worth, np.float64)
    table[:, 0] = np.take(worth, wins.LEVELS + wins.LEVEL)
    table[0] = 0
    return table


class TheirShow:
    """The opponent's hand, given their keep: its ranks, and chances of nobs and a flush.

    `known_jacks` have shown their suits, `nobs` says that one of them scores, and each other jack
    scores with the chance `jack_chance`.
    """

    def __init__(
        self,
        flush: float,
        known_jacks: int = 0,
        nobs: bool = False,
        jack_chance: float = 1 / COPIES,
    ) -> None:
        self.flush = flush
        hidden = counts(KEPT)[:, JACK_INDEX].astype(np.intp) - known_jacks
        # [keep]: its group, and [group]: the chance of nobs. Group 0 can have none.
        self.group = np.ones_like(hidden) if nobs else hidden.clip(0, _MOST_JACKS)
        self.nobs = np.arange(_MOST_JACKS + 1) * (1.0 if nobs else jack_chance)

    def groups(self, starters: Ints) -> Ints:
        """[keep, lane]."""
        return np.where(starters == JACK_INDEX, 0, self.group[:, None])

    def by_starter(self, weight: Floats) -> Floats:
        """[starter rank, score] given the starter, from `weight`[keep, starter rank]."""
        starters, room = np.arange(weight.shape[1]), SCORES + HAND_FLUSH + 1
        cells = (show.points().astype(np.intp) + starters * room).ravel()
        nobs = (weight * self.nobs[self.groups(starters)]).ravel()
        size = len(starters) * room
        table = tally(cells, weight.ravel() - nobs, size) + tally(cells + 1, nobs, size)
        table = (1 - self.flush) * table + self.flush * np.roll(table, HAND_FLUSH)
        return given_starter(table.reshape(-1, room))


def given_starter(joint: Floats) -> Floats:
    """Chances along the last axis, scaled to add to 1 wherever the starter is possible."""
    chances: Floats = joint / np.maximum(joint.sum(axis=-1, keepdims=True), 1e-300)
    return chances


class Horizon:
    """The worth to me of each way in which this deal can end, for one goal."""

    def __init__(self, stakes: Stakes, role: str, goal: str) -> None:
        mine, theirs, _, target = stakes.position
        self.role, self.my_need, self.their_need = role, target - mine, target - theirs
        needs = (self.my_need, self.their_need)
        self.pone_need, self.dealer_need = needs if role == PONE else needs[::-1]
        worth = wins.WIN if goal == "win" else wins.net_match_points(stakes.match_points, target)
        self._worth = worth if role == PONE else wins.other_side(worth)

    @cached_property
    def after_crib(self) -> Floats:
        """[pone's points, the dealer's] for the whole deal. It is 0 where pone has gone out."""
        pone = (self.pone_need - np.arange(ONE_SHOW)).clip(0)
        dealer = (self.dealer_need - np.arange(TWO_SHOWS)).clip(0)
        return _next_deal(self._worth).take(pone, axis=0).take(dealer, axis=1)

    @cached_property
    def pone_out(self) -> Floats:
        """[the dealer's points before the show]: the worth if pone goes out."""
        dealer = (self.dealer_need - np.arange(PEGS + HEELS_POINTS)).clip(0)
        return np.array([self._worth[level] for level in wins.LEVEL[dealer].tolist()], np.float64)

    def payoff(
        self, weight: Floats, starters: Ints, shows: tuple[Floats, Floats, TheirShow], heels: bool
    ) -> Payoff:
        """The leaves of a pegging search, with a lane for each of some starter ranks.

        `weight` is [their keep, lane], and `shows` has my hand and the crib as [lane, score].
        `heels` says that his heels is not yet in the score.
        """
        hand, crib, theirs = shows
        bonus = HEELS_POINTS * ((starters == JACK_INDEX) & heels)
        pone_out = self.pone_out[np.arange(PEGS)[:, None] + bonus]  # [dealer's pegging, lane]
        dealer_shows = _shifted(crib, bonus)
        if self.role == DEALER:
            pairs = zip(hand, dealer_shows, strict=True)
            dealer_shows = np.array([np.convolve(*pair) for pair in pairs])
        columns = PEGS if self.role == DEALER else ONE_SHOW
        ahead = sliding_window_view(self.after_crib, dealer_shows.shape[1], axis=1)[:, :columns]
        # [pone's points, the dealer's points without those shows, lane]
        settled = (ahead.reshape(-1, ahead.shape[2]) @ dealer_shows.T).reshape(
            ONE_SHOW, columns, -1
        )

        now = np.zeros((PEGS, PEGS, len(starters)))  # [pone's pegging, the dealer's, lane]
        if self.role == DEALER:
            settled[self.pone_need :] = pone_out
            later = settled.transpose(1, 0, 2)
        else:
            later = np.zeros((PEGS, ONE_SHOW, len(starters)))
            for score in np.flatnonzero(hand.any(axis=0)):
                later += hand[:, score] * settled[score : score + PEGS]
                now[max(self.pone_need - score, 0) :] += hand[:, score] * pone_out
        # Pegging out ends the game there and then.
        dealer_out = self.after_crib[:PEGS, self.dealer_need, None, None]
        now = np.where(np.arange(PEGS)[:, None] + bonus >= self.dealer_need, dealer_out, now)
        now[self.pone_need :] = pone_out
        if self.role == DEALER:
            now = now.transpose(1, 0, 2)

        return Payoff(
            np.ascontiguousarray(weight, np.float32),
            np.ascontiguousarray(now, np.float32),
            *_with_suits(later.astype(np.float32), theirs, starters),
            self.my_need,
            self.their_need,
            int(np.argmax(bonus)) if bonus.any() else -1,
        )


def _shifted(chances: Floats, by: Ints) -> Floats:
    moved = np.zeros((len(chances), chances.shape[1] + HEELS_POINTS))
    np.put_along_axis(moved, np.arange(chances.shape[1]) + by[:, None], chances, axis=1)
    return moved


def _with_suits(later: Singles, theirs: TheirShow, starters: Ints) -> tuple[Singles, Shifts]:
    """Fold their flush and nobs into `later`[my pegging, their points, lane], one copy for each
    group of keeps, and say where each [keep, lane] starts in it."""
    lanes = len(starters)
    plain = later[:, :-HAND_FLUSH]
    flushed = plain + np.float32(theirs.flush) * (later[:, HAND_FLUSH:] - plain)
    base, step = flushed[:, None, :-1], np.diff(flushed, axis=1)[:, None]
    grouped = base + theirs.nobs.astype(np.float32)[:, None, None] * step
    points = show.points()[:, starters].astype(np.intp) + theirs.groups(starters) * base.shape[2]
    shift = np.ascontiguousarray(points * lanes + np.arange(lanes), np.int32)
    return np.ascontiguousarray(grouped.reshape(PEGS, -1)), shift
