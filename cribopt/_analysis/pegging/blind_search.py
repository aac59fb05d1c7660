"""A turn, searched in full against an opponent who ignores the score."""

from functools import cached_property, lru_cache

from cribopt._analysis.pegging.opposition import Opposition
from cribopt._analysis.pegging.score_payoff import race_payoff
from cribopt._analysis.pegging.search import Payoff
from cribopt._analysis.pegging.situation import Situation
from cribopt._analysis.pegging.values import best_values, for_points
from cribopt._analysis.winning.races import Race
from cribopt._rules.cards import Cards
from cribopt._rules.variant import Variant
from cribopt._tables.ranks import Floats, left_after, place_of

# The chance that a point of caution takes off, in an even game.
_A_POINT = 0.03


@lru_cache(maxsize=4)  # A deal's turns come one after another.
def _keeps(opponent: Opposition, variant: Variant, seat: int, seen: Cards) -> Floats:
    return opponent.keeps(variant, seat, left_after(seen))


class BlindSearch:
    def __init__(self, situation: Situation) -> None:
        self._at = at = situation
        keeps = _keeps(at.opponent, at.variant, 1 - at.seat, at.keep + at.toss)[:, :, at.starters]
        self._weight = (keeps * at.fit[:, None]).reshape(-1, len(at.starters))
        self._styles = at.opponent.styles

    def _search(self, pay: Payoff) -> tuple[Floats, Floats, Floats]:
        """For each legal card, its value and the points of caution against it; and the belief."""
        at = self._at
        values, belief, unusual = best_values(at.variant, pay, at.seat, place_of(at.hand), at.moves)
        ranks = [card.rank for card in at.hand]
        places = [ranks.index(card.rank) for card in at.legal]
        return values[places].sum(axis=1), at.caution * unusual[places], belief

    @cached_property
    def _by_points(self) -> tuple[Floats, Floats, Floats]:
        return self._search(for_points(self._weight.sum(axis=1, keepdims=True), self._styles))

    @property
    def net_points(self) -> Floats:
        """[legal card]: my points less theirs, from here to the end of the play."""
        values, caution, _ = self._by_points
        return values - caution

    @property
    def belief(self) -> Floats:
        """[their keep]: the chance of it, and of all that I have seen of them."""
        belief: Floats = self._by_points[2].reshape(len(self._styles), -1).sum(axis=0)
        return belief

    def chances(self, race: Race, wariness: float = 1.0) -> Floats:
        """[legal card]: my chance of winning a race, less so much of the caution."""
        at, holders = self._at, (self._weight, self._styles)
        shows = (at.my_show, at.crib, at.their_show)
        pay = race_payoff(at.variant, race, at.seat, holders, at.starters, shows)
        values, caution, _ = self._search(pay)
        chances: Floats = values - wariness * caution * _A_POINT * 4 * values * (1 - values)
        return chances
