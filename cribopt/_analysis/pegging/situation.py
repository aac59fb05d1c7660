"""All that one seat knows at its turn in the play."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from cribopt._analysis.pegging.opposition import OPPOSITIONS, Opposition
from cribopt._analysis.pegging.shows import TheirShow, crib_show, my_show, their_show
from cribopt._rules.cards import SUITLESS, Card, Cards, in_order
from cribopt._rules.play import Play
from cribopt._rules.position import role_of
from cribopt._rules.variant import Variant
from cribopt._rules.views import PlayView, play_of
from cribopt._tables import wins
from cribopt._tables.ranks import COPIES, GO, Floats, Ints, Shorts, counts, left_after
from cribopt._tables.store import is_solved


def moves_of(play: Play) -> Ints:
    return np.array([move.card.rank - 1 if move.card else GO for move in play.history], np.intp)


@lru_cache(maxsize=4)  # A deal's turns come one after another.
def _crib(
    variant: Variant, seat: int, keep: Cards, toss: Cards, cuts: Cards, opponent: Opposition
) -> Floats:
    tosses = opponent.crib_filler(variant, seat).crib_chances(left_after(keep + toss)[:, None])[0]
    return crib_show(variant, seat, keep, toss, cuts, tosses[:, [cut.rank - 1 for cut in cuts]])


@dataclass(frozen=True)
class Situation:
    """`they_hold` is cards known to be in the opponent's hand still. A *lane* is a starter rank
    that may have been cut, so there is one if the starter is given. What speaks of *their* keep is
    for two players."""

    play: Play
    keep: Cards
    seat: int
    starter: Card | None = None
    toss: Cards = ()
    they_hold: Cards = ()
    opponent: Opposition = OPPOSITIONS["skilled"]

    @property
    def variant(self) -> Variant:
        return self.play.variant

    @property
    def role(self) -> str:
        return role_of(self.variant, self.seat)

    @property
    def caution(self) -> float:
        """The solution knows nothing of shown cards, and a last card leaves nothing to misjudge."""
        is_open = is_solved(self.variant) and self.play.left[1 - self.seat] > 1
        return self.opponent.caution * (is_open and not self.they_hold)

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
        return (self.starter,) if self.starter else SUITLESS

    @cached_property
    def starters(self) -> Ints:
        """[lane]: the rank index."""
        return np.array([cut.rank - 1 for cut in self.cuts])

    @cached_property
    def left(self) -> Floats:
        """[rank]: the cards that were not dealt to me, as far as I remember them."""
        return left_after(self.keep + self.toss)

    def unlaid_by(self, seat: int) -> Floats:
        """[a seat's keep, rank]: what it would still hold. A keep that is ruled out has a minus."""
        return counts(self.variant.kept) - (COPIES - left_after(self.play.laid_by(seat)))

    @cached_property
    def unlaid(self) -> Floats:
        return self.unlaid_by(1 - self.seat)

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
        return _crib(self.variant, self.seat, self.keep, self.toss, self.cuts, self.opponent)

    def cribs_with(self, starters: Shorts) -> Floats:
        """[case, score], for the rank indexes of some starters."""
        return self.crib[np.searchsorted(self.starters, starters)]

    def show_of(self, seen: Cards) -> TheirShow:
        """Another seat's hand, given the cards of it that I have seen."""
        kept, flush_rate = self.variant.kept, wins.flush_rate(self.variant)
        return their_show(kept, seen, self.keep + self.toss, self.starter, flush_rate)

    @cached_property
    def their_show(self) -> TheirShow:
        return self.show_of(self.their_cards)


def situation_in(view: PlayView) -> Situation:
    return Situation(play_of(view), view.keep, view.seat, view.starter, view.toss)
