"""All that one seat knows at its turn in the play."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from cribopt._analysis.pegging.opposition import OPPOSITIONS, Opposition
from cribopt._analysis.pegging.shows import TheirShow, crib_show, my_show, their_show
from cribopt._rules.cards import Card, Cards, card_of, in_order
from cribopt._rules.play import Play
from cribopt._rules.position import SEATS, other_role
from cribopt._tables import wins
from cribopt._tables.ranks import COPIES, GO, KEPT, RANKS, Floats, Ints, counts, left_after


def moves_of(play: Play) -> Ints:
    return np.array([move.card.rank - 1 if move.card else GO for move in play.history], np.intp)


@lru_cache(maxsize=4)  # A deal's turns come one after another.
def _crib(keep: Cards, toss: Cards, role: str, cuts: Cards, opponent: Opposition) -> Floats:
    tosser = opponent.tosser(other_role(role), opponent.styles[0])
    tosses = tosser.crib_chances(left_after(keep + toss)[:, None])[0]
    return crib_show(keep, toss, role, cuts, tosses[:, [cut.rank - 1 for cut in cuts]])


@dataclass(frozen=True)
class Situation:
    """`they_hold` is cards known to be in the opponent's hand still. A *lane* is a starter rank
    that may have been cut, so there is one if the starter is given."""

    play: Play
    keep: Cards
    role: str
    starter: Card | None = None
    toss: Cards = ()
    they_hold: Cards = ()
    opponent: Opposition = OPPOSITIONS["skilled"]

    @property
    def seat(self) -> int:
        return SEATS[self.role]

    @property
    def caution(self) -> float:
        """The solution knows nothing of shown cards, and a last card leaves nothing to misjudge."""
        return self.opponent.caution * (not self.they_hold and self.play.left[1 - self.seat] > 1)

    @cached_property
    def hand(self) -> Cards:
        return in_order(self.play.unplayed(self.seat, self.keep))

    @cached_property
    def legal(self) -> Cards:
        return self.play.fitting(self.hand) if self.play.turn == self.seat else ()

    @cached_property
    def moves(self) -> Ints:
        return moves_of(self.play)

    @cached_property
    def cuts(self) -> Cards:
        """[lane]."""
        return (self.starter,) if self.starter else tuple(card_of(r + 1) for r in range(RANKS))

    @cached_property
    def starters(self) -> Ints:
        """[lane]: the rank index."""
        return np.array([cut.rank - 1 for cut in self.cuts])

    @cached_property
    def left(self) -> Floats:
        """[rank]: the cards that were not dealt to me, as far as I remember them."""
        return left_after(self.keep + self.toss)

    @cached_property
    def unlaid(self) -> Floats:
        """[their keep, rank]: what they would still hold. A keep that is ruled out has a minus."""
        return counts(KEPT) - (COPIES - left_after(self.play.laid_by(1 - self.seat)))

    @cached_property
    def fit(self) -> Floats:
        """[their keep]: the ways in which it could have shown me the cards of `they_hold`."""
        ways, unseen = (self.unlaid.min(axis=1) >= 0) * 1.0, self.unlaid.copy()
        for card in self.they_hold:
            ways *= unseen[:, card.rank - 1].clip(0)
            unseen[:, card.rank - 1] -= 1
        fit: Floats = ways
        return fit

    @cached_property
    def their_cards(self) -> Cards:
        return self.play.laid_by(1 - self.seat) + self.they_hold

    @cached_property
    def my_show(self) -> Floats:
        """[lane, score]."""
        return my_show(self.keep, self.toss, self.cuts)

    @cached_property
    def crib(self) -> Floats:
        """[lane, score]."""
        return _crib(self.keep, self.toss, self.role, self.cuts, self.opponent)

    @cached_property
    def their_show(self) -> TheirShow:
        return their_show(self.their_cards, self.keep + self.toss, self.starter, wins.flush_rate())
