"""Each toss's chance of winning, or its match points, at a score."""

from collections.abc import Sequence

import numpy as np

from cribopt._analysis.discard.seat_values import SeatValues
from cribopt._analysis.pegging.score_payoff import (
    ONE_SHOW,
    TWO_SHOWS,
    DealWorth,
    TheirShow,
    add_scaled,
    given_starter,
)
from cribopt._analysis.pegging.search import Payoff
from cribopt._analysis.pegging.state import PEGS
from cribopt._analysis.pegging.values import average_pegging, best_values, usual_pegging
from cribopt._analysis.winning.goals import Stakes, in_endgame
from cribopt._rules.position import DEALER
from cribopt._support.compiled import kernel
from cribopt._tables import wins
from cribopt._tables.ranks import JACK_INDEX, RANKS, Floats
from cribopt._tables.show import HEELS_POINTS

_NEGLIGIBLE = 1e-5
# Opposing keeps rarer than this are a third of a search, and under 1% of its weight.
_RARE_KEEP = 5e-5


def toss_odds(seat: SeatValues, stakes: Stakes, goals: Sequence[str]) -> list[list[float]]:
    """[goal][split]."""
    deal = Deal(seat)
    worths = [DealWorth(stakes, seat.role, goal) for goal in goals]
    mine, theirs, _, target = stakes.position
    if seat.model.pegging and in_endgame(mine, theirs, target):
        values = [deal.searched(worth) for worth in worths]
    else:
        values = deal.with_usual_pegging(worths)
    return [
        (each.clip(0, 1) if goal == "win" else each).tolist()
        for goal, each in zip(goals, values, strict=True)
    ]


class Deal:
    """The rest of a deal, as one seat sees it before tossing."""

    def __init__(self, seat: SeatValues) -> None:
        self._seat = seat
        self._keeps: list[int] = seat.holding.keeps.tolist()
        self._weight = seat.model.facing(seat.role).keep_chances(seat.holding.left)
        self._hands = given_starter(seat.hand_spread.by_starter)
        self._cribs = given_starter(seat.crib_spread.by_starter)
        self._theirs = TheirShow(wins.flush_rate())

    def payoff(self, worth: DealWorth, split: int) -> Payoff:
        """What each way of pegging would be worth after a toss, with a lane for each starter."""
        weight = self._weight * (self._weight.sum(axis=1, keepdims=True) > _RARE_KEEP)
        shows = (self._hands[split], self._cribs[split], self._theirs)
        return worth.payoff(weight, np.arange(RANKS), shows, heels=True)

    def searched(self, worth: DealWorth) -> Floats:
        """[split]: each keep pegs as well as the score allows, with the starter in view."""
        found: dict[tuple[int, bytes, bytes], float] = {}
        values = []
        for split, keep in enumerate(self._keeps):
            # Splits that differ only in suits that cannot matter share a search.
            hand, crib = self._hands[split].round(9), self._cribs[split].round(9)
            if (case := (keep, hand.tobytes(), crib.tobytes())) not in found:
                options, _ = best_values(self.payoff(worth, split), self._seat.role, keep)
                found[case] = options.max(axis=0).sum()
            values.append(found[case])
        return np.array(values)

    def with_usual_pegging(self, worths: Sequence[DealWorth]) -> list[Floats]:
        """[worth][split]: each keep pegs as it does on average, whatever the opponent holds."""
        role, splits = self._seat.role, len(self._keeps)
        if self._seat.model.pegging:
            pegged = np.array([usual_pegging(role, keep) for keep in self._keeps])
        else:
            pegged = np.array([average_pegging(role)] * splits)
        their_hand = np.array([self._theirs.by_starter(self._weight)] * splits)
        if role == DEALER:
            seated = np.ascontiguousarray(pegged.transpose(0, 2, 1)), their_hand, self._hands
        else:
            seated = pegged, self._hands, their_hand
        cut, need = self._seat.holding.cut, worths[0].pone_need
        totals, pone_out = _deal_outcomes(*seated, self._cribs, cut, need)
        return [
            totals.reshape(splits, -1) @ worth.after_crib.ravel() + pone_out @ worth.pone_out
            for worth in worths
        ]


@kernel
def _deal_outcomes(
    pegged: Floats, pone: Floats, dealer: Floats, crib: Floats, cut: Floats, pone_need: int
) -> tuple[Floats, Floats]:
    """For each split, the chance of [pone's points, the dealer's] in the whole deal, and that of
    pone going out by [the dealer's points before the show].

    `pegged` is [split, pone's, the dealer's], and the shows are [split, starter rank, score].
    """
    totals = np.zeros((len(pegged), ONE_SHOW, TWO_SHOWS))
    pone_out = np.zeros((len(pegged), PEGS + HEELS_POINTS))
    for split in range(len(pegged)):
        shows = np.zeros((pone.shape[2], dealer.shape[2] + crib.shape[2] + HEELS_POINTS))
        by_heels = np.zeros((HEELS_POINTS + 1, pone.shape[2]))
        for starter in range(RANKS):
            heels = HEELS_POINTS * (starter == JACK_INDEX)
            both = np.zeros(shows.shape[1])
            for score, chance in enumerate(dealer[split, starter]):
                add_scaled(both[score + heels :], crib[split, starter], chance)
            for score, chance in enumerate(pone[split, starter]):
                add_scaled(shows[score], both, chance * cut[starter])
            add_scaled(by_heels[heels], pone[split, starter], cut[starter])

        possible = np.flatnonzero(by_heels.sum(axis=0))
        usual = pegged[split] * (pegged[split] > _NEGLIGIBLE)
        usual /= usual.sum()
        for a, b in np.argwhere(usual):
            for hand in possible:
                if a + hand < pone_need:
                    add_scaled(totals[split, a + hand, b:], shows[hand], usual[a, b])
                else:
                    add_scaled(pone_out[split, b:], by_heels[:, hand], usual[a, b])
    return totals, pone_out
