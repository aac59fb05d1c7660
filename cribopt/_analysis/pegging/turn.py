"""One seat's turn in the play: what it believes, and what each of its cards is worth."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from cribopt._analysis.pegging.beliefs import prior
from cribopt._analysis.pegging.score_payoff import DealWorth, TheirShow, given_starter
from cribopt._analysis.pegging.search import Payoff
from cribopt._analysis.pegging.values import best_values, for_points, moves_of
from cribopt._analysis.winning.goals import Stakes, tiers
from cribopt._rules.cards import JACK, Card, Cards, card_of, in_order
from cribopt._rules.play import Play
from cribopt._rules.position import SEATS, other_role
from cribopt._rules.show import show_points
from cribopt._tables import show, wins
from cribopt._tables.opponents import PolicyTosser, skilled
from cribopt._tables.ranks import (
    COPIES,
    FULL_DECK,
    JACK_INDEX,
    KEPT,
    RANKS,
    TOSSES,
    Floats,
    counts,
    joined,
    left_after,
    place_of,
    tally,
)
from cribopt._tables.show import SCORES


@lru_cache(maxsize=4)  # A deal's turns come one after another.
def _expectations(opponent: PolicyTosser, seen: Cards) -> tuple[Floats, Floats]:
    """The chances of [their keep, starter rank], and of [their toss, starter rank]."""
    left = left_after(seen)
    return prior(opponent, left), opponent.crib_chances(left[:, None])[0]


class Turn:
    def __init__(
        self, play: Play, keep: Cards, role: str, starter: Card | None, toss: Cards
    ) -> None:
        self._play, self._keep, self._role = play, keep, role
        self._starter, self._toss = starter, toss
        self._seat = SEATS[role]
        self._hand = in_order(play.unplayed(self._seat, keep))
        self.legal = play.fitting(self._hand) if play.turn == self._seat else ()
        self._starters = np.array([starter.rank - 1]) if starter else np.arange(RANKS)
        keeps, tosses = _expectations(skilled(other_role(role)), keep + toss)
        self._weight, self._their_toss = keeps[:, self._starters], tosses[:, self._starters]

    def _search(self, pay: Payoff) -> tuple[list[float], Floats]:
        values, belief = best_values(pay, self._role, place_of(self._hand), moves_of(self._play))
        ranks = [card.rank for card in self._hand]
        return [float(values[ranks.index(card.rank)].sum()) for card in self.legal], belief

    @cached_property
    def _by_points(self) -> tuple[list[float], Floats]:
        weight = self._weight.sum(axis=1, keepdims=True)
        return self._search(for_points(weight / weight.sum()))

    @property
    def net_points(self) -> list[float]:
        """For each legal card: my points less theirs, from here to the end of the play."""
        return self._by_points[0]

    @property
    def their_ranks(self) -> Floats:
        """[rank]: the chance that the opponent still holds at least one."""
        laid = COPIES - left_after(self._play.laid_by(1 - self._seat))
        held: Floats = self._by_points[1][:, 0] @ (counts(KEPT) > laid)
        return held

    @property
    def is_possible(self) -> bool:
        """Whether any keep explains what the opponent has done."""
        return bool(self._by_points[1].any())

    def odds(self, stakes: Stakes, goal: str) -> list[float]:
        """For each legal card: the chance of winning, or the net match points."""
        worth = DealWorth(stakes, self._role, goal)
        shows = (self._my_show(), self._crib(), self._their_show())
        values = self._search(worth.payoff(self._weight, self._starters, shows, heels=False))[0]
        return [min(max(value, 0.0), 1.0) for value in values] if goal == "win" else values

    def best(self, stakes: Stakes) -> Card:
        """The card that heads the ranking. Points are searched only to break a tie."""
        aims = self.odds(stakes, stakes.goal)
        level = tiers([0.0] * len(aims), aims)[0]
        if len({self.legal[at].rank for at in level}) > 1:
            level = tiers(self.net_points, aims)[0]
        return self.legal[level[0]]

    def _cuts(self) -> list[Card]:
        return [self._starter] if self._starter else [card_of(rank + 1) for rank in range(RANKS)]

    def _my_show(self) -> Floats:
        """[lane, score]."""
        chances = np.zeros((len(self._starters), SCORES + 1))
        for lane, starter in enumerate(self._cuts()):
            ranks = [card.rank for card in self._keep]
            if ranks.count(starter.rank) < COPIES:
                proven = show_points(self._keep, starter, crib=False)
                maybe = 0 if _has_nobs(self._keep, starter) else _nobs_chance(self._keep, starter)
                chances[lane, proven : proven + 2] = 1 - maybe, maybe
        return chances[:, :SCORES].copy()

    def _crib(self) -> Floats:
        """[lane, score], without the rare flush."""
        if self._toss:
            tosses, mine = np.array([place_of(self._toss)]), np.ones(1)
            my_nobs = np.array([[_nobs_chance(self._toss, cut) for cut in self._cuts()]])
        else:
            tosses, mine = np.arange(TOSSES), self._usual_tosses()
            my_nobs = counts(2)[:, JACK_INDEX, None] / COPIES
        # m: my toss, t: theirs, l: lane
        chance = mine[:, None, None] * self._their_toss
        nobs = (my_nobs[:, None] + counts(2)[:, JACK_INDEX, None] / COPIES).clip(0, 1)
        nobs = chance * nobs * (self._starters != JACK_INDEX)
        points = show.points()[:, self._starters].astype(np.intp)[joined(2, 2)[tosses]]
        cells = (points + SCORES * np.arange(len(self._starters))).ravel()
        size = SCORES * len(self._starters)
        table = tally(cells, (chance - nobs).ravel(), size)
        table += tally(cells + 1, nobs.ravel(), size)
        return given_starter(table.reshape(-1, SCORES))

    def _usual_tosses(self) -> Floats:
        """[toss]: what strong players throw from this keep, or anything if they never keep it."""
        policy = skilled(self._role)
        rows = policy.row_weights(FULL_DECK[:, None])[:, 0]
        usual = tally(policy.toss, rows * (policy.keep == place_of(self._keep)), TOSSES)
        return usual if usual.any() else np.ones(TOSSES)

    def _their_show(self) -> TheirShow:
        """Their flush and nobs, given the suits that they have laid."""
        laid = [card for card in self._play.laid_by(1 - self._seat) if card.suit]
        usual = wins.flush_rate()
        by_luck = (
            (1 - usual) * COPIES ** (1.0 - len(laid)) * (len(laid) < KEPT) if laid else 1 - usual
        )
        flush = usual / (usual + by_luck) if len({card.suit for card in laid}) <= 1 else 0.0
        if not (self._starter and self._starter.suit):
            return TheirShow(flush)
        mine = _has_nobs(self._keep + self._toss, self._starter)
        jacks = sum(card.rank == JACK for card in laid)
        return TheirShow(flush, jacks, _has_nobs(laid, self._starter), 0 if mine else 1 / COPIES)


def _has_nobs(cards: Sequence[Card], starter: Card) -> bool:
    return starter.suit is not None and card_of(JACK, starter.suit) in cards


def _nobs_chance(cards: Sequence[Card], starter: Card) -> float:
    if starter.rank == JACK:
        return 0.0
    unsure = sum(card.rank == JACK and not (card.suit and starter.suit) for card in cards)
    return 1.0 if _has_nobs(cards, starter) else unsure / COPIES
