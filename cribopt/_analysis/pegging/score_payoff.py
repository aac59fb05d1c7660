"""What the points of this deal are worth at a score, in the true order of counting.

His heels comes first, then the play, pone's hand, the dealer's hand and the crib. Whatever is
still undecided after that is valued by the win table. Points are counted from the present score.
"""

from functools import cached_property

import numpy as np

from cribopt._analysis.pegging.search import Payoff, Shifts, Singles
from cribopt._analysis.pegging.state import PEGS
from cribopt._analysis.winning.goals import Stakes
from cribopt._rules.position import DEALER, PONE
from cribopt._support.compiled import inline_kernel, kernel
from cribopt._tables import show, store, wins
from cribopt._tables.ranks import COPIES, JACK_INDEX, KEPT, Floats, Ints, counts, tally
from cribopt._tables.show import HAND_FLUSH, HEELS_POINTS, SCORES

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
        self.nobs: Floats = np.arange(_MOST_JACKS + 1, dtype=np.float64) * (
            1.0 if nobs else jack_chance
        )

    def groups(self, starters: Ints) -> Ints:
        """[keep, lane]."""
        return np.where(starters == JACK_INDEX, 0, self.group[:, None])

    def shifts(self, starters: Ints, width: int) -> Shifts:
        """[keep, lane]: where each starts, in a row of [lane, group, `width` points]."""
        blocks = np.arange(len(starters)) * len(self.nobs) + self.groups(starters)
        return np.ascontiguousarray(blocks * width + show.points()[:, starters], np.int32)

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


class DealWorth:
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
        bonus = np.where(starters == JACK_INDEX, HEELS_POINTS * heels, 0)
        needs = (self.pone_need, self.dealer_need)
        now, later = _leaves(
            self.after_crib, self.pone_out, needs, self.role == DEALER, hand, crib, bonus
        )
        grouped = _with_suits(later, theirs.flush, theirs.nobs)
        return Payoff(
            np.ascontiguousarray(weight, np.float32),
            now,
            grouped.reshape(PEGS, -1),
            theirs.shifts(starters, grouped.shape[3]),
            self.my_need,
            self.their_need,
            int(np.argmax(bonus)) if bonus.any() else -1,
        )


@inline_kernel
def add_scaled(total: Floats, values: Floats, scale: float) -> None:
    """Add to as much of `total` as both cover."""
    if scale:
        for at in range(min(len(total), len(values))):
            total[at] += scale * values[at]


@kernel
def _leaves(
    after_crib: Floats,
    pone_out: Floats,
    needs: tuple[int, int],
    dealing: bool,
    hand: Floats,
    crib: Floats,
    heels: Ints,
) -> tuple[Singles, Floats]:
    """`now[my pegging, theirs, lane]` and `later[my pegging, lane, their pegging and hand]`."""
    lanes, (pone_need, dealer_need) = len(heels), needs
    now, later = np.zeros((PEGS, PEGS, lanes), np.float32), np.zeros((PEGS, lanes, ONE_SHOW))
    for lane in range(lanes):
        # What the dealer will add, besides the pegging and any hand that is hidden from me.
        extra = np.zeros(2 * SCORES + HEELS_POINTS)
        for score in range(SCORES if dealing else 1):
            add_scaled(
                extra[score + heels[lane] :], crib[lane], hand[lane, score] if dealing else 1
            )
        # [pone's points, the dealer's without that]
        settled = np.zeros((ONE_SHOW, PEGS if dealing else ONE_SHOW))
        for pone in range(min(ONE_SHOW, pone_need)):
            for score in range(len(extra)):
                add_scaled(settled[pone], after_crib[pone, score:], extra[score])

        out = pone_out[heels[lane] : heels[lane] + PEGS]
        ended = np.zeros((PEGS, PEGS))  # [pone's pegging, the dealer's]
        if dealing:
            settled[pone_need:] = out
            later[:, lane] = settled.T
        else:
            for pone in range(min(PEGS, pone_need)):
                for score in range(SCORES):
                    if pone + score < pone_need:
                        add_scaled(later[pone, lane], settled[pone + score], hand[lane, score])
                    else:
                        add_scaled(ended[pone], out, hand[lane, score])
        # Pegging out ends the game there and then.
        for pone in range(PEGS):
            for dealer in range(PEGS):
                worth = ended[pone, dealer]
                if pone >= pone_need:
                    worth = out[dealer]
                elif dealer + heels[lane] >= dealer_need:
                    worth = after_crib[pone, dealer_need]
                now[dealer if dealing else pone, pone if dealing else dealer, lane] = worth
    return now, later


@kernel
def _with_suits(later: Floats, flush: float, nobs: Floats) -> Singles:
    """Fold in their flush and nobs: [my pegging, lane, group of keeps, their points]."""
    width = later.shape[2] - HAND_FLUSH - 1
    grouped = np.empty((PEGS, later.shape[1], len(nobs), width), np.float32)
    for mine in range(PEGS):
        for lane in range(later.shape[1]):
            row = later[mine, lane]
            for group in range(len(nobs)):
                for at in range(width):
                    plain = row[at] + flush * (row[at + HAND_FLUSH] - row[at])
                    one_more = row[at + 1] + flush * (row[at + 1 + HAND_FLUSH] - row[at + 1])
                    grouped[mine, lane, group, at] = plain + nobs[group] * (one_more - plain)
    return grouped
